package book

import (
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// Booklet is a [booklet.x] section.
type Booklet struct {
	Publication
	Subtitle doc.Text
	// Show is what the author chose or, if Whole is set, every page and then the tables that none holds.
	Show  []Item
	Whole bool
	// Columns and TextSize are 0 where they are left to the press.
	Columns  int
	TextSize float64

	Fold, Cover, Contents, Index bool
	// Picture is the path of the cover's picture, if it has one.
	Picture Named
}

func (l *loader) readBooklets() {
	for _, item := range l.publications("booklet") {
		p, s := l.publication(item, "a booklet")
		show := s.Key("show")
		b := &Booklet{
			Publication: p, Subtitle: s.Key("subtitle").Literal(), Show: l.show(show), Whole: !show.Given(),
			Columns: s.Key("columns").Int(1, 2, 0), TextSize: s.Key("text_size").Number(6, 24, 0),
			Fold: s.Key("fold").Bool(false), Contents: s.Key("contents").Bool(true), Index: s.Key("index").Bool(true),
		}
		if cover := s.Key("cover"); cover.Is(source.String) {
			b.Picture.Name, _ = l.image(cover.String(), cover.Pos())
			b.Cover, b.Picture.Pos = true, cover.Pos()
		} else {
			b.Cover = cover.Bool(true)
		}
		s.Done()
		if b.Whole {
			b.Show = l.everything()
		}
		l.Booklets = append(l.Booklets, b)
	}
}

// everything returns the authored pages, the tables that none of them holds, and
// then the generated pages. A booklet makes an index of its own.
func (l *loader) everything() []Item {
	var items, generated []Item
	for _, page := range l.Pages {
		if page.Generated == Authored {
			items = append(items, Item{Page: page, Pos: page.Pos})
		} else if page.Generated != RefIndex {
			generated = append(generated, Item{Page: page, Pos: page.Pos})
		}
	}
	for _, t := range l.Shown() {
		if l.Home(t) == nil {
			items = append(items, Item{Table: t, Pos: t.Pos})
		}
	}
	return append(items, generated...)
}
