// Package raw is the one form that every reader gives a file: blocks of Markdown,
// and tables as they were typed.
package raw

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/grid"
	rules "github.com/rulepress/rulepress/generator/internal/rules/table"
)

// Source is one input as its reader understood it. All its text is Markdown.
type Source struct {
	// Name is shown in messages; Path leads to the file within the folder that is imported.
	Name, Path string
	File       *diag.File
	D          *diag.List
	Totals     clue.Totals

	// These come from front matter or the like. Order places a page among its neighbours.
	Title, Language string
	Tags, Aliases   []string
	Order           string
	Properties      []Property
	// Unused names the keys of front matter that have no place in the book.
	Unused []string
	// Unpublished says that its author kept it off their own site.
	Unpublished bool

	Blocks []*Block
	// HasProse says that the source can make a page, as a spreadsheet cannot.
	HasProse bool
	// Addresses and Footnotes hold Markdown's "[label]: address" and "[^label]: words" lines.
	Addresses doc.Addresses
	Footnotes []Footnote
	// Comments holds the words of each comment, for which the text has only a stand-in.
	Comments []string
	// Remarks tell of what was left out or guessed in the file as a whole.
	Remarks []string

	// Absorbed says that all it holds has gone into another source.
	Absorbed bool
	// Entry is set if the whole file is one entry.
	Entry *Entry
	// Tables and HasPage say what the file makes, once its tables have been shaped.
	Tables  []*Table
	HasPage bool

	// box is where a reader's next block goes.
	box *Box
}

// Property is one key of front matter that means nothing to a site maker.
type Property struct {
	Label, Value string
	// Long says that Value is paragraphs.
	Long bool
}

// Footnote is a note's label, without its caret, and its lines.
type Footnote struct{ Label, Text string }

// Comment keeps words that are never shown, and returns their stand-in: a
// comment too short to be cut in two by any reader.
func (s *Source) Comment(words string) string {
	s.Comments = append(s.Comments, words)
	return "%%" + strconv.Itoa(len(s.Comments)-1) + "%%"
}

var standIn = lazy.Regexp(`%%\d+%%`)

// ReplaceComments replaces each stand-in in text, given the number of its comment.
func (s *Source) ReplaceComments(text string, replace func(n int) string) string {
	if len(s.Comments) == 0 || !strings.Contains(text, "%%") {
		return text
	}
	return standIn().ReplaceAllStringFunc(text, func(typed string) string {
		if n, err := strconv.Atoi(strings.Trim(typed, "%")); err == nil && n < len(s.Comments) {
			return replace(n)
		}
		return typed
	})
}

// Exported reports whether the source starts with a table of our own export, which has its title and note.
func (s *Source) Exported() bool {
	return len(s.Tables) > 0 && s.Tables[0].Exported()
}

// WithinLimits reports whether the tables as typed are small enough to work on.
func (s *Source) WithinLimits() bool {
	cells := 0
	for _, b := range s.Blocks {
		for _, t := range b.Tables {
			width := len(t.Columns)
			for _, row := range t.Rows {
				width = max(width, len(row))
			}
			switch cells += width * len(t.Rows); {
			case width > rules.MaxColumns:
				s.D.Errorf(t.Pos, "limit", "this table has more than the limit of %d columns", rules.MaxColumns)
			case len(t.Rows) > rules.MaxRows+1:
				s.D.Errorf(t.Pos, "limit", "this table has more than the limit of %d rows", rules.MaxRows)
			case cells > grid.MaxCells:
				s.D.Errorf(t.Pos, "limit", "the file's tables have more than the limit of %d cells", grid.MaxCells)
			}
			if s.D.Errors() > 0 {
				return false
			}
		}
	}
	return true
}

// Remark tells of something in the file as a whole, once.
func (s *Source) Remark(text string) {
	const most = 50
	if len(s.Remarks) < most && !slices.Contains(s.Remarks, text) {
		s.Remarks = append(s.Remarks, strings.TrimSpace(text))
	}
}

// FileTitle returns the name of a source's file as a title.
func (s *Source) FileTitle() string {
	name := strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path))
	if strings.EqualFold(name, "readme") || strings.EqualFold(name, "index") {
		if folder := path.Base(path.Dir(s.Name)); ident.From(folder) != "" {
			name = folder
		}
	}
	return cmp.Or(NameTitle(name), "Table")
}

// NameTitle makes a title of a file's or folder's name, without a number that only orders it.
func NameTitle(name string) string {
	name = ordering().ReplaceAllString(NotionID().ReplaceAllString(name, ""), "$1")
	if first, _ := utf8.DecodeRuneInString(name); strings.Contains(name, " ") {
		return name
	} else if unicode.IsUpper(first) && !strings.Contains(name, "_") && strings.Count(name, "-") < 2 {
		return Spaced(name)
	}
	return ident.Title(Spaced(name))
}

// Spaced parts the words of a name such as "MagicItems".
func Spaced(name string) string { return camelCase().ReplaceAllString(name, "$1 $2") }

var (
	ordering  = lazy.Regexp(`^(?:0\d+[-_. ]+|\d+_)(\pL)`)
	camelCase = lazy.Regexp(`(\p{Ll}{2})(\p{Lu})`)
)

// NotionID matches what Notion adds to the name of each file and folder that it exports.
var NotionID = lazy.Regexp(` [0-9a-f]{32}(?:_all)?$`)

// Excerpt returns the first words of the source, with none of its format's own.
func (s *Source) Excerpt() string {
	const enough = 3000
	var words strings.Builder
	for _, b := range s.Blocks {
		words.WriteString(b.Text[:min(len(b.Text), enough)] + "\n")
		for _, t := range b.Tables {
			for _, row := range t.Rows[:min(len(t.Rows), 30)] {
				words.WriteString(strings.Join(row, " ") + "\n")
			}
		}
		if words.Len() > enough {
			break
		}
	}
	return strings.ToValidUTF8(words.String(), "")
}
