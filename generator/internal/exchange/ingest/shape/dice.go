package shape

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

var (
	// A die after one of these is an order to the reader, or a measure.
	ordersWords = clue.Words(`roll rolls rolling rolled reroll a an the another extra additional deal deals dealing does do inflict inflicts
		damage dmg heal heals cure cures restore restores regain regains hd würfle würfelt wirf wirft schaden verursacht einen heilt
		lance lancez lancer inflige un tira tirar lanza causa`)
	// A die before one of these is rolled when the thing is used.
	harmWords = clue.Words(`damage dmg hp hit wounds wound str dex wil con blast healing hd schaden tp trefferpunkte
		dégâts dégât pv daño pg danni dano skada obrażeń урона`)
	eachWords      = clue.Words("each every per jede jeder jeden jedes pro je chaque par cada por ogni varje")
	columnWords    = clue.Words("column columns spalte spalten colonne colonnes columna columnas colonna coluna kolumn")
	apartWords     = clue.Words("separately independently getrennt einzeln séparément separado")
	encounterWords = clue.Words(`encounter encounters wandering monster monsters creature creatures appearing number
		begegnung begegnungen anzahl rencontre rencontres monstres encuentro encuentros`)
)

// KeepDice writes as `d6` the dice that a roll on the table must leave alone, such as a
// weapon's damage, and notes which it kept and which it left to be rolled.
func KeepDice(t *raw.Table, notation dice.Notation) {
	if t.Exported() || t.Chances != "" {
		return
	}
	var kept, rolled []string
	about := t.Title + " " + strings.Join(t.Columns, " ")
	counts := encounterWords.In(about)
	for column, head := range t.Columns {
		if column == 0 && (t.Roll != "" || t.Lookup != "" || t.Weights) {
			continue
		}
		harms := t.Entries != nil || harmWords.In(head) && (t.Roll == "" || len(t.Columns) > 2)
		for _, row := range t.Rows {
			row[column] = markDice(row[column], notation, func(before, typed, after string) bool {
				if harms || isKept(before, typed, after, counts) {
					kept = append(kept, typed)
					return true
				}
				rolled = append(rolled, strings.TrimSpace(typed+" "+whatIsCounted(after)))
				return false
			})
		}
	}
	if len(kept) > 0 && t.Entries == nil {
		t.Guessf("these dice are kept as they are, in `backticks`: %s", firstFew(kept))
	}
	if len(rolled) > 0 && t.Rollable() {
		t.Guessf("these dice are rolled with their result: %s", firstFew(rolled))
	}
}

// whatIsCounted returns the words that follow some dice, as far as their clause goes: "bog hounds".
func whatIsCounted(after string) string {
	const mostWords = 3
	clause := inline.Plain(after)
	words := strings.Fields(clause[:strings.IndexAny(clause+".", ".,;:()!?")])
	if len(words) > mostWords {
		return strings.Join(words[:mostWords], " ") + "…"
	}
	return strings.Join(words, " ")
}

// KeepAllDice writes all the dice in some Markdown as `d6`.
func KeepAllDice(markdown string, notation dice.Notation) string {
	return markDice(markdown, notation, func(_, _, _ string) bool { return true })
}

// nextSave is what follows the first of a row of saving throws, as in "D12 W13 P14".
var nextSave = lazy.Regexp(`^,? [A-CE-Z]\d`)

func markDice(markdown string, notation dice.Notation, keep func(before, typed, after string) bool) string {
	if len(notation.Find(markdown)) == 0 && !strings.Contains(markdown, "_") {
		return markdown
	}
	return doc.RewriteWords(markdown, func(around string, from, to int) string {
		var out strings.Builder
		done := from
		for _, m := range notation.Find(around[from:to]) {
			start, end := from+m.From, from+m.To
			before, typed, after := around[:start], around[start:end], around[end:]
			if typed[0] == 'D' && nextSave().MatchString(after) {
				continue
			}
			if keep(before, typed, after) && !strings.HasSuffix(before, "`") && !strings.HasSuffix(before, `\`) && !strings.HasPrefix(after, "`") {
				out.WriteString(around[done:start] + "`" + typed + "`")
				done = end
			}
		}
		return out.String() + around[done:to]
	})
}

// isKept reads the words round some dice. With counts, the table is one of creatures met.
func isKept(before, typed, after string, counts bool) bool {
	const near = 60
	before = strings.TrimRight(before[max(0, len(before)-near):], " *_")
	clause := after[:min(len(after), near)]
	if end := strings.IndexAny(clause, ".,;:()!?<&"); end >= 0 {
		clause = clause[:end]
	}
	earlier, later := strings.Split(ident.From(before), "_"), strings.Split(ident.From(clause), "_")
	last := earlier[len(earlier)-1]
	switch {
	case ordersWords[last] && !strings.ContainsAny(before[len(before)-1:], ".,;!?"),
		slices.ContainsFunc(later[:min(len(later), 2)], harmWords.Is), len(later) > 2 && later[1] == "of" && harmWords[later[2]], eachWords[later[0]]:
		return true
	case strings.HasSuffix(before, "(") || strings.Count(before, "(") > strings.Count(before, ")") && later[0] == "":
		// "Sword (d8)" and "7 (2d6)" are kept; "Wolves (2d6)" and "Oil (1d4 flasks)" are numbers of things.
		numbered := typed[0] >= '0' && typed[0] <= '9'
		next, _, _ := strings.Cut(strings.TrimPrefix(after, ") "), " ")
		plural := strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss") || strings.HasSuffix(next, "s")
		return later[0] == "" && (!numbered || !counts && !plural)
	}
	return false
}

// firstFew lists the first few different items.
func firstFew(items []string) string {
	const most = 5
	var shown []string
	for _, item := range items {
		if slices.Contains(shown, item) {
			continue
		}
		if len(shown) == most {
			return strings.Join(shown, ", ") + " and more"
		}
		shown = append(shown, item)
	}
	return strings.Join(shown, ", ")
}

// rollEachColumn takes up a sentence such as "Roll once for each column".
func rollEachColumn(t *raw.Table) {
	if t.Roll == "" || len(t.Columns) < 3 {
		return
	}
	near := []string{t.Title, t.Above, t.Note, t.Columns[0], t.Heading()}
	for sentence := range strings.FieldsFuncSeq(strings.Join(near, "\n"), func(r rune) bool { return r == '.' || r == '\n' }) {
		said := strings.Split(ident.From(sentence), "_")
		at := slices.IndexFunc(said, columnWords.Is)
		if at >= 0 && (slices.ContainsFunc(said[max(0, at-4):at], eachWords.Is) || slices.ContainsFunc(said, apartWords.Is)) {
			t.EachColumn = true
			t.Guessf("each column gets a roll of its own, going by %q", inline.Brief(inline.Plain(sentence)))
			return
		}
	}
}
