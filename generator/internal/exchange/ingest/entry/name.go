package entry

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var alphabetical = lazy.Regexp(`(?i)[ ,:]*\(?\bA ?(?:[–-]|to|bis) ?Z\)?$`)

// titleAndSections returns the title of the family's table, and the heading or folder that tells where each member stood.
// If all stood together, there are no such sections.
func (f *family) titleAndSections() (title string, sections []string) {
	trails := make([][]string, len(f.members))
	for n, c := range f.members {
		trails[n] = c.trail()
	}
	shared := len(trails[0])
	for _, trail := range trails {
		for shared > len(trail) || !slices.Equal(trail[:shared], trails[0][:shared]) {
			shared--
		}
	}
	title = commonName(trails, shared, f.members[0])
	for n, trail := range trails {
		rest := slices.DeleteFunc(slices.Clone(trail[shared:]), func(name string) bool { return name == title })
		if !f.members[n].whole {
			rest = rest[max(0, len(rest)-1):]
		}
		sections = append(sections, cmp.Or(strings.Join(rest, ", "), title))
	}
	if !slices.ContainsFunc(sections, func(section string) bool { return section != sections[0] }) {
		sections = nil
	}
	return cmp.Or(alphabetical().ReplaceAllString(title, ""), title), sections
}

// trail returns the titles of the folders round a whole file, or else of the headings above a section.
func (c *candidate) trail() []string {
	var titles []string
	if c.whole {
		// Of the folders that lead to the one imported, only that counts.
		folders := strings.Split(path.Dir(c.source.Name), "/")
		for _, name := range folders[max(0, len(folders)-1-strings.Count(c.source.Path, "/")):] {
			if title := raw.NameTitle(name); ident.From(title) != "" {
				titles = append(titles, title)
			}
		}
		return titles
	}
	for outer := c.outer; outer != nil; outer = outer.outer {
		if outer.blocks[0].Kind == raw.Heading && outer.family != c.family && outer.name != "" {
			titles = slices.Insert(titles, 0, inline.Plain(outer.name))
		}
	}
	return titles
}

// commonName returns the innermost title that most trails have, beyond the part that all share or else at its end.
// One such as "Level 1" names a part, and not a kind of thing.
func commonName(trails [][]string, shared int, first *candidate) string {
	const many = 10
	counts := map[string]int{}
	for _, trail := range trails {
		for _, name := range trail[shared:] {
			counts[name]++
		}
	}
	isKind := func(name string) bool { return !strings.ContainsAny(name, "0123456789") }
	for _, trail := range trails {
		for _, name := range slices.Backward(trail[shared:]) {
			if (counts[name] == len(trails) || 5*counts[name] >= 3*len(trails) && len(trails) >= many) && isKind(name) && len(counts) > 2 {
				return name
			}
		}
	}
	for _, name := range slices.Backward(trails[0][:shared]) {
		if isKind(name) {
			return name
		}
	}
	if len(trails[0]) > 0 {
		return trails[0][0]
	}
	return first.source.FileTitle()
}

// rowNames returns the members' names, with their sections or a number added to those that are not their own.
func (f *family) rowNames(sections []string) []string {
	uses := map[string]int{}
	for _, c := range f.members {
		uses[inline.ID(c.name)]++
	}
	names, taken := make([]string, len(f.members)), map[string]int{}
	for n, c := range f.members {
		name := doc.Escape(inline.Plain(c.name))
		if uses[inline.ID(name)] > 1 && sections != nil {
			name += " (" + doc.Escape(sections[n]) + ")"
		}
		for names[n] = name; taken[inline.ID(names[n])] > 0; names[n] = name + " " + strconv.Itoa(taken[inline.ID(name)]) {
			taken[inline.ID(name)]++
		}
		taken[inline.ID(names[n])] = 1
	}
	return names
}
