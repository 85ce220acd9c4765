// Package drawing turns an SVG into the figures of a frame. What it cannot
// draw, it warns of.
package drawing

import (
	"cmp"
	"encoding/base64"
	"math"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/svg"
)

// MaxSteps is the most work for one picture, counted in points drawn. Every
// element counts as several, each time that it is used.
const MaxSteps = 5_000_000

const elementSteps = 10

// Source gives a drawing what it needs from outside its file.
type Source struct {
	// Photo returns a picture that the file holds, or nil after saying why not.
	Photo func(data []byte, pos diag.Pos) *frame.Image
	// Fonts are tried for letters that the built-in ones lack.
	Fonts []*font.Face
}

type drawer struct {
	Source
	d      *diag.List
	out    *frame.Frame
	byID   map[string]*svg.Element
	rules  stylesheet
	photos map[*svg.Element]*frame.Image
	warned map[string]bool
	steps  int
	failed bool
}

// place is where an element is drawn, and what it inherits.
type place struct {
	style
	matrix frame.Matrix
	clip   *frame.Clip
	// w and h are what percentages are of.
	w, h  float64
	depth int
	// clipping is set inside a clipPath, where only outlines count.
	clipping bool
}

// Draw returns an SVG as a picture, or nil after saying why not.
func Draw(root *svg.Element, source Source, d *diag.List) *frame.Image {
	dr := &drawer{Source: source, d: d, byID: map[string]*svg.Element{}, photos: map[*svg.Element]*frame.Image{}, warned: map[string]bool{}}
	dr.index(root)
	w, h := size(root)
	if !(w > 0 && h > 0 && w < far && h < far) {
		dr.fail(root, "bad-image", "this SVG has no size").Hintf("give its first element a viewBox, or a width and a height")
		return nil
	}
	// A drawing's own measures may be tiny or huge, and a PDF's are neither.
	const side = 1000
	scale := side / max(w, h)
	dr.out = &frame.Frame{W: w * scale, H: h * scale, Fixed: true}
	at := place{style: defaultStyle, matrix: frame.Matrix{A: scale, D: scale}}
	if at, shown := dr.enter(root, at); shown {
		dr.children(root, at.through(root, frame.Rect{W: w, H: h}))
	}
	if dr.failed {
		return nil
	}
	// Whole pixels must keep a small drawing's shape.
	const least = 96
	grow := max(1, least/max(w, h))
	return &frame.Image{W: int(max(1, math.Round(w*grow))), H: int(max(1, math.Round(h*grow))), Drawing: dr.out}
}

// size returns a picture's width and height in pixels, as a browser finds them.
func size(root *svg.Element) (w, h float64) {
	const usualWidth, usualHeight = 300, 150
	w, h = length(root.Attributes["width"], 0, defaultFontSize), length(root.Attributes["height"], 0, defaultFontSize)
	box, ok := viewBox(root)
	switch {
	case !ok:
		return cmp.Or(w, usualWidth), cmp.Or(h, usualHeight)
	case w == 0 && h == 0:
		return box.W, box.H
	}
	return cmp.Or(w, h*box.W/box.H), cmp.Or(h, w*box.H/box.W)
}

func (dr *drawer) index(e *svg.Element) {
	if id := e.Attributes["id"]; id != "" && dr.byID[id] == nil {
		dr.byID[id] = e
	}
	for _, child := range e.Children {
		if e.Name == "style" {
			dr.rules.read(child.Text)
		}
		dr.index(child)
	}
}

func (dr *drawer) fail(e *svg.Element, code, format string, args ...any) *diag.Diagnostic {
	if dr.failed {
		return &diag.Diagnostic{}
	}
	dr.failed = true
	return dr.d.Errorf(e.Pos, code, format, args...)
}

// omit warns once of each kind of thing that is not printed.
func (dr *drawer) omit(e *svg.Element, what string) {
	if !dr.warned[what] {
		dr.warned[what] = true
		dr.d.Warnf(e.Pos, "bad-image", "this SVG is printed without %s", what).Hintf("look at the page, and if it matters save the picture as a PNG")
	}
}

// spend counts work, and reports whether drawing may go on.
func (dr *drawer) spend(e *svg.Element, steps int) bool {
	if dr.steps += steps; dr.steps > MaxSteps {
		dr.fail(e, "limit", "an SVG may come to %d points at most, with all that it repeats", MaxSteps).Hintf("save it as a PNG")
	}
	return !dr.failed
}

// target returns the element that "#id" or "url(#id)" names, or nil.
func (dr *drawer) target(reference string) *svg.Element {
	_, id, _ := strings.Cut(reference, "#")
	id, _, _ = strings.Cut(id, ")")
	return dr.byID[strings.Trim(id, `"' `)]
}

// enter returns the place inside an element, and whether it is shown.
func (dr *drawer) enter(e *svg.Element, at place) (place, bool) {
	if at.depth++; at.depth > 2*svg.MaxDepth {
		dr.fail(e, "bad-image", "a part of this SVG holds itself").Hintf("save it again as a PNG")
	}
	if !dr.spend(e, elementSteps) {
		return at, false
	}
	declared := dr.declarations(e)
	if declared["display"] == "none" {
		return at, false
	}
	at.inherit(declared, math.Hypot(at.w, at.h)/math.Sqrt2)
	at.matrix = at.matrix.Times(transform(declared["transform"]))
	for _, effect := range [...]struct{ property, what string }{
		{"filter", "its filters, such as blurs and shadows"}, {"mask", "its masks"}, {"vector-effect", "its fixed line widths"},
		{"marker", "its arrowheads"}, {"marker-start", "its arrowheads"}, {"marker-mid", "its arrowheads"}, {"marker-end", "its arrowheads"},
	} {
		if value := declared[effect.property]; value != "" && value != "none" {
			dr.omit(e, effect.what)
		}
	}
	if declared["transform"] != "" && strings.Trim(declared["transform-origin"], "0px% ") != "" {
		dr.omit(e, "the centres that its parts are turned or scaled about")
	}
	if clip := dr.target(declared["clip-path"]); clip != nil {
		at.clip = dr.clipPath(clip, e, at)
	}
	return at, true
}

func (dr *drawer) children(e *svg.Element, at place) {
	for _, child := range e.Children {
		dr.element(child, at)
	}
}

func (dr *drawer) element(e *svg.Element, at place) {
	var draw func(*svg.Element, place)
	switch e.Name {
	case "g", "a":
		draw = dr.children
	case "svg":
		draw = func(e *svg.Element, at place) { dr.viewport(e, at.box(e, "100%"), at) }
	case "switch":
		draw = dr.firstChoice
	case "use":
		draw = dr.use
	case "image":
		draw = dr.image
	case "text":
		draw = dr.text
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		draw = func(e *svg.Element, at place) { dr.paint(e, at.outline(e), at) }
	case "foreignObject", "flowRoot":
		draw = func(e *svg.Element, _ place) { dr.omit(e, "its flowed text") }
	}
	if draw == nil || e.Foreign { // definitions and notes
		dr.spend(e, 1)
	} else if at, shown := dr.enter(e, at); shown {
		draw(e, at)
	}
}

// firstChoice draws the first child that asks nothing special of whoever draws it.
func (dr *drawer) firstChoice(e *svg.Element, at place) {
	for _, child := range e.Children {
		if child.Name != "foreignObject" && child.Attributes["requiredExtensions"] == "" && child.Attributes["systemLanguage"] == "" {
			dr.element(child, at)
			return
		}
	}
}

func (dr *drawer) use(e *svg.Element, at place) {
	used, box := dr.target(e.Attributes["href"]), at.box(e, "100%")
	switch {
	case used == nil:
		dr.omit(e, "a part that it names but does not hold")
	case used.Name == "symbol" || used.Name == "svg":
		if at, shown := dr.enter(used, at); shown {
			own := at.box(used, "100%")
			if e.Attributes["width"] == "" {
				box.W, box.H = own.W, own.H
			}
			dr.viewport(used, box, at)
		}
	default:
		at.matrix = at.matrix.Times(shift(box.X, box.Y))
		dr.element(used, at)
	}
}

// viewport draws what an element holds, fitted to a box.
func (dr *drawer) viewport(e *svg.Element, box frame.Rect, at place) {
	if overflow := dr.declarations(e)["overflow"]; overflow != "visible" && overflow != "auto" {
		at.clipTo(new(frame.Path).Box(box), false)
	}
	dr.children(e, at.through(e, box))
}

func (dr *drawer) image(e *svg.Element, at place) {
	photo, known := dr.photos[e]
	if !known {
		_, encoded, _ := strings.Cut(e.Attributes["href"], ";base64,")
		data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), "")) // what is damaged is no picture
		photo = dr.Photo(data, e.Pos)
		dr.photos[e], dr.failed = photo, dr.failed || photo == nil
	}
	if photo == nil || at.hidden {
		return
	}
	own, box := frame.Rect{W: float64(photo.W), H: float64(photo.H)}, at.box(e, "0")
	box.W, box.H = cmp.Or(box.W, own.W), cmp.Or(box.H, own.H)
	at.clipTo(new(frame.Path).Box(box), false)
	at.matrix = at.matrix.Times(fit(own, box, e.Attributes["preserveAspectRatio"]))
	dr.add(e, frame.Figure{Path: new(frame.Path).Box(own), Image: photo}, 1, at)
}

// far is beyond any place that a picture can mean.
const far = 1e7

// add puts a figure in the picture.
func (dr *drawer) add(e *svg.Element, figure frame.Figure, opacity float64, at place) {
	m := at.matrix
	if opacity *= at.opacity; opacity <= 0 || m.A*m.D == m.B*m.C || !dr.spend(e, elementSteps+len(figure.Path.Points)) {
		return
	}
	sound := near(figure.Path.Bounds()) && nearAll(m.A, m.B, m.C, m.D, m.E, m.F, figure.Pen.Width, figure.Pen.DashOffset)
	if last := len(dr.out.Figures) - 1; last < 0 || dr.out.Figures[last].Clip != at.clip { // the PDF writes it again
		for clip := at.clip; clip != nil && dr.spend(e, 1+len(clip.Path.Points)); clip = clip.Outer {
			sound = sound && near(clip.Path.Bounds())
		}
	}
	if !sound {
		dr.fail(e, "bad-image", "a measure in this SVG is too large to draw").Hintf("save it again as a PNG")
	}
	figure.Transform, figure.Clip, figure.Fade = &m, at.clip, 1-opacity
	dr.out.Figures = append(dr.out.Figures, figure)
}

func near(r frame.Rect) bool { return nearAll(r.X, r.Y, r.W, r.H) }

// nearAll reports whether each value is a number, and not a huge one.
func nearAll(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return !(math.Abs(v) < far) })
}
