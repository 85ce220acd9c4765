package script

import (
	"slices"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// tableData and rowData are the runtime's TableData and RowData.
type tableData struct {
	ID                                                    string
	Title                                                 code
	Columns                                               []columnData
	Results                                               []int
	Rows                                                  []rowData
	Dice                                                  string
	Reach, Covered                                        *dice.Span
	Weighted, EachColumn, AllowGap, AllowOverlap, Entries bool
}

type columnData struct {
	ID, Head string
	Across   []dice.Span
}

type rowData struct {
	Name   code
	Cells  []code
	Shown  map[string]code
	Range  []dice.Span
	Weight *int
	Chance string
}

func (c *compiler) tableData(t *table.Table) tableData {
	read, rolled := c.columns(t)
	data := tableData{
		ID: t.ID, Title: code(c.write(t.Title)), Weighted: t.Role == table.Weighted,
		EachColumn: t.EachColumn, AllowGap: t.AllowGap, AllowOverlap: t.AllowOverlap, Entries: t.Entries,
	}
	for _, i := range read {
		column := columnData{ID: t.Columns[i].ID, Across: t.Columns[i].Key.Spans}
		if slices.Contains(rolled, i) {
			column.Head = t.Columns[i].Head.Plain()
		}
		data.Columns = append(data.Columns, column)
	}
	for _, i := range t.Results() {
		data.Results = append(data.Results, slices.Index(read, i))
	}
	var spans []dice.Span
	for _, row := range c.book.Formulas.Rows(t) {
		data.Rows, spans = append(data.Rows, c.rowData(row, read, rolled)), append(spans, row.Row().Range.Spans...)
	}
	if spans = dice.Merge(spans); len(spans) > 0 {
		data.Covered = &dice.Span{Low: spans[0].Low, High: spans[len(spans)-1].High}
	}
	if t.Roll != nil {
		odds, _ := t.Roll.Odds() // checked when the table was read
		data.Dice, data.Reach = t.Roll.Standard(), &dice.Span{Low: odds.Min(), High: odds.Max()}
	}
	return data
}

func (c *compiler) rowData(v formula.Value, read, rolled []int) rowData {
	row, cells := v.Row(), v.Cells()
	data := rowData{Name: c.value(cells[len(cells)-1]), Range: row.Range.Spans}
	if row.Table.Role == table.Weighted {
		data.Weight = &row.Weight
	}
	if chance := row.Chance(); chance != nil {
		data.Chance = chance.RatString()
	}
	for at, i := range read {
		data.Cells = append(data.Cells, c.value(cells[i]))
		typed := row.Cells[i].Text
		if (cells[i].Kind() == formula.Number || slices.Contains(rolled, i)) && !slices.EqualFunc(typed, cells[i].Runs(), sameRun) {
			if data.Shown == nil {
				data.Shown = map[string]code{}
			}
			data.Shown[strconv.Itoa(at)] = code(c.write(typed))
		}
	}
	return data
}

func sameRun(a, b doc.Run) bool { return a.Text == b.Text && a.Style == b.Style && a.Link == b.Link }
