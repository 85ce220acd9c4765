package ingest

import (
	"cmp"
	"net/url"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/entry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// linker points the links of the sources at the book's pages and tables.
type linker struct {
	// byPath holds sources by their path without its ending, and byName by its last part or an alias.
	byPath map[string]*source
	byName map[string][]*source
	// foundry holds tables by their id there and by their name, and ids the ids in the book.
	foundry map[string]*raw.Table
	ids     map[string]bool
	// journals holds the source of each heading that has an id of its own, as a page of Foundry's has.
	journals map[string]*source
	index    *entry.Index
	pictures *pictures
	sourceOf map[*raw.Source]*source
	// deadLinkWarnings counts those given so far.
	deadLinkWarnings int
}

// spot is where a text stands: in a table, in an entry or else in a page.
type spot struct {
	source *source
	table  *raw.Table
	entry  *raw.Entry
	pos    diag.Pos
	// blocks says that pictures and tables can stand there, and lists that it is a list.
	blocks, lists bool
}

func pathKey(name string) string {
	name = strings.ToLower(norm.NFC.String(strings.Trim(path.Clean("/"+name), "/")))
	for _, ending := range []string{".md", ".markdown", ".html", ".htm", ".txt", ".csv", ".xlsx", ".json", "/index", "/readme"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

func newLinker(sources []*source, ids map[string]bool, index *entry.Index, pictures *pictures) *linker {
	l := &linker{
		byPath: map[string]*source{}, byName: map[string][]*source{}, foundry: map[string]*raw.Table{}, journals: map[string]*source{},
		ids: ids, index: index, pictures: pictures, sourceOf: map[*raw.Source]*source{},
	}
	for _, s := range sources {
		if l.sourceOf[s.Source] = s; s.onlyEntries {
			continue
		}
		key := pathKey(s.Name)
		l.byPath[key] = cmp.Or(l.byPath[key], s)
		for _, name := range append([]string{key}, s.Aliases...) {
			name = inline.Loose(path.Base(name))
			l.byName[name] = append(l.byName[name], s)
		}
		s.indexNames()
		for _, b := range s.Blocks {
			for _, name := range b.Names {
				l.journals[name] = s
			}
		}
		for _, t := range s.Tables {
			for _, name := range t.Names {
				l.foundry[name] = t
			}
			if t.Settled {
				l.foundry[t.Title] = cmp.Or(l.foundry[t.Title], t)
			}
		}
	}
	return l
}

// indexNames notes the anchor that each heading will have, and the tables that links can name.
func (s *source) indexNames() {
	s.anchorsByName, s.tablesByName, s.entriesByName = map[string]string{}, map[string]*raw.Table{}, map[string]*raw.Entry{}
	taken, repeats := map[string]bool{}, map[string]int{}
	for _, b := range s.Blocks {
		for _, t := range b.Tables {
			for _, name := range t.Names {
				s.tablesByName[inline.Loose(name)] = t
			}
			if len(t.Headings) > 0 && t.Siblings <= 1 {
				name := inline.Loose(inline.Plain(t.Heading()))
				s.tablesByName[name] = cmp.Or(s.tablesByName[name], t)
			}
		}
		if b.Entry != nil {
			for _, name := range append([]string{b.Entry.ID, headingWords(b)}, b.Names...) {
				s.entriesByName[inline.Loose(name)] = cmp.Or(s.entriesByName[inline.Loose(name)], b.Entry)
			}
			continue
		}
		s.hasParagraphs = s.hasParagraphs || b.Kind == raw.Prose && b.Text != ""
		if b.Kind != raw.Heading {
			continue
		}
		name := cmp.Or(ident.Anchor(headingWords(b)), "section")
		anchor := name
		for taken[anchor] {
			repeats[name]++
			anchor = name + "-" + strconv.Itoa(repeats[name])
		}
		taken[anchor] = true
		for _, known := range append([]string{anchor}, b.Names...) {
			s.anchorsByName[inline.Loose(known)] = cmp.Or(s.anchorsByName[inline.Loose(known)], anchor)
		}
	}
}

var headingAttributes = lazy.Regexp(`\s*\{[^{}]*=[^{}]*\}$`)

// headingWords returns those of a heading, and "" for any other block.
func headingWords(b *raw.Block) string {
	if b.Kind != raw.Heading {
		return ""
	}
	return inline.Plain(headingAttributes().ReplaceAllString(b.Text, ""))
}

// find returns the source that a link from another names: by its path, or as
// Obsidian does, by its name anywhere.
func (l *linker) find(from *source, target string) *source {
	if target == "" {
		return from
	}
	if s := l.byPath[pathKey(path.Join(path.Dir(from.Name), target))]; s != nil {
		return s
	}
	key := pathKey(target)
	named := l.byName[inline.Loose(path.Base(key))]
	for _, s := range named[:min(len(named), 100)] {
		if strings.HasSuffix(pathKey(s.Name), "/"+key) {
			return s
		}
	}
	if len(named) > 0 {
		return named[0]
	}
	return nil
}

// resolve rewrites the links of a text.
func (l *linker) resolve(text string, at spot) string {
	return at.source.Addresses.RewriteLinks(moveFootnotes(text, at), func(link doc.TypedLink) string {
		as := l.rewrite(link, at)
		if as != "" {
			return as
		}
		if l.reportDeadLink(link, at); link.Picture && at.entry != nil {
			return link.Label
		}
		return cmp.Or(link.Label, doc.Escape(path.Base(unescapePath(link.Address))))
	})
}

func unescapePath(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// rewrite returns a link as the book will have it, or "" if it leads nowhere.
func (l *linker) rewrite(link doc.TypedLink, at spot) string {
	if m := scheme().FindStringSubmatch(link.Address); m != nil {
		rest := link.Address[len(m[0]):]
		switch strings.ToLower(m[1]) {
		case "secret":
			return link.Typed
		case "table", "roll", "say":
			id := rest[:strings.IndexAny(rest+"*", "*#")]
			if t := l.foundry[ownMark+id]; t != nil {
				return strings.Replace(link.Typed, m[0]+id, m[0]+t.ID, 1)
			} else if l.ids[ident.From(unescapePath(id))] {
				return link.Typed
			}
			return ""
		case "", "http", "https", "mailto", "tel":
			return "[" + cmp.Or(link.Label, doc.Escape(link.Address)) + "](" + inline.AsTyped(link.Address).Address() + ")"
		case "page":
			link.Address = rest
		}
	}
	to := l.destination(link, at)
	if at.lists && to.page != nil {
		at.source.listed = append(at.source.listed, cmp.Or(to.page.host, to.page))
	}
	switch {
	case inline.IsPicture(to.file):
		return l.picture(link, to.file, at)
	case to.entry != nil && link.Picture && at.blocks && at.entry == nil:
		return "![](" + entry.Address(to.entry) + ")"
	case to.entry != nil:
		return "[" + link.Label + "](" + entry.Address(to.entry) + ")"
	case to.table != nil && link.Picture && at.blocks:
		return embed(to.table)
	case to.foundry && to.table == nil && to.page == nil:
		at.source.Remark("links to Foundry documents that were not imported are kept as text")
		return link.Label
	}
	target := to.tableLink(at)
	if target == nil {
		target = to.pageLink(at)
	}
	if target == nil {
		return ""
	}
	return "[" + link.Label + "](" + target.Address() + ")"
}

// ownMark starts the name by which a table is known that was exported with its id.
const ownMark = "id/"

// reportDeadLink reports a link that leads nowhere, once for each address. Past the first few, only their files are named.
func (l *linker) reportDeadLink(link doc.TypedLink, at spot) {
	const most = 20
	s, pos := at.source, at.pos
	target := strings.TrimLeft(unescapePath(link.Address), inline.RollMark)
	file, _, _ := strings.Cut(target, "#")
	switch {
	case s.deadLinks[target]:
		return
	case l.deadLinkWarnings >= most && inline.IsPicture(file):
		s.Remark("pictures that are not in the folder, or cannot be used, are left out")
		return
	case l.deadLinkWarnings >= most:
		s.Remark("links to what was not imported keep only their words")
		return
	}
	s.deadLinks[target] = true
	if l.deadLinkWarnings++; pos.File != nil {
		const near = 20_000
		around := pos.File.At(int(pos.Start), int(pos.Start)+near)
		for _, typed := range []string{link.Address, target, file} {
			if found := around.Find(typed); found != around {
				pos = found
				break
			}
		}
	}
	if inline.IsPicture(file) {
		s.D.Warnf(pos, "unused", "the picture %q is left out, and its description kept", inline.Brief(target)).
			Hintf("a picture must be a PNG, JPEG, GIF, WebP or SVG file inside the imported folder, and stand outside tables")
	} else {
		s.D.Warnf(pos, "unused", "the link to %q leads to nothing that was imported, so only its words are kept", target)
	}
}

var scheme = lazy.Regexp(`^(?:([A-Za-z][A-Za-z0-9+.-]+):|//)`)
