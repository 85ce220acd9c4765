package book

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// Exhibit is one thing on a screen. It is a table or a section if its Item has
// one, and else a picture, a checklist or a box to write in.
type Exhibit struct {
	Item
	// Title is that of a picture, checklist or box.
	Title doc.Text
	// Image is a picture's path in the book, and Width its least width in points, or 0.
	Image string
	Width float64
	// Checks are a checklist's items.
	Checks []doc.Text
	// Lines is how many lines a box has at least.
	Lines int

	// Pin, if not 0, is the panel that it must be on, counted from 1.
	Pin int
	// Group, if not 0, is shared by exhibits that must be on one panel.
	Group            int
	PinPos, GroupPos diag.Pos
}

// Name returns what the exhibit is called on the screen.
func (e *Exhibit) Name() doc.Text {
	switch {
	case e.Table != nil:
		return e.Table.Title
	case e.Page == nil:
		return e.Title
	}
	if heading, _ := e.Page.Doc.Section(e.Section); heading != nil && e.Section != "" {
		return heading.Text
	}
	return e.Page.Title
}

// everyTable returns the tables that are not hidden, with those of one first tag together.
// A bestiary or a spell list would swamp them, so entries are on a screen only when it names them.
func (l *loader) everyTable() []Exhibit {
	all, places := make([]Exhibit, 0, len(l.Tables.All)), map[string]int{}
	for _, t := range l.Shown() {
		if t.Entries {
			continue
		}
		item := Item{Table: t, Pos: t.Pos}
		if len(t.Tags) > 0 {
			item.Tag = t.Tags[0]
			if _, seen := places[item.Tag]; !seen {
				places[item.Tag] = t.Order
			}
		}
		all = append(all, Exhibit{Item: item})
	}
	place := func(e Exhibit) int {
		if e.Tag == "" {
			return e.Table.Order
		}
		return places[e.Tag]
	}
	slices.SortStableFunc(all, func(a, b Exhibit) int { return place(a) - place(b) })
	return all
}

// exhibits reads a list of things to show.
func (l *loader) exhibits(f source.Field) []Exhibit { return l.addExhibits(nil, f, 0) }

// addExhibits adds a list of things to show, pinned to a panel unless that is 0. What is named twice
// stands where it is first named, but its own name outranks a tag that has brought it in.
func (l *loader) addExhibits(all []Exhibit, f source.Field, panel int) []Exhibit {
	names := []source.Field{f}
	if !f.Is(source.String) {
		names = f.List()
	}
	type key struct {
		table   *table.Table
		page    *Page
		section string
	}
	whole := map[key]int{}
	note := func(at int) {
		if e := &all[at]; e.Page != nil || e.Table != nil && e.Selection().Complete() {
			whole[key{e.Table, e.Page, e.Section}] = at
		}
	}
	for at := range all {
		note(at)
	}
	for _, name := range names {
		for _, e := range l.exhibitsNamed(name) {
			if panel > 0 {
				e.Pin, e.PinPos = panel, name.Pos()
			}
			at, seen := whole[key{e.Table, e.Page, e.Section}]
			// Some rows of a table may stand beside the whole of it, unless only a tag asked for that.
			if !seen || e.Table != nil && !e.Selection().Complete() && all[at].Tag == "" {
				all = append(all, e)
				note(len(all) - 1)
				continue
			}
			first := &all[at]
			if e.Chosen != nil {
				if first.Chosen = e.Chosen; !e.Chosen.Complete() {
					delete(whole, key{table: e.Table})
				}
			}
			if panel > 0 && first.Tag != "" && e.Tag == "" {
				first.Pin, first.PinPos = e.Pin, e.PinPos
			}
		}
	}
	return all
}

// exhibitsNamed reads one item of a list of things to show.
func (l *loader) exhibitsNamed(name source.Field) []Exhibit {
	if name.Is(source.Table) && name.Value.Get("table") == nil {
		if e, ok := l.extra(name); ok {
			return []Exhibit{e}
		}
		return nil
	}
	if name.Is(source.String) && strings.HasPrefix(name.String(), "image:") {
		path, _ := l.image(strings.TrimSpace(strings.TrimPrefix(name.String(), "image:")), name.Pos())
		return []Exhibit{l.picture(Exhibit{Item: Item{Pos: name.Pos()}}, path)}
	}
	var exhibits []Exhibit
	for _, item := range l.items(name) {
		exhibits = append(exhibits, Exhibit{Item: item})
	}
	return exhibits
}

// picture gives e a picture, which the site must then hold too.
func (l *loader) picture(e Exhibit, path string) Exhibit {
	e.Image = path
	l.holdImage(path)
	return e
}

func (l *loader) holdImage(path string) {
	if path != "" && !slices.Contains(l.Images, path) {
		l.Images = append(l.Images, path)
	}
}

// extra reads { checklist = ... }, { box = ... } or { image = ... }.
func (l *loader) extra(f source.Field) (Exhibit, bool) {
	e := Exhibit{Item: Item{Pos: f.Pos()}}
	var s *source.Section
	switch {
	case f.Value.Get("checklist") != nil:
		s = f.Section("a checklist")
		e.Title = s.Key("checklist").Literal()
		items := s.Need("items")
		for _, item := range items.Strings() {
			text := item.Markdown()
			l.resolve(text)
			e.Checks = append(e.Checks, text)
		}
		if items.Is(source.Array) && len(items.Value.Items) == 0 {
			items.Errorf("bad-value", "a checklist needs at least one item")
		}
	case f.Value.Get("box") != nil:
		s = f.Section("a box")
		e.Title, e.Lines = s.Key("box").Literal(), s.Key("lines").Int(1, 100, 4)
	case f.Value.Get("image") != nil:
		s = f.Section("a picture")
		e.Title, e.Width = s.Key("title").Literal(), length(s.Key("width"), paper.MaxSide)
		if image := s.Key("image"); image.Want(source.String) {
			path, _ := l.image(image.String(), image.Pos())
			e = l.picture(e, path)
		}
	default:
		f.Errorf("bad-value", "this is not something that a screen can show").
			Hintf(`write { checklist = "TITLE", items = [...] }, { box = "TITLE", lines = 4 }, { image = "FILE" } or { table = "NAME", where = "..." }`)
		return e, false
	}
	s.Done()
	return e, true
}
