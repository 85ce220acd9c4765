package drawing

import (
	"cmp"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// style is what an element passes on to those inside it.
type style struct {
	fill, stroke, color                 string
	opacity, fillOpacity, strokeOpacity float64
	pen                                 frame.Pen
	evenOdd, evenOddClip                bool
	hidden, strokeFirst                 bool

	fontFamily, anchor, baseline string
	fontSize, letterSpacing      float64
	bold, italic                 bool
}

const defaultFontSize = 16

var defaultStyle = style{
	fill: "black", stroke: "none", color: "black", opacity: 1, fillOpacity: 1, strokeOpacity: 1,
	pen: frame.Pen{Width: 1}, fontSize: defaultFontSize, fontFamily: "serif",
}

// inherit changes the style by what an element declares. Widths in percent are of whole.
func (s *style) inherit(declared map[string]string, whole float64) {
	const boldWeight = 600
	if size := length(declared["font-size"], s.fontSize, s.fontSize); size > 0 {
		s.fontSize = size
	}
	for property, value := range declared { // none depends on another
		switch property {
		case "fill":
			s.fill = value
		case "stroke":
			s.stroke = value
		case "color":
			s.color = value
		case "opacity": // given to each part of a group, so parts that overlap show through
			s.opacity *= share(value)
		case "fill-opacity":
			s.fillOpacity = share(value)
		case "stroke-opacity":
			s.strokeOpacity = share(value)
		case "stroke-width":
			s.pen.Width = length(value, whole, s.fontSize)
		case "stroke-linecap":
			s.pen.Cap = frame.Cap(max(0, slices.Index([]string{"butt", "round", "square"}, value)))
		case "stroke-linejoin":
			s.pen.Join = frame.Join(max(0, slices.Index([]string{"miter", "round", "bevel"}, value)))
		case "stroke-dasharray":
			s.pen.Dashes = dashes(value)
		case "stroke-dashoffset":
			s.pen.DashOffset = length(value, whole, s.fontSize)
		case "fill-rule":
			s.evenOdd = value == "evenodd"
		case "clip-rule":
			s.evenOddClip = value == "evenodd"
		case "visibility":
			s.hidden = value != "visible"
		case "paint-order":
			s.strokeFirst = strings.HasPrefix(strings.TrimPrefix(value, "markers "), "stroke")
		case "font-family":
			s.fontFamily = strings.ToLower(value)
		case "font-weight":
			s.bold = strings.HasPrefix(value, "bold") || length(value, 0, 0) >= boldWeight
		case "font-style":
			s.italic = value != "normal"
		case "text-anchor":
			s.anchor = value
		case "dominant-baseline":
			s.baseline = value
		case "letter-spacing":
			s.letterSpacing = length(value, 0, s.fontSize)
		}
	}
}

// dashes returns a pattern that a viewer can draw, or nil for a solid line.
func dashes(value string) []float64 {
	const most, finest = 32, 1e-3
	lengths := numbers(value)
	if len(lengths) == 0 || len(lengths) > most || slices.Min(lengths) < 0 || slices.Max(lengths) < finest || slices.Max(lengths) > far {
		return nil
	}
	return lengths
}

// readColor returns a colour of CSS and its opacity, or false if it is none.
func (s *style) readColor(text string) (frame.Color, float64, bool) {
	const deepest = 4
	if text = strings.ToLower(text); text == "currentcolor" {
		text = strings.ToLower(s.color)
	}
	if named, ok := colornames.Map[text]; ok || text == "transparent" {
		return frame.Color{R: named.R, G: named.G, B: named.B}, float64(named.A) / 255, true
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return hexColor(digits)
	}
	function, arguments, _ := strings.Cut(text, "(")
	if function == "light-dark" || function == "var" { // as diagram editors write; paper is light, and sets no variables
		first, second := splitArguments(arguments)
		if function == "var" {
			first = second
		}
		if strings.Count(first, "(") > deepest || first == "currentcolor" { // the current colour may be this one
			return frame.Color{}, 0, false
		}
		return s.readColor(first)
	}
	parts := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(" ,/)", r) })
	if len(parts) < 3 {
		return frame.Color{}, 0, false
	}
	opacity := share(append(parts, "1")[3])
	level := func(v float64) uint8 { return uint8(max(0, min(v, 255)) + 0.5) }
	switch strings.TrimSuffix(function, "a") {
	case "rgb":
		return frame.Color{R: level(length(parts[0], 255, 0)), G: level(length(parts[1], 255, 0)), B: level(length(parts[2], 255, 0))}, opacity, true
	case "hsl":
		hue, saturation, light := math.Mod(length(parts[0], 0, 0), 360)+360, share(parts[1]), share(parts[2])
		channel := func(n float64) uint8 {
			k := math.Mod(n+hue/30, 12)
			return level(255 * (light - saturation*min(light, 1-light)*max(-1, min(k-3, 9-k, 1))))
		}
		return frame.Color{R: channel(0), G: channel(8), B: channel(4)}, opacity, true
	}
	return frame.Color{}, 0, false
}

// splitArguments returns what stands before and after the outermost comma, in the text after a function's "(".
func splitArguments(arguments string) (first, second string) {
	arguments = strings.TrimSuffix(arguments, ")")
	depth := 0
	for i, r := range arguments {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case r == ',' && depth == 0:
			return strings.TrimSpace(arguments[:i]), strings.TrimSpace(arguments[i+1:])
		}
	}
	return arguments, ""
}

func hexColor(digits string) (frame.Color, float64, bool) {
	digits, _, _ = strings.Cut(digits, " ")
	if len(digits) <= 4 {
		long := ""
		for _, digit := range digits {
			long += string(digit) + string(digit)
		}
		digits = long
	}
	levels, err := hex.DecodeString(digits + "ff")
	if err != nil || len(levels) < 4 {
		return frame.Color{}, 0, false
	}
	return frame.Color{R: levels[0], G: levels[1], B: levels[2]}, float64(levels[3]) / 255, true
}

// splitFont writes out a declaration such as "font: italic 12px serif".
func splitFont(value string, into map[string]string) {
	words := strings.Fields(value)
	for i, word := range words {
		switch numeric := length(word, 1, 1) > 0; {
		case word == "italic" || word == "oblique":
			into["font-style"] = word
		case word == "bold" || numeric && strings.HasSuffix(word, "00"):
			into["font-weight"] = word
		case numeric:
			into["font-size"], _, _ = strings.Cut(word, "/")
			into["font-family"] = cmp.Or(strings.Join(words[i+1:], " "), defaultStyle.fontFamily)
			return
		}
	}
}
