package layout

import (
	"math"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// smallestTable is the size, in points, below which a wide table does not shrink.
const smallestTable = 7.0

// tableOf returns the table that a Grid or Embed stands for, or nil.
func (fl *Flow) tableOf(block doc.Block) *Table {
	switch b := block.(type) {
	case *doc.Grid:
		return GridTable(b)
	case *doc.Embed:
		if fl.Table != nil {
			return fl.Table(b.Table)
		}
	}
	return nil
}

func (c *compositor) table(block doc.Block) {
	t := c.tableOf(block)
	if t == nil {
		embed := block.(*doc.Embed)
		c.paragraph(doc.Literal(ident.Title(embed.Table), embed.Pos).With(doc.Italic))
		return
	}
	c.setTable(c.measure(c.prepareTable(t), c.width))
}

// prepareTable returns a copy of t with every text prepared.
func (c *compositor) prepareTable(t *Table) *Table {
	prepared := *t
	each := func(texts []doc.Text) []doc.Text {
		texts = slices.Clone(texts)
		for i := range texts {
			texts[i] = c.prepare(texts[i])
		}
		return texts
	}
	prepared.Columns, prepared.Rows = slices.Clone(t.Columns), slices.Clone(t.Rows)
	for i := range prepared.Columns {
		prepared.Columns[i].Head = c.prepare(t.Columns[i].Head)
	}
	for i := range prepared.Rows {
		prepared.Rows[i].Cells = each(t.Rows[i].Cells)
	}
	prepared.Notes = each(t.Notes)
	return &prepared
}

func (c *compositor) tableSize() float64 {
	if c.Compact {
		return c.em(1)
	}
	return c.em(0.95)
}

// measure measures a table at the size that suits a width: a little smaller
// than usual if that keeps prose from starving, and smaller still if words would break.
func (c *compositor) measure(t *Table, width float64) *Measured {
	size := c.tableSize()
	m := c.Setter.Table(t, size)
	least, snug, _ := m.Widths(1)
	if snug <= width || size <= smallestTable {
		return m
	}
	scale := min(max(0.88, width/snug), width/least)
	return c.Setter.Table(t, max(smallestTable, math.Floor(size*scale*20)/20))
}

// setTable adds a table in the shape that suits the width.
func (c *compositor) setTable(m *Measured) {
	t := m.table
	if least, _, _ := m.Widths(1); least > c.width+tolerance && len(t.Columns) > 2 {
		for _, part := range m.byColumns(c.width) {
			c.tableRows(c.Setter.Table(part, m.em).At(c.width, 1))
		}
		return
	}
	c.tableRows(c.shapeTable(m))
}

// shapeTable sets a narrow table sideways or in parts side by side, where it would leave half the width empty.
func (c *compositor) shapeTable(m *Measured) *Fitted {
	const fewestRows = 4 // in each part
	for up := 4; up > 1; up-- {
		if _, _, full := m.Widths(up); full > c.width || m.matrix || m.Rows() < fewestRows*up-1 || c.width < float64(up)*c.em(9) {
			continue
		}
		if f := m.At(c.width, up); f.even() || c.tallest == 0 || f.Height(0, m.Rows()) < 0.3*c.tallest {
			return f
		}
	}
	return m.At(c.width, 1)
}

// even reports whether every row is one line, with no headings between.
func (f *Fitted) even() bool {
	return f.starts == 0 && !slices.ContainsFunc(f.lines[1:], func(lines int32) bool { return lines > 1 })
}

// byColumns divides a table that is too wide into several, each starting with its first column.
func (m *Measured) byColumns(width float64) []*Table {
	t := m.table
	need := func(c int) float64 { return m.columns[c].snug + m.gap }
	room, total := width-2*cellInset*m.em-m.columns[0].snug, 0.0
	for c := 1; c < len(t.Columns); c++ {
		total += need(c)
	}
	share := total / math.Ceil(total/max(room, 1))
	var parts []*Table
	for from := 1; from < len(t.Columns); {
		to, used := from+1, need(from)
		for ; to < len(t.Columns) && used < share-tolerance && used+need(to) <= room; to++ {
			used += need(to)
		}
		part := *t
		part.Columns, part.Rows = append([]Column{t.Columns[0]}, t.Columns[from:to]...), slices.Clone(t.Rows)
		for r, row := range t.Rows {
			part.Rows[r].Cells = append([]doc.Text{row.Cells[0]}, row.Cells[from:to]...)
		}
		if part.Matrix = m.matrix; from > 1 {
			part.Continued, part.Anchor = true, ""
		}
		if to < len(t.Columns) {
			part.Notes = nil
		}
		parts, from = append(parts, &part), to
	}
	return parts
}

// tableRows adds a slice for each place where a table may be continued.
func (c *compositor) tableRows(f *Fitted) {
	rows, step := f.Rows(), f.up
	if f.up > 1 && !f.even() {
		step = rows
	}
	for r := 0; c.tallest > 0 && step == 1 && r < rows; r++ {
		if f.Height(r, r+1) > 0.7*c.tallest {
			c.records(f.table)
			return
		}
	}
	left, whole := c.left, f.Height(0, rows)
	repeated := f.band(1) + f.head()
	box := &wrapper{opening: repeated, draw: func(out *frame.Frame, x, top, _ float64, from, to int) {
		out.Place(x+left, top, f.Draw(from*step, min(rows, to*step), 0))
	}}
	c.apart(1.6 * c.gap)
	if f.table.Anchor != "" {
		c.mark(Mark{Anchor: f.table.Anchor})
	}
	c.inside(box, 0, 0, func() {
		above := 0.0
		for r := 0; r < max(1, rows); r += step {
			end := min(rows, r+step)
			s := slice{height: f.Height(r, end), notes: c.footnotes(f.footnotes(r, end))}
			again := 0.0 // the heading of a group, repeated if a column starts inside it
			if r > 0 {
				again = f.group(r, r) - f.group(r, -1)
				s.height -= repeated + again
				c.discourage(c.splitCost(r/step, (rows-r+step-1)/step, above, whole))
				if again > 0 {
					c.next.cost += costLine
				}
			}
			c.add(s)
			c.slices[len(c.slices)-1].opening += again
			above += s.height
		}
	})
	c.apart(1.6 * c.gap)
}

// splitCost weighs continuing a table after so many rows, with so many left.
// A short table is kept whole even at the price of a hole.
func (c *compositor) splitCost(before, after int, above, whole float64) float64 {
	switch {
	case before < 3 && above < c.em(8) || after < 3 && whole-above < c.em(5):
		return costNever
	case whole > 0.5*c.tallest:
		return 80
	case whole > 0.25*c.tallest:
		return 300
	}
	return 700
}

// footnotes returns the notes that are mentioned in some rows, and in the head if they are the first.
func (f *Fitted) footnotes(from, to int) []int {
	var numbers []int
	add := func(text doc.Text) {
		for _, run := range text {
			if run.Footnote > 0 {
				numbers = append(numbers, int(run.Footnote))
			}
		}
	}
	for i := 0; from == 0 && i < len(f.table.Columns); i++ {
		add(f.table.Columns[i].Head)
	}
	for _, row := range f.table.Rows[from:to] {
		for _, cell := range row.Cells {
			add(cell)
		}
	}
	return numbers
}

// records sets a table as paragraphs, which can break between lines. It is for
// one with a row too tall for a page.
func (c *compositor) records(t *Table) {
	if t.Anchor != "" {
		c.mark(Mark{Anchor: t.Anchor})
	}
	if len(t.Title)+len(t.Label) > 0 {
		c.setHeading(3, t.Title, append(append(slices.Clone(t.Label), doc.Run{Text: " "}), t.Ref...))
	}
	group := ""
	for _, row := range t.Rows {
		if row.Group.Plain() != group {
			group = row.Group.Plain()
			c.setHeading(4, row.Group, nil)
		}
		c.apart(2 * c.gap)
		for i, cell := range row.Cells {
			if head := t.Columns[i].Head; len(head) > 0 && len(cell) > 0 {
				cell = append(append(head.With(doc.Bold), doc.Run{Text: ": ", Style: doc.Bold}), cell...)
			}
			c.setParagraph(cell)
		}
	}
	for _, note := range t.Notes {
		c.setParagraph(note.With(doc.Italic))
	}
}
