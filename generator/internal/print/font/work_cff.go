package font

import (
	"errors"
	"hash/maphash"
	"slices"
	"sync/atomic"

	postscript "github.com/go-text/typesetting/font/cff/interpreter"
)

// passed holds the hashes of some tables that are within the limits. Checking a font for Chinese takes
// long enough to notice, and a preview loads it again after every edit.
var passed [64]atomic.Uint64

func checkPrograms(data []byte) error {
	hash := maphash.Bytes(cacheSeed, data)
	slot := &passed[hash%uint64(len(passed))]
	if slot.Load() == hash {
		return nil
	}
	err := new(budget).spendOnPrograms(data)
	if err == nil {
		slot.Store(hash)
	}
	return err
}

// spendOnPrograms runs each glyph of a table in the Compact Font Format, without drawing it.
func (b *budget) spendOnPrograms(data []byte) error {
	const head = 4
	table := compactTable{data: data, countSize: 2}
	_, at := table.index(head) // names
	tops, at := table.index(at)
	_, at = table.index(at) // strings
	shared, _ := table.index(at)
	top := readDictionary(tops[0])
	programs, _ := table.index(top.last(keyPrograms))
	own, fontOf := [][][]byte{table.subroutines(top)}, make([]byte, len(programs))
	if top[keyOrdering] != nil {
		own, fontOf = table.subroutinesOfFonts(top), table.fontOfEachGlyph(top, len(programs))
	}
	var machine postscript.Machine
	for glyph, program := range programs {
		var counter stepCounter
		_ = machine.Run(program, own[fontOf[glyph]], shared, &counter) // a damaged glyph is reported if it is printed
		if err := b.spend(glyph, counter.steps); err != nil {
			return err
		}
	}
	return nil
}

// spendOnVariablePrograms is for the format's second version. The library ends a glyph of that
// where its first subroutine ends, and so would print half a letter.
func (b *budget) spendOnVariablePrograms(data []byte) error {
	table := compactTable{data: data, countSize: 4}
	from := int(data[2])
	to := from + uint16At(data, 3)
	top := readDictionary(data[from:to])
	shared, _ := table.index(to)
	if len(shared) > 0 || slices.ContainsFunc(table.subroutinesOfFonts(top), func(own [][]byte) bool { return len(own) > 0 }) {
		return errors.New("this kind of variable .otf cannot be printed, though the same font as a .ttf, or in one weight, can")
	}
	programs, _ := table.index(top.last(keyPrograms))
	for glyph, program := range programs {
		if err := b.spend(glyph, len(program)); err != nil {
			return err
		}
	}
	return nil
}

// stepCounter follows a glyph's calls, and its hints, which say how many bytes a mask takes.
type stepCounter struct {
	steps int
	hints postscript.CharstringReader
}

func (*stepCounter) Context() postscript.Context { return postscript.Type2Charstring }

func (c *stepCounter) Apply(machine *postscript.Machine, operator postscript.Operator) error {
	const (
		callOwn, back, callShared               = 10, 11, 29
		across, upright, maskedAcross, maskedUp = 1, 3, 18, 23
		hintMask, counterMask                   = 19, 20
	)
	if c.steps++; c.steps > MaxGlyphSteps {
		return postscript.ErrInterrupt
	}
	code := operator.Operator
	if operator.IsEscaped {
		code = curveOperator // all of those draw curves
	}
	switch code {
	case callOwn:
		return postscript.LocalSubr(machine)
	case callShared:
		return postscript.GlobalSubr(machine)
	case back:
		return machine.Return()
	}
	c.steps += int(machine.ArgStack.Top)
	switch code {
	case endOperator:
		return postscript.ErrInterrupt
	case hintMask, counterMask:
		c.hints.Hintmask(machine)
		return nil
	case across, maskedAcross:
		c.hints.Hstem(machine)
	case upright, maskedUp:
		c.hints.Vstem(machine)
	}
	machine.ArgStack.Clear()
	return nil
}

// compactTable finds the subroutines that the library reads, and keeps to itself.
type compactTable struct {
	data      []byte
	countSize int
}

func (t compactTable) number(at, size int) (n int) {
	for _, b := range t.data[at : at+size] {
		n = n<<8 | int(b)
	}
	return n
}

// index returns the items of a list that appendIndex could have written, and where it ends.
func (t compactTable) index(at int) (items [][]byte, end int) {
	count := t.number(at, t.countSize)
	if at += t.countSize; count == 0 {
		return nil, at
	}
	size := int(t.data[at])
	if size < 1 || size > 4 {
		panic(errDamaged)
	}
	base := at + (count+1)*size // places count from 1
	end = base + 1
	for i := range count {
		from := end
		end = base + t.number(at+1+(i+1)*size, size)
		items = append(items, t.data[from:end])
	}
	return items, end
}

func (t compactTable) subroutines(font dictionary) [][]byte {
	place := font[keySettings]
	if len(place) < 2 {
		return nil
	}
	size, at := place[len(place)-2], place[len(place)-1]
	offset := readDictionary(t.data[at : at+size]).last(keySubroutines)
	if offset == 0 {
		return nil
	}
	items, _ := t.index(at + offset)
	return items
}

func (t compactTable) subroutinesOfFonts(top dictionary) (own [][][]byte) {
	const most = 256 // a glyph names its font in one byte
	fonts, _ := t.index(top.last(keyFonts))
	if len(fonts) > most {
		panic(errDamaged)
	}
	for _, font := range fonts {
		own = append(own, t.subroutines(readDictionary(font)))
	}
	return own
}

func (t compactTable) fontOfEachGlyph(top dictionary, glyphs int) []byte {
	at := top.last(keyFontOfEachGlyph)
	if t.data[at] == 0 {
		return t.data[at+1 : at+1+glyphs]
	}
	// Else each run of glyphs is its first and its font, and the next run's first ends it.
	var fontOf []byte
	for run := range t.number(at+1, 2) {
		from := at + 3 + 3*run
		if t.number(from, 2) != len(fontOf) {
			panic(errDamaged)
		}
		fontOf = append(fontOf, slices.Repeat(t.data[from+2:from+3], t.number(from+3, 2)-len(fontOf))...)
	}
	return fontOf
}

// dictionary holds each key's numbers.
type dictionary map[key][]int

func readDictionary(data []byte) dictionary {
	d := dictionary{}
	if new(postscript.Machine).Run(data, nil, nil, d) != nil {
		panic(errDamaged)
	}
	return d
}

func (dictionary) Context() postscript.Context { return postscript.TopDict }

func (d dictionary) Apply(machine *postscript.Machine, operator postscript.Operator) error {
	values := make([]int, machine.ArgStack.Top)
	for i := range values {
		values[i] = int(machine.ArgStack.Vals[i])
	}
	k := key(operator.Operator)
	if operator.IsEscaped {
		k += escaped
	}
	d[k] = values
	machine.ArgStack.Clear()
	return nil
}

func (d dictionary) last(k key) int {
	if len(d[k]) == 0 {
		return 0
	}
	return d[k][len(d[k])-1]
}
