//go:build !js

package generator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/web/offline"
	"github.com/rulepress/rulepress/generator/internal/web/preview"
	"github.com/rulepress/rulepress/generator/internal/web/site"
)

// ServeOptions adjusts a live preview. Its functions may be nil, and are never called at the same time.
type ServeOptions struct {
	// Port is the port on loopback. With 0, any that is free is taken.
	Port int
	// Secrets shows the referee's site, with its secrets and the PDFs that hold them.
	Secrets bool
	// Listening is told the preview's address, such as "http://127.0.0.1:4646/", once it can be opened.
	Listening func(address string)
	// Built is told what each reading of the book found. If that includes errors, the last good build is still shown.
	Built func(Diagnostics)
	// Printed is told what laying out a PDF found, if anything. PDFs are made after the pages.
	Printed func(Diagnostics)
}

// Serve shows the book's website and PDFs on loopback until ctx ends, and then
// returns nil. Whenever a file of the book or of a base changes it reads them
// again, and open pages reload. It writes nothing to disk. To show a book whose
// errors are confined, serve its [Book.Draft].
func (b *Book) Serve(ctx context.Context, o ServeOptions) error {
	listener, err := preview.Listen(ctx, o.Port)
	if err != nil {
		return fmt.Errorf("cannot listen on port %d: %w", o.Port, err)
	}
	if o.Listening != nil {
		o.Listening("http://" + listener.Addr().String() + "/")
	}
	p := &previewer{first: b, options: o}
	return preview.Serve(ctx, listener, b.foldersOnDisk(), p.build)
}

func (b *Book) foldersOnDisk() []string {
	dirs := []string{b.folder.Dir}
	if b.book != nil {
		for _, folder := range b.book.Folders()[1:] {
			dirs = append(dirs, folder.Dir)
		}
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" })
}

// previewer builds one book again and again.
type previewer struct {
	first  *Book
	memory Preview
	// found is what the last reading found.
	found Diagnostics

	options ServeOptions
	// telling is held while one of the options' functions runs.
	telling sync.Mutex
}

func (p *previewer) build(ctx context.Context, request preview.Request) preview.Build {
	b := p.first.Reload()
	build := preview.Build{Folders: b.foldersOnDisk()}
	if request.Saved && len(request.Open) > 0 {
		if first, _ := p.buildOne(ctx, b, string(KindSite), request.Open...); first.Files != nil {
			request.Show(first.Files)
		}
	}
	output, found := p.buildOne(ctx, b, string(KindSite))
	tell := p.options.Built
	if !request.Saved && slices.Equal(found, p.found) {
		tell = nil
	}
	build.Output, p.found = p.report(ctx, output, found, tell), found
	for _, publication := range b.Publications() {
		if publication.Kind != KindSite && build.Files != nil && (p.options.Secrets || !publication.Secrets) {
			build.Parts = append(build.Parts, p.part(b, publication))
		}
	}
	return build
}

// buildOne builds one publication, or some pages of the site, with each file at its address in the site.
func (p *previewer) buildOne(ctx context.Context, b *Book, name string, pages ...string) (preview.Output, Diagnostics) {
	files, report, err := b.BuildFiles(ctx, BuildOptions{Only: []string{name}, OnlyPages: pages, Secrets: p.options.Secrets, Preview: &p.memory})
	if err != nil {
		found, _ := errors.AsType[Diagnostics](err) // or else ctx has ended, which report looks at
		return preview.Output{}, found
	}
	output := preview.Output{Files: map[string][]byte{}, Again: report.SiteIsStale}
	for file, data := range files {
		address, inSite := strings.CutPrefix(file, siteFolder)
		if !inSite {
			address = site.DownloadFolder + file
		}
		output.Files[address] = data
	}
	delete(output.Files, offline.Worker) // a stored copy would hide the next save
	return output, report.Warnings
}

// report adds to an output what was found in making it, and tells the caller.
func (p *previewer) report(ctx context.Context, output preview.Output, found Diagnostics, tell func(Diagnostics)) preview.Output {
	// Errors come first, since a page lists only so many.
	for _, severity := range []Severity{Error, Warning} {
		for _, d := range found {
			if d.Severity == severity {
				output.Problems = append(output.Problems, d.String())
			}
		}
	}
	if found.HasErrors() || ctx.Err() != nil {
		output.Files = nil
	}
	p.telling.Lock()
	defer p.telling.Unlock()
	if tell != nil && ctx.Err() == nil {
		tell(found)
	}
	return output
}

// part makes a printed publication when it is wanted, and reports only what laying it out finds.
func (p *previewer) part(b *Book, publication Publication) preview.Part {
	part := preview.Part{Make: func(ctx context.Context) preview.Output {
		output, found := p.buildOne(ctx, b, publication.Name)
		known := b.Diagnostics()
		if found = slices.DeleteFunc(found, func(d Diagnostic) bool { return slices.Contains(known, d) }); len(found) > 0 {
			return p.report(ctx, output, found, p.options.Printed)
		}
		return output
	}}
	for _, file := range publication.Files {
		part.Paths = append(part.Paths, site.DownloadFolder+file)
	}
	return part
}
