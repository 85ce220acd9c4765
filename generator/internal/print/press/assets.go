package press

import (
	"errors"
	"path"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/hyphen"
	"github.com/rulepress/rulepress/generator/internal/print/picture"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/print/theme"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// SetterFor returns a setter in the named theme, which falls back on the book's fonts.
func (p *Press) SetterFor(name book.Named) *text.Setter {
	look := p.themes.get(name.Name, func() *theme.Theme {
		from := theme.Book{
			File:    func(name string) *diag.File { return p.Book.Template("themes/"+name+".toml", p.Diags) },
			Font:    p.font,
			Words:   p.Book.Words,
			Picture: p.load,
		}
		from.Fallbacks = p.fallbacks()
		return theme.Load(name.Name, name.Pos, from, p.Diags)
	})
	return &text.Setter{Theme: look, Diags: p.Diags, Hyphens: p.hyphens()}
}

// hyphens returns the patterns that the book names, or nil to leave them to its language.
func (p *Press) hyphens() *hyphen.Patterns {
	named := p.Book.Hyphenation
	switch named.Name {
	case "":
		return nil
	case "none":
		return hyphen.None
	}
	return p.patterns.get(named.Name, func() *hyphen.Patterns {
		data, ok := p.Book.ReadFile(named.Name, named.Pos, p.Diags)
		if !ok {
			return hyphen.None
		}
		return hyphen.Read(named.Name, data, p.Diags)
	})
}

// fallbacks returns the fonts that the book names for what a theme's lack.
func (p *Press) fallbacks() []*font.Face {
	var faces []*font.Face
	for _, file := range p.Book.Fonts {
		if face := p.font(file.Name, file.Pos); face != nil {
			faces = append(faces, face)
		}
	}
	return faces
}

// font returns a font by its path in the book, or nil after saying why not.
func (p *Press) font(name string, pos diag.Pos) *font.Face {
	return p.fonts.get(name, func() *font.Face {
		data, ok := p.Book.ReadFile(name, pos, p.Diags)
		if !ok {
			return nil
		}
		face, err := font.Load(path.Base(name), data)
		if errors.As(err, new(font.LimitError)) {
			p.Diags.Errorf(pos, "limit", "cannot use the font %s: %v", path.Base(name), err).Hintf("download it again, or use another font")
		} else if err != nil {
			p.Diags.Errorf(pos, "bad-font", "cannot use the font %s: %v", path.Base(name), err).
				Hintf("use a whole .ttf, .otf or .ttc file; most fonts can be downloaded in one of those forms")
		}
		return face
	})
}

// load is like Image, but CheckPictures passes over what only it has fetched, such as a theme's paper.
func (p *Press) load(name string, pos diag.Pos) *frame.Image {
	return p.images.get(name, func() *frame.Image {
		data, ok := p.Book.ReadFile(name, pos, p.Diags)
		if !ok {
			return nil
		}
		known := picture.Options{Fonts: p.fallbacks(), Whole: slices.Contains(p.Book.Images, name)}
		return known.Load(name, data, pos, p.Diags)
	})
}
