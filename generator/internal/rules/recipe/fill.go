package recipe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
)

// filler fills one sheet.
type filler struct {
	g *Generator
	m *formula.Machine
	// unknown is set for a blank sheet, and says which variables have no value there.
	unknown func(formula.Variable) bool
	room    *sheetRoom
}

// Sheet lays the result into its generator's sheet.
func (r *Result) Sheet() (*Sheet, *diag.Diagnostic) {
	stream := dice.NewStream(r.Seed).At(r.Index).For("[sheet]")
	r.machine.Dice = &stream
	r.machine.Rest()
	return filler{g: r.Generator, m: r.machine}.sheet(r.Seed, r.Index)
}

// BlankSheet returns the sheet with room to write in place of whatever would be rolled.
func (g *Generator) BlankSheet() (*Sheet, *diag.Diagnostic) {
	return filler{g: g, m: g.scope.Machine(), unknown: g.rolled}.sheet(0, 0)
}

func (f filler) sheet(seed uint64, index int) (*Sheet, *diag.Diagnostic) {
	def := f.g.sheet
	f.room = newSheetRoom()
	sheet := &Sheet{Seed: seed, Index: index, Grid: def.grid, room: f.room}
	fault := formula.Catch(func() {
		sheet.Title, sheet.Subtitle = f.cell(def.title), f.cell(def.subtitle)
		sheet.BadgeLabel, sheet.Badge = def.badgeLabel.Fill(f.m, f.unknown), f.cell(def.badge)
		if f.unknown != nil {
			f.labelBlanks(sheet)
		}
		sheet.Boxes = f.room.boxesFor(len(def.boxes))
		for _, b := range def.boxes {
			if (f.unknown == nil || b.onBlank) && f.shows(b.when, true) {
				sheet.Boxes = append(sheet.Boxes, f.box(b))
			}
		}
		for _, column := range def.roster {
			sheet.Roster = append(sheet.Roster, f.cell(column))
		}
		f.plain(sheet)
		for _, p := range def.places {
			sheet.Places = f.place(sheet.Places, p)
		}
	})
	if fault != nil {
		return nil, fault
	}
	place(sheet.Boxes, sheet.Grid)
	return sheet, nil
}

// labelBlanks says what to write at the head of a blank sheet. A subtitle of words and values keeps its words, with a line for each value.
func (f filler) labelBlanks(sheet *Sheet) {
	def := f.g.sheet
	if sheet.TitleLabel = f.g.labelOf(def.title); sheet.TitleLabel == nil {
		sheet.TitleLabel = def.words.Text("sheet.name")
	}
	if sheet.SubtitleLabel = f.g.labelOf(def.subtitle); sheet.SubtitleLabel == nil {
		sheet.Subtitle = def.subtitle.Fill(f.m, f.unknown)
	}
}

// labelOf names the step that a text such as "{class}" shows, or returns nil.
func (g *Generator) labelOf(t *formula.Template) doc.Text {
	if only := t.Only(); only != nil && g.name(only.String()) != nil {
		return g.name(only.String()).label()
	}
	return nil
}

// open reports whether a formula has no value, as on a blank sheet.
func (f filler) open(test *formula.Formula) bool {
	return f.unknown != nil && (test.Random() || test.Reads(f.unknown))
}

// shows tests a condition, and gives ifOpen where that cannot be done.
func (f filler) shows(test *formula.Formula, ifOpen bool) bool {
	if f.open(test) {
		return ifOpen
	}
	return test == nil || test.Holds(f.m)
}

// cell fills a text that, on a blank sheet, is left empty unless all of it is known.
func (f filler) cell(t *formula.Template) doc.Text {
	if f.unknown != nil && t.Reads(f.unknown) {
		return nil
	}
	return t.Fill(f.m, nil)
}

func (f filler) box(def *box) Box {
	b := def.Box
	b.Title, b.Note, b.Label = def.title.Fill(f.m, f.unknown), def.note.Fill(f.m, f.unknown), def.label.Fill(f.m, f.unknown)
	if f.open(def.note.Only()) { // a note that is all rolled needs no line of its own
		b.Note = nil
	}
	for _, group := range def.groups {
		f.rows(&b, def, group)
	}
	b.Rows = f.room.takeRows()
	for _, paragraph := range def.paragraphs {
		if text := paragraph.Fill(f.m, f.unknown); f.unknown != nil && strings.Trim(text.Plain(), "_ ") == "" {
			b.Lines++ // room to write and nothing else is better as a spare line
		} else if len(text) > 0 {
			b.Paragraphs = append(b.Paragraphs, text)
		}
	}
	switch {
	case f.open(def.ticks):
		b.Ticks = blankTicks
	case def.ticks != nil:
		if b.Ticks = def.ticks.Count(f.m); b.Ticks > MaxBoxRows {
			panic(formula.Fault(def.ticks.Pos(), "limit", "this asks for %d tick boxes, and a box may have at most %d", b.Ticks, MaxBoxRows))
		}
	}
	switch {
	case f.open(def.lines):
		b.Lines += blankCounted
	case def.lines != nil:
		if b.Lines += max(0, int(min(def.lines.Number(f.m).Float(), MaxBoxRows+1))); b.Lines > MaxBoxRows {
			panic(formula.Fault(def.lines.Pos(), "limit", "this asks for too many lines: a box may have at most %d", MaxBoxRows))
		}
	}
	b.Picture = f.picture(def)
	if b.Style == Table {
		b.Columns = describe(b.Rows, def.cells)
		for i, head := range def.heads {
			b.Columns[i].Head = head.Fill(f.m, f.unknown)
		}
	}
	return b
}

// A blank sheet has so many tick boxes, lines for a list, and counted lines, in place of a number that would be rolled.
const blankTicks, blankLines, blankCounted = 20, 3, 7

func (f *filler) rows(b *Box, def *box, group *rowGroup) {
	add := func() {
		if len(f.room.boxRows()) == MaxBoxRows {
			panic(formula.Fault(def.Pos, "limit", "this box gets more than %d rows, the most allowed", MaxBoxRows))
		}
		row := f.room.row(def.cells)
		for i, cell := range group.cells {
			row[i] = f.cell(cell)
		}
		if f.unknown != nil && (b.Style == List || b.Style == Table) && len(row[0]) == 0 {
			b.Lines++
		} else {
			f.room.rows = append(f.room.rows, row)
		}
	}
	if !f.items(group, add) {
		b.Lines += blankLines
	}
}

// items calls add for each row of a group. It reports false if, on a blank sheet, there is no telling what they are.
func (f *filler) items(group *rowGroup, add func()) bool {
	switch {
	case !f.shows(group.when, false):
	case group.each == nil:
		add()
	case f.open(group.each):
		return f.openRows(group, add)
	default:
		items := group.each.Many(f.m)
		for i, item := range items.Items() {
			f.enter(group, items.Keys(), i, item)
			if f.shows(group.where, true) {
				add()
			}
		}
	}
	return true
}

func (f filler) enter(group *rowGroup, keys []formula.Value, i int, item formula.Value) {
	key := formula.Value{}
	if keys != nil {
		if key = keys[i]; key.Kind() != formula.Row {
			key = formula.String(formula.KeyName(key))
		}
	}
	f.m.Set(group.it, item)
	f.m.Set(group.key, key)
}

// openRows stands in, on a blank sheet, for rows made from a rolled list. A record's keys may still be known.
func (f *filler) openRows(group *rowGroup, add func()) bool {
	t := group.each.Type()
	if t.Kinds != formula.Record || t.Keys() == nil || len(t.Keys()) > mostColumns {
		return false
	}
	rolled := f.unknown
	f.unknown = func(v formula.Variable) bool { return v == group.it || rolled(v) }
	for i := range t.Keys() {
		f.enter(group, t.Keys(), i, formula.Value{})
		add()
	}
	f.unknown = rolled
	return true
}

// figure matches numbers, modifiers, dice, chances and multipliers.
var figure = regexp.MustCompile(`^(?:[-+−×x$]? ?[\d.,]*d?[\d.,]*(?: ?[-+−] ?\d+)?(?:%|\+| in \d+|/\d+)?|[–—])$`)

// describe finds the columns that hold only figures.
func describe(rows [][]doc.Text, cells int) []Column {
	columns := make([]Column, cells)
	for i := 1; i < cells; i++ {
		columns[i].Figures = !slices.ContainsFunc(rows, func(row []doc.Text) bool { return !isFigure(row[i].Plain()) })
	}
	return columns
}

func isFigure(text string) bool {
	const longest = 12
	if len(text) > longest {
		return false
	}
	// Most cells are plain numbers or words, and need no pattern.
	bare := text
	for _, opening := range [...]string{"+", "−", "d"} {
		if rest, found := strings.CutPrefix(text, opening); found {
			bare = rest
		}
	}
	if text == "–" || !strings.ContainsFunc(bare, func(r rune) bool { return r < '0' || r > '9' }) {
		return true
	}
	return (text[0] < 'A' || text[0] > 'Z') && figure.MatchString(text)
}
