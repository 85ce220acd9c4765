package doc

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

// safeSchemes lead out of the book without running anything.
var safeSchemes = map[string]bool{"http": true, "https": true, "mailto": true, "tel": true}

// A scheme is whatever stands before a colon that comes before any / ? or #.
var scheme = regexp.MustCompile(`^([^:/?#]*):`)

func splitScheme(address string) (name, rest string, found bool) {
	match := scheme.FindStringSubmatch(address)
	if match == nil {
		return "", address, false
	}
	return strings.ToLower(match[1]), address[len(match[0]):], true
}

func decodePath(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		s = decoded
	}
	return strings.TrimSpace(tidy(s))
}

// target reads a link's address. It returns nil, with a message, for one that must not be followed.
func (in *inline) target(address string, pos diag.Pos) *Link {
	address = strings.TrimSpace(tidy(address))
	name, rest, hasScheme := splitScheme(address)
	link := &Link{Pos: pos}
	switch {
	case safeSchemes[name]:
		link.Kind, link.Target = ToURL, name+":"+strings.ReplaceAll(rest, " ", "%20")
	case strings.HasPrefix(address, "//"):
		link.Kind, link.Target = ToURL, "https:"+strings.ReplaceAll(address, " ", "%20")
	case name == "table":
		link.Kind, link.Target = ToTable, decodePath(rest)
	case name == "roll":
		id, times, repeated := strings.Cut(decodePath(rest), "*")
		link.Kind, link.Target, link.Times = ToRoll, strings.TrimSpace(id), 1
		if repeated {
			link.Times = in.times(strings.TrimSpace(times), link)
		}
	case name == "page" || !hasScheme:
		file, section, _ := strings.Cut(rest, "#")
		link.Kind, link.Target, link.Section = ToPage, decodePath(file), decodePath(section)
		link.Relative = !hasScheme || file == ""
	default:
		in.d.Warnf(pos, "bad-link", "a link cannot start with %q, so this one is shown as text", name+":").
			Suggest(name+":", []string{"page:", "table:", "roll:", "https:", "http:", "mailto:", "tel:"})
		return nil
	}
	return link
}

func (in *inline) times(typed string, link *Link) int {
	n, err := strconv.Atoi(typed)
	switch {
	case n > MaxRollTimes:
		in.d.Errorf(link.Pos, "limit", "a link may roll on a table at most %d times", MaxRollTimes)
	case err != nil || n < 1:
		in.d.Errorf(link.Pos, "bad-link", "%q is not a number of times to roll", typed).
			Hintf("write roll:%s*2 to roll twice", link.Target)
	default:
		return n
	}
	return 1
}

// extent finds all of a link or image that starts at from, and the place of
// its address. goldmark keeps neither.
func (in *inline) extent(n ast.Node, address []byte) (whole span, at diag.Pos) {
	from := max(0, n.Pos())
	end := from
	for last := n.LastChild(); last != nil; last = last.LastChild() {
		if t, ok := last.(*ast.Text); ok {
			end = t.Segment.Stop
		}
	}
	end += max(0, strings.IndexByte(in.source[end:], ']')) + 1
	end = min(end, len(in.source))
	if rest := in.source[end:]; strings.HasPrefix(rest, "(") {
		start := end + max(0, strings.Index(rest, string(address)))
		stop := min(start+len(address), len(in.source))
		whole = span{from, stop + strings.IndexByte(in.source[stop:], ')') + 1}
		if start < stop {
			return whole, in.narrow(start, stop)
		}
	} else {
		whole = span{from, end}
	}
	return whole, in.narrow(whole.from, whole.to)
}

func (in *inline) link(n *ast.Link, like Run) {
	whole, pos := in.extent(n, n.Destination)
	address := unescape(string(n.Destination))
	like.Link = in.target(address, pos)
	switch {
	case like.Link == nil:
		in.children(n, like)
		in.add(like, " ("+oneLine(address)+")", whole.to, whole.to)
	case n.HasChildren():
		in.children(n, like)
	default:
		in.add(like, like.Link.name(), whole.from, whole.to)
	}
}

// name is the text of a link that was typed with none.
func (l *Link) name() string {
	if l.Kind == ToURL {
		return l.Target
	}
	return ident.Title(cmp.Or(l.Section, strings.TrimSuffix(path.Base(l.Target), ".md")))
}

func (in *inline) autoLink(n *ast.AutoLink, like Run) {
	label := string(n.Label([]byte(in.source)))
	from := in.cursor + max(0, strings.Index(in.source[in.cursor:], label))
	to := min(from+len(label), len(in.source))
	address := label
	if n.AutoLinkType == ast.AutoLinkEmail {
		address = "mailto:" + label
	}
	if like.Link = in.target(address, in.narrow(from, to)); like.Link == nil {
		label = "<" + label + ">"
	} else if like.Link.Kind != ToURL {
		label = like.Link.name()
	}
	in.add(like, label, from, to)
}

func (in *inline) image(n *ast.Image, like Run) {
	whole, pos := in.extent(n, n.Destination)
	address := strings.TrimSpace(tidy(unescape(string(n.Destination))))
	name, rest, hasScheme := splitScheme(address)

	outer, figures := in.runs, in.figures
	in.runs, in.figures = runs{}, false
	in.children(n, Run{})
	alt := in.runs.finish().Plain()
	in.runs, in.figures = outer, figures

	var block Block
	switch {
	case name == "table":
		block = &Embed{Table: decodePath(rest), Pos: pos}
	case !hasScheme && !strings.HasPrefix(address, "//"):
		block = &Image{Path: decodePath(address), Alt: alt, Caption: tidy(unescape(string(n.Title))), Pos: pos}
	case name == "http" || name == "https" || !hasScheme:
		like.Link = in.target(address, pos)
		in.d.Warnf(pos, "bad-embed", "a picture on the web is shown as a link to it").
			Hintf("save it in the book's folder and name that file")
	default:
		in.d.Warnf(pos, "bad-embed", "%q names neither a picture in the book nor a table, so it is shown as text", name+":").
			Hintf("write ![](map.png) for a picture or ![](table:reactions) for a table")
	}
	if block != nil && in.figures {
		in.blocks = append(appendParagraph(in.blocks, in.runs.finish()), block)
		return
	}
	if name == "table" {
		like.Link = in.target(address, pos)
		alt = cmp.Or(alt, like.Link.name())
		in.d.Warnf(pos, "bad-embed", "a table cannot stand inside a cell or a heading, so it is linked to").
			Hintf("remove the ! before the link")
	} else if block != nil {
		in.d.Warnf(pos, "bad-embed", "a picture cannot stand inside a cell or a heading, so its description is shown").
			Hintf("put it in a paragraph of a page")
	}
	in.add(like, cmp.Or(alt, address), whole.from, whole.to)
}
