// Package markdown reads Markdown as people type it for Obsidian, MkDocs, Jekyll,
// Pandoc and the Homebrewery.
package markdown

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/html"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/text"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	atxHeading = lazy.Regexp(`^ {0,3}(?:(#{1,6})[ \t\x{a0}]+|(#{2,6}))([^#\s].*?)(?:\s+#+)?\s*$`)
	// attributeList is what site makers put after a heading: {#id}, {: .no_toc}.
	attributeList = lazy.Regexp(`\s*\{(?::[^{}]*|\s*[#.][^{}]*)\}$`)
	headingID     = lazy.Regexp(`#([^\s{}]+)`)
	underline     = lazy.Regexp(`^(?:={3,}|-{3,})\s*$`)
	fenceLine     = lazy.Regexp("^[ >]*(```+|~~~+)[^`]*$")
	blockName     = lazy.Regexp(`^[ >]*\^([\pL\d_-]+)\s*$`)
	footnote      = lazy.Regexp(`^ {0,3}\[\^([^\[\]]+)\]:[ \t]*(.*)$`)
	htmlBlock     = lazy.Regexp(`(?i)^\s*<(table|ol|ul|dl|h[1-6]|script|style)[\s>]`)
	// definedTerm is one item of a definition list.
	definedTerm = lazy.Regexp(`(?m)^(?:\*\*)?([^\n:*]{1,60})(?:\*\*)?\n:[ \t]+(.*)$`)
	// layoutLine is a line that only instructs Jekyll, Hugo, Pandoc or the Homebrewery.
	layoutLine = lazy.Regexp(`^\s*(?:\{:[^}]*\}|\{\s*\.[^{}]*\}|\{%.*%\}|\{\{[<%].*[>%]\}\}|\[TOC\]|:{3,}(?: ?\{.*\}| ?\w+)|` +
		`\{\{[\w,:.#%"-]*|\{\{pageNumber.*\}\}|\}\}|:+|\\(?:page|column|newpage)\w*)\s*$`)
	// A roller link only offers to roll the table that it stands beside, as ours do anyway.
	rollerLine = lazy.Regexp("^\\s*`dice: *\\[[^`]*\\^([\\pL\\d_-]+)[^`]*`\\s*$")
)

// reader cuts a Markdown file into blocks. It works by lines, so that
// prose stays as typed and tables are found that no strict parser would accept.
type reader struct {
	*raw.Source
	lines []raw.Line
	// paragraph is the first line of the prose that is being gathered.
	paragraph int
	carried   *carry.Keys
	*marks
}

// marks is what was met in a file that is only for other programs.
type marks struct {
	// rollers holds each block that is only a link to roll the named table.
	rollers map[*raw.Block]string
	layout  []raw.Line
}

// Read cuts a source's file into blocks.
func Read(s *raw.Source) {
	s.HasProse = true
	r := reader{Source: s, marks: &marks{rollers: map[*raw.Block]string{}}}
	r.read(withoutComments(s, readFrontMatter(s)))
	r.dropRollers()
	if len(r.layout) > 0 {
		s.D.Warnf(s.Pos(r.layout[0]), "unused", "layout marks for another program are left out (%s)", diag.Count(len(r.layout), "line"))
	}
}

var liquidComment = lazy.Regexp(`\{%-? *(?:end)?comment *-?%\}`)

// withoutComments returns the lines of a file from an offset on, with a stand-in for each comment.
func withoutComments(s *raw.Source, at int) []raw.Line {
	body := s.File.Text[at:]
	typed := raw.SplitLines(body, at)
	if !strings.Contains(body, "%%") && !strings.Contains(body, "endcomment") {
		return typed
	}
	body = doc.RewriteComments(liquidComment().ReplaceAllString(body, "%%"), func(comment string) string {
		s.Remark("comments are kept as comments, and never shown")
		return s.Comment(strings.TrimSuffix(comment[len("%%"):], "%%"))
	})
	lines := raw.SplitLines(body, at)
	line := 0
	for i := range lines {
		lines[i].At = typed[min(line, len(typed)-1)].At
		line++
		s.ReplaceComments(lines[i].Text, func(n int) string {
			line += strings.Count(s.Comments[n], "\n")
			return ""
		})
	}
	return lines
}

// read adds the blocks of some lines: those of the file, or of a box in it.
func (r reader) read(lines []raw.Line) {
	r.lines, r.paragraph = lines, 0
	for i := 0; i < len(r.lines); {
		next := r.block(i)
		if next > i {
			r.paragraph = next
		}
		i = max(next, i+1)
	}
	r.flush(len(r.lines))
}

// flush ends the paragraph before a line.
func (r *reader) flush(end int) {
	if r.paragraph < end {
		r.addProse(r.lines[r.paragraph:end])
	}
	r.paragraph = end
}

func joined(lines []raw.Line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.Text
	}
	return strings.Join(texts, "\n")
}

func (r *reader) addProse(lines []raw.Line) {
	typed := joined(lines)
	text := strings.TrimRight(inline.Rewrite(typed), " \t\n")
	if strings.Contains(text, "\n:") {
		text = strings.TrimSuffix(definedTerm().ReplaceAllString(text, "**$1:** $2  "), "  ")
	}
	if strings.TrimSpace(text) == "" {
		return
	}
	if strings.HasPrefix(strings.TrimSpace(typed), "<") {
		text = strings.TrimSpace(text) // HTML is indented to no purpose
	}
	b := r.Add(&raw.Block{Text: strings.TrimLeft(text, "\n"), Pos: r.Pos(lines[0])})
	if m := rollerLine().FindStringSubmatch(typed); m != nil {
		r.rollers[b] = m[1]
	}
}

// block reads whatever starts on line i and returns the line after it, or i if that is prose.
func (r *reader) block(i int) int {
	l := r.lines[i]
	text := strings.TrimSpace(l.Text)
	if text == "" {
		r.flush(i)
		return i + 1
	}
	if end := r.box(i); end > i {
		return end
	}
	if end := r.pipeTable(i); end > i {
		return end
	}
	if end := r.list(i); end > i {
		return end
	}
	if !strings.ContainsAny(text[:1], "#=-`~>^[<{}:\\%") {
		return i
	}
	if m := atxHeading().FindStringSubmatch(l.Text); m != nil {
		r.flush(i)
		r.addHeading(len(m[1]+m[2]), m[3], l)
		return i + 1
	}
	if r.paragraph == i-1 && underline().MatchString(l.Text) && !clue.Bullet().MatchString(r.lines[i-1].Text) {
		r.addHeading(1+strings.Count(text[:1], "-"), strings.TrimSpace(r.lines[i-1].Text), r.lines[i-1])
		return i + 1
	}
	if m := fenceLine().FindStringSubmatch(l.Text); m != nil {
		r.flush(i)
		end := r.until(i+1, func(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, " >"), m[1]) })
		if text != m[1] || end-i < 4 || !r.fencedTables(r.lines[i+1:end-1]) {
			r.Add(&raw.Block{Kind: raw.Code, Text: joined(r.lines[i:end]), Pos: r.Pos(l)})
		}
		return end
	}
	if m := blockName().FindStringSubmatch(l.Text); m != nil {
		r.flush(i)
		for _, t := range r.Last().Tables {
			t.Names, t.SurelyTable = append(t.Names, "^"+m[1]), true
		}
		return i + 1
	}
	if m := footnote().FindStringSubmatch(l.Text); m != nil {
		r.flush(i)
		return r.footnote(m[1], m[2], i+1)
	}
	if r.paragraph == i && text[0] == '[' && strings.Contains(text, "]:") && r.Addresses.Define(text) {
		return i + 1
	}
	if layoutLine().MatchString(l.Text) {
		r.flush(i)
		r.layout = append(r.layout, l)
		if before := r.Last(); text == "{:toc}" && strings.Count(before.Text, "\n") == 0 && before.Kind != raw.Heading && before.Kind != raw.Tables {
			before.Clear() // the list that stands in for the contents
		}
		return i + 1
	}
	return r.markup(i)
}

// footnote keeps a note whose first line is given, and returns the line after its last.
func (r *reader) footnote(label, first string, next int) int {
	end := next
	for i := next; i < len(r.lines); i++ {
		if l := r.lines[i]; l.Blank() {
			continue
		} else if l.Indent() < 2 && (i > end || !inline.StartsLower(l.Text)) {
			break
		}
		end = i + 1
	}
	words := strings.TrimSpace(first + "\n" + joined(r.lines[next:end]))
	r.Footnotes = append(r.Footnotes, raw.Footnote{Label: label, Text: inline.Rewrite(words)})
	return end
}

// fencedTables adds the roll tables that were typed as plain text in a code
// block, if it holds nothing else, and reports whether it did.
func (r *reader) fencedTables(lines []raw.Line) bool {
	inner := &raw.Source{File: r.File, D: r.D, Totals: r.Totals}
	text.Read(inner, joined(lines), lines[0].At)
	other := func(b *raw.Block) bool { return b.Kind != raw.Tables || !b.Tables[0].SurelyTable }
	if len(inner.Blocks) == 0 || slices.ContainsFunc(inner.Blocks, other) {
		return false
	}
	for _, b := range inner.Blocks {
		r.Add(b)
	}
	return true
}

// markup reads a comment or a block of HTML.
func (r *reader) markup(i int) int {
	l := r.lines[i]
	text := strings.TrimSpace(l.Text)
	if carried, ok := strings.CutPrefix(text, carry.Mark); ok {
		var keys carry.Keys
		if json.Unmarshal([]byte(strings.TrimSuffix(carried, "-->")), &keys) == nil {
			r.flush(i)
			r.carried = &keys
			return i + 1
		}
	}
	if rest, ok := strings.CutPrefix(text, "<!--"); ok && !strings.Contains(rest, "-->") {
		r.flush(i)
		end := r.until(i+1, func(text string) bool { return strings.Contains(text, "-->") })
		r.Add(&raw.Block{Kind: raw.Code, Text: joined(r.lines[i:end]), Pos: r.Pos(l)})
		return end
	}
	m := htmlBlock().FindStringSubmatch(l.Text)
	if m == nil {
		return i
	}
	r.flush(i)
	tag, depth := strings.ToLower(m[1]), 0
	end := r.until(i, func(text string) bool {
		text = strings.ToLower(text)
		depth += strings.Count(text, "<"+tag) - strings.Count(text, "</"+tag)
		return depth <= 0
	})
	html.Read(r.Source, joined(r.lines[i:end]), l.At, true)
	return end
}

// until returns the line after the first, from i on, that closes a block.
func (r *reader) until(i int, closes func(string) bool) int {
	for ; i < len(r.lines); i++ {
		if closes(r.lines[i].Text) {
			return i + 1
		}
	}
	return i
}

func (r *reader) addHeading(level int, text string, l raw.Line) {
	b := &raw.Block{Kind: raw.Heading, Level: level, Pos: r.Pos(l)}
	if list := attributeList().FindString(text); list != "" && !strings.Contains(list, "ref=") {
		text = strings.TrimSuffix(text, list)
		if m := headingID().FindStringSubmatch(list); m != nil {
			b.Names = m[1:]
		}
	}
	if b.Text = strings.TrimSpace(inline.Rewrite(text)); b.Text != "" {
		r.Add(b)
	}
}

// dropRollers takes out the roller links that stand beside their own table.
func (r *reader) dropRollers() {
	for i, b := range r.Blocks {
		name, ok := r.rollers[b]
		if !ok {
			continue
		}
		for _, near := range r.Blocks[max(0, i-1):min(len(r.Blocks), i+3)] {
			if len(near.Tables) > 0 && len(near.Tables[0].Names) > 0 && near.Tables[0].Names[0] == "^"+name {
				b.Text = ""
			}
		}
	}
}
