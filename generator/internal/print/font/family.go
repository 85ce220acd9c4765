package font

// Stack is faces in the order in which they are asked for a character.
type Stack []*Face

// Find returns the first face that has r and r's width there, or nil.
func (s Stack) Find(r rune) (*Face, float64) {
	for _, face := range s {
		if advance, ok := face.Advance(r); ok {
			return face, advance
		}
	}
	return nil, 0
}

// Family is a typeface in four styles, each with its fallbacks.
type Family struct {
	Regular, Bold, Italic, BoldItalic Stack
	// Kerned closes up pairs such as "To", which running text and titles need.
	Kerned bool
}

// Stack returns the faces for a style.
func (f *Family) Stack(bold, italic bool) Stack {
	switch {
	case bold && italic:
		return f.BoldItalic
	case bold:
		return f.Bold
	case italic:
		return f.Italic
	}
	return f.Regular
}

// With returns a copy of f that falls back on more faces.
func (f Family) With(more ...*Face) *Family {
	for _, stack := range []*Stack{&f.Regular, &f.Bold, &f.Italic, &f.BoldItalic} {
		*stack = append((*stack)[:len(*stack):len(*stack)], more...)
	}
	return &f
}

// Sans returns Roboto Condensed, for tables and labels.
func Sans() Family {
	return embedded("RobotoCondensed-Regular", "RobotoCondensed-Bold", "RobotoCondensed-Italic", "RobotoCondensed-BoldItalic", false)
}

// Serif returns Source Serif 4, for prose.
func Serif() Family {
	return embedded("SourceSerif4-Regular", "SourceSerif4-Bold", "SourceSerif4-It", "SourceSerif4-BoldIt", true)
}

// Display returns the bold cut of Source Serif 4 that is drawn for titles.
func Display() Family {
	return embedded("SourceSerif4Display-Bold", "SourceSerif4Display-Bold", "SourceSerif4-BoldIt", "SourceSerif4-BoldIt", true)
}

// Symbols returns DejaVu Sans Condensed, which has arrows, dice, boxes and stars.
func Symbols() *Face { return Builtin("DejaVuSansCondensed.ttf") }

func embedded(regular, bold, italic, boldItalic string, kerned bool) Family {
	stack := func(name string) Stack { return Stack{Builtin(name + ".ttf")} }
	return Family{stack(regular), stack(bold), stack(italic), stack(boldItalic), kerned}
}
