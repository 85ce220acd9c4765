// Package diag holds an author's mistakes as values: where each one is, what
// caused it and how to mend it.
package diag

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is a text that positions point into.
type File struct {
	// Name is the slash-separated path shown to the author.
	Name string
	Text string
	// Layer is 0 for a file of the book being read, 1 for one of its base, and so on.
	Layer int

	once   sync.Once
	starts []int // the offset of each line, worked out when first needed
}

// NewFile returns a file with the given name and decoded text.
func NewFile(name, text string) *File { return &File{Name: name, Text: text} }

// At returns the position of the bytes from start up to end.
func (f *File) At(start, end int) Pos {
	if f == nil {
		return Pos{}
	}
	start = max(0, min(start, len(f.Text)))
	return Pos{File: f, Start: int32(start), End: int32(max(start, min(end, len(f.Text))))}
}

// Line returns the position of a whole line, counted from 1.
func (f *File) Line(n int) Pos {
	starts := f.lineStarts()
	start := starts[max(1, min(n, len(starts)))-1]
	line, _, _ := strings.Cut(f.Text[start:], "\n")
	return f.At(start, start+len(line))
}

func (f *File) lineStarts() []int {
	f.once.Do(func() {
		f.starts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.starts = append(f.starts, i+1)
			}
		}
	})
	return f.starts
}

// Pos is a stretch of a file, in bytes. The zero Pos is nowhere.
type Pos struct {
	File       *File
	Start, End int32
}

// Known reports whether p lies in a file.
func (p Pos) Known() bool { return p.File != nil }

// Or returns p, or other where p is nowhere.
func (p Pos) Or(other Pos) Pos {
	if p.Known() {
		return p
	}
	return other
}

// Later returns a, unless b lies in house rules laid over a's book. A fault
// between two values belongs to the house rules that brought it about.
func Later(a, b Pos) Pos {
	if b.Known() && (!a.Known() || b.File.Layer < a.File.Layer) {
		return b
	}
	return a
}

// Name returns the name of p's file.
func (p Pos) Name() string {
	if p.File == nil {
		return ""
	}
	return p.File.Name
}

// Raw returns the stretch as it was typed.
func (p Pos) Raw() string {
	if p.File == nil {
		return ""
	}
	return p.File.Text[p.Start:p.End]
}

// LineColumn returns where p starts, both counted from 1, the column in characters.
func (p Pos) LineColumn() (line, column int) {
	if p.File == nil {
		return 0, 0
	}
	starts := p.File.lineStarts()
	line = sort.SearchInts(starts, int(p.Start)+1)
	return line, utf8.RuneCountInString(p.File.Text[starts[line-1]:p.Start]) + 1
}

// Within narrows p, the place of a value whose decoded form is text, to
// text[from:to]. Where quoting or escapes make the two differ, it looks for
// that part alone, and failing that keeps the whole of p.
func (p Pos) Within(text string, from, to int) Pos {
	if p.File == nil || from < 0 || from > to || to > len(text) {
		return p
	}
	if at := strings.Index(p.Raw(), text); at >= 0 {
		return p.File.At(int(p.Start)+at+from, int(p.Start)+at+to)
	}
	return p.Find(text[from:to])
}

// Find narrows p to the first place where part occurs in it, if there is one.
func (p Pos) Find(part string) Pos {
	if at := strings.Index(p.Raw(), part); at >= 0 && part != "" {
		return p.File.At(int(p.Start)+at, int(p.Start)+at+len(part))
	}
	return p
}
