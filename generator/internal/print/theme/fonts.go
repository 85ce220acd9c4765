package theme

import (
	"strings"

	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// families are the built-in fonts by name.
var families = map[string]func() font.Family{
	"sans": font.Sans, "serif": font.Serif, "display": font.Display,
	"humanist": func() font.Family {
		return withFirst(font.Serif(), "SourceSans3-Regular", "SourceSans3-Bold", "SourceSans3-It", "SourceSans3-BoldIt")
	},
	"poster": func() font.Family {
		const black = "ArchivoBlack-Regular"
		family := font.Display()
		family.Regular, family.Bold = font.Sans().Bold, font.Sans().Bold
		return withFirst(family, black, black, black, black)
	},
	"calligraphic": func() font.Family {
		const upright, italic = "Alegreya-Bold", "Alegreya-BoldItalic"
		return withFirst(font.Display(), upright, upright, italic, italic)
	},
}

// withFirst returns a family in which a built-in face of each style comes first.
func withFirst(family font.Family, regular, bold, italic, boldItalic string) font.Family {
	first := func(name string, rest font.Stack) font.Stack {
		return append(font.Stack{font.Builtin(name + ".ttf")}, rest...)
	}
	family.Regular, family.Bold = first(regular, family.Regular), first(bold, family.Bold)
	family.Italic, family.BoldItalic = first(italic, family.Italic), first(boldItalic, family.BoldItalic)
	return family
}

// family reads a built-in family's name, one font file, or a file for each style.
func (l *loader) family(f source.Field, into **font.Family) {
	if !f.Given() {
		return
	}
	var regular, bold, italic, boldItalic source.Field
	if f.Is(source.Table) {
		styles := f.Section("a font")
		regular, bold, italic, boldItalic = styles.Need("regular"), styles.Key("bold"), styles.Key("italic"), styles.Key("bold_italic")
		styles.Done()
	} else if regular = f; f.Is(source.String) && !strings.Contains(f.String(), ".") {
		family := families[f.Choice("sans", "serif", "display", "humanist", "poster", "calligraphic")]()
		*into = &family
		return
	}
	// A style that is left out takes the nearest one given. What the book's font lacks, the one it replaces may have.
	family := **into
	first := func(faces ...*font.Face) font.Stack {
		for _, face := range faces {
			if face != nil {
				return font.Stack{face}
			}
		}
		return nil
	}
	r, b, i, bi := l.face(regular), l.face(bold), l.face(italic), l.face(boldItalic)
	family.Regular = append(first(r), family.Regular...)
	family.Bold = append(first(b, r), family.Bold...)
	family.Italic = append(first(i, r), family.Italic...)
	family.BoldItalic = append(first(bi, b, i, r), family.BoldItalic...)
	*into = &family
}

func (l *loader) face(f source.Field) *font.Face {
	if !f.Want(source.String) || l.book.Font == nil {
		return nil
	}
	return l.book.Font(f.String(), f.Pos())
}
