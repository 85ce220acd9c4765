// Package press composes a book's screens, packs, booklets and cards as PDFs.
package press

import (
	"bytes"
	"image"
	"path"
	"slices"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/layout"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
	"github.com/rulepress/rulepress/generator/internal/print/theme"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// Press prints from one book, and reports the author's mistakes to one list.
// Goroutines may share it.
type Press struct {
	book *book.Book
	d    *diag.List
	// swap, if given, replaces the paper of every publication.
	swap paper.Size

	fonts  memo[*font.Face]
	themes memo[*theme.Theme]
	images memo[*frame.Image]
}

// New returns a press for a book that loaded without errors.
func New(b *book.Book, swap paper.Size, d *diag.List) *Press {
	return &Press{book: b, d: d, swap: swap}
}

// memo makes each value once.
type memo[T any] struct{ values sync.Map }

func (m *memo[T]) get(key string, build func() T) T {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(build))
	return value.(func() T)()
}

// setter returns a setter in the named theme, which falls back on the book's fonts.
func (p *Press) setter(name book.Named) *layout.Setter {
	look := p.themes.get(name.Name, func() *theme.Theme {
		from := theme.Book{
			File: func(name string) *diag.File { return p.book.Template("themes/"+name+".toml", p.d) },
			Font: p.font,
		}
		for _, file := range p.book.Fonts {
			if face := p.font(file.Name, file.Pos); face != nil {
				from.Fallbacks = append(from.Fallbacks, face)
			}
		}
		return theme.Load(name.Name, name.Pos, from, p.d)
	})
	return &layout.Setter{Theme: look, Diags: p.d}
}

// font returns a font by its path in the book, or nil after saying why not.
func (p *Press) font(name string, pos diag.Pos) *font.Face {
	return p.fonts.get(name, func() *font.Face {
		data, ok := p.book.ReadFile(name, pos, p.d)
		if !ok {
			return nil
		}
		face, err := font.Load(path.Base(name), data)
		if err != nil {
			p.d.Errorf(pos, "bad-font", "cannot use the font %s: %v", path.Base(name), err).
				Hintf("use a whole TrueType file, whose name ends in .ttf; most fonts can be downloaded in that form")
		}
		return face
	})
}

// image returns a picture by its path in the book, or nil after saying why not.
func (p *Press) image(name string, pos diag.Pos) *frame.Image {
	return p.images.get(name, func() *frame.Image {
		data, ok := p.book.ReadFile(name, pos, p.d)
		if !ok {
			return nil
		}
		if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && !book.CheckPixels(name, size, pos, p.d) {
			return nil
		}
		decoded, err := frame.DecodeImage(data)
		if err != nil {
			p.d.Errorf(pos, "bad-image", "cannot print the picture %s: %v", path.Base(name), err).Hintf("save it again as a PNG or a JPEG")
			return nil
		}
		return decoded
	})
}

// flow returns a way to set the blocks of a page, with the book's tables and pictures.
func (p *Press) flow(s *layout.Setter, page *book.Page, size float64) *layout.Flow {
	return &layout.Flow{
		Setter: s, Size: size, Footnotes: page.Doc.Footnotes,
		Table: func(id string) *layout.Table {
			if t := p.book.Tables.Get(id); t != nil {
				return printed(t, &s.Theme.Words)
			}
			return nil
		},
		Image: func(picture *doc.Image) *frame.Image { return p.image(picture.Path, picture.Pos) },
	}
}

// paper returns a publication's paper: its own or else the book's, unless the press swaps it.
func (p *Press) paper(own paper.Size) paper.Size {
	if !own.Given() {
		own = p.book.Paper
	}
	return own.Swap(p.swap)
}

// credit returns the credits of the book and its bases as one text, which every output prints.
func (p *Press) credit() doc.Text {
	var all doc.Text
	for i, credit := range p.book.Credits {
		if i > 0 {
			all = append(all, doc.Run{Text: " "})
		}
		all = append(all, layout.WithAddresses(credit)...)
	}
	return slices.Clip(all)
}

// info returns what a publication's PDF says about itself. Its title may be nil.
func (p *Press) info(title doc.Text) pdf.Info {
	info := pdf.Info{Title: p.book.Title.Plain(), Subject: p.credit().Plain(), Language: p.book.Language}
	if len(title) > 0 && title.Plain() != info.Title {
		info.Title += ": " + title.Plain()
	}
	return info
}
