package ingest

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// manifest is the book.toml of a new book.
type manifest struct {
	title, subtitle, language string
	dice                      dice.Notation
	pages                     []string
	booklet                   bool
	guesses                   []string
}

func (m *manifest) guessf(format string, args ...any) {
	m.guesses = append(m.guesses, fmt.Sprintf(format, args...))
}

// newManifest settles the language and the dice, which the later steps need.
func newManifest(sources []*source, site siteSettings, into Target) *manifest {
	const enough = 200
	m := &manifest{language: site.language, dice: into.Dice}
	var sample clue.Sample
	for _, s := range sources[:min(len(sources), enough)] {
		if m.language == "" && clue.IsLanguage(s.Language) {
			m.language = s.Language
		}
		sample.Add(s.Excerpt())
	}
	guessed := sample.Language()
	letter := sample.DiceLetter(cmp.Or(m.language, guessed))
	if into.Exists(book.Manifest) {
		if m.language = into.Language; letter != 0 && unicode.ToLower(letter) != unicode.ToLower(m.dice.Letter) {
			m.guessf(`dice such as 2%c6 are not rolled until you add dice_letter = "%[1]c" under [book] in book.toml`, letter)
		}
		return m
	}
	if m.language == "" && guessed != "" && guessed != "en" {
		m.language = guessed
		m.guessf("the language is taken to be %q, going by the text", guessed)
	}
	if m.dice.Letter = letter; letter != 0 {
		m.guessf("dice are taken to be written as in 2%c6", letter)
	}
	return m
}

// outline finds the book's title and order, once its pages have been written.
func (m *manifest) outline(sources []*source, site siteSettings, folder string) {
	const fewestPages = 3
	pages := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return !s.HasPage || s.Unpublished })
	title, from := bookTitle(sources, site)
	if m.title, m.subtitle = cmp.Or(title, ident.Title(folder), "Tables"), site.subtitle; from != "" {
		m.guessf("the title %q is taken from %s", title, from)
	}
	if m.pages = readingOrder(pages, site); m.pages != nil {
		m.guessf("the order of the pages is taken from their own contents and menus")
	}
	m.booklet = len(pages) >= fewestPages || slices.ContainsFunc(sources, func(s *source) bool { return s.onlyEntries })
}

// genericNames tell nothing of a game, as the name of a folder or a front page.
var genericNames = clue.Words("docs doc notes src source content pages en md markdown files home index readme welcome introduction contents")

// bookTitle returns the title that the sources give themselves, if any, and where unless that is plain.
func bookTitle(sources []*source, site siteSettings) (title, from string) {
	if site.title != "" {
		return site.title, site.file
	}
	files := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return s.input.Name == "" })
	if len(files) == 1 {
		return inline.Plain(files[0].heading()), ""
	}
	for _, s := range files {
		if title := inline.Plain(s.heading()); s.stem == book.FrontPage && s.HasPage && !s.Blocks[0].Added && !genericNames.Is(title) && title != "" {
			return title, s.Name
		}
	}
	folder := files[0].input.Folder
	elsewhere := slices.ContainsFunc(files, func(s *source) bool { return s.input.Folder != folder })
	hasPages := slices.ContainsFunc(sources, func(s *source) bool { return s.HasPage })
	if folder == nil || folder.Name == "" || genericNames.Is(folder.Name) || elsewhere || !hasPages {
		return "", ""
	}
	return cmp.Or(asSpelt(folder.Name, files), raw.NameTitle(folder.Name)), "the folder's name"
}

// asSpelt returns a folder's name as the text has it: "SRD 5.2" for srd52.
func asSpelt(name string, files []*source) string {
	const enough = 20
	letters := strings.Split(inline.Loose(name), "")
	spelling := regexp.MustCompile(`(?i)(?:^|\PL)(` + strings.Join(letters, `[ .'’&-]{0,3}`) + `)(?:\PL|$)`)
	for _, s := range files[:min(len(files), enough)] {
		if m := spelling.FindStringSubmatch(s.Excerpt()); m != nil && m[1] != strings.ToLower(m[1]) {
			return m[1]
		}
	}
	return ""
}

func (m *manifest) toml() []byte {
	var keys pairs
	keys.add("title", quote(m.title))
	keys.add("subtitle", quote(m.subtitle))
	keys.add("language", quote(m.language))
	if m.dice.Letter != 0 {
		keys.add("dice_letter", quote(string(m.dice.Letter)))
	}
	if m.pages != nil {
		lines := make([]string, len(m.pages))
		for i, page := range m.pages {
			lines[i] = "  " + quote(page) + ",\n"
		}
		keys.add("pages", "[\n"+strings.Join(lines, "")+"]")
	}
	out := bytes.NewBufferString("format = 1\n\n[book]\n")
	keys.write(out)
	if m.booklet {
		out.WriteString("\n# The whole book, to print.\n[booklet.book]\n")
	}
	out.WriteString(`
# Every table goes on screen-all.pdf until you choose some for a screen of your own:
#
# [screen.referee]
# paper  = "letter landscape"
# panels = 3
# show   = ["a_table", "tag:a_tag"]
`)
	return out.Bytes()
}
