package entry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// Index finds entries by their names, in the singular or the plural.
type Index struct {
	tables  []*raw.Table
	entries map[string][]*raw.Entry
	// starts holds the first word of each name, and longest counts the words of the longest.
	starts  map[string]bool
	longest int
}

// NewIndex indexes the tables that Find gave, once they have their ids.
func NewIndex(tables []*raw.Table) *Index {
	x := &Index{tables: tables, entries: map[string][]*raw.Entry{}, starts: map[string]bool{}}
	for _, t := range tables {
		for _, e := range t.Members {
			x.entries[e.ID] = append(x.entries[e.ID], e)
			x.longest = max(x.longest, 1+strings.Count(e.ID, "_"))
			first, _, _ := strings.Cut(e.ID, "_")
			x.starts[first] = true
		}
	}
	return x
}

// Named returns an entry of exactly that name, or nil.
func (x *Index) Named(name string) *raw.Entry {
	if found := x.entries[ident.From(name)]; found != nil {
		return found[0]
	}
	return nil
}

// plurals pairs the endings of plurals with those of their singulars.
var plurals = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"ves", "fe"}, {"men", "man"}, {"i", "us"}, {"e", ""}, {"n", ""}, {"en", ""}, {"x", ""}}

var withoutUmlauts = strings.NewReplacer("ä", "a", "ö", "o", "ü", "u")

// find returns the entries that an id names. Only a counted one may be a plural of another language than English.
func (x *Index) find(id string, counted bool) []*raw.Entry {
	const english = 6
	if found := x.entries[id]; found != nil {
		return found
	}
	for n, endings := range plurals {
		if stem, ok := strings.CutSuffix(id, endings[0]); ok && (counted || n < english) {
			for _, singular := range []string{stem + endings[1], withoutUmlauts.Replace(stem)} {
				if found := x.entries[singular]; found != nil {
					return found
				}
			}
		}
	}
	return nil
}

// mention is a name in a cell.
type mention struct {
	from, to int
	entries  []*raw.Entry
	// counted says that a number or dice come before it, and alone that it is all of its part of the cell.
	counted, alone bool
}

var word = lazy.Regexp(`[\pL\pN][\pL\pN\pM'’]*`)

// mentions finds the longest names in text[from:to].
func (x *Index) mentions(text string, from, to int) []mention {
	var found []mention
	spans := word().FindAllStringIndex(text[from:to], -1)
	for i := 0; i < len(spans); i++ {
		start := from + spans[i][0]
		before := strings.TrimRight(text[:start], " *_`×x)")
		counted := before != "" && unicode.IsDigit(rune(before[len(before)-1]))
		most := 1
		if x.starts[ident.From(text[start:from+spans[i][1]])] {
			most = min(x.longest, len(spans)-i)
		}
		for n := most; n > 0; n-- {
			end := from + spans[i+n-1][1]
			if entries := x.find(ident.From(text[start:end]), counted); entries != nil && !strings.ContainsAny(text[start:end], `*_()[]\`) {
				alone := isEdge(strings.TrimRight(text[:start], " *_"), utf8.DecodeLastRuneInString) && isEdge(strings.TrimLeft(text[end:], " *_"), utf8.DecodeRuneInString)
				found, i = append(found, mention{start, end, entries, counted, alone}), i+n-1
				break
			}
		}
	}
	return found
}

func isEdge(text string, decode func(string) (rune, int)) bool {
	r, _ := decode(text)
	return text == "" || strings.ContainsRune(",;:(.<>/", r)
}

// Link makes links of the entries' names in a table of the source, such as the monsters of an
// encounter table. A name may be a common word, so it counts only in a column that has many.
func (x *Index) Link(t *raw.Table, in *raw.Source) {
	if len(x.tables) == 0 || t.Members != nil || t.Exported() || t.Entries != nil {
		return
	}
	for column := range t.Columns {
		of := x.namedIn(t, column, in)
		if of == nil {
			continue
		}
		t.Guessf("names in the column %q are made links to the entries of %s", inline.Plain(t.Columns[column]), of.ID)
		for _, row := range t.Rows {
			row[column] = doc.RewriteWords(row[column], func(text string, from, to int) string {
				var out strings.Builder
				for _, m := range x.mentions(text, from, to) {
					if e := m.in(of); e != nil && (m.counted || m.alone || !inline.StartsLower(text[m.from:]) || t.Roll != "") && !strings.HasSuffix(text[:m.from], "!") {
						out.WriteString(text[from:m.from] + "[" + text[m.from:m.to] + "](" + Address(e) + ")")
						from = m.to
					}
				}
				return out.String() + text[from:to]
			})
		}
	}
}

// Address returns that of a link to an entry.
func Address(e *raw.Entry) string {
	return (&doc.Link{Kind: doc.ToTable, Target: e.Table.ID, Section: e.ID}).Address()
}

func (m mention) in(t *raw.Table) *raw.Entry {
	if i := slices.IndexFunc(m.entries, func(e *raw.Entry) bool { return e.Table == t }); i >= 0 {
		return m.entries[i]
	}
	return nil
}

// namedIn returns the table whose entries a column names often, or nil. Those of the same file are preferred.
func (x *Index) namedIn(t *raw.Table, column int, in *raw.Source) *raw.Table {
	const sample = 100
	rows := t.Rows[:min(len(t.Rows), sample)]
	scores, named := map[*raw.Table]int{}, map[*raw.Table]map[*raw.Entry]bool{}
	for _, row := range rows {
		best := map[*raw.Table]int{}
		for _, m := range x.mentions(row[column], 0, len(row[column])) {
			for _, e := range m.entries {
				if named[e.Table] == nil {
					named[e.Table] = map[*raw.Entry]bool{}
				}
				best[e.Table], named[e.Table][e] = max(best[e.Table], m.weight(row[column], t.Rollable())), true
			}
		}
		for of, score := range best {
			scores[of] += score
		}
	}
	var found *raw.Table
	most := max(len(rows), enoughAlone) - 1
	for _, of := range x.tables {
		score := scores[of]
		if score > most/2 && of.Members[0].Source == in {
			score += score / 2
		}
		if score > most && (len(named[of]) > 2 || len(named[of]) == len(rows) || t.Roll != "" && score >= enoughAlone) {
			found, most = of, score
		}
	}
	return found
}

// enoughAlone is the weight of a name that by itself makes a short table one of entries.
const enoughAlone = 6

// weight is how many rows a mention speaks for: "2d4 wolves" in a roll table is a far better sign than "Wolf" in a list.
func (m mention) weight(cell string, rolled bool) int {
	switch {
	case rolled && m.counted:
		return enoughAlone
	case rolled && m.alone:
		return 3
	case m.alone:
		return 2
	case rolled && !inline.StartsLower(cell[m.from:]):
		return 1
	}
	return 0
}
