package doc

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

// Parse reads a Markdown file, skipping YAML front matter. It always returns a
// document, with every mistake reported to d. Goroutines may call it at once.
func Parse(file *diag.File, d *diag.List) *Document {
	if strings.Count(file.Text, "\n") > MaxLines {
		d.Errorf(file.At(0, 0), "limit", "a page may have %d lines at most", MaxLines).Hintf("split it into several files")
		return &Document{}
	}
	p := &page{file: file, d: d, source: []byte(file.Text), context: parser.NewContext()}
	// Blank lines in place of what is skipped keep every offset true.
	for i := range frontMatter(file.Text) {
		p.source[i] = '\n'
	}
	root := blockSyntax.Parse(text.NewReader(p.source), parser.WithContext(p.context))
	if used := nestingOf(p.context); used.fault != "" {
		d.Errorf(file.At(used.at, used.at+1), "limit", "%s", used.fault)
		return &Document{}
	}
	p.gatherNotes(root)
	document := &Document{Blocks: p.blocks(root)}
	document.Footnotes = p.noteBodies()
	p.nameAnchors()
	return document
}

// page is the state of one call to Parse.
type page struct {
	file    *diag.File
	d       *diag.List
	source  []byte
	context parser.Context

	headings  []*Heading
	cells     int
	notes     map[string]*note
	mentioned []*note
}

var frontMatterKey = regexp.MustCompile(`^(?:[ \t]*(?:#.*)?\r?\n)*(?:[^\s:*>|#\[][^:\n]*:(?:\s|$)|---)`)

// frontMatter returns the length of a file's byte order mark and YAML header.
func frontMatter(s string) int {
	body := strings.TrimPrefix(s, "\ufeff")
	mark := len(s) - len(body)
	first, rest, _ := strings.Cut(body, "\n")
	if strings.TrimRight(first, " \t\r") != "---" || !frontMatterKey.MatchString(rest) {
		return mark
	}
	end := len(s) - len(rest)
	for line := range strings.Lines(rest) {
		end += len(line)
		if line = strings.TrimRight(line, " \t\r\n"); line == "---" || line == "..." {
			return end
		}
	}
	return mark
}

func (p *page) blocks(parent ast.Node) []Block {
	var blocks []Block
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			blocks = p.paragraph(blocks, p.lines(n))
		case *ast.Heading:
			if heading := p.heading(n); heading != nil {
				blocks = append(blocks, heading)
			}
		case *ast.List:
			blocks = append(blocks, p.list(n))
		case *ast.Blockquote:
			blocks = append(blocks, p.quote(n))
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			blocks = append(blocks, p.verbatim(n))
		case *ast.ThematicBreak:
			blocks = append(blocks, &Rule{Pos: p.restOfLine(n.Pos())})
		case *ast.HTMLBlock:
			blocks = p.paragraph(blocks, p.afterComment(n))
		case *pipeTable:
			if grid := p.grid(n); grid != nil {
				blocks = append(blocks, grid)
			}
		case *extension.Footnote: // read where it is first mentioned
		}
	}
	return blocks
}

// span is a stretch of the page, in bytes.
type span struct{ from, to int }

func (p *page) text(s span) string  { return p.file.Text[s.from:s.to] }
func (p *page) pos(s span) diag.Pos { return p.file.At(s.from, s.to) }

func (p *page) restOfLine(from int) diag.Pos {
	from = max(0, min(from, len(p.file.Text)))
	const enough = 200
	line, _, _ := strings.Cut(p.file.Text[from:min(from+enough, len(p.file.Text))], "\n")
	return p.file.At(from, from+len(strings.ToValidUTF8(strings.TrimRight(line, " \r"), "")))
}

func (p *page) trim(s span) span {
	s.from = s.to - len(strings.TrimLeft(p.text(s), blanks))
	s.to = s.from + len(strings.TrimRight(p.text(s), blanks))
	return s
}

const blanks = " \t\r\n"

// blockID is the name that Obsidian gives a block: on a line of its own, or ending one.
var blockID = regexp.MustCompile(`^\^[\p{L}\d_-]+$| \^[A-Za-z\d-]{6,}$`)

// lines returns a block's lines, without block ids.
func (p *page) lines(node ast.Node) []span {
	segments := node.Lines()
	lines := make([]span, 0, segments.Len())
	for i := range segments.Len() {
		line := span{segments.At(i).Start, segments.At(i).Stop}
		if trimmed := p.trim(line); strings.IndexByte(p.text(trimmed), '^') >= 0 {
			if at := blockID.FindStringIndex(p.text(trimmed)); at != nil {
				line.to = trimmed.from + at[0]
			}
		}
		if trimmed := p.trim(line); trimmed.from < trimmed.to {
			lines = append(lines, span{trimmed.from, line.to})
		}
	}
	return lines
}

// paragraph appends the text of lines, with each picture or table in it as a block of its own.
func (p *page) paragraph(blocks []Block, lines []span) []Block {
	if len(lines) == 0 {
		return blocks
	}
	in := p.inline(lines)
	in.figures = true
	last := in.read()
	return appendParagraph(append(blocks, in.blocks...), last)
}

func appendParagraph(blocks []Block, t Text) []Block {
	for len(t) > 0 && t[0].IsBreak() {
		t = t[1:]
	}
	for len(t) > 0 && t[len(t)-1].IsBreak() {
		t = t[:len(t)-1]
	}
	if len(t) == 0 {
		return blocks
	}
	pos := t[0].Pos
	pos.End = max(pos.End, t[len(t)-1].Pos.End)
	return append(blocks, &Paragraph{Text: t, Pos: pos})
}

// afterComment returns what follows a comment on the line where it closes.
func (p *page) afterComment(n *ast.HTMLBlock) []span {
	last := n.Lines().At(n.Lines().Len() - 1)
	if n.HasClosure() {
		last = n.ClosureLine
	}
	line := span{last.Start, last.Stop}
	end := strings.Index(p.text(line), "-->")
	if end < 0 {
		p.d.Warnf(p.restOfLine(n.Pos()), "html", "this comment is never closed, so it hides all that follows").
			Hintf("end it with -->")
		return nil
	}
	return []span{p.trim(span{line.from + end + len("-->"), line.to})}
}

func (p *page) verbatim(n ast.Node) *Verbatim {
	var lines []string
	whole := p.restOfLine(n.Pos())
	for i := range n.Lines().Len() {
		line := n.Lines().At(i)
		lines = append(lines, tidy(expandTabs(strings.TrimRight(string(line.Value(p.source)), "\r\n"))))
		whole = p.file.At(n.Lines().At(0).Start, line.Stop)
	}
	return &Verbatim{Text: strings.Join(lines, "\n"), Pos: whole}
}

func expandTabs(line string) string {
	if !strings.Contains(line, "\t") {
		return line
	}
	var wide []rune
	for _, r := range line {
		if r == '\t' {
			wide = append(wide, []rune("    ")[len(wide)%4:]...)
		} else {
			wide = append(wide, r)
		}
	}
	return string(wide)
}

var tickBox = regexp.MustCompile(`^\[([ xX])\](?:\s+|$)`)

func (p *page) list(n *ast.List) *List {
	list := &List{Ordered: n.IsOrdered(), Start: n.Start, Pos: p.restOfLine(n.Pos())}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		var item Item
		if mark, _ := p.takePrefix(child, tickBox); mark != "" {
			item.Box, item.Ticked = true, mark != " "
		}
		item.Blocks = p.blocks(child)
		list.Items = append(list.Items, item)
	}
	return list
}

var calloutMark = regexp.MustCompile(`^\[!([A-Za-z]+)\][+-]?\s*`)

// otherCallouts are those of GitHub and Obsidian. They become notes that start with their name.
var otherCallouts = strings.Fields(`tip important warning caution info hint example abstract summary
	todo success question failure danger bug quote`)

func (p *page) quote(n *ast.Blockquote) *Quote {
	quote := &Quote{Pos: p.restOfLine(n.Pos())}
	typed, pos := p.takePrefix(n, calloutMark)
	quote.Blocks = p.blocks(n)
	kind := strings.ToLower(typed)
	if quote.Callout = Callout(kind); kind == "" || quote.Callout.Label() != "" {
		return quote
	}
	quote.Callout = Note
	name := &Paragraph{Text: Literal(ident.Title(kind), pos).With(Bold), Pos: pos}
	quote.Blocks = append([]Block{name}, quote.Blocks...)
	for _, other := range otherCallouts {
		if kind == other {
			return quote
		}
	}
	p.d.Warnf(pos, "callout", "there is no callout called %q, so this one is shown as a note", typed).
		Suggest(typed, []string{"RULING", "SOURCE", "NOTE"})
	return quote
}

// takePrefix cuts a match from the start of a container's first paragraph, and returns its first group.
func (p *page) takePrefix(container ast.Node, prefix *regexp.Regexp) (string, diag.Pos) {
	first := container.FirstChild()
	if first == nil || first.Kind() != ast.KindParagraph && first.Kind() != ast.KindTextBlock || first.Lines().Len() == 0 {
		return "", diag.Pos{}
	}
	line := first.Lines().At(0)
	typed := p.text(span{line.Start, line.Stop})
	if !strings.HasPrefix(typed, "[") {
		return "", diag.Pos{}
	}
	match := prefix.FindStringSubmatch(typed)
	if match == nil {
		return "", diag.Pos{}
	}
	first.Lines().Set(0, line.WithStart(line.Start+len(match[0])))
	return match[1], p.pos(p.trim(span{line.Start, line.Start + len(match[0])}))
}
