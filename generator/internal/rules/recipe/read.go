package recipe

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/rules/formula"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
)

// MaxSteps is the most steps in a generator, and the most inputs.
const MaxSteps = 1000

// trials is how many results of each generator are rolled when a book loads, to
// find the faults that only running shows.
const trials = 8

// Sources is the parts of a book's TOML that belong here.
type Sources struct {
	// Formulas are the [formula.x] sections.
	Formulas []source.Field
	// Generators are the [generator] sections, each with its file's step, sheet and test as more keys.
	Generators []source.Field
	// Tests holds the list of tests of each file that has no generator.
	Tests []source.Field
	// Changed reports whether a book above the given layer changes the "table",
	// "formula" or "generator" with an id, or the "money". An empty kind or id stands for any.
	Changed func(kind, id string, layer int) bool
}

// Set is a book's generators and tests.
type Set struct {
	Generators []*Generator
	Tests      []*Test
	// FormulaRulings are those of the named formulas.
	FormulaRulings []Ruling
}

// Generator returns the generator whose id is that of name, or nil.
func (s *Set) Generator(name string) *Generator {
	for _, g := range s.Generators {
		if g.ID == ident.From(name) {
			return g
		}
	}
	return nil
}

// GeneratorIDs returns the id of each generator.
func (s *Set) GeneratorIDs() []string {
	var ids []string
	for _, g := range s.Generators {
		ids = append(ids, g.ID)
	}
	return ids
}

// reader reads a book's recipes.
type reader struct {
	library *formula.Library
	d       *diag.List
	changed func(kind, id string, layer int) bool
	// formulaRulings holds the rulings of each named formula.
	formulaRulings map[string][]Ruling
}

// Read checks a book's named formulas, which it adds to the library, and its generators and tests.
func Read(library *formula.Library, from Sources, d *diag.List) *Set {
	r, set := &reader{library: library, d: d, changed: from.Changed, formulaRulings: map[string][]Ruling{}}, &Set{}
	var named []*formula.Named
	for _, f := range from.Formulas {
		if n := r.namedFormula(f); n != nil {
			named, set.FormulaRulings = append(named, n), append(set.FormulaRulings, r.formulaRulings[n.Name]...)
		}
	}
	all := &catalogue{tables: library.Tables(), reader: r, sections: map[string]*source.Section{}, read: map[string]*Generator{}}
	for _, f := range from.Generators {
		all.add(f)
	}
	library.Define(named, all, d)
	var tests []source.Field
	for _, id := range all.ids {
		set.Generators, tests = append(set.Generators, all.generator(id)), append(tests, all.sections[id].Key("test"))
		all.sections[id].Done()
	}
	for i, list := range append(tests, from.Tests...) {
		var g *Generator
		if i < len(set.Generators) {
			g = set.Generators[i]
		}
		for _, f := range list.List() {
			set.Tests = append(set.Tests, r.test(f, set, g))
		}
	}
	// The library keeps the catalogue, which must not keep the loader and all its TOML.
	all.reader, all.sections = nil, nil
	return set
}

// Try rolls each generator a few times, to find the faults that only running
// shows. The book must have no errors so far, and its links must be resolved.
func (s *Set) Try(d *diag.List) {
	found := make([]diag.List, len(s.Generators))
	parallel.For(len(found), func(i int) { s.Generators[i].try(&found[i]) })
	for i := range found {
		d.Merge(&found[i])
	}
}

// try rolls a few results and fills their sheets, and reports the first fault.
func (g *Generator) try(d *diag.List) {
	for index := 1; index <= trials; index++ {
		result, fault := g.Roll(1, index, nil)
		if fault == nil {
			_, fault = result.Sheet()
		}
		if fault != nil {
			d.Add(*fault)
			return
		}
	}
}

func (r *reader) namedFormula(f source.Field) *formula.Named {
	s := f.Section("a formula")
	defer s.Done()
	named := &formula.Named{Name: f.Key, Pos: f.KeyPos}
	for _, input := range s.Key("inputs").Strings() {
		if slices.Contains(named.Inputs, input.String()) {
			input.Errorf("duplicate", "this formula already has an input called %q", input.String())
		}
		r.library.CheckName(input.String(), input.Pos(), r.d)
		named.Inputs = append(named.Inputs, input.String())
	}
	s.Key("note").Markdown()
	r.formulaRulings[f.Key] = rulings(s.Key("ruling"), f.Key)
	var ok bool
	if named.Is, ok = formulaText(s.Need("is")); !ok || !r.library.CheckName(f.Key, f.KeyPos, r.d) {
		return nil
	}
	return named
}

func rulings(f source.Field, about string) []Ruling {
	var all []Ruling
	for _, text := range f.Strings() {
		all = append(all, Ruling{About: doc.Literal(formula.KeyName(formula.String(about)), text.Pos()), Text: text.Markdown()})
	}
	return all
}

// formulaText returns a formula, which needs no quotes if it is a number or true or false.
func formulaText(f source.Field) (formula.Source, bool) {
	if f.Is(source.Integer) || f.Is(source.Float) || f.Is(source.Bool) {
		return formula.Source{Text: literal(f.Value).String(), Pos: f.Pos()}, true
	}
	return formula.Source{Text: f.String(), Pos: f.Pos()}, f.Is(source.String)
}

// formula returns nil if f is left out or has a fault.
func (r *reader) formula(scope *formula.Scope, f source.Field, want formula.Kind) *formula.Formula {
	if f.Is(source.Array) {
		f.Errorf("wrong-type", "%q must be one formula, in quotes", f.Key).
			Hintf(`join conditions with and; a list goes inside the quotes, as in "roll(['Elf', 'Dwarf'])"`)
	} else if text, ok := formulaText(f); ok {
		return scope.Compile(text, want, r.d)
	}
	return nil
}

// items reads a from or an each: a table, a formula, or a list of tables.
func (r *reader) items(scope *formula.Scope, f source.Field) *formula.Formula {
	if f.Is(source.Array) {
		f.Errorf("wrong-type", "%q must be a table's name or a formula, in quotes", f.Key).
			Hintf(`put a list in quotes too, as in "['Elf', 'Dwarf']"; for several tables, write "concat(first, second)"`)
		return nil
	}
	text, ok := formulaText(f)
	if !ok {
		return nil
	}
	items, name := scope.CompileItems(text, r.d), strings.TrimSpace(text.Text)
	if step := scope.TypeOf(name); f.Key == "each" && step != nil && step.Kinds == formula.List && items.Type().Kinds == formula.Table {
		r.d.Warnf(f.Pos(), "ambiguous", "this goes through the whole table %q, not through the list that the step of that name holds", name).
			Hintf(`say which is meant: "step.%s" or "table.%[1]s"`, name)
	}
	return items
}

func (r *reader) template(scope *formula.Scope, f source.Field) *formula.Template {
	if text, ok := formulaText(f); ok {
		return scope.Template(text, r.d)
	}
	return nil
}

// literal returns a TOML value as a formula's, with rows still as their names.
func literal(v *source.Value) formula.Value {
	switch v.Kind {
	case source.String:
		return formula.Key(v.Text, v.Pos)
	case source.Bool:
		return formula.Truth(v.Number != 0)
	case source.Array:
		items := make([]formula.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = literal(item)
		}
		return formula.NewList(items)
	case source.Table:
		var keys, items []formula.Value
		for _, e := range v.Entries {
			keys, items = append(keys, formula.Key(e.Key, e.Pos)), append(items, literal(e.Value))
		}
		return formula.NewRecord(keys, items)
	case source.Integer, source.Float:
	}
	return formula.Decimal(v.Number)
}

func (r *reader) generator(s *source.Section) *Generator {
	id := s.Key("id")
	g := &Generator{ID: ident.From(id.String()), Pos: id.Pos(), Note: s.Key("note").Markdown(), library: r.library, scope: r.library.Scope()}
	title := s.Key("title")
	g.Title, g.TitlePos = cmp.Or(title.Literal().Plain(), ident.Title(g.ID)), title.Pos()
	steps, inputs := s.Key("step").List(), s.Key("inputs").Entries()
	if len(steps) > MaxSteps || len(inputs) > MaxSteps {
		r.d.Errorf(g.Pos, "limit", "a generator may have at most %d steps, and as many inputs", MaxSteps)
		steps, inputs = nil, nil
	} else if len(steps) == 0 {
		r.d.Errorf(g.Pos, "missing-key", "this generator has no steps").Hintf(`add a [[step]] below it, with set = "name" and to = "3d6"`)
	}
	for _, f := range inputs {
		r.input(g, f)
	}
	names, starts := stepNames(steps)
	for i, f := range steps {
		g.scope.Expect(names[starts[i]:])
		r.step(g, f)
	}
	g.scope.Expect(nil)
	for _, n := range g.visible() {
		g.keys = append(g.keys, formula.Key(n.id, n.pos))
	}
	g.uses = g.scope.Uses()
	g.General = r.generalRulings(g.uses)
	g.sheet = r.sheet(g, s.Key("sheet"))
	g.controls = r.controls(g, s.Key("controls"))
	return g
}

// generalRulings returns those of the named formulas and tables that a generator rests on.
func (r *reader) generalRulings(uses formula.Uses) []Ruling {
	var all []Ruling
	for _, name := range uses.Formulas {
		all = append(all, r.formulaRulings[name]...)
	}
	for _, id := range uses.Tables {
		t := r.library.Tables().Get(id)
		for _, text := range t.Rulings {
			all = append(all, Ruling{About: t.Title, Text: text})
		}
	}
	return all
}

// stepNames returns the names that steps give, and where each step's own start. One that gives none has an empty name.
func stepNames(steps []source.Field) (names []string, starts []int) {
	for _, f := range steps {
		name := func(key string) string {
			if v := f.Value.Get(key); v != nil {
				return v.Text
			}
			return ""
		}
		starts, names = append(starts, len(names)), append(names, cmp.Or(name("set"), name("pick")), name("leftover"))
	}
	return names, starts
}

// declare gives the generator a name, which the steps below can see.
func (r *reader) declare(g *Generator, id string, where formula.Declared, t *formula.Type) *name {
	n, pos := &name{id: id, pos: where.Pos, typ: t}, where.Pos
	switch twin := g.name(id); {
	case twin != nil && twin.pos.File.Layer != pos.File.Layer:
		ours, theirs := n, twin
		if twin.pos.File.Layer < pos.File.Layer {
			ours, theirs = twin, n
		}
		theirs.displaced, theirs.hide = true, true
		r.d.Warnf(ours.pos, "duplicate", "the base also gives %q a value, in %s; each book's formulas see their own", id, theirs.pos.Name()).
			Hintf("to replace the base's, change its step; otherwise give yours another name")
	case twin != nil:
		line, _ := twin.pos.LineColumn()
		r.d.Errorf(pos, "duplicate", "%q was already given a value, on line %d of %s", id, line, twin.pos.Name()).Hintf("a name is given once; choose another for this value")
	case id == "it":
		r.d.Errorf(pos, "bad-name", `"it" already means something in a formula`).Hintf("choose another name")
	default:
		r.library.CheckName(id, pos, r.d)
	}
	g.scope, n.slot = g.scope.Declare(id, t, where)
	g.names = append(g.names, n)
	return n
}

func (r *reader) input(g *Generator, f source.Field) {
	in, standard := &input{}, f
	if f.Is(source.Table) {
		s := f.Section("an input")
		standard = s.Need("default")
		for key, bound := range map[string]*formula.Value{"min": &in.least, "max": &in.most} {
			if field := s.Key(key); field.Given() {
				*bound = formula.Decimal(field.Number(-math.MaxInt32, math.MaxInt32, 0))
			}
		}
		for _, choice := range s.Key("choices").List() {
			in.choices = append(in.choices, literal(choice.Value))
		}
		if !in.least.Empty() && !in.most.Empty() && formula.Compare(in.least, in.most) > 0 {
			s.Key("max").Errorf("bad-value", "max is %s, which is less than min", in.most)
			in.least, in.most = formula.Value{}, formula.Value{}
		}
		s.Done()
	}
	if standard.Given() {
		in.standard = literal(standard.Value)
	}
	n := r.declare(g, f.Key, formula.Declared{Pos: f.KeyPos}, formula.TypeOf(in.standard))
	n.input = in
	if _, fault := n.allow(in.standard, standard.Pos()); fault != nil && standard.Given() {
		r.d.Add(*fault)
	}
}
