package frame

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/klauspost/compress/snappy"
)

// Packed is a frame put away in a fraction of its room, for a long publication
// that must lay out all its pages before it can write the first.
type Packed struct {
	// rest is the frame and its children without their texts, shapes and marks, which data holds.
	rest *Frame
	data []byte
	// styles holds each way in which a text is set, with no words and no place.
	styles []Text
}

// Pack puts a frame away, and leaves it as it was.
func Pack(f *Frame) *Packed {
	const usualBytes = 16 << 10 // for a page
	p := packer{Packed{data: make([]byte, 0, usualBytes)}}
	p.rest = p.frame(f)
	p.data = slices.Clone(snappy.Encode(nil, p.data))
	return &p.Packed
}

// Frame returns a new frame like the one that was packed.
func (p *Packed) Frame() *Frame {
	u := unpacker{*p}
	u.data, _ = snappy.Decode(nil, p.data) // Pack encoded it
	return u.frame(p.rest)
}

// withChildren returns a copy of f with each child's frame replaced, unless many pages share it.
func withChildren(f Frame, replace func(*Frame) *Frame) *Frame {
	f.Children = slices.Clone(f.Children)
	for i, child := range f.Children {
		if !child.Frame.Shared {
			f.Children[i].Frame = replace(child.Frame)
		}
	}
	return &f
}

type packer struct{ Packed }

func (p *packer) frame(f *Frame) *Frame {
	p.whole(len(f.Texts))
	for _, t := range f.Texts {
		p.numbers(t.X, t.Y, t.W, t.Track, t.Gap)
		p.text(t.Text)
		t.X, t.Y, t.W, t.Track, t.Gap, t.Text = 0, 0, 0, 0, 0, ""
		style := slices.Index(p.styles, t)
		if style < 0 {
			style, p.styles = len(p.styles), append(p.styles, t)
		}
		p.whole(style)
	}
	p.whole(len(f.Shapes))
	for _, s := range f.Shapes {
		p.numbers(s.X, s.Y, s.W, s.H, s.Stroke, s.Dash, s.Gap)
		p.data = append(p.data, byte(s.Kind), s.Color.R, s.Color.G, s.Color.B)
	}
	p.whole(len(f.Marks))
	for _, m := range f.Marks {
		p.numbers(m.Y)
		p.text(m.Anchor)
		p.text(m.Title)
		p.whole(m.Level)
	}
	rest := *f
	rest.Texts, rest.Shapes, rest.Marks = nil, nil, nil
	return withChildren(rest, p.frame)
}

func (p *packer) whole(n int) { p.data = binary.AppendVarint(p.data, int64(n)) }

func (p *packer) text(s string) {
	p.whole(len(s))
	p.data = append(p.data, s...)
}

func (p *packer) numbers(all ...float64) {
	for _, n := range all {
		p.data = binary.LittleEndian.AppendUint64(p.data, math.Float64bits(n))
	}
}

// unpacker reads what a packer wrote, in the same order.
type unpacker struct{ Packed }

func (u *unpacker) frame(rest *Frame) *Frame {
	f := *rest
	f.Texts = list(u, func(t *Text) {
		u.numbers(&t.X, &t.Y, &t.W, &t.Track, &t.Gap)
		t.Text = u.text()
		style := &u.styles[u.whole()]
		t.Face, t.Size, t.Color, t.Mode = style.Face, style.Size, style.Color, style.Mode
	})
	f.Shapes = list(u, func(s *Shape) {
		u.numbers(&s.X, &s.Y, &s.W, &s.H, &s.Stroke, &s.Dash, &s.Gap)
		b := u.take(4)
		s.Kind, s.Color = ShapeKind(b[0]), Color{b[1], b[2], b[3]}
	})
	f.Marks = list(u, func(m *Mark) {
		u.numbers(&m.Y)
		m.Anchor, m.Title, m.Level = u.text(), u.text(), u.whole()
	})
	return withChildren(f, u.frame)
}

// list reads a count, and then so many items.
func list[T any](u *unpacker, read func(*T)) []T {
	count := u.whole()
	items := slices.Grow([]T(nil), count)[:count]
	for i := range items {
		read(&items[i])
	}
	return items
}

func (u *unpacker) take(n int) (taken []byte) {
	taken, u.data = u.data[:n], u.data[n:]
	return taken
}

func (u *unpacker) whole() int {
	n, size := binary.Varint(u.data)
	u.take(size)
	return int(n)
}

func (u *unpacker) text() string { return string(u.take(u.whole())) }

func (u *unpacker) numbers(all ...*float64) {
	for _, n := range all {
		*n = math.Float64frombits(binary.LittleEndian.Uint64(u.take(8)))
	}
}
