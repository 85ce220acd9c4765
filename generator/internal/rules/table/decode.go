package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// The limits on one table.
const (
	MaxColumns = 200
	MaxRows    = source.MaxItems
)

// Context is what a table takes from its book.
type Context struct {
	Dice  dice.Notation
	Coins Coins
	// Bag holds the dice that the book's tables share.
	Bag *dice.Bag
	// Changed is where house rules last changed this table, if any did.
	Changed diag.Pos
	// Public reads the table as players see it.
	Public bool
	Words  *words.Language
}

// decoder reads one table.
type decoder struct {
	*Table
	Context
	d *diag.List
	// scale is how the table's ranges are written.
	scale dice.Scale
	// gridDice are a chance grid's dice, or else diceColumn holds each row's.
	gridDice   *dice.Expr
	diceColumn int
	texts      doc.Batch
}

// Decode reads a [table.x] section, whose `from` has been turned into columns and
// rows, and checks all that does not depend on other tables. It always returns
// a table. Call Link once the book's tables are all read.
func Decode(f source.Field, context Context, d *diag.List) *Table {
	s := f.Section("a table")
	t := &Table{ID: ident.From(f.Key), Pos: f.KeyPos, Group: -1, Dice: context.Dice, Changed: context.Changed, Whole: true}
	t.prepare()
	r := decoder{Table: t, Context: context, d: d, diceColumn: -1}
	r.captions(s, f.Key)
	need := s.Need
	if s.Key("from").Given() {
		need = s.Key // if the spreadsheet gave no rows, that has been reported
	}
	r.columns(need("columns"))
	r.role(s)
	r.columnKeys(s)
	rows := need("rows")
	r.look(s, rows.Value)
	s.Done()

	r.d = &diag.List{}
	r.rows(source.Read(source.Entry{Key: rows.Key, Pos: rows.KeyPos, Value: rows.Value}, r.d))
	if t.Whole {
		t.check(r.d)
	}
	t.confine(r.d, d)
	t.Plain = !t.Entries
	t.Texts(func(text doc.Text) {
		for i := range text {
			t.Plain = t.Plain && text[i].Link == nil && text[i].Style&doc.Code == 0
		}
	})
	return t
}

// confine passes on faults in the table's rows, and notes those that a draft can show it with.
func (t *Table) confine(faults, d *diag.List) {
	for _, fault := range faults.Sorted() {
		// In a row of the wrong length, a cell that is not to be shown may have slid into sight.
		exposes := fault.Code == "row-length" && slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Hidden || c.Secret })
		if fault.Severity == diag.Error && len(t.Rows) > 0 && fault.Code != "limit" && fault.Code != "secret" && !exposes {
			fault.Confined, t.Faults = true, append(t.Faults, fault.Message)
		}
		d.Add(fault)
	}
}

func (r *decoder) captions(s *source.Section, key string) {
	if r.Title = s.Key("title").Literal(); len(r.Title) == 0 {
		r.Title = doc.Literal(r.Words.Title(key), r.Pos)
	}
	seen := map[string]bool{}
	for _, tag := range s.Key("tags").Strings() {
		if id := ident.From(tag.String()); id == "" {
			tag.Errorf("bad-value", "a tag needs a letter or a digit")
		} else if !seen[id] {
			r.Tags, seen[id] = append(r.Tags, id), true
		}
	}
	r.Label, r.Ref = s.Key("label").Literal(), s.Key("ref").Literal()
	r.Note, r.Source = s.Key("note").Markdown(), s.Key("source").Markdown()
	for _, ruling := range s.Key("ruling").Strings() {
		r.Rulings = append(r.Rulings, ruling.Markdown())
	}
}

func (r *decoder) columns(f source.Field) {
	heads := f.List()
	switch {
	case len(heads) > MaxColumns:
		f.Errorf("limit", "a table may have %d columns at most, and this has %d", MaxColumns, len(heads))
		heads = nil
	case len(heads) == 0 && f.Is(source.Array):
		f.Errorf("bad-value", "a table needs at least one column")
	}
	r.Whole = len(heads) > 0
	r.Columns = make([]Column, len(heads))
	for i, head := range heads {
		c := &r.Columns[i]
		c.Pos = head.Pos()
		if head.Is(source.Integer) || head.Is(source.Float) {
			c.Head = doc.Literal(head.Value.Text, c.Pos)
		} else {
			c.Head = head.Markdown()
		}
		plain := c.Head.Plain()
		if _, ok := ParseNumber(plain); ok && len(c.Head) == 1 {
			c.Head[0].Text = trueMinus(plain)
		}
		c.ID = ident.From(plain)
	}
}

// role reads the key that gives the table its role, and those that go with it.
func (r *decoder) role(s *source.Section) {
	roll, weights, lookup, chances := s.Key("roll"), s.Key("weights"), s.Key("lookup"), s.Key("chances")
	if !weights.Bool(false) {
		weights.Value = nil
	}
	given := slices.DeleteFunc([]source.Field{roll, weights, lookup, chances}, func(f source.Field) bool { return !f.Given() })
	if len(given) > 1 {
		given[1].Errorf("bad-value", "a table cannot have both %q and %q", given[0].Key, given[1].Key).Hintf("keep one of them")
		r.Whole = false
	}
	switch {
	case roll.Given():
		r.Role, r.Roll = Rolled, r.tableDice(roll)
	case weights.Given():
		r.Role = Weighted
	case lookup.Given():
		r.Role = Lookup
		r.span, _ = r.readRange(lookup.String(), lookup.Pos(), lookup.Is(source.String))
	case chances.Given():
		r.Role = Chances
		if r.diceColumn = slices.Index(r.ColumnIDs(), ident.From(chances.String())); r.diceColumn <= 0 {
			r.diceColumn, r.gridDice = -1, r.tableDice(chances)
		}
	}
	if across := s.Key("across"); across.Given() && r.goesWith(across, r.Role == Lookup, "lookup") {
		r.Role, r.across = Matrix, pending{across.String(), across.Pos()}
	}
	flag := func(key string, fits bool, needs string) bool {
		f := s.Key(key)
		return f.Bool(false) && r.goesWith(f, fits, needs)
	}
	r.ShowOdds = flag("odds", r.Rollable(), "roll")
	r.EachColumn = flag("each_column", r.Rollable(), "roll")
	r.Modified = flag("modified", r.Role == Rolled || r.Role == Chances, "roll")
	for _, allowed := range s.Key("allow").Strings() {
		if r.goesWith(allowed, r.Role != List && r.Role != Weighted, "roll") {
			gap := allowed.Choice("gap", "overlap") == "gap"
			r.AllowGap, r.AllowOverlap = r.AllowGap || gap, r.AllowOverlap || !gap
		}
	}
}

func (r *decoder) goesWith(f source.Field, fits bool, needs string) bool {
	if !fits {
		r.d.Errorf(f.KeyPos, "bad-value", "%q means nothing in a table without %q", f.Key, needs).Hintf("add %q, or remove %q", needs, f.Key)
	}
	return fits
}

// tableDice reads the dice that the whole table is rolled with.
func (r *decoder) tableDice(f source.Field) *dice.Expr {
	var e *dice.Expr
	if f.Want(source.String) {
		e = r.rollable(r.readDice(f.Value.Text, f.Pos()), f.Pos())
	}
	if e == nil {
		r.Whole = false
		return nil
	}
	if r.scale = e.Scale(); len(r.Label) == 0 {
		r.Label = doc.Literal(e.String(), f.Pos())
	}
	return e
}

// rollable returns e if it rolls dice whose odds can be counted, and otherwise reports why not.
func (r *decoder) rollable(e *dice.Expr, pos diag.Pos) *dice.Expr {
	if e == nil {
		return nil
	}
	if !e.Random() {
		r.d.Errorf(pos, "bad-dice", "%s is a number, not dice", e).Hintf(`did you mean "d%s"?`, e)
		return nil
	}
	if err := r.Bag.Count(e); err != nil {
		Report(err, pos, r.d)
		return nil
	}
	return e
}

func (r *decoder) readDice(text string, pos diag.Pos) *dice.Expr {
	e, err := r.Bag.Read(text, r.Context.Dice)
	if err != nil {
		Report(err, pos, r.d)
	}
	return e
}

// readRange reads a range, if there is one to read, and otherwise marks the table as not whole.
func (r *decoder) readRange(text string, pos diag.Pos, readable bool) (dice.Range, bool) {
	if readable {
		span, err := dice.ParseRange(text, r.scale)
		if err == nil {
			return span, true
		}
		if found := Report(err, pos, r.d); dice.IsDate(text) {
			found.Message, found.Hint = fmt.Sprintf(dice.DateMessage, text), dice.DateHint
		}
	}
	r.Whole = false
	return dice.Range{}, false
}

// Report adds a fault in dice or a range to d.
func Report(err error, pos diag.Pos, d *diag.List) *diag.Diagnostic {
	fault := &dice.Error{Code: "bad-dice", Message: err.Error()}
	errors.As(err, &fault)
	return d.Errorf(pos, fault.Code, "%s", fault.Message).Hintf("%s", fault.Hint)
}

// columnKeys reads the keys that name columns.
func (r *decoder) columnKeys(s *source.Section) {
	cells, types, hide, secret, group := s.Key("cells"), s.Key("types"), s.Key("hide"), s.Key("secret"), s.Key("group")
	if len(r.Columns) == 0 {
		return
	}
	fixed := func(i int) bool { return i == 0 && r.Keyed() || i > 0 && r.Role == Chances }
	for i := range r.Columns {
		switch c := &r.Columns[i]; {
		case i == r.diceColumn:
			c.Type = Dice
		case i == 0 && r.Role == Weighted:
			c.Type = Weight
		case fixed(i):
			c.Type = Ranges
		case i > 0 && cells.Given():
			c.setType(cells)
		}
	}
	for _, f := range types.Entries() {
		if i := r.Column(f.Key, f.KeyPos, r.d); i >= 0 {
			was := r.Columns[i].Type
			if r.Columns[i].setType(f); fixed(i) && r.Columns[i].Type != was && (i == 0 || i == r.diceColumn) {
				f.Errorf("bad-value", "the column %q holds the table's rolls, so it takes no type", f.Key)
				r.Columns[i].Type = was
			}
		}
	}
	r.Hidden = r.wholeOrColumns(hide, func(c *Column) { c.Hidden = true })
	r.Secret = r.wholeOrColumns(secret, func(c *Column) { c.Secret, c.Hidden = true, c.Hidden || r.Public })
	if r.Columns[0].Secret {
		secret.Errorf("bad-value", "the first column cannot be secret, since rows are found by it").Hintf("to keep the whole table for the referee, write secret = true")
	}
	if group.Want(source.String) {
		r.Group = r.Column(group.String(), group.Pos(), r.d)
	}
	if !slices.ContainsFunc(r.Shown(), func(i int) bool { return i != r.Group }) {
		r.d.Errorf(r.Pos, "bad-value", "the table has no column left to show").Hintf("to hide a whole table, write hide = true")
	}
	if r.Group >= 0 && r.Columns[r.Group].Secret && r.Public {
		r.Group = -1
	}
	if r.Group == 0 && r.Keyed() {
		group.Errorf("bad-value", "rows cannot be grouped by their rolls")
		r.Group = -1
	}
}

// wholeOrColumns reads a key that is true for the whole table, or else names columns, which it passes to mark.
func (r *decoder) wholeOrColumns(f source.Field, mark func(*Column)) (whole bool) {
	if f.Is(source.Bool) {
		return f.Bool(false)
	}
	for _, i := range r.namedColumns(f) {
		mark(&r.Columns[i])
	}
	return false
}

func (r *decoder) namedColumns(f source.Field) (columns []int) {
	for _, name := range f.Strings() {
		if i := r.Column(name.String(), name.Pos(), r.d); i >= 0 {
			columns = append(columns, i)
		}
	}
	return columns
}

var typeNames = map[string]Type{"text": Text, "number": Number, "signed": Signed, "money": Money, "dice": Dice}

func (c *Column) setType(f source.Field) {
	if !f.Want(source.String) {
		return
	}
	name := strings.TrimSpace(f.Value.Text)
	if known, ok := typeNames[strings.ToLower(name)]; ok {
		c.Type = known
		return
	}
	c.Type = RowOf
	if of, ok := strings.CutPrefix(name, "list of "); ok {
		c.Type, name = ListOf, of
	}
	c.of = pending{name, f.Pos()}
}
