package html

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// secretTag is the element that tidy puts round whatever a page hides. No page has one of its own that means otherwise.
const secretTag = "x-secret"

// tidy rewrites what editors save as the plain HTML that it stands for.
func (r *reader) tidy(root *html.Node) {
	classes := classStyles(root)
	for _, n := range slices.Collect(root.Descendants()) {
		switch {
		case n.Type == html.CommentNode && isRemark(n.Data) && !r.mixed:
			r.Comment(strings.ReplaceAll(n.Data, "%%", "% %"))
			r.Remark("comments are kept as comments, and never shown")
		case n.Type != html.ElementNode || unread[n.Data] || n.Parent == nil:
		case n.Data == "sup" && n.FirstChild != nil:
			for inner := range n.Descendants() {
				if inner.Type == html.TextNode {
					inner.Data = inline.Raised(inner.Data)
				}
			}
			fallthrough
		default:
			r.restyle(n, styleOf(n, classes))
		}
	}
	for _, n := range slices.Collect(root.Descendants()) {
		if n.Type == html.ElementNode && n.Parent != nil && (n.Data == "ul" || n.Data == "ol") {
			joinList(n)
		}
	}
}

var machineComment = lazy.Regexp(`^\s*(?:\[|/|#|\?|wp:|Start|End|\S*\s*$)`)

// isRemark tells a comment that a person wrote from one that a program left.
func isRemark(comment string) bool {
	return !machineComment().MatchString(comment) && !strings.ContainsAny(comment, "<{")
}

var classRule = lazy.Regexp(`(?:^|[}\s,])(?:span|p|td)?\.([\w-]+)\s*\{([^{}]*)`)

// classStyles returns what the page's style sheets say of single classes, which is how Google Docs saves bold.
func classStyles(root *html.Node) map[string]string {
	styles := map[string]string{}
	for n := range root.Descendants() {
		if n.Type != html.ElementNode || n.Data != "style" || n.FirstChild == nil {
			continue
		}
		sheet := n.FirstChild.Data
		for _, m := range classRule().FindAllStringSubmatchIndex(sheet, -1) {
			// One that follows another selector, or lies in an @media rule, holds only sometimes.
			before := strings.TrimRight(sheet[:m[2]-1], "spantd")
			if last := strings.TrimRight(before, " \t\n"); last == "" || strings.ContainsAny(last[len(last)-1:], "};,/-") {
				styles[sheet[m[2]:m[3]]] += sheet[m[4]:m[5]] + ";"
			}
		}
	}
	return styles
}

// styleOf returns an element's declarations, in lower case and with no spaces round their values.
func styleOf(n *html.Node, classes map[string]string) map[string]string {
	typed := attr(n, "style")
	for class := range strings.FieldsSeq(attr(n, "class")) {
		typed = classes[class] + typed
	}
	if typed == "" {
		return nil
	}
	style := map[string]string{}
	for declaration := range strings.SplitSeq(strings.ToLower(typed), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		style[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return style
}

var (
	boldWeights = clue.Words("bold bolder 600 700 800 900")
	styledTags  = clue.Words("span font p td a li")
	wordLevel   = lazy.Regexp(`level(\d)`)
)

func (r *reader) restyle(n *html.Node, style map[string]string) {
	if n.Data == "b" && style["font-weight"] == "normal" {
		n.Data = "span" // a word processor wraps a whole paste in this
	}
	if n.Data == "a" {
		unredirect(n)
	}
	if m := wordLevel().FindStringSubmatch(style["mso-list"]); m != nil && n.Data == "p" {
		wordItem(n, m[1])
	}
	if styledTags[n.Data] && !holds(n, 2, "table", "ul", "ol") {
		if boldWeights[style["font-weight"]] {
			wrapInside(n, "b")
		}
		if style["font-style"] == "italic" {
			wrapInside(n, "i")
		}
		if strings.Contains(style["text-decoration"], "line-through") {
			wrapInside(n, "s")
		}
	}
	hidden := slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "hidden" })
	if (hidden || style["display"] == "none" || hasClass(n, "secret") && !hasClass(n, "revealed")) && n.Data != "body" && n.Data != "html" && n.FirstChild != nil {
		r.Remark("hidden and secret text is kept as secrets, for the referee alone")
		hide(n)
	}
}

func hide(n *html.Node) {
	switch {
	case n.Data == "tr":
		// A row's roll stays in sight, so that the table's dice have no gap.
		for cell := range n.ChildNodes() {
			if first := cell.FirstChild; first != nil && (elementBefore(cell) != nil || first != cell.LastChild || !clue.IsKey(strings.TrimSpace(first.Data))) {
				wrapInside(cell, secretTag)
			}
		}
	case n.Data == "td" || n.Data == "th" || n.Data == "li" || inlineTags[n.Data]:
		wrapInside(n, secretTag)
	case n.Data == "thead" || n.Data == "tbody" || n.Data == "tfoot":
		for row := range n.ChildNodes() {
			hide(row)
		}
	case n.Type == html.ElementNode:
		around := element(secretTag)
		n.Parent.InsertBefore(around, n)
		n.Parent.RemoveChild(n)
		around.AppendChild(n)
	}
}

// unredirect gives a link the address that Google's or Outlook's redirect leads to.
func unredirect(link *html.Node) {
	for i, a := range link.Attr {
		address, err := url.Parse(a.Val)
		if a.Key != "href" || err != nil {
			continue
		}
		if strings.HasPrefix(address.Host, "www.google.") && address.Path == "/url" || strings.HasSuffix(address.Host, ".safelinks.protection.outlook.com") {
			link.Attr[i].Val = cmp.Or(address.Query().Get("q"), address.Query().Get("url"), a.Val)
		}
	}
}

// wordItem makes a list of one item of a paragraph that Word has set as one, with its bullet or number as text.
func wordItem(p *html.Node, level string) {
	mark := ""
	for _, n := range slices.Collect(p.Descendants()) {
		if strings.Contains(strings.ToLower(attr(n, "style")), "mso-list:ignore") {
			mark += textIn(n)
			n.Parent.RemoveChild(n)
		}
	}
	wrapInside(p, "li")
	p.Data, p.Attr = "ul", []html.Attribute{{Key: "aria-level", Val: level}}
	if number, err := strconv.Atoi(strings.Trim(mark, ".) \u00a0\n")); err == nil {
		p.Data, p.Attr = "ol", append(p.Attr, html.Attribute{Key: "start", Val: strconv.Itoa(number)})
	}
}

var docsLevel = lazy.Regexp(`\blst-\S+-(\d)\b`)

// levelOf returns how far in a list stands, where its editor says so and does not nest it.
func levelOf(list *html.Node) int {
	if m := docsLevel().FindStringSubmatch(attr(list, "class")); m != nil {
		return int(m[1][0]-'0') + 1
	}
	level, _ := strconv.Atoi(attr(list, "aria-level"))
	return level
}

// joinList moves a list into the one that it carries on, or under that one's last item if it stands further in.
func joinList(list *html.Node) {
	into := elementBefore(list)
	if into != nil && into.Data == "li" { // it stands beside the item that it belongs in
		list.Parent.RemoveChild(list)
		into.AppendChild(list)
		return
	}
	for into != nil && (into.Data == "ul" || into.Data == "ol") {
		item := lastChild(into, "li")
		if item == nil || levelOf(list) < levelOf(into) {
			return
		}
		if levelOf(list) == levelOf(into) {
			start, _ := strconv.Atoi(attr(list, "start"))
			if first := list.FirstChild; list.Data == into.Data && (list.Data == "ul" || start > 1) && first != nil {
				if first.Data == "li" && start > 1 {
					first.Attr = append(first.Attr, html.Attribute{Key: "value", Val: strconv.Itoa(start)})
				}
				moveChildren(list, into)
				list.Parent.RemoveChild(list)
			}
			return
		}
		if into = lastChild(item, "ul", "ol"); into == nil || levelOf(into) > levelOf(list) || into.Data != list.Data && levelOf(into) == levelOf(list) {
			list.Parent.RemoveChild(list)
			item.AppendChild(list)
			return
		}
	}
}
