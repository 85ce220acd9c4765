package generator

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/hyphen"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/screen"
	"github.com/rulepress/rulepress/generator/internal/web/site"
)

// Preview is kept from one build to the next while a book is edited, so that the
// site need not wait for any PDF. Such a site links to every PDF, in its downloads
// folder, and holds none: the caller builds each when it is wanted. It shows a
// screen's panels as they were when that screen was last laid out. Keep one Preview
// for each setting of Secrets.
//
// The zero Preview is ready, and goroutines may share one.
type Preview struct {
	// panels holds a present.PanelPlan for each screen, by id.
	panels sync.Map
}

// site hands over each file of the website, and returns the number of its pages.
func (run *builder) site(ctx context.Context, documents []finishedPDF) (int, error) {
	put := func(name string, data []byte) error { return run.put(string(KindSite), siteFolder+name, data) }
	documents = slices.DeleteFunc(slices.Clone(documents), func(d finishedPDF) bool { return !run.offers(d.of) })
	for _, d := range documents {
		if err := put(site.DownloadFolder+d.Name, d.data); err != nil {
			return 0, err
		}
	}
	options := site.Options{Downloads: run.downloads(documents), Screens: run.screens(), Secrets: run.Secrets, Pages: run.OnlyPages}
	options.Hyphenate = func(word string) []int { return hyphen.For(run.edition().Words.Code()).Breaks(word) }
	var pages atomic.Int64
	err := site.Build(ctx, run.book, options, run.found, func(name string, data []byte) error {
		if path.Ext(name) == ".html" {
			pages.Add(1)
		}
		return put(name, data)
	})
	return int(pages.Load()), err
}

// edition returns the book as the site shows it.
func (run *builder) edition() *present.Edition { return present.For(run.book, run.Secrets) }

// offers reports whether the site may hold a publication's PDFs.
func (run *builder) offers(p present.Publication) bool { return run.Secrets || !p.Edition.Secrets }

// downloads lists the documents, or in a preview every PDF that a build would make.
func (run *builder) downloads(documents []finishedPDF) (list []site.Download) {
	if run.Preview == nil {
		for _, d := range documents {
			note := run.edition().Words.Say("publication.size", "n", d.pages)
			list = append(list, site.Download{Name: d.Name, Title: d.Title, Note: note})
		}
		return list
	}
	for _, p := range run.publications(run.Secrets) {
		for _, pdf := range p.PDFs {
			if run.offers(p) {
				list = append(list, site.Download{Name: pdf.Name, Title: pdf.Title, Note: "PDF"})
			}
		}
	}
	return list
}

// siteScreens lists the screens that the site shows as panels: not the one that a book gets when it declares none.
func (run *builder) siteScreens() []present.Publication {
	return slices.DeleteFunc(run.edition().Printed(), func(p present.Publication) bool { return p.Screen == nil || p.Screen.Implied })
}

// screens returns the book's screens as the site shows them.
func (run *builder) screens() []site.Screen {
	shown := run.siteScreens()
	screens := make([]site.Screen, len(shown))
	isPanel := func(page string) bool { return strings.HasPrefix(page, "screens/") }
	panelsWanted := len(run.OnlyPages) == 0 || slices.ContainsFunc(run.OnlyPages, isPanel)
	parallel.For(len(shown), func(i int) {
		var plan present.PanelPlan
		if panelsWanted {
			plan = run.knownPanels(shown[i])
		}
		screens[i] = site.NewScreen(shown[i], plan)
	})
	return screens
}

// panels returns what the PDF of a screen has on each panel. It is empty if the
// screen cannot be laid out, which is reported when that PDF is made.
func (run *builder) panels(p present.Publication) present.PanelPlan {
	return screen.Plan(press.New(p.Edition.Book, run.size, run.newList()), p.Screen)
}

// knownPanels is panels, but lays out nothing that the preview remembers.
func (run *builder) knownPanels(p present.Publication) present.PanelPlan {
	if run.Preview == nil {
		return run.panels(p)
	}
	known, ok := run.Preview.panels.Load(p.ID)
	if !ok {
		known, _ = run.Preview.panels.LoadOrStore(p.ID, run.panels(p))
	}
	return known.(present.PanelPlan)
}

// panelsMoved brings the preview's memory of a screen up to date, and reports whether it was wrong.
func (run *builder) panelsMoved(d finishedPDF) bool {
	shown := run.siteScreens()
	at := slices.IndexFunc(shown, func(p present.Publication) bool { return p.Name() == d.of.Name() })
	if run.Preview == nil || at < 0 {
		return false
	}
	now := run.panels(shown[at])
	before, known := run.Preview.panels.Swap(d.of.ID, now)
	return known && !slices.EqualFunc(now, before.(present.PanelPlan), slices.Equal)
}
