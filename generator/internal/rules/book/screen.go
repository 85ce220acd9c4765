package book

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// MaxPanels is the most panels that a screen may ask for.
const MaxPanels = 200

// defaultMinSize is the least type of a screen that names none, in points.
const defaultMinSize = 7.0

// Screen is a [screen.x] section, or the screen of a book that declares none.
type Screen struct {
	Publication
	// Implied marks the screen of a book that declares none.
	Implied bool
	// Panels is 0 for as many as legible type needs.
	Panels    int
	PanelsPos diag.Pos
	// Show is for the referee's side, and Players for the other.
	Show, Players []Exhibit
	// Titles is empty, or has a title for each panel.
	Titles []doc.Text
	// MinSize and MaxSize bound the type, in points. A MaxSize of 0 leaves it to the paper.
	MinSize, MaxSize float64
	// SmallRulings moves rulings from under their tables to the small print.
	SmallRulings bool
	// Sheet, if given, is the larger paper that the panels are printed on.
	Sheet    paper.Size
	SheetPos diag.Pos
	// Bleed is in points.
	Bleed float64
}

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

func (l *loader) readScreens() {
	for _, item := range l.rules.Of("screen") {
		p, s := l.publication(item, "a screen")
		l.Screens = append(l.Screens, l.screen(p, s))
		s.Done()
	}
	if len(l.Screens) == 0 && len(l.Shown()) > 0 {
		all := Publication{ID: "all", Pos: l.Pos, Theme: l.Theme}
		l.Screens = []*Screen{{Publication: all, Show: l.everyTable(), Implied: true, MinSize: defaultMinSize}}
	}
}

func (l *loader) screen(p Publication, s *source.Section) *Screen {
	panels, titles, show, sheet := s.Key("panels"), s.Key("titles"), s.Key("show"), s.Key("sheet")
	screen := &Screen{
		Publication: p, Panels: panels.Int(1, 1<<30, 0), PanelsPos: panels.Pos(),
		Show: l.exhibits(show), Players: l.exhibits(s.Key("players")),
		SmallRulings: s.Key("rulings").Choice("below", "small") == "small",
		Sheet:        l.paper(sheet), SheetPos: sheet.Pos(), Bleed: bleed(s.Key("bleed")),
	}
	if !show.Given() {
		screen.Show = l.everyTable()
	}
	for _, title := range titles.Strings() {
		screen.Titles = append(screen.Titles, title.Literal())
	}
	switch count := len(screen.Titles); {
	case !panels.Given():
		screen.Panels, screen.PanelsPos = count, titles.Pos()
	case count > 0 && screen.Panels > 0 && count != screen.Panels:
		l.d.Errorf(diag.Later(titles.Pos(), panels.Pos()), "bad-value", "the screen has %s and %s", diag.Count(screen.Panels, "panel"), diag.Count(count, "title")).
			Hintf(`give each panel a title, or leave "titles" out`)
	}
	if screen.Panels > MaxPanels {
		l.d.Errorf(screen.PanelsPos, "limit", "a screen may have %d panels at most", MaxPanels).Hintf(`leave "panels" out to get as many as the tables need`)
	}
	screen.MaxSize = s.Key("max_size").Number(4, 72, 0)
	most := cmp.Or(screen.MaxSize, 72)
	screen.MinSize = s.Key("min_size").Number(4, most, min(defaultMinSize, most))
	l.together(screen, s.Key("together"))
	l.pin(screen, s.Key("pin"))
	return screen
}

// bleed reads true, which is an eighth of an inch, false, or a length.
func bleed(f source.Field) float64 {
	if !f.Is(source.String) {
		if f.Bool(false) {
			return paper.Inch / 8
		}
		return 0
	}
	return length(f, paper.Inch)
}

func length(f source.Field, most float64) float64 {
	if !f.Want(source.String) {
		return 0
	}
	points, err := paper.ParseLength(f.String())
	if err != nil {
		f.Errorf("bad-value", "%v", err)
	} else if points > most {
		f.Errorf("bad-value", "%q may be %gin at most", f.Key, most/paper.Inch)
	}
	return points
}

// everyTable returns the tables that are not hidden, with those of one first tag together.
func (l *loader) everyTable() []Exhibit {
	var all []Exhibit
	places := map[string]int{}
	for _, t := range l.Shown() {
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

// exhibits reads a list of things to show. What is named twice stands where it is first named.
func (l *loader) exhibits(f source.Field) []Exhibit {
	names := []source.Field{f}
	if !f.Is(source.String) {
		names = f.List()
	}
	var all []Exhibit
	seen := map[Item]bool{}
	for _, name := range names {
		if name.Is(source.Table) {
			all = append(all, l.extra(name))
		} else if !name.Want(source.String) {
			continue
		} else if path, ok := strings.CutPrefix(name.String(), "image:"); ok {
			path, _ = l.image(strings.TrimSpace(path), name.Pos())
			all = append(all, l.picture(Exhibit{Item: Item{Pos: name.Pos()}}, path))
		} else {
			for _, item := range l.items(name) {
				if key := (Item{Table: item.Table, Page: item.Page, Section: item.Section}); !seen[key] {
					seen[key], all = true, append(all, Exhibit{Item: item})
				}
			}
		}
	}
	return all
}

// picture gives e a picture, which the site must then hold too.
func (l *loader) picture(e Exhibit, path string) Exhibit {
	if e.Image = path; path != "" && !slices.Contains(l.Images, path) {
		l.Images = append(l.Images, path)
	}
	return e
}

// extra reads { checklist = ... }, { box = ... } or { image = ... }.
func (l *loader) extra(f source.Field) Exhibit {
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
			Hintf(`write { checklist = "TITLE", items = [...] }, { box = "TITLE", lines = 4 } or { image = "FILE" }`)
		return e
	}
	s.Done()
	return e
}

// shownAs returns the exhibits that a name in "pin" or "together" stands for.
func (l *loader) shownAs(screen *Screen, name source.Field) []*Exhibit {
	var found []*Exhibit
	where := func(match func(*Exhibit) bool) bool {
		for i := range screen.Show {
			if match(&screen.Show[i]) {
				found = append(found, &screen.Show[i])
			}
		}
		return len(found) > 0
	}
	typed := name.String()
	if where(func(e *Exhibit) bool {
		return e.Table == nil && e.Page == nil && (len(e.Title) > 0 && ident.From(e.Title.Plain()) == ident.From(typed) || e.Image != "" && typed == "image:"+e.Image)
	}) {
		return found
	}
	items := l.items(name)
	// House rules may take away what their base pins.
	if !where(func(e *Exhibit) bool { return slices.ContainsFunc(items, e.Same) }) && len(items) > 0 && name.Pos().File.Layer == 0 {
		name.Errorf("not-shown", "%q is not on this screen", typed).Hintf(`add it to "show"`)
	}
	return found
}

func (l *loader) together(screen *Screen, f source.Field) {
	lists := f.List()
	// One flat list is one group.
	if len(lists) > 0 && !slices.ContainsFunc(lists, func(list source.Field) bool { return !list.Is(source.String) }) {
		lists = []source.Field{f}
	}
	for n, list := range lists {
		for _, name := range list.Strings() {
			for _, e := range l.shownAs(screen, name) {
				earlier := e.Group
				// Two lists that share a name are one group.
				for i := range screen.Show {
					if other := &screen.Show[i]; other == e || earlier != 0 && other.Group == earlier {
						other.Group, other.GroupPos = n+1, list.Pos()
					}
				}
			}
		}
	}
}

func (l *loader) pin(screen *Screen, f source.Field) {
	last := screen.Panels
	if last == 0 {
		last = MaxPanels
	}
	// A name alone outranks the tag that brings it in, wherever each stands.
	pins := f.Entries()
	isTag := func(pin source.Field) int { return strings.Count(pin.Key, "tag:") }
	slices.SortStableFunc(pins, func(a, b source.Field) int { return isTag(b) - isTag(a) })
	for _, pin := range pins {
		name := source.Read(source.Entry{Key: "pin", Pos: pin.KeyPos, Value: &source.Value{Kind: source.String, Text: pin.Key, Pos: pin.KeyPos}}, l.d)
		panel := pin.Int(1, 1<<30, 0)
		if panel > last {
			pin.Errorf("bad-value", "%q cannot be on panel %d, because the screen has %s", pin.Key, panel, diag.Count(last, "panel"))
		}
		for _, e := range l.shownAs(screen, name) {
			e.Pin, e.PinPos = panel, pin.KeyPos
		}
	}
	pinned := map[int]*Exhibit{}
	for i := range screen.Show {
		e := &screen.Show[i]
		if e.Group == 0 || e.Pin == 0 {
			continue
		}
		if other := pinned[e.Group]; other != nil && other.Pin != e.Pin {
			l.d.Errorf(e.PinPos, "no-fit", "%q is pinned to panel %d and %q to panel %d, but they must be together", other.Name().Plain(), other.Pin, e.Name().Plain(), e.Pin).
				Hintf(`remove one pin, or take one of them out of "together"`)
		}
		pinned[e.Group] = e
	}
}
