package book

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
	lang "github.com/rulepress/rulepress/generator/internal/words"
)

// refIndex gathers, for each page of the game's own books, the headings and tables that cover or cite it.
type refIndex struct {
	topics map[Citation][]doc.Text
	// places holds somewhere that each volume is named.
	places map[string]diag.Pos
	// volumes holds the volume that each name in the text stands for, and inProse finds those names with their pages.
	volumes map[string]string
	inProse *regexp.Regexp
}

var (
	pageHead  = regexp.MustCompile(`^(?:` + pageWord + `|(?i:refs?))\.?$`)
	onlyPages = regexp.MustCompile(`^(?:` + pageWord + `\.? ?)?` + arabicRuns + `$`)
	// bracketedPages finds "(p. 12)" and "(see p. 12)". After any other words, the page may be another book's.
	bracketedPages = regexp.MustCompile(`\((?:(?:see|siehe|voir|ver) )?(?:pp?|S|págs?)\. ?(` + arabicRuns + `)\)`)
)

// refIndexPage lists headings and tables by the pages of the game's own books
// that they refer to. It is nil if nothing does. names are the rulebook's own.
func (l *loader) refIndexPage(names []string) *writer {
	x := &refIndex{topics: map[Citation][]doc.Text{}, places: map[string]diag.Pos{}, volumes: map[string]string{}}
	for _, page := range l.Pages {
		page.Doc.Walk(func(block doc.Block) {
			if h, ok := block.(*doc.Heading); ok && h.Ref != "" {
				x.add(citations(h.Ref), h.Pos, toSection(page, h))
			}
		})
	}
	for _, t := range l.Shown() {
		if len(t.Ref) > 0 {
			x.add(citations(t.Ref.Plain()), t.Ref[0].Pos, toTable(t))
		}
	}
	if len(x.topics)+len(names) == 0 {
		return nil
	}
	x.learnNames(names)
	for _, page := range l.Pages {
		x.addPage(page)
	}
	for _, t := range l.Shown() {
		x.addTable(t)
	}
	if len(x.topics) == 0 {
		return nil
	}
	return x.write(l.Words)
}

// rulebookNames returns what the text calls the book that a plain "p. 10" is in.
func (l *loader) rulebookNames() []string {
	var names []string
	for _, name := range l.field(l.settings).Section("[book]").Key("cited_as").Strings() {
		names = append(names, name.String())
	}
	return names
}

// learnNames notes the rulebook's names, and those of the volumes that refs have given pages of.
func (x *refIndex) learnNames(rulebook []string) {
	for c := range x.topics {
		if c.First != 0 {
			x.volumes[c.Volume] = c.Volume
		}
	}
	for _, name := range rulebook {
		x.volumes[name] = ""
	}
	delete(x.volumes, "")
	// "Rulebook" is too common a word to be a citation with a bare number after it.
	patterns := []string{`[Rr]ulebook,? (?:from |on )?` + pageWord + `\.? ?`}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(x.volumes))) {
		patterns = append(patterns, `(`+regexp.QuoteMeta(name)+`)(?:,? `+pageWord+`\.? ?| )`)
	}
	x.inProse = regexp.MustCompile(`(?:^|[^\pL\pN])(?:` + strings.Join(patterns, "|") + `)(` + arabicRuns + `)`)
}

func (x *refIndex) add(cited []Citation, pos diag.Pos, topic doc.Text) {
	if topic.Plain() == "" {
		return
	}
	for _, run := range cited {
		x.places[run.Volume] = pos
		for _, c := range run.pages() {
			// A table often stands under a heading of the same name.
			if !slices.ContainsFunc(x.topics[c], func(t doc.Text) bool {
				return strings.EqualFold(t.Plain(), topic.Plain()) && (topic[0].Link.Kind == doc.ToTable || *t[0].Link == *topic[0].Link)
			}) {
				x.topics[c] = append(x.topics[c], topic)
			}
		}
	}
}

// citedIn returns the pages that running text cites.
func (x *refIndex) citedIn(text doc.Text) []Citation {
	plain := text.Plain()
	var found []Citation
	if strings.Contains(plain, "(") {
		for _, match := range bracketedPages.FindAllStringSubmatch(plain, -1) {
			found = append(found, readRuns("", match[1])...)
		}
	}
	// Looking for the names first spares nearly all text the pattern, which is slow.
	isNamed := strings.Contains(plain, "ulebook")
	for name := range x.volumes {
		isNamed = isNamed || strings.Contains(plain, name)
	}
	if !isNamed {
		return found
	}
	for _, match := range x.inProse.FindAllStringSubmatch(plain, -1) {
		last := len(match) - 1
		found = append(found, readRuns(x.volumes[strings.Join(match[1:last], "")], match[last])...)
	}
	return found
}

// citedUnder returns the pages in a cell, if its column is one of pages.
func (x *refIndex) citedUnder(head string, cell doc.Text) []Citation {
	volume, isVolume := x.volumes[head]
	if !isVolume && (len(head) < 2 || !pageHead.MatchString(head)) || !onlyPages.MatchString(cell.Plain()) {
		return nil
	}
	return readRuns(volume, cell.Plain())
}

func (x *refIndex) addPage(page *Page) {
	var section *doc.Heading
	cite := func(cited []Citation) {
		if len(cited) > 0 {
			x.add(cited, page.Pos, toSection(page, section))
		}
	}
	page.Doc.Walk(func(block doc.Block) {
		if h, ok := block.(*doc.Heading); ok {
			section = h
		}
		for _, text := range doc.Texts(block) {
			cite(x.citedIn(text))
		}
		if grid, ok := block.(*doc.Grid); ok {
			for c, head := range grid.Head {
				for _, row := range grid.Rows {
					cite(x.citedUnder(head.Plain(), row[c]))
				}
			}
		}
	})
}

func (x *refIndex) addTable(t *table.Table) {
	var cited []Citation
	t.Texts(func(text doc.Text) { cited = append(cited, x.citedIn(text)...) })
	for _, c := range t.Shown() {
		head := t.Columns[c].Head.Plain()
		for _, row := range t.Rows {
			cited = append(cited, x.citedUnder(head, row.Cells[c].Text)...)
		}
	}
	if len(cited) > 0 {
		x.add(cited, t.Pos, toTable(t))
	}
}

func (x *refIndex) write(say *lang.Language) *writer {
	w := titled(say.Text("print.ref_index"))
	w.paragraph(say.Text("search.index_note"))
	cited := slices.SortedFunc(maps.Keys(x.topics), Citation.Compare)
	var rows [][]doc.Text
	for i, c := range cited {
		rows = append(rows, []doc.Text{doc.Literal(c.Pages(), diag.Pos{}).With(doc.Bold), doc.Join("; ", x.topics[c]...)})
		if i+1 == len(cited) || cited[i+1].Volume != c.Volume {
			if c.Volume != "" {
				w.heading(2, doc.Literal(c.Volume, x.places[c.Volume]))
			}
			w.grid(rows, say.Text("search.index_page"), say.Text("search.index_topics"))
			rows = nil
		}
	}
	return w
}
