package generator

import (
	"context"
	"fmt"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/sheet"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// PackOptions describes a pack that the book need not declare.
type PackOptions struct {
	// Generator is an id; if empty it is "character", or else the book's only one.
	Generator string
	Seed      uint64
	// Count is how many sheets to print; 0 is six, or one if they are Blank.
	Count int
	// Set fixes inputs and steps, as for [RollOptions].
	Set map[string]string
	// Mix names a step each of whose values is to come once before any comes twice.
	Mix string
	// Blank prints sheets to fill in, and rolls nothing.
	Blank bool
	// PerPage is 1, 2 or 4; 0 is 1.
	PerPage int
	// Paper, such as "a4", takes the place of the sheet's or the book's.
	Paper string
	// SheetsOnly leaves out the roster and the rulings.
	SheetsOnly bool
	// Fillable makes form fields of what changes in play, holding the rolled values.
	Fillable bool
	// Secrets shows what is for the referee alone.
	Secrets bool
	// Force replaces a file that rulepress did not write, or that was edited since.
	Force bool
	// Progress, if set, is called after each sheet.
	Progress func(done, total int)
}

// Pack rolls a pack of sheets and writes it as one PDF. It replaces only a file that
// Rulepress wrote and nobody has edited, and only once the new one is whole.
func (b *Book) Pack(ctx context.Context, path string, o PackOptions) (*Report, error) {
	if err := b.errorsIfAny(); err != nil {
		return nil, err
	}
	edition := present.For(b.book, o.Secrets)
	pack, err := o.pack(edition.Book)
	if err != nil {
		return nil, err
	}
	found := b.newList()
	data, pages, err := sheet.Pack(ctx, press.New(edition.Book, paper.Size{}, found), pack, o.Progress)
	report := &Report{Outputs: []Output{{Kind: KindPack, Path: path, Pages: pages}}, Warnings: diagnostics(b.found, found)}
	if err == nil && report.Warnings.HasErrors() {
		err = report.Warnings
	}
	if err == nil {
		err = writeProblem(publish.Write(path, data, publish.Policy{Force: o.Force, Ours: isFirstReleasePDF}))
	}
	if err != nil {
		return nil, err
	}
	return report, nil
}

func (o PackOptions) pack(b *book.Book) (*book.Pack, error) {
	switch {
	case o.Count < 0 || o.Count > book.MaxPack:
		return nil, problem(CodeLimit, fmt.Sprintf("a pack may hold from 1 to %d sheets", book.MaxPack), "make several packs, each with a seed of its own")
	case o.PerPage < 0 || o.PerPage == 3 || o.PerPage > 4:
		return nil, problem(CodeUsage, "a page holds 1, 2 or 4 sheets", "")
	case o.Blank && (len(o.Set) > 0 || o.Mix != ""):
		return nil, problem(CodeUsage, "a blank sheet has nothing to set or to mix", "")
	}
	pack := &book.Pack{
		Publication: book.Publication{Pos: b.Pos, Theme: b.Theme}, Seed: o.Seed, Count: o.Count, Mix: book.Named{Name: o.Mix},
		PerPage: max(1, o.PerPage), Roster: !o.SheetsOnly, Rulings: !o.SheetsOnly, Fillable: o.Fillable,
	}
	if o.Blank {
		pack.Count, pack.Blank = 0, max(o.Count, pack.PerPage)
	} else if o.Count == 0 {
		pack.Count = book.PackCount
	}
	var err error
	if pack.Paper, err = parsePaper(o.Paper); err != nil {
		return nil, err
	}
	var found diag.List
	if pack.Generator = b.PackGenerator(o.Generator, diag.Pos{}, &found); pack.Generator != nil {
		pack.Pos, pack.Given = pack.Generator.Pos, givenValues(pack.Generator, o.Set, &found)
		if o.Mix != "" {
			pack.Generator.CheckMix(o.Mix, diag.Pos{}, pack.Given, &found)
		}
	}
	if found.Errors() > 0 {
		return nil, diagnostics(&found)
	}
	return pack, nil
}
