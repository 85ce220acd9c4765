package generator

import (
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// maxCount is the most rolls that one call may ask for.
const maxCount = 1_000_000

// RollOptions says how to roll. The same book, options and seed give the same rolls in every release.
type RollOptions struct {
	Seed uint64
	// Count is how many times to roll; 0 is once. A roll does not depend on how many follow it.
	Count int
	// Modifier is added to dice, or to a table's roll. A total past either end of a table takes the end row.
	Modifier int
	// Unique keeps any row of a table, or any total of dice, from coming up twice.
	Unique bool
	// Set fixes a generator's inputs and steps, or chooses the row of a chance grid.
	Set map[string]string
	// Explain fills in each roll's Explanation.
	Explain bool
	// Secrets rolls on the whole book. Without it, a roll is made on the book as its players see it.
	Secrets bool
}

// Roll is one result. Its JSON is a line of "rulepress roll --json".
type Roll struct {
	Seed uint64 `json:"seed"`
	// Index counts the rolls of one call, from 1.
	Index int `json:"index"`
	// Total is that of dice, or of the roll on a table. It is nil for a generator.
	Total *int `json:"total,omitempty"`
	// Text is what a table's row says, with its dice rolled and the rolls that it leads to.
	Text *string `json:"text,omitempty"`
	// Values is a generator's inputs and steps, as a JSON object.
	Values json.RawMessage `json:"values,omitempty"`
	// Explanation has a line for each step, with its dice.
	Explanation []string `json:"explanation,omitempty"`

	readable readable
}

// readable is a result that can be written for people.
type readable interface {
	String() string
	Markdown() string
}

// String returns the result for people to read. A generator's takes several lines.
func (r Roll) String() string {
	if r.readable == nil {
		return ""
	}
	return r.readable.String()
}

// Markdown returns the result as part of a page: a generator's as a section, and any other as an item of a list.
func (r Roll) Markdown() string {
	if r.readable == nil {
		return ""
	}
	return r.readable.Markdown()
}

// oneLine is the result of dice or of a table.
type oneLine struct {
	// total, such as "7: ", is shown on a terminal and is not worth keeping in a page.
	total string
	text  doc.Text
}

func plainLine(total, text string) oneLine { return oneLine{total, doc.Literal(text, diag.Pos{})} }

func (l oneLine) String() string   { return visible(l.total + l.text.Plain()) }
func (l oneLine) Markdown() string { return "- " + doc.EscapeLine(l.text.Markdown()) + "\n" }

// roller gives the roll with an index; they are asked for in order. It need not fill in Seed and Index.
type roller func(index int) (Roll, error)

// RollDice rolls dice such as "4d6kh3". An error is the last thing that it yields.
func RollDice(expression string, o RollOptions) iter.Seq2[Roll, error] {
	return series(o, func() (roller, error) {
		e, err := dice.Notation{}.Parse(expression)
		if err != nil {
			return nil, notDice(expression, err)
		}
		return diceRoller(e, o)
	})
}

// Roll rolls dice, a table or a generator of the book. Where a name could mean
// more than one, dice come first, then a generator; "table:NAME" always means the
// table. An error is the last thing that it yields; the Explanation beside it goes as far as a generator got.
func (b *Book) Roll(what string, o RollOptions) iter.Seq2[Roll, error] {
	return series(o, func() (roller, error) {
		switch s, err := b.subject(what, o.Secrets); {
		case err != nil:
			return nil, err
		case s.dice != nil:
			return diceRoller(s.dice, o)
		case s.table != nil:
			return tableRoller(s.book, s.table, o)
		case o.Modifier != 0 || o.Unique:
			return nil, problem(CodeUsage, "a generator takes no modifier, and cannot be rolled without repeats", "fix one of its inputs instead, as in --set level=3")
		default:
			return generatorRoller(s.generator, o)
		}
	})
}

func series(o RollOptions, prepare func() (roller, error)) iter.Seq2[Roll, error] {
	return func(yield func(Roll, error) bool) {
		var next roller
		var roll Roll
		var err error
		if o.Count < 0 || o.Count > maxCount || o.Modifier > dice.MaxTotal || o.Modifier < -dice.MaxTotal {
			err = problem(CodeLimit, fmt.Sprintf("there may be from 1 to %d rolls, with a modifier of %d at most", maxCount, dice.MaxTotal), "")
		} else {
			next, err = prepare()
		}
		for index := 1; err == nil && index <= max(1, o.Count); index++ {
			if roll, err = next(index); err == nil {
				if roll.Seed, roll.Index = o.Seed, index; !yield(roll, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Roll{Explanation: roll.Explanation}, err)
		}
	}
}

// subject is what a name given to roll or odds turned out to be: dice, or a table or a generator of book.
type subject struct {
	dice      *dice.Expr
	book      *book.Book
	table     *table.Table
	generator *recipe.Generator
}

func (b *Book) subject(what string, secrets bool) (subject, error) {
	var notation dice.Notation
	if b.book != nil {
		notation = b.book.Dice
	}
	e, diceErr := notation.Parse(what)
	if diceErr == nil {
		return subject{dice: e}, nil
	}
	if err := b.errorsIfAny(); err != nil {
		return subject{}, err
	}
	edition := b.book
	if !secrets {
		edition = b.book.Public
	}
	name, onlyTable := strings.CutPrefix(what, "table:")
	if g := edition.Generator(name); g != nil && !onlyTable {
		return subject{book: edition, generator: g}, nil
	}
	if t := edition.Tables.Get(name); t != nil {
		return subject{book: edition, table: t}, nil
	}
	if b.book.Tables.Get(name) != nil || b.book.Generator(name) != nil && !onlyTable {
		return subject{}, problem(CodeSecret, fmt.Sprintf("%q is for the referee alone", name), "add --secrets to roll it")
	}
	hint := diag.DidYouMean(name, append(edition.GeneratorIDs(), edition.Tables.IDs()...))
	if looksLikeDice(what) {
		return subject{}, diceProblem(diceErr)
	}
	if first, rest, _ := strings.Cut(name, " "); b.book.Generator(first) != nil {
		hint = fmt.Sprintf(`fix each value with --set, in quotes if it has a space: rulepress roll %s --set "name=Old Tom"`, first)
		if strings.Contains(rest, "=") {
			hint = fmt.Sprintf("write rulepress roll %s --set %s", first, strings.ReplaceAll(rest, " ", " --set "))
		}
	}
	return subject{}, problem(CodeUnknownTable, fmt.Sprintf("%s has no table or generator called %q", b.Name(), name), hint)
}
