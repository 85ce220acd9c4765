package sheet

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// Half the boxes of a pack say just what one on an earlier sheet did: the same saves, the same skills.
// A pen measures and draws such a box once for each fitting.

// These bound a pen's memory.
const mostBoxes, mostDrawings, mostSeen = 1500, 8, 8192

// recall is what a pen remembers of boxes.
type recall struct {
	// seen holds the hashes of recent boxes. One is kept only when it comes again.
	seen [mostSeen]uint64
	kept map[string]*keptBox
}

// keptBox is a box that has come before.
type keptBox struct {
	recipe.Box
	measured map[boxFitting]*box
}

// boxFitting is all but its contents that decides how a box is measured.
type boxFitting struct {
	x, width, scale, pitch float64
	tight                  bool
}

// drawing is a measured box as it was drawn in a room.
type drawing struct {
	room boxRoom
	layers
}

// boxRoom is what its neighbours and its page leave a measured box.
type boxRoom struct {
	height, headHeight float64
	spare              int
}

// recalled returns what is kept of each box, or nil for one that is new.
func (p *pen) recalled(boxes []recipe.Box) []*keptBox {
	all := make([]*keptBox, len(boxes))
	for i := range boxes {
		p.key = appendBoxKey(p.key[:0], &boxes[i])
		hash := maphash.Bytes(hashSeed, p.key)
		if seen := &p.seen[hash%mostSeen]; *seen != hash {
			*seen = hash
		} else if all[i] = p.kept[string(p.key)]; all[i] == nil {
			if p.kept == nil || len(p.kept) == mostBoxes {
				p.kept = map[string]*keptBox{}
			}
			all[i] = &keptBox{Box: detached(boxes[i]), measured: map[boxFitting]*box{}}
			p.kept[string(p.key)] = all[i]
		}
	}
	return all
}

// detached returns a box that holds on to nothing else of its sheet.
func detached(b recipe.Box) recipe.Box {
	texts := func(shared []doc.Text) []doc.Text {
		own := slices.Clone(shared)
		for i := range own {
			own[i] = slices.Clone(own[i])
		}
		return own
	}
	b.Title, b.Note, b.Paragraphs, b.Rows = slices.Clone(b.Title), slices.Clone(b.Note), texts(b.Paragraphs), slices.Clone(b.Rows)
	for i, row := range b.Rows {
		b.Rows[i] = texts(row)
	}
	return b
}

// appendBoxKey adds to key all that a box says, and where it stands.
func appendBoxKey(key []byte, b *recipe.Box) []byte {
	numbers := func(all ...int) {
		for _, n := range all {
			key = binary.AppendVarint(key, int64(n))
		}
	}
	flag := func(set bool) int {
		if set {
			return 1
		}
		return 0
	}
	numbers(b.Column, b.Row, b.Width, b.Down, int(b.Pos.Start), b.Across, b.Shade, b.Ticks, b.Lines, int(b.NewPage), flag(b.Band), flag(b.Split), flag(b.Counted),
		len(b.Widths), len(b.Columns), len(b.Rows), len(b.Paragraphs))
	numbers(b.Widths...)
	key = binary.LittleEndian.AppendUint64(key, math.Float64bits(b.Height))
	for _, word := range [...]string{string(b.Style), string(b.Marker), b.Picture} {
		key = append(append(key, word...), 0)
	}
	key = appendKey(appendKey(appendKey(key, b.Title), b.Note), b.Label)
	for _, column := range b.Columns {
		key = append(appendKey(key, column.Head), byte(flag(column.Figures)))
	}
	for _, row := range b.Rows {
		for _, cell := range row {
			key = appendKey(key, cell)
		}
	}
	for _, paragraph := range b.Paragraphs {
		key = appendKey(key, paragraph)
	}
	return key
}

// keptBox is layout.box for one that has come before.
func (l *layout) keptBox(kept *keptBox) *box {
	p := l.pen
	how := boxFitting{scale: p.scale, pitch: p.pitch, tight: p.tight}
	how.x, how.width = l.across(&kept.Box)
	if kept.measured[how] == nil {
		kept.measured[how] = l.box(&kept.Box)
		kept.measured[how].drawings = new([]drawing)
	}
	b := *kept.measured[how]
	b.head = slices.Clone(b.head)
	b.limitSpare(l.fitting.mostSpare)
	return &b
}

// drawn returns the box's layers at a height, with its form shared.
func (b *box) drawn(height float64) layers {
	room := boxRoom{height: height, headHeight: totalHeight(b.head), spare: b.spare}
	if b.drawings != nil {
		if at := slices.IndexFunc(*b.drawings, func(d drawing) bool { return d.room == room }); at >= 0 {
			return (*b.drawings)[at].layers
		}
	}
	to := b.draw(height)
	to.form = b.pen.forms.share(to.form)
	if b.drawings != nil && len(*b.drawings) < mostDrawings {
		*b.drawings = append(*b.drawings, drawing{room, to})
	}
	return to
}
