package doc

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/rulepress/rulepress/generator/internal/ident"
)

// An attribute is #anchor, .class or key=value. A word processor's curly quotes do for straight ones.
const attributePattern = `([#.])([^\s{}=]+)|([\pL_-]+)\s*=\s*(?:["“”„]([^"“”]*)["“”]|'([^']*)'|([^"'“”„={}]+$|[^\s"'“”„={}]+))`

var attribute = regexp.MustCompile(`^[\s,]*(?:` + attributePattern + `)`)

func (p *page) heading(n *ast.Heading) *Heading {
	lines := p.lines(n)
	if len(lines) == 0 {
		return nil
	}
	heading := &Heading{Level: n.Level}
	last := &lines[len(lines)-1]
	*last = p.attributes(heading, p.trim(*last))
	heading.Pos = p.pos(span{lines[0].from, last.to})
	heading.Text = p.inline(lines).read()
	p.headings = append(p.headings, heading)
	return heading
}

// attributes reads the {ref="p. 10"} that may end a heading's line, and returns the line without it.
func (p *page) attributes(heading *Heading, line span) span {
	typed := p.text(line)
	open := strings.LastIndexByte(typed, '{')
	if open < 0 || !strings.HasSuffix(typed, "}") || strings.HasSuffix(typed[:open], `\`) {
		return line
	}
	pos := p.pos(span{line.from + open, line.to})
	var found [][]string
	for rest := strings.TrimSpace(typed[open+1 : len(typed)-1]); rest != "" || found == nil; {
		match := attribute.FindStringSubmatch(rest)
		if match == nil {
			if strings.HasPrefix(strings.ToLower(strings.TrimSpace(typed[open+1:])), "ref") {
				p.d.Warnf(pos, "attribute", "this cannot be read as a reference, so it is shown in the heading").
					Hintf(`write it as {ref="p. 10"}`)
			}
			return line
		}
		found, rest = append(found, match), rest[len(match[0]):]
	}
	for _, match := range found {
		key, value := match[3], tidy(strings.TrimSpace(cmp.Or(match[2], match[4], match[5], match[6])))
		switch {
		case match[1] == "#" || key == "id":
			heading.Anchor = ident.Anchor(value)
		case key == "ref":
			heading.Ref = value
		default:
			name := cmp.Or(key, "."+value)
			p.d.Warnf(pos.Find(name), "attribute", "a heading has no attribute %q", name).Suggest(name, []string{"ref", "id"})
		}
	}
	return p.trim(span{line.from, line.from + open})
}

// nameAnchors gives each heading its own anchor: rest, rest-1, rest-2. Those
// that the author chose are served first.
func (p *page) nameAnchors() {
	taken := map[string]bool{}
	for _, heading := range p.headings {
		if heading.Anchor != "" && taken[heading.Anchor] {
			p.d.Warnf(heading.Pos, "duplicate", "an earlier heading already has the anchor %q", heading.Anchor)
			heading.Anchor = ""
		}
		taken[heading.Anchor] = true
	}
	repeats := map[string]int{}
	for _, heading := range p.headings {
		if heading.Anchor != "" {
			continue
		}
		name := cmp.Or(ident.Anchor(heading.Text.Plain()), "section")
		for heading.Anchor = name; taken[heading.Anchor]; {
			repeats[name]++
			heading.Anchor = name + "-" + strconv.Itoa(repeats[name])
		}
		taken[heading.Anchor] = true
	}
}
