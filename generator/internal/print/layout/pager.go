package layout

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// segment is a stretch of a story with one number of columns.
type segment struct {
	slices  []slice
	columns int
	// space lies above it, except at the top of a page.
	space float64
	// title keeps it on the page where the next segment starts, with need left below it.
	title bool
	need  float64
	// newPage starts a page; turned takes whole pages, on their side.
	newPage, turned bool
}

// Page is one page of a story, planned but not yet drawn.
type Page struct {
	// Marks are those on the page, in reading order.
	Marks []Mark
	// Used is how far down the page its text or its footnotes reach.
	Used float64
	// Overfull is set if even a page of its own is too short for something.
	Overfull bool

	story   *Story
	columns []placedColumn
	notes   strip
	turned  bool
}

type placedColumn struct {
	strip
	x, y, room float64
	flush      bool
}

// Frame draws the page at the story's width and height.
func (p *Page) Frame() *frame.Frame {
	s := p.story
	f := frame.New(s.Width, s.Height)
	if p.turned {
		f = frame.New(s.Height, s.Width)
	}
	for _, c := range p.columns {
		c.draw(f, c.x, c.y, c.room, c.flush)
	}
	if height := p.notes.height(); height > 0 {
		f.Rule(0, f.H-height-0.3*s.noteGap(), 0.2*f.W, s.flow.Theme.Hairline, s.flow.Theme.Ink)
		p.notes.draw(f, 0, f.H-height, height, false)
	}
	if !p.turned {
		return f
	}
	return &frame.Frame{W: s.Width, H: s.Height, Children: []frame.Child{{Frame: f, Turns: 3}}}
}

// pager is the state of one pagination.
type pager struct {
	*Story
	pages []*Page
	open  *Page
	y     float64
	// notes wait for the foot of the open page, and what does not fit there for the next.
	notes []slice
}

// Pages divides the story into pages.
func (s *Story) Pages() []*Page {
	s.endSegment()
	p := &pager{Story: s, open: &Page{story: s}}
	for i := 0; i < len(s.segments); {
		titles := i
		for i+1 < len(s.segments) && s.segments[i].title && !s.segments[i+1].newPage && !s.segments[i+1].turned {
			i++
		}
		p.place(s.segments[titles:i], &s.segments[i])
		i++
	}
	for len(p.open.columns) > 0 || len(p.notes) > 0 {
		p.endPage()
	}
	return p.pages
}

// place sets a segment under its titles.
func (p *pager) place(titles []segment, seg *segment) {
	first := seg
	if len(titles) > 0 {
		first = &titles[0]
	}
	if len(p.open.columns) > 0 && (first.newPage || seg.turned || p.Height-p.y < first.need) {
		p.endPage()
	}
	if seg.turned {
		p.plate(seg.slices)
		return
	}
	fresh, before, notes := len(p.open.columns) == 0, *p.open, p.notes
	at, fits := 0, true
	for i := range titles {
		if fresh {
			p.pour(&titles[i], 0, true)
		} else {
			fits = fits && p.fill(&titles[i], 0, false) == len(titles[i].slices)
		}
	}
	if fits {
		at = p.fill(seg, 0, len(p.open.columns) == 0 || fresh && p.y < p.Height/2)
	}
	if at == 0 && !fresh {
		*p.open, p.notes = before, notes
		p.endPage()
		p.place(titles, seg)
		return
	}
	if at < len(seg.slices) {
		p.endPage()
		p.pour(seg, at, true)
	}
}

// pour fills pages with a segment from one of its slices on, and leaves the last open.
func (p *pager) pour(seg *segment, at int, force bool) {
	for {
		if at = p.fill(seg, at, force); at == len(seg.slices) {
			return
		}
		p.endPage()
	}
}

// fill puts as much of a segment on the open page as belongs there, and returns
// how far it got. With force it sets something, even at a bad break.
func (p *pager) fill(seg *segment, at int, force bool) int {
	top := p.y
	if len(p.open.columns) > 0 {
		top += seg.space
	}
	// Footnotes take room from every column, so the columns are shortened until both fit.
	var columns []strip
	var notes []slice
	room := p.Height - top - p.noteRoom(p.notes)
	for step := p.flow.Size / 2; ; room -= step {
		columns = p.divide(seg, at, room, force)
		notes = appendNotes(p.notes, columns)
		if tallest(columns, room)+p.noteRoom(notes) <= p.Height-top+tolerance || room < step {
			break
		}
	}
	end := columns[len(columns)-1].to
	if end == at {
		return at
	}
	room = min(room, max(tallest(columns, room), p.Height-top-p.noteRoom(notes)))
	if end == len(seg.slices) {
		columns = p.balance(seg, at, room, columns)
		room = tallest(columns, room)
	}
	width := p.columnWidth(seg.columns)
	for i, c := range columns {
		_, shrink := c.give()
		p.open.Overfull = p.open.Overfull || c.height()-shrink > room+0.5
		p.open.columns = append(p.open.columns, placedColumn{c, float64(i) * (width + p.Gutter), top, room, true})
	}
	p.y, p.notes = top+room, notes
	return end
}

func tallest(columns []strip, room float64) float64 {
	height := 0.0
	for _, c := range columns {
		height = max(height, min(room, c.height()))
	}
	return height
}

func appendNotes(notes []slice, columns []strip) []slice {
	notes = notes[:len(notes):len(notes)]
	for _, c := range columns {
		for i := range c.slices() {
			for _, note := range c.all[c.from+i].notes {
				notes = append(notes, note...)
			}
		}
	}
	return notes
}

func (s *Story) noteGap() float64 { return 1.5 * s.flow.Size }

// noteRoom returns the room kept for notes at the foot of a page. What is over runs on to the next.
func (p *pager) noteRoom(notes []slice) float64 {
	if len(notes) == 0 {
		return 0
	}
	height := p.noteGap()
	for i := 0; i < len(notes) && height < p.Height/2; i++ {
		height += notes[i].space + notes[i].height
	}
	return min(height, p.Height/2)
}

// divide returns the columns that a segment makes from a slice on, in the given room.
func (p *pager) divide(seg *segment, at int, room float64, force bool) []strip {
	columns := make([]strip, seg.columns)
	for i := range columns {
		columns[i] = strip{seg.slices, at, bestBreak(seg.slices, at, room, p.Height, force)}
		at = columns[i].to
	}
	return columns
}

// balance returns the last columns of a segment at the least height that holds them.
func (p *pager) balance(seg *segment, at int, room float64, full []strip) []strip {
	if seg.columns == 1 {
		return full
	}
	all := strip{seg.slices, at, len(seg.slices)}
	for height := all.height()/float64(seg.columns) - p.flow.Size; height < room; height += p.flow.Size / 3 {
		columns := p.divide(seg, at, height, false)
		if columns[len(columns)-1].to == len(seg.slices) && tallest(columns, math.Inf(1)) <= height {
			return columns
		}
	}
	return full
}

// bestBreak returns where a column that starts at a slice should end, weighing
// the hole that is left against what the break would part. Without force the
// column may stay empty.
func bestBreak(slices []slice, from int, room, page float64, force bool) int {
	hole := func(slack, stretch float64) float64 {
		share := 100 * slack / page
		if slack <= 1.5*stretch {
			return 5 * share
		}
		return 25 + 5*share + share*share
	}
	best, least := from, hole(max(0, room), 0)
	if force && from < len(slices) {
		best, least = from+1, math.Inf(1)
	}
	var height, stretch, shrink float64
	for end := from + 1; end <= len(slices); end++ {
		s := &slices[end-1]
		if end == from+1 {
			height = s.opening
		} else {
			height, stretch = height+s.space, stretch+s.stretch
		}
		if height, shrink = height+s.height, shrink+s.shrink; height-shrink > room+tolerance {
			break
		}
		if end == len(slices) {
			return end
		}
		slack := room - height - slices[end].closing
		cost := slices[end].cost + hole(max(0, slack), stretch)
		if slack < -tolerance {
			if -slack > shrink {
				continue
			}
			cost += 200 * -slack / shrink
		}
		if cost < least {
			best, least = end, cost
		}
	}
	return best
}

// endPage gives the open page its footnotes and marks, and adds the turned pages that it calls for.
func (p *pager) endPage() {
	page := p.open
	page.Used = p.y
	p.foot(page, p.Height-p.y)
	p.pages, p.open, p.y = append(p.pages, page), &Page{story: p.Story}, 0
	for _, c := range page.columns {
		for i := range c.slices() {
			page.Marks = append(page.Marks, c.all[c.from+i].marks...)
			for _, plate := range c.all[c.from+i].plates {
				p.plate(plate)
			}
		}
	}
}

// foot sets as many of the waiting notes as fit in the room.
func (p *pager) foot(page *Page, room float64) {
	if len(p.notes) == 0 {
		return
	}
	room -= p.noteGap()
	end := bestBreak(p.notes, 0, room, p.Height, len(page.columns) == 0)
	page.notes, page.Used, p.notes = strip{p.notes, 0, end}, p.Height, p.notes[end:]
	page.Overfull = page.Overfull || end > 0 && page.notes.height() > room+0.5
}

// plate adds turned pages. Their footnotes go to the foot of the next upright one.
func (p *pager) plate(slices []slice) {
	for at := 0; at < len(slices); {
		c := strip{slices, at, bestBreak(slices, at, p.Width, p.Width, true)}
		page := &Page{story: p.Story, turned: true, Overfull: c.height() > p.Width+0.5, columns: []placedColumn{{strip: c, room: p.Width}}}
		for i := range c.slices() {
			page.Marks = append(page.Marks, slices[at+i].marks...)
		}
		p.pages, p.notes, at = append(p.pages, page), appendNotes(p.notes, []strip{c}), c.to
	}
}
