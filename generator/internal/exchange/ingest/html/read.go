// Package html reads web pages, and what word processors save as one.
package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

const (
	// MaxNesting is how deep the elements of an HTML page may lie within one another.
	MaxNesting = 256
	// MaxSpan is the most rows or columns that one HTML cell may span.
	MaxSpan = 1000
)

var (
	// unread elements hold nothing of the page's text.
	unread       = clue.Words("script style noscript template svg nav form button select iframe object canvas audio video")
	inlineTags   = clue.Words("a abbr b bdi big br cite code del em font i img ins kbd label mark nobr q s samp small span strike strong sub sup time tt u var wbr")
	unclosedTags = clue.Words("area base br col embed hr img input link meta param source track wbr p li dd dt td th tr thead tbody tfoot option")
)

// reader turns HTML into blocks.
type reader struct {
	*raw.Source
	// starts holds where each table, list and paragraph opens, in order; here is the latest.
	starts map[string][]diag.Pos
	places map[*html.Node]diag.Pos
	here   diag.Pos
	// mixed says that the text between tags is Markdown.
	mixed bool
	// under is the level of the heading that it all stands under, or 0.
	under int

	words htmlText
	ids   []string
	cells int
}

// Read reads a page, or with mixed a stretch of HTML that starts at an offset of a Markdown file.
func Read(s *raw.Source, text string, at int, mixed bool) {
	r := reader{Source: s, mixed: mixed, here: s.File.At(at, at), places: map[*html.Node]diag.Pos{}}
	root := r.parse(text, at)
	if root == nil {
		return
	}
	for n := range root.Descendants() {
		// The parser makes up an empty paragraph for each stray </p>.
		if starts := r.starts[n.Data]; n.Type == html.ElementNode && len(starts) > 0 && (n.Data != "p" || n.FirstChild != nil) {
			r.places[n], r.starts[n.Data] = starts[0], starts[1:]
		}
	}
	r.read(root)
}

// ReadPart reads HTML that is kept inside another format, at pos. Its headings go below one of the level given.
func ReadPart(s *raw.Source, text string, pos diag.Pos, level int) {
	r := reader{Source: s, here: pos, under: level}
	if root := r.parse(text, int(pos.Start)); root != nil {
		r.read(root)
	}
}

func (r *reader) read(root *html.Node) {
	r.HasProse, r.words.mixed = true, r.mixed
	r.tidy(root)
	r.children(root)
	r.flush()
}

func isPlaced(tag string) bool { return tag == "table" || tag == "ol" || tag == "ul" || tag == "p" }

// parse checks the nesting first, since the parser's time grows with its square.
func (r *reader) parse(text string, at int) *html.Node {
	tokens := html.NewTokenizer(strings.NewReader(text))
	var open []string
	r.starts = map[string][]diag.Pos{}
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		pos := r.File.At(at, at+len(tokens.Raw()))
		at = int(pos.End)
		name, _ := tokens.TagName()
		if tag := string(name); kind == html.StartTagToken {
			if isPlaced(tag) {
				r.starts[tag] = append(r.starts[tag], pos)
			}
			if !unclosedTags[tag] && !inlineTags[tag] {
				open = append(open, tag)
			}
		} else if kind == html.EndTagToken {
			for i, opened := range slices.Backward(open) {
				if opened == tag {
					open = open[:i]
					break
				}
			}
		}
		if len(open) > MaxNesting {
			r.here = pos
			break
		}
	}
	if len(open) <= MaxNesting {
		// Reading from a string, the parser fails only at a depth limit of its own, which is higher.
		if root, err := html.Parse(strings.NewReader(text)); err == nil {
			return root
		}
	}
	r.D.Errorf(r.here, "limit", "the HTML is nested more than %d deep", MaxNesting)
	return nil
}

// furniture holds the classes that wikis and site makers give to the "[edit]" or "¶" beside a heading.
var furniture = []string{"mw-editsection", "editsection", "headerlink", "hash-link"}

func (r *reader) children(n *html.Node) {
	for child := range n.ChildNodes() {
		r.node(child)
	}
}

// text returns what an element holds as one line of Markdown.
func (r *reader) text(n *html.Node) string {
	words := htmlText{mixed: r.mixed}
	for child := range n.ChildNodes() {
		words.node(child, doc.Run{})
	}
	return words.markdown()
}

func (r *reader) flush() {
	pictures := r.words.pictures
	r.words.pictures = nil
	if text := r.words.markdown(); text != "" {
		// A page without paragraphs still has its lines, which may be a table's rows.
		if lines := strings.Split(text, "<br>"); !r.keyedLines(lines) {
			r.addProse(doc.EscapeLine(text))
		}
	}
	for _, picture := range pictures {
		r.addProse(picture)
	}
	r.words = htmlText{mixed: r.mixed}
}

func (r *reader) addProse(markdown string) {
	r.Add(&raw.Block{Text: markdown, Pos: r.here})
}

// keyedLines adds a paragraph whose lines count upwards as a list, and reports whether it was one.
func (r *reader) keyedLines(lines []string) bool {
	t := &raw.Table{Pos: r.here}
	var ks clue.Keys
	lead := 0
	for i, text := range lines {
		if e, ok := clue.LeadingKey(text); ok && !e.OpensBold {
			t.Rows, ks = append(t.Rows, []string{e.Typed, text[e.To:]}), append(ks, e.Key)
		} else if lead++; i > 0 {
			return false
		}
	}
	if len(ks) < 3 || !ks.Counts() || !ks[0].Opens() {
		return false
	}
	if lead > 0 {
		r.addProse(doc.EscapeLine(lines[0]))
	}
	t.SurelyTable = !ks.Single()
	r.Add(&raw.Block{Kind: raw.List, Text: doc.EscapeLine(strings.Join(lines[lead:], "<br>")), Pos: t.Pos, Tables: []*raw.Table{t}})
	return true
}

func (r *reader) node(n *html.Node) {
	if n.Type != html.ElementNode {
		r.words.node(n, doc.Run{})
		return
	}
	if id := attr(n, "id") + attr(n, "name"); id != "" && len(r.ids) < 10 && n.Data != "meta" {
		r.ids = append(r.ids, id)
	}
	if (inlineTags[n.Data] || n.Data == secretTag) && !holds(n, 4, "table", "p", "div", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6", "section", "blockquote", "pre") {
		r.words.node(n, doc.Run{})
		return
	}
	r.flush()
	r.here = r.places[n].Or(r.here)
	switch n.Data {
	case "html":
		if lang := attr(n, "lang"); lang != "" {
			r.Language = lang
		}
		r.children(n)
	case "title":
		r.Title = r.text(n)
	case "h1", "h2", "h3", "h4", "h5", "h6":
		r.heading(n)
	case "table":
		r.table(n)
	case "ol", "ul":
		r.list(n)
	case "hr":
		r.addProse("---")
	case "pre":
		r.Add(&raw.Block{Kind: raw.Code, Text: "~~~~~\n" + strings.ReplaceAll(strings.Trim(textIn(n), "\n"), "~~~~~", "~~~~ ~") + "\n~~~~~", Pos: r.here})
	case "blockquote":
		r.box(n, "")
	case secretTag:
		r.box(n, raw.SecretMark)
	case "dd":
		if term := elementBefore(n); term != nil && term.Data == "dt" && inline.IsBold(r.Last().Text) && !holds(n, MaxNesting, "table", "ul", "ol") {
			r.Last().Text = "**" + strings.TrimSuffix(inline.Unstyled(r.Last().Text), ":") + ":** " + r.text(n)
		} else {
			r.children(n)
			r.flush()
		}
	case "dt", "summary", "figcaption":
		if text := r.text(n); text != "" {
			r.addProse("**" + inline.Unstyled(text) + "**")
		}
	default:
		if !unread[n.Data] || n.Data == "form" && holds(n, MaxNesting, "table") {
			r.children(n)
			r.flush()
		} else if n.Data == "nav" || n.Data == "form" || n.Data == "iframe" {
			r.Remark("menus, forms and frames are left out")
		}
	}
}

func (r *reader) box(n *html.Node, mark string) {
	r.Inside(&raw.Box{Mark: mark}, func() {
		r.children(n)
		r.flush()
	})
}

func (r *reader) heading(n *html.Node) {
	for inner := range n.Descendants() {
		if id := attr(inner, "id") + attr(inner, "name"); id != "" {
			r.ids = append(r.ids, id)
		}
	}
	// Sites link a heading to itself, often with a sign of its own.
	text := doc.Addresses{}.RewriteLinks(strings.ReplaceAll(r.text(n), "<br>", " "), func(l doc.TypedLink) string {
		if l.Address == "secret:" {
			return l.Typed
		} else if inline.Loose(l.Label) == "" || strings.EqualFold(l.Label, "edit") {
			return ""
		}
		return l.Label
	})
	if text = strings.TrimSpace(strings.ReplaceAll(text, `\[\]`, "")); text != "" {
		r.Add(&raw.Block{Kind: raw.Heading, Level: min(6, r.under+int(n.Data[1]-'0')), Text: inline.Unstyled(text), Names: r.ids, Pos: r.here})
	}
	r.ids = nil
}
