package search

import (
	"cmp"
	"html"
	"strings"
)

// This file must agree with the site's lines.js, which finds the same places in the browser.

// Kind says how much a page's hits count.
type Kind uint8

const (
	// Prose is a page that states rules.
	Prose Kind = iota
	// Digest is a page that mostly repeats others, such as the list of rulings. Its hits come after theirs.
	Digest
)

// Source describes a page.
type Source struct {
	// Address starts from the site's top folder.
	Address, Title, Chapter string
	Kind                    Kind
}

// Read returns what search can find in the body of a page, given as the site wrote it.
//
// A heading with an id starts a section, a figure with data-table is a table, and
// an article of class entry is an entry. An element with data-unsearched is left out.
func (l *Lexicon) Read(source Source, body string) *Page {
	page := &Page{Source: source, lexicon: l}
	kind := pagePlace
	if source.Kind == Digest {
		kind = digestPlace
	}
	r := reader{page: page, place: page.add(source.Title, "", kind), text: l.text[:0]}
	r.place.add([]byte(source.Chapter), asChapter)
	r.read(body)
	l.text, page.outline = r.text, page.describe()
	return page
}

// reader goes through a page's markup once.
type reader struct {
	page  *Page
	place *place
	// enclosed is set within a table or an entry, whose headings start no section.
	enclosed bool
	// text is the running text since the last tag that ends a word, and as is what it counts as.
	text []byte
	as   weight
	// inHeads is set in a row of heads, and wantsName until a row has given its name.
	inHeads, wantsName bool
}

func (r *reader) read(markup string) {
	for markup != "" {
		text, t, rest := nextTag(markup)
		if strings.IndexByte(text, '&') >= 0 {
			text = html.UnescapeString(text)
		}
		r.text = append(r.text, text...)
		markup = r.follow(t, rest)
	}
	r.flush(asText)
}

// flush hands over the running text, and says what the next counts as.
func (r *reader) flush(next weight) {
	if len(r.text) > 0 {
		r.place.add(r.text, r.as)
	}
	r.text, r.as = r.text[:0], next
}

// follow acts on a tag, and returns what is left to read of the markup after it.
func (r *reader) follow(t tag, rest string) string {
	if t.has("data-unsearched") {
		_, rest = t.content(rest)
		return rest
	}
	switch t.name {
	case "a", "/a", "span", "/span", "em", "/em", "code", "/code", "del", "/del", "ins", "/ins", "mark", "/mark", "wbr":
	case "nav", "button", "script", "style", "select", "template", "svg":
		_, rest = t.content(rest)
	case "strong":
		if len(r.text) == 0 && r.as == asText {
			r.as = asName
		}
	case "/strong":
		if r.as == asName {
			r.flush(asText)
		}
	case "thead", "/thead":
		r.inHeads = t.name == "thead"
	case "tr":
		r.wantsName = true
	case "th", "td":
		r.flush(r.cell(t))
	case "dt":
		r.flush(asHead)
	case "h2", "h3", "h4", "h5", "h6", "figure", "article", "section":
		r.flush(asText)
		return r.enter(t, rest)
	default:
		r.flush(asText)
	}
	return rest
}

func (r *reader) cell(t tag) weight {
	switch {
	case r.inHeads || t.has("colspan"):
		return asHead
	case r.wantsName:
		r.wantsName = t.isOfClass("key")
		return asName
	}
	return asText
}

// enter starts the place that a tag opens, if it opens one.
func (r *reader) enter(t tag, rest string) string {
	id := t.attribute("id")
	switch {
	case t.name == "section" && t.isOfClass("footnotes") && !r.enclosed:
		r.place = r.page.places[0]
	case t.name == "article" && t.isOfClass("sheet"):
		// A generator's result is chance, and no rule.
		_, rest = t.content(rest)
	case t.name == "article" && t.isOfClass("entry") && id == "":
		// The entry is the page.
		inner, after := t.content(rest)
		r.page.places[0].kind = entryPlace
		r.within(r.page.places[0], inner)
		return after
	case id == "":
	case t.name == "figure" && t.has("data-table"):
		inner, after := t.content(rest)
		name := t.attribute("data-table")
		table := r.page.add(cmp.Or(textOfClass(inner, "title"), name), id, tablePlace)
		table.add([]byte(name), asTitle)
		r.within(table, inner)
		return after
	case t.name == "article" && t.isOfClass("entry"):
		inner, after := t.content(rest)
		r.within(r.page.add(cmp.Or(textOfClass(inner, "entry-name"), r.page.Title), id, entryPlace), inner)
		return after
	case t.name[0] == 'h' && !r.enclosed:
		inner, after := t.content(rest)
		r.place = r.page.add(titleText(inner), id, placeKind(t.name[1]-'0'))
		r.place.add([]byte(textOfClass(inner, "ref")), asText)
		return after
	}
	return rest
}

func (r *reader) within(p *place, markup string) {
	outer, enclosed := r.place, r.enclosed
	r.place, r.enclosed = p, true
	r.read(markup)
	r.place, r.enclosed = outer, enclosed
}
