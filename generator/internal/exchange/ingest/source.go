package ingest

import (
	"path"
	"slices"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/foundry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

// source is an input on its way into the book.
type source struct {
	*raw.Source
	input Input
	pack  *foundry.Pack
	// embeddedPictures gives the "data:" address of each picture that was inside the file, by the name that stands in for it.
	embeddedPictures map[string]string
	// stem is the path in the book, without its ending, of what is made from it.
	stem string
	// onlyEntries marks a source that is no file, but only holds a table of entries.
	onlyEntries bool
	// entries holds the whole files of entries that its page shows.
	entries []*raw.Entry
	// host is the page that shows the source, if it is a whole entry.
	host *source

	// These hold its headings' anchors, its tables and its entries, by each way of naming them.
	anchorsByName map[string]string
	tablesByName  map[string]*raw.Table
	entriesByName map[string]*raw.Entry
	// hasParagraphs says that it has paragraphs, and is not just tables under headings.
	hasParagraphs bool
	// listed holds the pages that its lists link to, in order.
	listed []*source
	// deadLinks holds the addresses that have been reported.
	deadLinks map[string]bool
	// movedFootnotes holds the labels of those that went into tables and entries.
	movedFootnotes map[string]bool
	// placedComments holds the numbers of those that have been written.
	placedComments map[int]bool
}

// heading returns the title of a source's page, or else any that the source gives itself.
func (s *source) heading() string {
	if i := slices.IndexFunc(s.Blocks, func(b *raw.Block) bool { return b.Kind == raw.Heading }); i >= 0 && s.HasPage {
		return s.Blocks[i].Text
	}
	return s.Title
}

// tag marks tables with their page's tags, or else with their file, so that a
// screen keeps them together.
func (s *source) tag(several bool) {
	var tags []string
	for _, tag := range s.Tags {
		if id := ident.From(tag); id != "" {
			tags = append(tags, id)
		}
	}
	if tags == nil && several && len(s.Tables) > 1 {
		name := tidyTitle(s.FileTitle())
		if title := tidyTitle(s.heading()); title != "" && idOf(title) == ident.From(title) {
			name = title
		}
		tags = []string{idOf(name)}
	} else if dir := path.Dir(s.stem); tags == nil && dir != "." {
		tags = []string{idOf(path.Base(dir))}
	}
	for _, t := range s.Tables {
		if t.Tags == nil && !t.Exported() && !s.onlyEntries {
			t.Tags = tags
		}
	}
}
