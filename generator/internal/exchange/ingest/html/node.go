package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func hasClass(n *html.Node, classes ...string) bool {
	return slices.ContainsFunc(strings.Fields(attr(n, "class")), func(class string) bool { return slices.Contains(classes, class) })
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// holds reports whether one of the tags lies at most so deep inside n.
func holds(n *html.Node, depth int, tags ...string) bool {
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && slices.Contains(tags, child.Data) || depth > 1 && holds(child, depth-1, tags...) {
			return true
		}
	}
	return false
}

// elementBefore returns the element right before n, with only white space and comments between, or nil.
func elementBefore(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; n = n.PrevSibling {
		if n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
			return nil
		}
	}
	return n
}

func element(tag string) *html.Node { return &html.Node{Type: html.ElementNode, Data: tag} }

func moveChildren(from, to *html.Node) {
	for _, child := range slices.Collect(from.ChildNodes()) {
		from.RemoveChild(child)
		to.AppendChild(child)
	}
}

func wrapInside(n *html.Node, tag string) {
	inner := element(tag)
	moveChildren(n, inner)
	n.AppendChild(inner)
}

func lastChild(n *html.Node, tags ...string) *html.Node {
	for n = n.LastChild; n != nil && (n.Type != html.ElementNode || !slices.Contains(tags, n.Data)); {
		n = n.PrevSibling
	}
	return n
}

func hasElement(n *html.Node) bool {
	for ; n != nil; n = n.NextSibling {
		if n.Type == html.ElementNode {
			return true
		}
	}
	return false
}

// textIn returns all the text inside n, as it was typed.
func textIn(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
