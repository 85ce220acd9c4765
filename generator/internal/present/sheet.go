package present

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// Pack is a pack of sheets, which rolls each when it is asked for. Goroutines may share it.
type Pack struct {
	*book.Pack
	edition *Edition
	mix     *recipe.Mix
	// Origin says what the characters were rolled from, so that they can be rolled again.
	Origin string
}

// Sheet is a filled sheet as it stands in a pack.
type Sheet struct {
	*recipe.Sheet
	// Name is what a list of the sheets calls it: "3. Hesper, Elf".
	Name string
	// Caption says how to roll it again, and ShortCaption does so in less room. A blank sheet has neither.
	Caption, ShortCaption doc.Text
	// Address is where the book's site shows the same character, if the book says where that is hosted.
	Address string
	// Ruled says which of its generator's rulings it was rolled under.
	Ruled []bool
}

// Pack returns the view of one of the edition's packs.
func (e *Edition) Pack(source *book.Pack) (*Pack, *diag.Diagnostic) {
	p := &Pack{Pack: source, edition: e}
	origin := append([]string{p.seed()}, source.Given.Settings()...)
	if source.Mix.Name != "" && source.Count > 0 {
		var fault *diag.Diagnostic
		if p.mix, fault = source.Generator.Mix(source.Mix.Name, source.Given); fault != nil {
			return nil, fault
		}
		origin = append(origin, e.Words.Say("sheet.mixed", "step", source.Mix.Name))
	}
	p.Origin = strings.Join(origin, " · ")
	return p, nil
}

func (p *Pack) seed() string {
	return p.edition.Words.Say("sheet.seed", "n", strconv.FormatUint(p.Seed, 10))
}

// Sheet rolls one character, counted from 1. Past the pack's Count it returns a blank sheet.
func (p *Pack) Sheet(index int) (*Sheet, *diag.Diagnostic) {
	g, given := p.Generator, p.Given
	if index > p.Count {
		blank, fault := g.BlankSheet()
		return &Sheet{Sheet: p.edition.Sheet(blank), Name: p.edition.Words.Say("sheet.blank")}, fault
	}
	if p.mix != nil {
		given = p.mix.For(p.Seed, index)
	}
	result, fault := g.Roll(p.Seed, index, given)
	if fault != nil {
		return nil, fault
	}
	defer result.Release()
	filled, fault := result.Sheet()
	if fault != nil {
		return nil, fault
	}
	number := g.Title + " " + strconv.Itoa(index) + " · "
	s := &Sheet{
		Sheet: p.edition.Sheet(filled), Ruled: result.Ruled, Name: strconv.Itoa(index) + ". " + cmp.Or(filled.Title.Plain(), g.Title),
		Caption: doc.Literal(number+p.Origin, g.TitlePos), ShortCaption: doc.Literal(number+p.seed(), g.TitlePos),
	}
	if site := p.edition.Book.URL; site != "" && p.edition.Book.Public.Generator(g.ID) != nil {
		s.Address = site + "generators/" + url.PathEscape(ident.Anchor(g.ID)) + ".html#" + recipe.Address(p.Seed, index, given)
	}
	if subtitle := filled.Subtitle.Plain(); subtitle != "" {
		s.Name += ", " + subtitle
	}
	return s, nil
}

// Sheet readies a filled sheet, which it changes, to be shown: its quotes curl as the book's do. It may be nil.
func (e *Edition) Sheet(s *recipe.Sheet) *recipe.Sheet {
	if s == nil {
		return nil
	}
	s.Title, s.Subtitle = e.Text(s.Title), e.Text(s.Subtitle)
	each := func(texts []doc.Text) {
		for i, text := range texts {
			texts[i] = e.Text(text)
		}
	}
	each(s.Roster)
	for i := range s.Boxes {
		b := &s.Boxes[i]
		b.Title, b.Note, b.Label = e.Text(b.Title), e.Text(b.Note), e.Text(b.Label)
		each(b.Paragraphs)
		for _, row := range b.Rows {
			each(row)
		}
	}
	for i := range s.Places {
		s.Places[i].Text = e.Text(s.Places[i].Text)
	}
	return s
}

// RosterOf returns the referee's list of the characters. Each row holds a sheet's number, then its Roster.
func (p *Pack) RosterOf(rows []Row) *Table {
	language := p.edition.Words
	t := &Table{Caption: Caption{Title: language.Text("sheet.roster"), Label: doc.Literal(p.Origin, p.Pos)}, Groups: []Group{{Rows: rows}}}
	t.Columns = []Column{{Source: -1, Head: language.Text("sheet.number"), Kind: Figures}}
	for i, head := range p.Generator.RosterHead {
		t.Columns = append(t.Columns, Column{Source: -1, Head: head, Names: i == 0})
	}
	return t
}

// RulingsUsed returns a paragraph for each step, formula or table that has rulings in use.
// ruled says which of the generator's rulings any character was rolled under.
func (p *Pack) RulingsUsed(ruled []bool) []doc.Block {
	var used []recipe.Ruling
	for i, ruling := range p.Generator.Rulings {
		if ruled[i] {
			used = append(used, ruling)
		}
	}
	used = append(used, p.Generator.General...)
	var blocks []doc.Block
	var last *doc.Paragraph
	for i, ruling := range used {
		if i == 0 || used[i-1].About.Plain() != ruling.About.Plain() {
			last = &doc.Paragraph{Text: doc.Join("", ruling.About, doc.Text{{Text: "."}}).With(doc.Bold)}
			blocks = append(blocks, last)
		}
		last.Text = doc.Join(" ", last.Text, p.edition.Text(ruling.Text))
	}
	return blocks
}
