package shape

import (
	"slices"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// gatherSecrets marks each column that is secret from head to foot as such, in place of its every cell.
// A title is no place for a secret, since the table's id is made of it.
func gatherSecrets(t *raw.Table) {
	if inline.HoldsSecret(t.Title) {
		t.AddNote(t.Title)
		t.Title = ""
	}
	if t.Exported() {
		return
	}
	for column := 1; column < len(t.Columns); column++ {
		head, secret := inline.CutSecret(t.Columns[column])
		id := inline.ID(head)
		named := func(other string) bool { return inline.ID(other) == id }
		shown := func(row []string) bool {
			_, secret := inline.CutSecret(row[column])
			return !secret && row[column] != ""
		}
		if !secret || id == "" || slices.ContainsFunc(t.Columns, named) || slices.ContainsFunc(t.Rows, shown) {
			continue
		}
		t.Columns[column], t.SecretColumns = head, append(t.SecretColumns, id)
		t.Guessf("the column %q was hidden, and is a secret, for the referee alone", inline.Plain(head))
		for _, row := range t.Rows {
			row[column], _ = inline.CutSecret(row[column])
		}
	}
	hideRows(t)
}

// hideRows takes out the rows of a list whose very names are secret. If all are, the table is.
// Where rows have ranges they stay, with their results as secrets, so that the dice have no gap.
func hideRows(t *raw.Table) {
	var shown, hidden [][]string
	for _, row := range t.Rows {
		if _, secret := inline.CutSecret(row[0]); !secret {
			shown = append(shown, row)
			continue
		}
		words := make([]string, len(row))
		for i, cell := range row {
			words[i], _ = inline.CutSecret(cell)
		}
		hidden = append(hidden, words)
	}
	switch _, secretHead := inline.CutSecret(t.Head(0)); {
	case hidden == nil:
	case shown == nil && secretHead && len(t.Columns) > len(t.SecretColumns)+1:
		// Only its first column was hidden, which is the one that cannot be marked as a whole.
	case shown == nil:
		t.Rows, t.Secret = hidden, true
	default:
		t.Rows, t.HiddenRows = shown, hidden
		t.Guessf("hidden rows are kept under the table as comments: %s", diag.Count(len(hidden), "row"))
	}
	if slices.ContainsFunc(t.Rows, func(row []string) bool { return slices.ContainsFunc(row, inline.HoldsSecret) }) {
		t.Guessf("what was hidden in its cells is kept as secrets, for the referee alone")
	}
}
