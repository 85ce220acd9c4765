package site

import (
	"fmt"
	"hash/crc32"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// The kinds of page, as templates know them.
const (
	frontPage     = "front"
	prosePage     = "page"
	listingPage   = "listing"
	generatorPage = "generator"
	screenPage    = "screen"
)

// page is one HTML file, and its place in the menu.
type page struct {
	// address is path as a link writes it.
	path, address string
	title, kind   string
	// write writes the body, and may fill in more of the view.
	write func(*writer, *pageView)

	parent   *page
	children []*page
	// place is the page's index among its parent's children.
	place          int
	previous, next *page
	// holds has the id of each table on the page.
	holds   map[string]bool
	entries []entryCount
	// digest marks a page that Rulepress writes from the others. Search skips one that is unsearched.
	digest, unsearched bool

	// A long page is cut into parts, each with a label. The first lists them all, and in moved
	// gives the part of each section. The others have the first as their whole.
	label string
	parts []*page
	moved map[string]*page
	whole *page
}

// plan is where everything goes. It is settled before any page is written, so that pages can be written in any order.
type plan struct {
	pages []*page
	// front has the book's own pages under it. tools, which is no file, has what Rulepress adds.
	front, tools *page
	// allPages lists every page, if the front page cannot.
	allPages *page
	// dataFiles write the files that are no pages.
	dataFiles []func(*writer)
	// short is set for a book whose whole menu can stand open.
	short, hasDownloads bool
	// last is the end of the reading order so far.
	last *page

	// byPage and homes are by page id and by table id; images gives each picture's path in the site.
	byPage, homes map[string]*page
	images        map[string]string
	// entryPages holds each entry's own page. rowPages holds the first other page that shows an
	// entry, and the part that has each row of a table that was cut.
	entryPages, rowPages map[*table.Row]*page
	slices               map[*doc.Embed]slice
	// taken holds the paths in use, in lower case, since some disks ignore case.
	taken map[string]bool
	// paths holds those of the book's own pages, which are served first.
	paths map[*book.Page]string
	// sizes holds the estimated bytes of each of those pages.
	sizes map[*book.Page]int
}

// fileName makes an id safe as a file's name on any system.
func fileName(id string) string {
	const longest = 100
	switch {
	case len(id) > longest:
		return fmt.Sprintf("%s-%08x", strings.ToValidUTF8(id[:longest], ""), crc32.ChecksumIEEE([]byte(id)))
	case id == "" || ident.IsDevice(id):
		return id + "-"
	}
	return id
}

// claim returns a path that is not yet in use, as near to name+extension as it can.
func (p *plan) claim(name, extension string) string {
	free := name + extension
	for n := 2; p.taken[strings.ToLower(free)]; n++ {
		free = name + "-" + strconv.Itoa(n) + extension
	}
	p.taken[strings.ToLower(free)] = true
	return free
}

// add puts a page of our own at the end of a chapter, which may be nil for a page that the menu does not list.
func (p *plan) add(chapter *page, name, title, kind string) *page {
	return p.addAt(chapter, p.claim(name, ".html"), title, kind)
}

func (p *plan) addAt(chapter *page, path, title, kind string) *page {
	added := &page{path: path, address: address(path), title: title, kind: kind, parent: chapter}
	if chapter != nil {
		added.place, chapter.children = len(chapter.children), append(chapter.children, added)
	}
	p.pages = append(p.pages, added)
	return added
}

// read puts a page at the end of the reading order.
func (p *plan) read(next *page) *page {
	if p.last != nil {
		p.last.next, next.previous = next, p.last
	}
	p.last = next
	return next
}

func (s *site) lay(options Options) {
	s.plan = plan{
		tools: &page{}, byPage: map[string]*page{}, homes: map[string]*page{}, images: map[string]string{},
		entryPages: map[*table.Row]*page{}, rowPages: map[*table.Row]*page{}, slices: map[*doc.Embed]slice{},
		taken: map[string]bool{}, paths: map[*book.Page]string{},
	}
	for _, image := range s.book.Images {
		s.placeImage(image)
	}
	s.weighPages()
	s.layFront(options.Downloads)
	lists := s.layChapters()
	for _, t := range s.book.Shown() {
		if t.Entries {
			s.layEntries(t)
			s.holdNestedTables(t)
		}
	}
	s.layLooseTables()

	everyPage := pagesUnder(s.front, "")
	s.short, s.hasDownloads = len(s.pages)-len(s.entryPages) <= shortBook, len(options.Downloads) > 0
	for _, chapter := range lists {
		s.list(chapter, pagesUnder(chapter, ""))
	}
	s.layGenerators()
	s.layScreens(options.Screens)
	if len(split(everyPage, linksOnFront)) > 1 {
		s.allPages = s.add(s.tools, "contents", s.say("print.contents"), listingPage)
		s.list(s.allPages, everyPage)
	}
	if groups := s.tablesByTag(); len(groups) > 0 {
		s.list(s.add(s.tools, "tables", s.say("site.index_of_tables"), listingPage), groups)
	}
	for _, source := range s.book.Pages {
		if source.Generated != book.Authored {
			p := s.addAt(s.tools, s.paths[source], source.Title.Plain(), prosePage)
			p.digest, p.unsearched = true, source.Generated == book.RefIndex
			s.show(p, source)
		}
	}
}

// placeImage flattens a picture's path, so that no name in it can be one that a host hides.
func (s *site) placeImage(image string) {
	if s.images[image] == "" {
		extension := path.Ext(image)
		name := fileName(ident.Anchor(strings.TrimSuffix(image, extension)))
		s.images[image] = s.claim("assets/images/"+name, strings.ToLower(extension))
	}
}

// layChapters places the book's own pages, with a page for each folder. It returns those that have no index.md.
func (s *site) layChapters() (lists []*page) {
	chapters := map[string]*page{".": s.front}
	var chapterOf func(folder string) *page
	chapterOf = func(folder string) *page {
		if chapters[folder] != nil {
			return chapters[folder]
		}
		parent := chapterOf(path.Dir(folder))
		if opening := s.book.Page(folder + "/" + book.FrontPage); opening != nil && s.byPage[opening.ID] == nil {
			chapters[folder] = s.read(s.addAt(parent, s.paths[opening], opening.Title.Plain(), prosePage))
			s.show(chapters[folder], opening)
		} else {
			chapters[folder] = s.read(s.add(parent, folder+"/"+book.FrontPage, s.folderTitle(folder), listingPage))
			lists = append(lists, chapters[folder])
		}
		return chapters[folder]
	}
	for _, source := range s.book.Pages {
		if source.Generated != book.Authored || source.ID == book.FrontPage {
			continue
		}
		if chapter := chapterOf(path.Dir(source.ID)); s.byPage[source.ID] == nil {
			s.show(s.read(s.addAt(chapter, s.paths[source], source.Title.Plain(), prosePage)), source)
		}
	}
	return lists
}

var orderingNumber = regexp.MustCompile(`^\d+[-_. ]+(.)`)

// folderTitle makes a title from a path's last part, without a number that only orders it.
func (s *site) folderTitle(name string) string {
	return s.edition.Words.Title(orderingNumber.ReplaceAllString(path.Base(name), "$1"))
}
