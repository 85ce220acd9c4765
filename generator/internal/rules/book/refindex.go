package book

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
)

// citation is a page, or a run of pages, of the game's own books.
type citation struct {
	// volume is what the ref says before its first number, without "p."; it is often "".
	volume      string
	first, last int
}

var (
	pageMark = regexp.MustCompile(`(?i)(^|[\s,])(pp?|pgs?|pages?|s)\.?\s*\d`)
	pageRun  = regexp.MustCompile(`(\d{1,6})(?:\s*\p{Pd}\s*(\d{1,6}))?`)
)

// citations reads a ref such as "p. 10", "pp. 64-67, 70" or "PHB p. 12; DMG p. 3".
// A part with no number is a volume alone.
func citations(ref string) []citation {
	var found []citation
	for part := range strings.SplitSeq(ref, ";") {
		name, numbers := part, ""
		if at := pageMark.FindStringIndex(part); at != nil {
			name, numbers = part[:at[0]], part[at[1]-1:]
		} else if at := pageRun.FindStringIndex(part); at != nil {
			name, numbers = part[:at[0]], part[at[0]:]
		}
		if name = strings.Trim(name, " ,"); name == "" && len(found) > 0 {
			name = found[len(found)-1].volume
		}
		if numbers == "" && name != "" {
			found = append(found, citation{volume: name})
		}
		for _, run := range pageRun.FindAllStringSubmatch(numbers, -1) {
			first, _ := strconv.Atoi(run[1]) // the pattern admits only short numbers
			last, _ := strconv.Atoi(cmp.Or(run[2], run[1]))
			if last < first && len(run[2]) < len(run[1]) {
				last, _ = strconv.Atoi(run[1][:len(run[1])-len(run[2])] + run[2]) // "124-7"
			}
			found = append(found, citation{name, first, last})
		}
	}
	return found
}

// refIndexPage lists headings and tables by the pages of the game's own books
// that they refer to. It is nil if nothing has a ref.
func (l *loader) refIndexPage() *writer {
	// A short run is listed under each of its pages, so that a reader finds it at any.
	const shortRun = 4
	topics, places := map[citation][]doc.Text{}, map[string]diag.Pos{}
	cite := func(ref string, pos diag.Pos, topic doc.Text) {
		for _, c := range citations(ref) {
			places[c.volume] = pos
			each := []citation{c}
			if c.first < c.last && c.last-c.first < shortRun {
				each = nil
				for page := c.first; page <= c.last; page++ {
					each = append(each, citation{c.volume, page, page})
				}
			}
			for _, c := range each {
				// A table often stands under a heading of the same name.
				if !slices.ContainsFunc(topics[c], func(t doc.Text) bool {
					return topic[0].Link.Kind == doc.ToTable && strings.EqualFold(t.Plain(), topic.Plain())
				}) {
					topics[c] = append(topics[c], topic)
				}
			}
		}
	}
	for _, page := range l.Pages {
		page.Doc.Walk(func(block doc.Block) {
			if h, ok := block.(*doc.Heading); ok && h.Ref != "" && h.Text.Plain() != "" {
				cite(h.Ref, h.Pos, toSection(page, h))
			}
		})
	}
	for _, t := range l.Shown() {
		if len(t.Ref) > 0 && len(t.Title) > 0 {
			cite(t.Ref.Plain(), t.Ref[0].Pos, toTable(t))
		}
	}
	if len(topics) == 0 {
		return nil
	}
	w := newWriter("Index by Rulebook Page")
	w.paragraph(words("With the game's own book open at a page, look here for what this book has on it."))
	cited := slices.SortedFunc(maps.Keys(topics), func(a, b citation) int {
		return cmp.Or(strings.Compare(a.volume, b.volume), a.first-b.first, a.last-b.last)
	})
	var rows [][]doc.Text
	for i, c := range cited {
		var label string
		if c.first > 0 {
			label = strconv.Itoa(c.first)
		}
		if c.last != c.first {
			label += "–" + strconv.Itoa(c.last)
		}
		rows = append(rows, []doc.Text{words(label).With(doc.Bold), join("; ", topics[c]...)})
		if i+1 == len(cited) || cited[i+1].volume != c.volume {
			if c.volume != "" {
				w.heading(2, doc.Literal(c.volume, places[c.volume]))
			}
			w.grid(rows, words("Page"), words("Topics"))
			rows = nil
		}
	}
	return w
}
