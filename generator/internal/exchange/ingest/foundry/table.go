package foundry

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/html"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// result is one row of a Foundry table, in the fields of versions 9 to 14.
type result struct {
	Range       []scalar `json:"range"`
	Weight      scalar   `json:"weight"`
	Text        scalar   `json:"text"`
	Name        scalar   `json:"name"`
	Description scalar   `json:"description"`

	Collection         scalar `json:"collection"`
	ResultID           scalar `json:"resultId"`
	DocumentCollection scalar `json:"documentCollection"`
	DocumentID         scalar `json:"documentId"`
	DocumentUUID       scalar `json:"documentUuid"`

	Flags struct {
		Rulepress *carry.Row `json:"rulepress"`
	} `json:"flags"`
}

// UnmarshalJSON also takes a bare text, which some table importers write.
func (r *result) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return r.Text.UnmarshalJSON(data)
	}
	type fields result
	return json.Unmarshal(data, (*fields)(r))
}

func (r *result) span() (dice.Span, bool) {
	if len(r.Range) == 0 {
		return dice.Span{}, false
	}
	low, err1 := strconv.ParseFloat(string(r.Range[0]), 64)
	high, err2 := strconv.ParseFloat(string(r.Range[len(r.Range)-1]), 64)
	bound := func(n float64) int { return int(max(-dice.MaxTotal, min(dice.MaxTotal, n))) }
	return dice.Span{Low: bound(low), High: bound(high)}, err1 == nil && err2 == nil
}

func rollTable(s *raw.Source, d *document) *raw.Table {
	t := &raw.Table{Pos: d.pos, Settled: true}
	if !restoreExported(t, d) {
		t.Note = toMarkdown(s, t, d.Description)
		readRows(s, t, d)
	}
	t.Title = doc.Escape(string(d.Name))
	for _, id := range []scalar{d.FoundryID, d.Flags.Core.SourceID} {
		if id != "" {
			t.Names = append(t.Names, inline.FoundryMark+lastPart(string(id)))
		}
	}
	if d.Replacement != nil && !*d.Replacement {
		t.Guessf("Foundry draws each row only once; for that, roll with --unique")
	}
	return t
}

// restoreExported takes back a table of our own export, unless it was edited since.
func restoreExported(t *raw.Table, d *document) bool {
	keys := d.Flags.Rulepress
	if keys == nil {
		return false
	}
	t.ID, t.Tags = keys.ID, keys.Tags
	var rows [][]string
	for _, r := range d.Results {
		span, _ := r.span()
		carried := r.Flags.Rulepress
		if carried == nil || carried.Shown != string(r.Text+r.Name+r.Description) || carried.Range != [2]int{span.Low, span.High} {
			rows = nil
			break
		}
		if len(carried.Cells) > 0 {
			rows = append(rows, carried.Cells)
		}
	}
	if rows == nil || len(keys.Columns) == 0 || !slices.Equal(keys.Header, []string{string(d.Formula), string(d.Description)}) {
		t.Guessf("the table has changed since the export, so it is read afresh")
		return false
	}
	t.Keys, t.Rows = *keys, rows
	return true
}

func lastPart(uuid string) string { return uuid[strings.LastIndexByte(uuid, '.')+1:] }

func readRows(s *raw.Source, t *raw.Table, d *document) {
	results := d.Results
	ranged := slices.ContainsFunc(results, func(r result) bool { _, ok := r.span(); return ok })
	if ranged {
		slices.SortStableFunc(results, func(a, b result) int {
			x, _ := a.span()
			y, _ := b.span()
			return cmp.Compare(x.Low, y.Low)
		})
	}
	described, next := false, 1
	var spans []dice.Span
	for _, r := range results {
		span, readable := r.span()
		if !ranged {
			weight, _ := strconv.Atoi(string(r.Weight))
			span = dice.Span{Low: next, High: next + max(1, min(weight, dice.MaxSides)) - 1}
			next = span.High + 1
			t.Guessf("the results have no ranges, so they are numbered by their weights")
		}
		name := cmp.Or(enrich(doc.Escape(string(r.Name)), t.Guessf), toMarkdown(s, t, r.Text))
		if id := cmp.Or(r.DocumentUUID, r.DocumentID, r.ResultID); id != "" {
			name = "[" + cmp.Or(name, "?") + "](" + inline.Address(inline.RollMark+inline.FoundryMark+lastPart(string(id)), inline.Plain(name)) + ")"
		}
		row := []string{span.String(), name, toMarkdown(s, t, r.Description)}
		if row[1] == "" || inline.Plain(row[1]) == inline.Plain(row[2]) && !inline.HoldsSecret(row[2]) {
			row[1], row[2] = cmp.Or(row[1], row[2]), ""
		}
		described = described || row[2] != ""
		if t.Rows = append(t.Rows, row); ranged && !readable {
			row[0] = "?"
			t.Guessf("the range of %q cannot be read, and is written as ?", inline.Brief(inline.Plain(row[1])))
		} else {
			spans = append(spans, span)
		}
	}
	if len(spans) == 0 {
		return
	}
	readDice(t, string(d.Formula), spans)
	if t.Columns = []string{cmp.Or(t.Roll, "Roll"), "Result"}; described {
		t.Columns = append(t.Columns, "Description")
	}
	allowFaults(t, s.Totals.Of(t.Roll), spans)
}

// allowFaults allows the overlaps and gaps that are legal in Foundry. odds is nil for dice that are slow to count.
func allowFaults(t *raw.Table, odds *dice.Odds, spans []dice.Span) {
	if t.Roll == "" {
		return
	}
	reached := spans[0].High
	for _, span := range spans[1:] {
		if span.Low <= reached && t.Allow == nil {
			t.Allow = []string{"overlap"}
			t.Guessf("results share rolls, which Foundry draws together, so overlaps are allowed")
		}
		reached = max(reached, span.High)
	}
	if odds == nil {
		expr, _ := clue.UsualNotation.Parse(t.Roll)
		odds, _ = expr.Odds()
	}
	if odds == nil || len(spans) < len(t.Rows) {
		return
	}
	covered := 0
	for _, span := range dice.Merge(slices.DeleteFunc(slices.Clone(spans), func(s dice.Span) bool { return s.Low > s.High })) {
		from, to := odds.Index(span)
		covered += to - from
	}
	if covered > 0 && covered < len(odds.Totals) {
		t.Allow = append(t.Allow, "gap")
		t.Guessf("some rolls have no result, and Foundry rolls those again, so gaps are allowed")
	}
}

// readsAsDigits reports whether rows were written for six-sided dice that are read as digits.
func readsAsDigits(spans []dice.Span) bool {
	return !slices.ContainsFunc(spans, func(s dice.Span) bool {
		return s.Low < 11 || strings.ContainsAny(strconv.Itoa(s.Low)+strconv.Itoa(s.High), "7890")
	})
}

func readDice(t *raw.Table, formula string, spans []dice.Span) {
	whole := dice.Span{Low: spans[0].Low, High: slices.MaxFunc(spans, func(a, b dice.Span) int { return cmp.Compare(a.High, b.High) }).High}
	var ok bool
	if sixes := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(formula)), "1"); (sixes == "d66" || sixes == "d666") && readsAsDigits(spans) {
		t.Roll = sixes
		t.Guessf("the rows show that %s is read as digits, though Foundry gives it %s sides", sixes, sixes[1:])
		return
	}
	if t.Roll, ok = fromFormula(formula); ok {
		if strings.Contains(formula, "d66") {
			t.Guessf("in Foundry %s is not read as digits, so it is written as %s, which has the same odds", formula, t.Roll)
		}
		return
	}
	if strings.TrimSpace(formula) == "" && whole.Low == 1 && whole.High > 1 && whole.High <= dice.MaxSides {
		t.Roll = "d" + strconv.Itoa(whole.High)
		t.Guessf("there is no formula, so %s is inferred from the rows", t.Roll)
		return
	}
	t.Roll, t.Label, t.Lookup, t.Allow = "", formula, whole.String(), []string{"overlap", "gap"}
	t.Guessf("the formula %q cannot be rolled here, so the table is looked up", formula)
}

func toMarkdown(s *raw.Source, t *raw.Table, typed scalar) string {
	return enrich(html.ToMarkdown(s, string(typed), t.Pos), t.Guessf)
}
