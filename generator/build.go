package generator

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/publish"
)

// BuildOptions narrows or adjusts a build. The zero value builds everything as the book says.
type BuildOptions struct {
	// Only lists what to build: each a [Kind] such as "screen", or the name of
	// one [Publication] such as "screen-referee".
	Only []string
	// Paper, such as "a4", takes the place of each publication's own.
	Paper string
	// Secrets builds the site for the referee's own device, with all that is secret.
	// A PDF shows secrets only where the book says so.
	Secrets bool
	// Force lets [Book.Build] replace files that it did not write, or that were edited since.
	Force bool
	// Preview, if set, makes this one of many builds of a book that is being edited.
	Preview *Preview
	// OnlyPages, if set, cuts the site down to those pages and what draws them, for a quick
	// first look. Each is a path in the site, such as "index.html". [Book.Build] takes none.
	OnlyPages []string
	// Progress, if set, is called at the start and after each publication, never twice at once.
	Progress func(done, total int)
}

// Output is one thing that a build wrote.
type Output struct {
	// Path is a PDF, or the site's index.html.
	Path string
	// Pages counts printed pages or web pages.
	Pages int
	// TypeSize is a screen's body type in points, and otherwise 0.
	TypeSize float64
	// Kind and ID are those of its [Publication].
	Kind Kind
	ID   string
}

// Report is the outcome of a build.
type Report struct {
	Outputs []Output
	// Warnings did not stop the build.
	Warnings Diagnostics
	// SiteIsStale is set if a screen's panels are no longer those that the site of
	// [BuildOptions.Preview] last showed, so that the site is worth building again.
	SiteIsStale bool
}

// Check returns all that a build would report, layout included, and writes
// nothing. Its only error is that of a context that has ended.
func (b *Book) Check(ctx context.Context) (Diagnostics, error) {
	report, err := b.build(ctx, BuildOptions{}, func(_, _ string, _ []byte) error { return nil })
	if found, ok := errors.AsType[Diagnostics](err); ok {
		return found, nil
	} else if err != nil {
		return nil, err
	}
	return report.Warnings, nil
}

// Build checks the book, then writes its site and PDFs in a folder of the book's
// name inside dir. If it fails, what was there stays as it was. It replaces and
// removes only files that an earlier build wrote and nobody has edited.
func (b *Book) Build(ctx context.Context, dir string, o BuildOptions) (*Report, error) {
	if len(o.OnlyPages) > 0 {
		return nil, problem(CodeUsage, "part of a site can only be built in memory", "use BuildFiles, or leave OnlyPages empty")
	}
	dir = filepath.Join(dir, b.Name())
	stage, err := publish.Begin(dir)
	if err != nil {
		return nil, err
	}
	defer stage.Close()
	report, err := b.build(ctx, o, stage.Put)
	if err != nil {
		return nil, err
	}
	for i, output := range report.Outputs {
		report.Outputs[i].Path = filepath.Join(dir, output.Path)
	}
	if err := stage.Commit(publish.Policy{Force: o.Force, Rebuilt: o.wants}); err != nil {
		return nil, writeProblem(err)
	}
	return report, nil
}

// BuildFiles is [Book.Build] in memory. The files, and the report's paths, are
// named from the book's output folder: "site/index.html", "screen-referee.pdf".
func (b *Book) BuildFiles(ctx context.Context, o BuildOptions) (Files, *Report, error) {
	var mu sync.Mutex
	files := Files{}
	report, err := b.build(ctx, o, func(_, name string, data []byte) error {
		data = bytes.Clone(data)
		mu.Lock()
		defer mu.Unlock()
		files[name] = data
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	return files, report, nil
}

// sink takes a file on behalf of a publication. Goroutines call it at once, and
// data is only good until it returns.
type sink func(publication, name string, data []byte) error

// builder is one run of a build.
type builder struct {
	*Book
	BuildOptions
	// size is the paper that replaces each publication's own, if it is Given.
	size  paper.Size
	put   sink
	found *diag.List

	mu          sync.Mutex
	done, total int
}

// build lays out what the options ask for, and hands each file to put.
func (b *Book) build(ctx context.Context, o BuildOptions, put sink) (*Report, error) {
	if b.book == nil {
		return nil, b.Diagnostics()
	}
	run := &builder{Book: b, BuildOptions: o, put: put, found: b.newList()}
	chosen, err := b.chosen(o)
	if err == nil {
		run.size, err = parsePaper(o.Paper)
	}
	printed := slices.DeleteFunc(slices.Clone(chosen), func(p present.Publication) bool { return p.Kind == present.SitePublication })
	if b.found.Errors() > 0 {
		if err != nil || len(printed) > 0 {
			b.proofread(run.found)
		}
		return nil, diagnostics(b.found, run.found)
	} else if err != nil {
		return nil, err
	}
	run.total = len(chosen)
	run.advance(0)
	return run.publish(ctx, printed, len(printed) < len(chosen))
}

func parsePaper(name string) (size paper.Size, err error) {
	if name == "" {
		return size, nil
	}
	if size, err = paper.Parse(name); err != nil {
		return size, problem(CodeUsage, err.Error(), paper.Forms)
	}
	return size, nil
}

func (run *builder) advance(steps int) {
	run.mu.Lock()
	defer run.mu.Unlock()
	if run.done += steps; run.Progress != nil {
		run.Progress(run.done, run.total)
	}
}

// publish makes the PDFs side by side, then the site, which links to them.
func (run *builder) publish(ctx context.Context, printed []present.Publication, withSite bool) (*Report, error) {
	made := make([][]finishedPDF, len(printed))
	parallel.For(len(printed), func(i int) {
		found := run.newList()
		if ctx.Err() == nil {
			made[i] = run.print(ctx, printed[i], found)
			run.advance(1)
		}
		run.found.Merge(found)
	})
	documents, report := slices.Concat(made...), &Report{}
	if withSite && ctx.Err() == nil {
		pages, err := run.site(ctx, documents)
		if err != nil {
			return nil, err
		}
		run.advance(1)
		report.Outputs = []Output{{Path: frontPage, Pages: pages, Kind: KindSite}}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if report.Warnings = diagnostics(run.Book.found, run.found); report.Warnings.HasErrors() {
		return nil, report.Warnings
	}
	for _, d := range documents {
		if err := run.put(d.of.Name(), d.Name, d.data); err != nil {
			return nil, err
		}
		report.Outputs = append(report.Outputs, Output{Path: d.Name, Pages: d.pages, TypeSize: d.typeSize, Kind: Kind(d.of.Kind), ID: d.of.ID})
		if !withSite && run.panelsMoved(d) {
			report.SiteIsStale = true
		}
	}
	return report, nil
}
