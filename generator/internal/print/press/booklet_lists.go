package press

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/print/layout"
)

// The lists that a booklet makes of itself, by their anchors and titles.
var (
	contentsList = topic{anchor: "list:contents", title: doc.Text{{Text: "Contents"}}, level: 1}
	refList      = topic{anchor: "list:refs", title: doc.Text{{Text: "Index by Rulebook Page"}}, level: 1}
	nameList     = topic{anchor: "list:names", title: doc.Text{{Text: "Index"}}, level: 1}
)

// fewestNames is how many topics make an index by name worth its room.
const fewestNames = 40

func (b *booklet) addTitle(story *layout.Story, flow *layout.Flow, t topic) {
	titled := *flow
	titled.Marks = func(*doc.Heading) []layout.Mark { return []layout.Mark{t.bookmark()} }
	story.Add(&titled, []doc.Block{&doc.Heading{Level: 1, Text: t.title}})
}

func (b *booklet) entry(t topic, kind layout.EntryKind) layout.Entry {
	return layout.Entry{Text: t.title, Anchor: t.anchor, Page: strconv.Itoa(b.pageOf[t.anchor]), Kind: kind}
}

// addContents lists the titles, and the sections under them too if they fit on the page, or on two in a long book.
func (b *booklet) addContents(story *layout.Story, flow *layout.Flow) {
	if !b.Contents {
		return
	}
	topics := slices.Concat(b.topics, b.indexes())
	count := func(deepest int) (n int) {
		for _, t := range topics {
			if t.level <= deepest || t.loose && deepest > 1 {
				n++
			}
		}
		return n
	}
	lines, columns := int(b.text.H/(1.45*b.size))-4, max(1, int(b.text.W/(15*b.size)))
	deepest := 2
	if count(2) > 2*lines*columns && count(1) > 1 {
		deepest = 1
	}
	if count(deepest) < 2 {
		return
	}
	var entries []layout.Entry
	for _, t := range topics {
		switch {
		case t.level == 0 || t.level == 1 && !t.inChapter && b.chapters:
			entries = append(entries, b.entry(t, layout.Divider))
		case t.level == 1 && count(deepest) > count(1):
			entries = append(entries, b.entry(t, layout.Major))
		case t.level == 1:
			entries = append(entries, b.entry(t, layout.Plain))
		case deepest > 1 && (t.level == 2 || t.loose):
			entries = append(entries, b.entry(t, layout.Minor))
		}
	}
	b.addTitle(story, flow, contentsList)
	scale := 1.0
	if columns = min(columns, (len(entries)+lines-1)/lines); columns > 1 && b.text.W/float64(columns) < 20*b.size {
		scale = 0.92
	}
	story.AddEntries(entries, max(columns, min(b.columns, len(entries)/12)), scale)
	if len(b.byRef()) > 0 {
		story.AddSmallPrint(doc.Text{{Text: "A page number at the right of a heading, or on a table, is that of the game’s own rulebook. One in brackets leads to a page of this book."}})
	}
	story.NewPage()
}

// indexes returns the indexes that the booklet has.
func (b *booklet) indexes() []topic {
	var lists []topic
	if b.Index && len(b.byRef()) > 0 {
		lists = append(lists, refList)
	}
	if b.Index && len(b.byName()) >= fewestNames {
		lists = append(lists, nameList)
	}
	return lists
}

func (b *booklet) addIndexes(story *layout.Story, flow *layout.Flow) {
	columns := max(1, min(3, int(b.text.W/(15.5*b.size))))
	for _, list := range b.indexes() {
		b.addTitle(story, flow, list)
		if list.anchor == refList.anchor {
			story.AddEntries(b.refEntries(), columns, 0.88)
		} else {
			story.AddEntries(b.nameEntries(), columns, 0.88)
		}
	}
}

func (b *booklet) byRef() []topic {
	return slices.DeleteFunc(slices.Clone(b.topics), func(t topic) bool { return len(t.ref) == 0 || t.generated })
}

func (b *booklet) byName() []topic {
	return slices.DeleteFunc(slices.Clone(b.topics), func(t topic) bool { return len(t.title) == 0 || t.generated })
}

var refPage = regexp.MustCompile(`^(.*?)(\d+(?: ?[-–] ?\d+)?)$`)

// refPages splits a ref into one for each page that it names: "pp. 10, 66" gives "p. 10" and "p. 66".
func refPages(ref string) []string {
	var pages []string
	prefix := ""
	for part := range strings.FieldsFuncSeq(ref, func(r rune) bool { return r == ',' || r == ';' }) {
		match := refPage.FindStringSubmatch(strings.TrimSpace(part))
		if match == nil {
			return []string{ref}
		}
		if match[1] != "" {
			prefix = strings.Replace(match[1], "pp.", "p.", 1)
		}
		pages = append(pages, prefix+strings.NewReplacer(" ", "", "-", "–").Replace(match[2]))
	}
	return pages
}

func (b *booklet) refEntries() []layout.Entry {
	var entries []layout.Entry
	for _, t := range b.byRef() {
		for _, page := range refPages(t.ref.Plain()) {
			entry := b.entry(t, layout.Plain)
			entry.Key = doc.Literal(page, t.ref[0].Pos)
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(x, y layout.Entry) int { return ident.Compare(x.Key.Plain(), y.Key.Plain()) })
	// A table under a heading of its own name is one topic.
	entries = slices.CompactFunc(entries, func(x, y layout.Entry) bool {
		return x.Key.Plain() == y.Key.Plain() && sameWords(x.Text, y.Text)
	})
	for i := len(entries) - 1; i > 0; i-- {
		if entries[i].Key.Plain() == entries[i-1].Key.Plain() {
			entries[i].Key = nil
		}
	}
	return entries
}

// sortName returns what a title is filed under: its letters without accents, and no leading "The".
func sortName(title doc.Text) string {
	name := strings.TrimPrefix(ident.From(title.Plain()), "the_")
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFD.String(name), "_", " "))
}

// nameEntries lists topics from A to Z. Those that share a name are told apart by the page that holds them.
func (b *booklet) nameEntries() []layout.Entry {
	type filed struct {
		topic
		name string
	}
	var all []filed
	for _, t := range b.byName() {
		all = append(all, filed{t, sortName(t.title)})
	}
	slices.SortStableFunc(all, func(x, y filed) int { return ident.Compare(x.name, y.name) })
	holder := func(t filed) string {
		if t.level <= 1 {
			return t.title.Plain()
		}
		return t.within.Plain()
	}
	all = slices.CompactFunc(all, func(x, y filed) bool { return x.name == y.name && holder(x) == holder(y) })
	var entries []layout.Entry
	var letter rune
	for i, t := range all {
		if first := append([]rune(t.name), ' ')[0]; first != letter && unicode.IsLower(first) {
			letter = first
			entries = append(entries, layout.Entry{Text: doc.Text{{Text: string(unicode.ToUpper(letter)), Pos: t.title[0].Pos}}, Kind: layout.Divider})
		}
		entry := b.entry(t.topic, layout.Plain)
		if shared := i > 0 && all[i-1].name == t.name || i+1 < len(all) && all[i+1].name == t.name; shared && t.level > 1 && len(t.within) > 0 {
			entry.Text = slices.Concat(t.title, doc.Text{{Text: ", "}}, t.within.With(doc.Italic))
		}
		entries = append(entries, entry)
	}
	return entries
}
