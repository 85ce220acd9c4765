// Package ingest finds the tables and entries in other people's files, and writes
// them as a book's TOML, with the prose around them as its pages.
//
// A reader for each format turns a file into the blocks and tables of package raw.
// Package entry then finds monsters and spells among the blocks, and package shape
// what each table means. This package gathers the files, names what was found,
// resolves the links and writes the book. What a step guesses it notes on the
// table; what is wrong in the source it leaves for check to report.
package ingest

import (
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/carry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/entry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/shape"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Target is the book that is imported into.
type Target struct {
	// Name is its folder's.
	Name string
	// Exists reports whether it has a file, given by its slash-separated path.
	Exists func(path string) bool
	// Tables holds the ids that its tables have.
	Tables map[string]bool
	// Language and Dice are its own, if it is a book already.
	Language string
	Dice     dice.Notation
}

// output holds the new files of a book by their paths.
type output struct {
	files  map[string][]byte
	exists func(path string) bool
	// repeats counts the files that wanted each name.
	repeats map[string]int
}

// add keeps a file under the first name that is free, and returns it.
func (o output) add(stem, ending string, data []byte) string {
	name := stem + ending
	for o.files[name] != nil || o.exists(name) {
		o.repeats[stem+ending]++
		name = stem + "." + strconv.Itoa(o.repeats[stem+ending]+1) + ending
	}
	o.files[name] = data
	return name
}

// Options are the choices of one import.
type Options struct {
	// NoEntries leaves monsters, spells and items as the prose that they were.
	NoEntries bool
	// Progress, if set, is told of each file that has been read.
	Progress func(done, total int)
}

// Report tells what became of one input, or of entries that were gathered from several.
type Report struct {
	Name string
	// Written holds the paths in the book of what was made of it.
	Written []string
	Tables  []Found
	// EntryOf is the id of the table that the whole file became an entry of, if it did.
	EntryOf string
	// Remarks tell of what was guessed or left out in the file as a whole.
	Remarks []string
}

// Found is one imported table.
type Found struct {
	ID, Title string
	// Role is its dice, or a word such as "lookup".
	Role    string
	Rows    int
	Pos     diag.Pos
	Guesses []string
}

// Result is what an import makes.
type Result struct {
	// Files holds the book's new files, by their paths.
	Files   map[string][]byte
	Reports []Report
	// Read counts the inputs that anything was taken from.
	Read int
	// Guesses tell of what was guessed of the book as a whole, such as its title.
	Guesses []string
}

// Import returns the files that add the inputs to a book, none of which it has
// yet. They are of no use if it adds an error to d, or if ctx ends.
func Import(ctx context.Context, inputs []Input, into Target, o Options, d *diag.List) *Result {
	inputs, site := takeSiteSettings(inputs)
	sources := readAll(ctx, inputs, o.Progress, d)
	if ctx.Err() != nil || d.Errors() > 0 {
		return &Result{}
	}
	manifest := newManifest(sources, site, into)
	var kinds []*raw.Table
	if !o.NoEntries {
		kinds = findEntries(sources, manifest.language)
	}
	if sources = shapeAll(sources, o, d); d.Errors() == 0 && len(sources) == 0 {
		d.Errorf(diag.Pos{}, "no-table", "there is nothing here to import").Hintf("%s", adviceFor(""))
	}
	if ctx.Err() != nil || d.Errors() > 0 {
		return &Result{}
	}
	read := len(sources)
	sources = withEntryTables(sources, kinds)
	ids := map[string]bool{}
	maps.Copy(ids, into.Tables)
	nameTables(sources, ids)
	sources = placeSources(sources, site.pages, into.Exists)

	out := output{files: map[string][]byte{}, exists: into.Exists, repeats: map[string]int{}}
	w := writer{linker: newLinker(sources, ids, entry.NewIndex(kinds), &pictures{output: out, copied: map[origin]string{}}), out: out, dice: manifest.dice, d: d}
	result := &Result{Files: out.files, Read: read, Reports: w.writeAll(sources)}
	if !into.Exists(book.Manifest) {
		manifest.outline(sources, site, into.Name)
		out.files[book.Manifest] = manifest.toml()
	}
	result.Guesses = manifest.guesses
	return result
}

// readAll returns the inputs that could be read.
func readAll(ctx context.Context, inputs []Input, progress func(done, total int), d *diag.List) []*source {
	carried := map[string]map[string]carry.Keys{}
	sources := make([]*source, len(inputs))
	for i, input := range inputs {
		dir := path.Dir(input.Name)
		if _, seen := carried[dir]; !seen && input.Folder != nil && ending(input.Path) == "csv" {
			carried[dir] = readCarried(input.Folder.FS, path.Dir(input.Path))
		}
		sources[i] = &source{input: input, Source: &raw.Source{Name: input.Name, Path: input.Path, Totals: clue.Totals{}, D: &diag.List{}}}
	}
	var counting sync.Mutex
	done := 0
	parallel.For(len(sources), func(i int) {
		if s := sources[i]; ctx.Err() == nil {
			s.read(carried[path.Dir(s.Name)])
		}
		counting.Lock()
		defer counting.Unlock()
		if done++; progress != nil {
			progress(done, len(sources))
		}
	})
	readPacks(sources)
	return keepFaultless(sources, d, func(s *source) {
		if s.D.Errors() == 0 && s.WithinLimits() && s.mayHavePage() {
			s.ensureTitle()
		}
	})
}

// shapeAll finds what the tables mean, and returns the sources that hold anything.
func shapeAll(sources []*source, o Options, d *diag.List) []*source {
	parallel.For(len(sources), func(i int) { shape.Analyse(sources[i].Source) })
	return keepFaultless(sources, d, func(s *source) {
		if len(s.Tables) == 0 && !s.HasPage && s.Entry == nil && !s.Absorbed {
			s.D.Errorf(startOf(s.Name), "no-table", "no table or prose was found in this file")
		}
		for _, t := range s.Tables {
			if t.Secret = t.Secret || s.Unpublished; !o.NoEntries {
				entry.ShowAsEntries(t)
			}
		}
	})
}

// keepFaultless takes a step on each source, moves its messages to d, and returns those
// with no error. One that was only found in a folder is left out with a warning.
func keepFaultless(sources []*source, d *diag.List, step func(*source)) []*source {
	several := len(sources) > 1
	return slices.DeleteFunc(sources, func(s *source) bool {
		step(s)
		found := s.D
		s.D = &diag.List{}
		for _, problem := range found.Sorted() {
			if problem.Severity == diag.Error && (s.input.Found || problem.Code == "no-table" && several) {
				problem.Severity, problem.Message = diag.Warning, problem.Message+"; the file is left out"
			}
			d.Add(problem)
		}
		return found.Errors() > 0
	})
}

func findEntries(sources []*source, language string) []*raw.Table {
	var open []*raw.Source
	for _, s := range sources {
		if s.HasProse && !s.Unpublished {
			open = append(open, s.Source)
		}
	}
	return entry.Find(open, words.For(language))
}

// withEntryTables puts a source for each table of entries before the others, so that it has first choice of an id.
func withEntryTables(sources []*source, kinds []*raw.Table) []*source {
	var own []*source
	for _, t := range kinds {
		first := t.Members[0].Source
		from := &raw.Source{Name: first.Name, Path: first.Path, Tables: []*raw.Table{t}, D: &diag.List{}}
		for _, e := range t.Members {
			from.Name, from.Path = commonPath(from.Name, e.Source.Name), commonPath(from.Path, e.Source.Path)
		}
		own = append(own, &source{Source: from, onlyEntries: true})
	}
	return append(own, sources...)
}

// commonPath returns the innermost file or folder that is, or holds, both of two.
func commonPath(a, b string) string {
	for a != b && !strings.HasPrefix(b, a+"/") && a != path.Dir(a) {
		a = path.Dir(a)
	}
	return a
}
