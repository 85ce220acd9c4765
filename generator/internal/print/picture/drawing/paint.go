package drawing

import (
	"cmp"
	"math"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/svg"
)

// paint fills and outlines a path, as its style says.
func (dr *drawer) paint(e *svg.Element, path *frame.Path, at place) {
	if at.hidden || len(path.Points) < 2 {
		return
	}
	if at.clipping {
		at.opacity = 1
		dr.add(e, frame.Figure{Path: path, EvenOdd: at.evenOddClip}, 1, at)
		return
	}
	stroke := func() {
		if at.pen.Width > 0 {
			dr.apply(e, frame.Figure{Path: path, Pen: at.pen}, at.stroke, at.strokeOpacity, at)
		}
	}
	if at.strokeFirst {
		stroke()
	}
	if e.Name != "line" {
		dr.apply(e, frame.Figure{Path: path, EvenOdd: at.evenOdd}, at.fill, at.fillOpacity, at)
	}
	if !at.strokeFirst {
		stroke()
	}
}

// apply adds a figure in a colour, a gradient or a pattern.
func (dr *drawer) apply(e *svg.Element, figure frame.Figure, paint string, opacity float64, at place) {
	if strings.HasPrefix(paint, "url(") {
		server := dr.target(paint)
		switch {
		case server != nil && strings.HasSuffix(server.Name, "Gradient"):
			opacity *= dr.gradient(dr.merged(server), &figure, at)
			dr.add(e, figure, opacity, at)
			return
		case server != nil && server.Name == "pattern" && figure.Pen.Width == 0:
			at.opacity *= opacity
			dr.pattern(dr.merged(server), figure, at)
			return
		}
		_, fallback, _ := strings.Cut(paint, ")")
		paint = strings.TrimSpace(fallback)
	}
	if color, alpha, ok := at.readColor(paint); ok {
		figure.Color = color
		dr.add(e, figure, opacity*alpha, at)
	} else if !strings.EqualFold(paint, "none") {
		dr.omit(e, "some colours that cannot be read")
	}
}

// merged returns a gradient or a pattern with what it takes over from those that it names.
func (dr *drawer) merged(e *svg.Element) *svg.Element {
	const longestChain = 8
	whole := *e
	whole.Attributes = map[string]string{}
	for n := 0; e != nil && n < longestChain && dr.spend(e, len(e.Attributes)); n, e = n+1, dr.target(e.Attributes["href"]) {
		for name, value := range e.Attributes {
			whole.Attributes[name] = cmp.Or(whole.Attributes[name], value)
		}
		if len(whole.Children) == 0 {
			whole.Children = e.Children
		}
	}
	return &whole
}

// gradient gives a figure one, and returns the mean opacity of its stops. An outline gets the middle colour.
func (dr *drawer) gradient(e *svg.Element, figure *frame.Figure, at place) float64 {
	stops, opacity := dr.stops(e, at)
	if len(stops) == 0 {
		return 0
	}
	figure.Color = stops[len(stops)/2].Color
	g := &frame.Gradient{Transform: transform(e.Attributes["gradientTransform"])}
	if e.Attributes["gradientUnits"] != "userSpaceOnUse" {
		g.Transform, at.w, at.h = unitSquareTo(figure.Path.Bounds()).Times(g.Transform), 1, 1
	}
	a := e.Attributes
	if e.Name == "radialGradient" {
		x, y := cmp.Or(a["cx"], "50%"), cmp.Or(a["cy"], "50%")
		g.From = frame.Point{X: at.across(cmp.Or(a["fx"], x)), Y: at.down(cmp.Or(a["fy"], y))}
		g.To, g.Radius = frame.Point{X: at.across(x), Y: at.down(y)}, at.across(cmp.Or(a["r"], "50%"))
	} else {
		g.From = frame.Point{X: at.across(a["x1"]), Y: at.down(a["y1"])}
		g.To = frame.Point{X: at.across(cmp.Or(a["x2"], "100%")), Y: at.down(a["y2"])}
	}
	g.Stops = append(append([]frame.Stop{{Color: stops[0].Color}}, stops...), frame.Stop{At: 1, Color: stops[len(stops)-1].Color})
	m := g.Transform
	sound := nearAll(g.From.X, g.From.Y, g.To.X, g.To.Y, g.Radius, m.A, m.B, m.C, m.D, m.E, m.F) && m.A*m.D != m.B*m.C
	if figure.Pen.Width == 0 && sound && (g.From != g.To || g.Radius > 0) {
		figure.Gradient = g
	}
	return opacity
}

// stops returns a gradient's colours, strictly inside its ends and in order, and their mean opacity.
func (dr *drawer) stops(e *svg.Element, at place) (stops []frame.Stop, opacity float64) {
	const apart = 2e-4
	last, first := 0.0, 0.0
	for _, stop := range e.Children {
		if !dr.spend(stop, elementSteps) || stop.Name != "stop" {
			continue
		}
		declared := dr.declarations(stop)
		color, alpha, _ := at.readColor(cmp.Or(declared["stop-color"], "black"))
		if alpha *= share(cmp.Or(declared["stop-opacity"], "1")); len(stops) == 0 {
			first = alpha
		} else if alpha != first {
			dr.omit(stop, "the fading of its gradients")
		}
		if last = max(last+apart, min(share(declared["offset"]), 1-apart*float64(len(e.Children)))); last < 1 {
			stops, opacity = append(stops, frame.Stop{At: last, Color: color}), opacity+alpha
		}
	}
	return stops, opacity / float64(max(1, len(stops)))
}

// pattern fills a figure by drawing a tile again and again.
func (dr *drawer) pattern(e *svg.Element, figure frame.Figure, at place) {
	bounds := figure.Path.Bounds()
	tile := at.box(e, "0")
	if e.Attributes["patternUnits"] != "userSpaceOnUse" {
		tile = unitSquareTo(bounds).Rect((&place{w: 1, h: 1}).box(e, "0"))
	}
	own := transform(e.Attributes["patternTransform"])
	covered := new(frame.Path).Append(new(frame.Path).Box(bounds), inverse(own)).Bounds()
	left, top := math.Floor((covered.X-tile.X)/tile.W), math.Floor((covered.Y-tile.Y)/tile.H)
	columns, rows := math.Ceil((covered.Right()-tile.X)/tile.W)-left, math.Ceil((covered.Bottom()-tile.Y)/tile.H)-top
	if !(tile.W > 0 && tile.H > 0 && columns >= 1 && rows >= 1) || !dr.spend(e, int(min(columns*rows, MaxSteps+1))) {
		return
	}
	at.clipTo(figure.Path, figure.EvenOdd)
	opacity := at.opacity
	at.style, at.matrix = defaultStyle, at.matrix.Times(own)
	at.opacity = opacity
	at, _ = dr.enter(e, at)
	_, fitted := viewBox(e)
	for n := 0; n < int(columns*rows) && !dr.failed; n++ {
		box := tile
		box.X, box.Y = tile.X+(left+float64(n%int(columns)))*tile.W, tile.Y+(top+float64(n/int(columns)))*tile.H
		inner := at
		inner.clipTo(new(frame.Path).Box(box), false)
		if inner = inner.through(e, box); !fitted && e.Attributes["patternContentUnits"] == "objectBoundingBox" {
			inner.matrix = inner.matrix.Times(frame.Matrix{A: bounds.W, D: bounds.H})
		}
		dr.children(e, inner)
	}
}

func inverse(m frame.Matrix) frame.Matrix {
	det := m.A*m.D - m.B*m.C
	return frame.Matrix{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}.Times(shift(-m.E, -m.F))
}

// clipPath returns the clip for an element, from the shapes that another holds.
func (dr *drawer) clipPath(e, clipped *svg.Element, at place) *frame.Clip {
	inner := place{style: defaultStyle, matrix: at.matrix, w: at.w, h: at.h, depth: at.depth}
	if e.Attributes["clipPathUnits"] == "objectBoundingBox" {
		shape := at.outline(clipped)
		if len(shape.Points) == 0 {
			dr.omit(e, "some of its clipping")
			return at.clip
		}
		inner.matrix = inner.matrix.Times(unitSquareTo(shape.Bounds()))
	}
	inner, _ = dr.enter(e, inner)
	clip := &frame.Clip{Path: new(frame.Path), Outer: at.clip}
	// Its shapes are drawn aside, and only their paths are kept.
	out, outer := &frame.Frame{}, dr.out
	dr.out, inner.clipping = out, true
	dr.children(e, inner)
	dr.out = outer
	for _, figure := range out.Figures {
		clip.Path.Append(figure.Path, *figure.Transform)
		clip.EvenOdd = clip.EvenOdd || figure.EvenOdd
	}
	return clip
}
