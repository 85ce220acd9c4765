package ingest

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// reserved names are not content in a book.
var reserved = clue.Words("templates output fonts book")

// placeSources gives each source a path that nothing in the book has, and adds a
// page to each folder of entries that has none to show them. root is a folder
// that only holds a site's pages, such as "docs".
func placeSources(sources []*source, root string, exists func(string) bool) []*source {
	wanted, folders := map[*source]string{}, map[string]bool{}
	byStem := map[string]*source{}
	for _, s := range sources {
		if wanted[s] = s.wantedStem(root); s.HasPage || s.Entry != nil {
			for dir := path.Dir(wanted[s]); dir != "."; dir = path.Dir(dir) {
				folders[dir] = true
			}
			byStem[wanted[s]] = cmp.Or(byStem[wanted[s]], s)
		}
	}
	for _, s := range sources {
		if front := frontOf(wanted[s], folders); s.HasPage && front != "" && byStem[front] == nil {
			wanted[s], byStem[front] = front, s
		}
	}
	for _, s := range sources {
		if s.Entry == nil {
			continue
		}
		front := path.Join(path.Dir(wanted[s]), book.FrontPage)
		host := byStem[front]
		if host == nil || !host.HasPage || host.Unpublished {
			host = s.newHost()
			wanted[host], byStem[front], sources = front, host, append(sources, host)
		}
		s.host, host.entries = host, append(host.entries, s.Entry)
	}
	taken, repeats := map[string]bool{}, map[string]int{}
	for _, s := range sources {
		stem := wanted[s]
		if s.Unpublished {
			stem = path.Join(path.Dir(stem), "_"+path.Base(stem))
		}
		clashes := func() bool {
			return taken[s.stem] && !s.onlyEntries || s.HasPage && exists(s.stem+".md") || len(s.Tables) > 0 && exists(s.tablesStem()+".toml")
		}
		for s.stem = stem; clashes(); s.stem = stem + "-" + strconv.Itoa(repeats[stem]+1) {
			repeats[stem]++
		}
		taken[s.stem] = s.HasPage || s.Entry == nil && !s.onlyEntries
	}
	return sources
}

func (s *source) wantedStem(root string) string {
	const longest = 60
	if s.onlyEntries {
		return "entries/" + fileName(s.Tables[0].ID)
	}
	parts := strings.Split(path.Join(s.input.Chapter, strings.TrimPrefix(strings.TrimSuffix(s.Path, path.Ext(s.Path)), root+"/")), "/")
	for i, part := range parts {
		name := []rune(raw.Spaced(raw.NotionID().ReplaceAllString(part, "")))
		if parts[i] = fileName(string(name[:min(len(name), longest)])); parts[i] == "readme" && i == len(parts)-1 {
			parts[i] = book.FrontPage
		}
	}
	return strings.Join(parts, "/")
}

func fileName(typed string) string {
	name := cmp.Or(ident.Anchor(typed), "notes")
	if reserved[name] || ident.IsDevice(name) {
		return name + "-notes"
	}
	return name
}

// frontOf returns the path that makes a page the front of a folder, if it is named after one: beside it or in it.
func frontOf(stem string, folders map[string]bool) string {
	bare := func(name string) string { return strings.TrimLeft(path.Base(name), "0123456789-") }
	switch dir := path.Dir(stem); {
	case stem == "home":
		return book.FrontPage
	case folders[stem]:
		return path.Join(stem, book.FrontPage)
	case dir != "." && bare(stem) != "" && bare(stem) == bare(dir):
		return path.Join(dir, book.FrontPage)
	}
	return ""
}

// newHost returns a page for the folder of a file that is one entry.
func (s *source) newHost() *source {
	title := s.Entry.Table.Title
	if folder := path.Base(path.Dir(s.Path)); ident.From(folder) != "" {
		title = raw.NameTitle(folder)
	}
	return &source{Source: &raw.Source{
		Name: path.Dir(s.Name), Path: path.Dir(s.Path), HasPage: true,
		Blocks: []*raw.Block{{Kind: raw.Heading, Level: 1, Text: doc.Escape(title)}},
	}}
}

// tablesStem returns the path of a source's TOML, which is read even if its page is not.
func (s *source) tablesStem() string {
	if s.onlyEntries {
		return s.stem
	}
	return path.Join("tables", path.Dir(s.stem), strings.TrimPrefix(path.Base(s.stem), "_"))
}
