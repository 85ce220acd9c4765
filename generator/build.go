package generator

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/publish"
)

// BuildOptions narrows or adjusts a build. The zero value builds everything as the book says.
type BuildOptions struct {
	// Only lists what to build: the kinds "site", "screen", "pack", "booklet",
	// "cards" and "changes", or single publications such as "screen-referee".
	Only []string
	// Paper, such as "a4", takes the place of each publication's own.
	Paper string
}

// Output is one thing that a build wrote.
type Output struct {
	// Path is a PDF, or the site's index.html.
	Path string
	// Pages counts printed pages or web pages.
	Pages int
	// TypeSize is a screen's body type in points, and otherwise 0.
	TypeSize float64
}

// Report is the outcome of a build.
type Report struct {
	Outputs []Output
	// Warnings did not stop the build.
	Warnings Diagnostics
}

const siteJob = "site"

var kinds = []string{siteJob, "screen", "pack", "booklet", "cards", "changes"}

// job lays out one publication.
type job struct {
	// name is its kind, a hyphen and its id, as in "screen-referee"; or just "changes".
	name string
	// run reports mistakes to d, and gives up early if ctx ends. Jobs run side by side.
	run func(ctx context.Context, d *diag.List) []document
}

// document is one finished PDF.
type document struct {
	// name is the file's, and title is what a link to it says.
	name, title string
	data        []byte
	pages       int
	typeSize    float64
	// owner is the job that made it.
	owner string
}

// jobs lists every printed publication. size is the paper that replaces their own, if it is Given.
func (b *Book) jobs(size paper.Size) []job {
	return slices.Concat(b.screenJobs(size), b.packJobs(size), b.bookletJobs(size))
}

// wants reports whether the options ask for the job with a name.
func (o BuildOptions) wants(name string) bool {
	kind, _, _ := strings.Cut(name, "-")
	return len(o.Only) == 0 || slices.ContainsFunc(o.Only, func(only string) bool {
		return only == kind || strings.EqualFold(strings.ReplaceAll(only, "_", "-"), strings.ReplaceAll(name, "_", "-"))
	})
}

// chosen returns the jobs that the options ask for.
func (b *Book) chosen(o BuildOptions) ([]job, error) {
	var size paper.Size
	if o.Paper != "" {
		var err error
		if size, err = paper.Parse(o.Paper); err != nil {
			return nil, problem("usage", err.Error(), paper.Forms)
		}
	}
	jobs, known := b.jobs(size), slices.Clone(kinds)
	for _, j := range jobs {
		known = append(known, j.name)
	}
	for _, only := range o.Only {
		if !slices.ContainsFunc(known, BuildOptions{Only: []string{only}}.wants) {
			return nil, problem("usage", fmt.Sprintf("%s has nothing called %q to build", b.Name(), only), diag.DidYouMean(only, known))
		}
	}
	return slices.DeleteFunc(jobs, func(j job) bool { return !o.wants(j.name) }), nil
}

// print runs jobs, and returns their documents in the jobs' order.
func (b *Book) print(ctx context.Context, jobs []job, d *diag.List) []document {
	made, found := make([][]document, len(jobs)), make([]diag.List, len(jobs))
	parallel.For(len(jobs), func(i int) {
		if ctx.Err() == nil {
			made[i] = jobs[i].run(ctx, &found[i])
		}
		for n := range made[i] {
			made[i][n].owner = jobs[i].name
		}
	})
	for i := range found {
		d.Merge(&found[i])
	}
	return slices.Concat(made...)
}

// make lays out what the options ask for, handing each file to put.
func (b *Book) make(ctx context.Context, o BuildOptions, put func(owner, name string, data []byte) error) (*Report, error) {
	if b.book == nil {
		return nil, b.Diagnostics()
	}
	var found diag.List
	jobs, err := b.chosen(o)
	if b.found.Errors() > 0 {
		if err != nil || len(jobs) > 0 {
			b.proofread(&found)
		}
		return nil, diagnostics(b.found, &found)
	}
	if err != nil {
		return nil, err
	}
	report := &Report{}
	documents := b.print(ctx, jobs, &found)
	if o.wants(siteJob) && ctx.Err() == nil {
		pages, err := b.site(ctx, documents, func(name string, data []byte) error { return put(siteJob, "site/"+name, data) }, &found)
		if err != nil {
			return nil, err
		}
		report.Outputs = append(report.Outputs, Output{Path: "site/index.html", Pages: pages})
	}
	if report.Warnings = diagnostics(b.found, &found); ctx.Err() != nil {
		return nil, ctx.Err()
	} else if report.Warnings.HasErrors() {
		return nil, report.Warnings
	}
	for _, document := range documents {
		if err := put(document.owner, document.name, document.data); err != nil {
			return nil, err
		}
		report.Outputs = append(report.Outputs, Output{Path: document.name, Pages: document.pages, TypeSize: document.typeSize})
	}
	return report, nil
}

// Check returns all that a build would report, layout included, and writes
// nothing. Its only error is that of a context that has ended.
func (b *Book) Check(ctx context.Context) (Diagnostics, error) {
	report, err := b.make(ctx, BuildOptions{}, func(_, _ string, _ []byte) error { return nil })
	if found, ok := errors.AsType[Diagnostics](err); ok {
		return found, nil
	} else if err != nil {
		return nil, err
	}
	return report.Warnings, nil
}

// Build checks the book, then writes its site and PDFs in a folder of the book's
// name inside dir. If it fails, what was there stays as it was. It replaces and
// removes only files that an earlier build wrote.
func (b *Book) Build(ctx context.Context, dir string, o BuildOptions) (*Report, error) {
	dir = filepath.Join(dir, b.Name())
	stage, err := publish.Begin(dir)
	if err != nil {
		return nil, err
	}
	defer stage.Close()
	report, err := b.make(ctx, o, stage.Put)
	if err != nil {
		return nil, err
	}
	for i, output := range report.Outputs {
		report.Outputs[i].Path = filepath.Join(dir, output.Path)
	}
	if err := stage.Commit(o.wants); err != nil {
		return nil, err
	}
	return report, nil
}
