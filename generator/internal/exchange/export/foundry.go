package export

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"html"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// CoreVersions gives, for each version of Foundry that can be written for, the
// release that its files claim. Without one Foundry takes a file for version 9.
var CoreVersions = map[int]string{12: "12.331", 13: "13.345"}

type rollTable struct {
	ID          string                `json:"_id"`
	Name        string                `json:"name"`
	Description string                `json:"description"`
	Formula     string                `json:"formula"`
	Replacement bool                  `json:"replacement"`
	DisplayRoll bool                  `json:"displayRoll"`
	Results     []result              `json:"results"`
	Flags       map[string]carry.Keys `json:"flags"`
	Stats       map[string]string     `json:"_stats"`
}

// result has Text in version 12, and Name and Description from 13 on.
type result struct {
	ID          string  `json:"_id"`
	Type        string  `json:"type"`
	Text        *string `json:"text,omitempty"`
	Name        *string `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
	// A result that rolls on another table names it by Collection and Document in version 12, and by UUID from 13 on.
	Collection string               `json:"documentCollection,omitempty"`
	Document   string               `json:"documentId,omitempty"`
	UUID       string               `json:"documentUuid,omitempty"`
	Weight     int                  `json:"weight"`
	Range      [2]int               `json:"range"`
	Drawn      bool                 `json:"drawn"`
	Flags      map[string]carry.Row `json:"flags"`
}

// Foundry returns a file for each table, for Foundry's Import Data. book makes
// the documents' ids, which are the same at every export.
func Foundry(book string, tables []*table.Table, version int, d *diag.List) Files {
	files, names, w := Files{}, fileNames(tables), foundryWorld{book, version, d}
	byID, depths := map[string]*table.Table{}, map[*table.Table]int{}
	for _, t := range tables {
		byID[t.ID] = t
	}
	for _, t := range tables {
		warnOfLosses(t, "Foundry", d)
		if deepest := chainDepth(t, byID, depths); deepest > deepestRoll {
			d.Warnf(t.Pos, "export", "Foundry follows rolls from table to table only %d deep, and those of %q can go further", deepestRoll, t.ID)
		}
		files[names[t.ID]+".json"] = encode(w.table(t), "  ")
	}
	return files
}

type foundryWorld struct {
	book    string
	version int
	d       *diag.List
}

// id returns sixteen letters and digits, as Foundry wants.
func (w foundryWorld) id(name string) string {
	sum := sha256.Sum256([]byte(w.book + "/" + name))
	return hex.EncodeToString(sum[:8])
}

// deepestRoll is how far Foundry lets one table's result roll on another's.
const deepestRoll = 5

// chainDepth returns how many rolls one on a table can lead to in a chain. One that can come round again counts as too many.
func chainDepth(t *table.Table, byID map[string]*table.Table, known map[*table.Table]int) int {
	if depth, ok := known[t]; ok {
		return depth
	}
	known[t] = deepestRoll
	depth := 0
	for _, row := range t.Rows {
		for _, link := range outcome(row).Links() {
			if leadsOn(link) {
				depth = max(depth, 1+chainDepth(byID[link.Target], byID, known))
			}
		}
	}
	known[t] = depth
	return depth
}

// ranges returns a table's formula, and the totals that give each row. Foundry rolls
// again in a gap and gives every row in an overlap, so those need no change.
func (w foundryWorld) ranges(t *table.Table) (formula string, spans [][]dice.Span) {
	spans = make([][]dice.Span, len(t.Rows))
	var bands []band
	if t.Roll == nil {
		bands = evenBands(t)
	} else if formula, exact := t.Roll.Foundry(); exact {
		return formula, closedSpans(t)
	} else {
		bands, _ = rolledBands(t)
		bands = onOneDie(t, bands, "Foundry", w.d)
	}
	for _, b := range bands {
		for _, row := range b.rows {
			spans[row.Index] = append(spans[row.Index], b.Span)
		}
	}
	for _, row := range unreached(t, bands) {
		spans[row.Index] = []dice.Span{{}}
	}
	return oneDie(bands), spans
}

// closedSpans returns each row's ranges, with open ones closed at the dice's ends. A row that is never rolled gets a number below them.
func closedSpans(t *table.Table) [][]dice.Span {
	odds, _ := t.Roll.Odds() // the book has checked them
	spans := make([][]dice.Span, len(t.Rows))
	for i, row := range t.Rows {
		for _, span := range row.Range.Spans {
			if span.Low == dice.NoLow {
				span.Low = min(span.High, odds.Min())
			}
			if span.High == dice.NoHigh {
				span.High = max(span.Low, odds.Max())
			}
			spans[i] = append(spans[i], span)
		}
		if len(spans[i]) == 0 {
			spans[i] = []dice.Span{{Low: odds.Min() - 1, High: odds.Min() - 1}}
		}
	}
	return spans
}

func (w foundryWorld) table(t *table.Table) rollTable {
	formula, spans := w.ranges(t)
	out := rollTable{
		ID: w.id(t.ID), Name: t.Title.Plain(), Description: w.html(t.Note, t), Formula: formula, Replacement: true, DisplayRoll: t.Rollable(),
		Stats: map[string]string{"coreVersion": CoreVersions[w.version]},
	}
	k := keys(t)
	k.Header = []string{out.Formula, out.Description}
	out.Flags = map[string]carry.Keys{"rulepress": k}
	for i, row := range t.Rows {
		said := outcome(row)
		words, typed := w.html(said, t), typedCells(row)
		for _, span := range spans[i] {
			w.add(&out, result{Type: "text"}, span, carry.Row{Cells: typed, Shown: words})
			typed = nil
			// Foundry gives every result whose range fits, and rolls on those that are tables.
			for _, link := range said.Links() {
				for n := 0; leadsOn(link) && n < link.Times; n++ {
					w.add(&out, w.nested(link.Target), span, carry.Row{Shown: link.Target})
				}
			}
		}
	}
	return out
}

// nested returns a result that rolls on another table.
func (w foundryWorld) nested(id string) result {
	if w.version < 13 {
		return result{Type: "document", Text: &id, Collection: "RollTable", Document: w.id(id)}
	}
	return result{Type: "document", Name: &id, Description: new(""), UUID: "RollTable." + w.id(id)}
}

// add gives a table one more result, which if it is text says what carried shows.
func (w foundryWorld) add(to *rollTable, r result, span dice.Span, carried carry.Row) {
	r.ID, r.Weight, r.Range = w.id(to.Flags["rulepress"].ID+"/"+strconv.Itoa(len(to.Results))), span.High-span.Low+1, [2]int{span.Low, span.High}
	if r.Type == "text" && w.version < 13 {
		r.Text = new(carried.Shown)
	} else if r.Type == "text" {
		r.Name, r.Description = new(""), new(carried.Shown)
	}
	carried.Range = r.Range
	r.Flags = map[string]carry.Row{"rulepress": carried}
	to.Results = append(to.Results, r)
}

var styleTags = []struct {
	style doc.Style
	tag   string
}{{doc.Code, "code"}, {doc.Italic, "em"}, {doc.Bold, "strong"}, {doc.Strike, "s"}}

// escape keeps text from being read as HTML, or as one of Foundry's rolls or links.
var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>", "[[", "[<wbr>[", "@", "@<wbr>").Replace

// html returns text with Foundry's inline rolls for its dice, and its links to tables.
func (w foundryWorld) html(t doc.Text, in *table.Table) string {
	var out strings.Builder
	for i := 0; i < len(t); i++ {
		run := t[i]
		words := w.withRolls(run, in)
		switch link := run.Link; {
		case link == nil || link.Kind == doc.ToPage || link.Generator:
		case link.Kind == doc.ToURL:
			words = `<a href="` + html.EscapeString(link.Target) + `">` + words + "</a>"
		default:
			for ; i+1 < len(t) && t[i+1].Link == link; i++ {
				words += escape(t[i+1].Text)
			}
			label := strings.NewReplacer("{", "(", "}", ")", "<wbr>", "", "<br>", " ").Replace(words)
			words = "@UUID[RollTable." + w.id(link.Target) + "]{" + cmp.Or(label, link.Target) + "}"
		}
		for _, s := range styleTags {
			if run.Style&s.style != 0 {
				words = "<" + s.tag + ">" + words + "</" + s.tag + ">"
			}
		}
		if run.Style&doc.Secret != 0 {
			words = `<section class="secret">` + words + "</section>"
		}
		out.WriteString(words)
	}
	return out.String()
}

// withRolls returns a run's words, with Foundry's inline rolls for its dice.
func (w foundryWorld) withRolls(run doc.Run, in *table.Table) string {
	words, at := "", 0
	for _, match := range rolledDice(run, in) {
		if formula, exact := match.Expr.Foundry(); exact {
			words, at = words+escape(run.Text[at:match.From])+"[[/r "+escape(formula)+"]]", match.To
		} else {
			w.d.Warnf(run.Pos, "export", "Foundry cannot roll %s, so there it is only words", match.Expr)
		}
	}
	return words + escape(run.Text[at:])
}
