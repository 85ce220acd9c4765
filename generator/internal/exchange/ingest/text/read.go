// Package text reads plain text, such as is pasted from a PDF.
package text

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	// Some PDF readers give each en dash as a soft hyphen.
	softDash   = lazy.Regexp(`(\d)\x{ad}(\d)`)
	fullDigits = strings.NewReplacer("０", "0", "１", "1", "２", "2", "３", "3", "４", "4", "５", "5", "６", "6", "７", "7", "８", "8", "９", "9")
	pdfDebris  = strings.NewReplacer("\u00ad", "", "\f", "", "\u00a0", " ", "\u3000", " ", "ﬁ", "fi", "ﬂ", "fl", "ﬀ", "ff", "ﬃ", "ffi", "ﬄ", "ffl")
	textRule   = lazy.Regexp(`^[\s\-=_*+|─═]{3,}$`)
	textMark   = lazy.Regexp(`^#{1,6} +`)
)

// reader finds tables in plain text, such as is pasted from a PDF.
type reader struct {
	*raw.Source
	// lines are tidied, and typed are as the file has them.
	lines, typed []raw.Line
	// keys holds the row that each line starts, if any.
	keys      []clue.RowStart
	paragraph int
	// searchedTo is the end of a long stretch that was searched for rows in vain.
	searchedTo int
}

// Read reads a whole file, or a stretch of one that starts at an offset.
func Read(s *raw.Source, text string, at int) {
	s.HasProse = true
	r := reader{Source: s, typed: raw.SplitLines(text, at)}
	if strings.Contains(text, "\u00ad") && softDash().MatchString(text) {
		s.Remark("soft hyphens between digits are read as dashes")
	}
	r.lines, r.keys = make([]raw.Line, len(r.typed)), make([]clue.RowStart, len(r.typed))
	for i, l := range r.typed {
		if l.Text = strings.TrimRight(l.Text, " \t"); strings.ContainsFunc(l.Text, func(r rune) bool { return r > '~' || r == '\f' }) {
			l.Text = softDash().ReplaceAllString(fullDigits.Replace(l.Text), "$1–$2")
			if word, broken := strings.CutSuffix(l.Text, "\u00ad"); broken {
				l.Text = word + "-"
			}
			l.Text = pdfDebris.Replace(l.Text)
		}
		if textRule().MatchString(l.Text) {
			l.Text = ""
		}
		r.lines[i] = l
		r.keys[i], _ = clue.LeadingKey(l.Text)
		r.keys[i].Line = i
	}
	for i := 0; i < len(r.lines); {
		next := i + 1
		if r.lines[i].Blank() {
			r.flush(i)
		} else if next = max(r.keyedTable(i), i); next == i {
			next = r.columnTable(i)
		}
		if next > i {
			r.paragraph = next
		}
		i = max(next, i+1)
	}
	r.flush(len(r.lines))
}

func (r *reader) keyed(i int) bool { return i < len(r.keys) && r.keys[i].Spans != nil }

// following returns the next line after i that has text.
func (r *reader) following(i int) int {
	for i++; i < len(r.lines) && r.lines[i].Blank(); {
		i++
	}
	return i
}

// isTitle reports whether a line is short, and is no sentence or part of one.
func isTitle(text string) bool {
	const longest = 60
	return textMark().MatchString(text) || utf8.RuneCountInString(text) <= longest && (!inline.StartsLower(text) || clue.NamesDie(text)) && !strings.Contains(text, ". ") &&
		!strings.ContainsAny(text[len(text)-1:], ".,;!-") && !strings.HasSuffix(text, "。") && !clue.Bullet().MatchString(text)
}

// flush makes headings and paragraphs of the lines before end that are in no table.
func (r *reader) flush(end int) {
	first := min(r.paragraph, end)
	r.paragraph = end
	if first == end {
		return
	}
	text := func(i int) string { return strings.TrimSpace(r.lines[i].Text) }
	heading := func(i int) {
		level := 2
		if len(r.Blocks) == 0 && end-first > 1 {
			level = 1
		}
		title := strings.TrimRight(textMark().ReplaceAllString(text(i), ""), ": ")
		r.Add(&raw.Block{Kind: raw.Heading, Level: level, Text: doc.Escape(title), Pos: r.Pos(r.typed[i])})
	}
	if r.bareList(first, end) {
		return
	}
	if isTitle(text(first)) && (end-first == 1 || !inline.StartsLower(text(first+1)) && (len(r.Blocks) == 0 || len(text(first))*2 < len(text(first+1)))) {
		heading(first)
		first++
	}
	// A title may stand right on top of its table.
	titled := first < end && end < len(r.lines) && !r.lines[end].Blank() && isTitle(text(end-1)) && !strings.HasSuffix(text(end-1), ":") &&
		(end-1 == first || inline.EndsSentence(text(end-2)))
	if titled {
		end--
	}
	for first < end {
		next := first + 1
		for next < end && wraps(text(next-1), text(next)) {
			next++
		}
		var parts []string
		for i := first; i < next; i++ {
			parts = append(parts, text(i))
		}
		joined, _ := unwrap(parts)
		mark := clue.Bullet().FindString(joined)
		markdown := doc.EscapeLine(doc.Escape(joined[len(mark):]))
		if mark != "" {
			markdown = "- " + markdown
		}
		r.Add(&raw.Block{Text: markdown, Pos: r.Pos(r.typed[first])})
		first = next
	}
	if titled {
		heading(end)
	}
}

// bareList adds lines that are a row each, with no numbers, and reports whether they were.
func (r *reader) bareList(first, end int) bool {
	const fewest, longest = 4, 30
	top := r.lines[first].Text
	titled := len(clue.Mentions(top)) > 0 && isTitle(strings.TrimSpace(top))
	if titled {
		first++
	}
	t := &raw.Table{}
	var items []string
	length, sentences := 0, 0
	for _, l := range r.lines[first:end] {
		text := strings.TrimSpace(l.Text)
		text = doc.Escape(clue.WithoutBullet(text))
		t.Rows, items, length = append(t.Rows, []string{text}), append(items, "- "+doc.EscapeLine(text)), length+len(text)
		if inline.EndsSentence(text) {
			sentences++
		}
	}
	whole := len(r.Blocks) <= 1 && r.following(end-1) == len(r.lines)
	counted := titled && clue.Mentions(top)[0].Dice == "d"+strconv.Itoa(len(items)) || len(r.Blocks) > 0 && r.Last().Kind == raw.Heading &&
		slices.ContainsFunc(clue.Mentions(r.Last().Text), func(m clue.Mention) bool { return m.Dice == "d"+strconv.Itoa(len(items)) })
	if len(items) < fewest || !counted && (!whole || titled || length > len(items)*longest || sentences*3 > len(items)) {
		return false
	}
	if titled {
		r.Add(&raw.Block{Kind: raw.Heading, Level: 2, Text: doc.Escape(strings.TrimSpace(top)), Pos: r.Pos(r.typed[first-1])})
	}
	t.Pos, t.SurelyTable = r.Pos(r.typed[first]), true
	r.Add(&raw.Block{Kind: raw.List, Text: strings.Join(items, "\n"), Pos: t.Pos, Tables: []*raw.Table{t}})
	return true
}

// wraps reports whether a line of prose carries on in the next.
func wraps(text, next string) bool {
	const narrowest, widest = 35, 130
	if clue.Bullet().MatchString(next) {
		return false
	}
	return inline.StartsLower(next) || len(text) > narrowest && len(text) < widest && !inline.EndsSentence(text) && !strings.Contains(text+next, ": ") ||
		strings.HasSuffix(text, ",")
}

// unspaced reports whether r is of a script that puts no spaces between words.
func unspaced(r rune) bool { return r >= 0x3000 && r < 0xa000 || r >= 0xff00 && r < 0xfff0 }

// compounds start words that have a hyphen of their own.
var compounds = clue.Words("half self non well one two three four five six ten twenty long short high low ill off hand")

// unwrap joins wrapped lines, and returns the words that it took a hyphen out of.
func unwrap(parts []string) (text string, mended []string) {
	var out strings.Builder
	for i, part := range parts {
		next := ""
		if i+1 < len(parts) {
			next = parts[i+1]
		}
		stem, hyphen := strings.CutSuffix(part, "-")
		word := stem[strings.LastIndexByte(stem, ' ')+1:]
		last, _ := utf8.DecodeLastRuneInString(part)
		switch {
		case hyphen && inline.StartsLower(next) && word != "" && !strings.ContainsAny(word, "-0123456789") && !compounds.Is(word):
			out.WriteString(stem)
			rest, _, _ := strings.Cut(next, " ")
			mended = append(mended, word+rest)
		case next == "" || hyphen && word != "" || unspaced(last) && unspaced([]rune(next[:min(len(next), utf8.UTFMax)])[0]):
			out.WriteString(part)
		default:
			out.WriteString(part + " ")
		}
	}
	return out.String(), mended
}
