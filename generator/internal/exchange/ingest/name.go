package ingest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	enumerator = lazy.Regexp(`^(?i)(?:table\s*(?:[\d.-]*\d\w?)?\s*[-–—:.]|\d+[.)]\s|\d+\s+-\s)\s*`)
	aside      = lazy.Regexp(`\s*[(（][^()（）]*[)）]$`)
	// forThe matches what is left of "Roll d6 for the mood" without its die.
	forThe = lazy.Regexp(`^(?:for|to determine) (?:the |an? )?(\pL)(.*)$`)
	// labelled matches a heading such as "Category: Planets", which files the one above it.
	labelled = lazy.Regexp(`^(?i)(?:category|tags?|source|type|author): `)
)

// tidyTitle returns the words of a heading or caption that name a table.
func tidyTitle(markdown string) string {
	title := strings.TrimRight(strings.Trim(inline.Plain(markdown), "* "), ":： ")
	title = clue.DieInTitle().ReplaceAllString(enumerator().ReplaceAllString(title, ""), "")
	if m := forThe().FindStringSubmatch(title); m != nil {
		title = strings.ToUpper(m[1]) + m[2]
	}
	return strings.Join(strings.Fields(strings.TrimRight(title, ":： ")), " ")
}

// titles returns a table's best title, and then what could tell it from others of that name.
func (s *source) titles(t *raw.Table) []string {
	var outer []string
	for _, heading := range slices.Backward(t.Headings) {
		if title := tidyTitle(heading.Text); title != "" && !labelled().MatchString(title) {
			outer = append(outer, title)
		}
	}
	headed := len(outer) > 0
	outer = append(outer, cmp.Or(tidyTitle(s.Title), tidyTitle(s.FileTitle()), s.FileTitle()))
	column := t.Head(0)
	if t.Rollable() {
		column = t.Head(1)
	}
	if column = tidyTitle(column); clue.GenericWords.Is(column) || clue.NumberWords.Is(column) || clue.NamesDie(column) || clue.IsKey(column) {
		column = ""
	}
	caption := tidyTitle(t.Title)
	switch {
	case t.Settled && t.Title != "":
		return append([]string{inline.Plain(t.Title)}, outer...)
	case caption != "" && (!t.Part || column == ""):
		return append([]string{caption}, outer...)
	case column != "" && (t.Part || t.Siblings > 1 && (t.Roll != "" || t.Sibling > 0) || !headed && s.HasProse && (t.Roll != "" && len(t.Columns) == 2 || len(s.Tables) > 1)):
		return append([]string{column}, outer...)
	}
	return outer
}

// nameTables gives each table a title, and an id that no other has.
func nameTables(sources []*source, taken map[string]bool) {
	existing := maps.Clone(taken)
	choices := map[*raw.Table][]string{}
	uses := map[string]int{}
	for _, s := range sources {
		for _, t := range s.Tables {
			choices[t] = slices.Compact(s.titles(t))
			uses[idOf(choices[t][0])]++
		}
	}
	// An outer title is added only where it tells tables apart.
	qualified := map[*raw.Table]string{}
	for depth := 1; depth <= 3; depth++ {
		counts := map[[2]string]int{}
		for _, titles := range choices {
			counts[[2]string{idOf(titles[0]), titles[min(depth, len(titles)-1)]}]++
		}
		for t, titles := range choices {
			if id := idOf(titles[0]); depth < len(titles) && qualified[t] == "" && counts[[2]string{id, titles[depth]}] < uses[id] && !t.Settled {
				qualified[t] = aside().ReplaceAllString(titles[depth], "") + ": " + titles[0]
			}
		}
	}
	repeats := map[string]int{}
	for _, s := range sources {
		for _, t := range s.Tables {
			caption := tidyTitle(t.Title)
			if t.Title = cmp.Or(qualified[t], choices[t][0]); !t.Settled && !strings.Contains(t.Title, caption) {
				t.Guessf("it is named after its column, and not %q", caption)
			}
			if t.ID != "" {
				t.Names = append(t.Names, ownMark+t.ID)
			}
			wanted := cmp.Or(ident.From(t.ID), idOf(t.Title))
			for t.ID = wanted; taken[t.ID]; t.ID = wanted + "_" + strconv.Itoa(repeats[wanted]+1) {
				repeats[wanted]++
			}
			taken[t.ID] = true
			if existing[wanted] {
				t.Guessf("the book already has a table %q, which is left as it is", wanted)
			} else if t.ID != wanted && !t.Settled && idOf(t.Title) == ident.From(t.Title) {
				t.Title += " " + strconv.Itoa(repeats[wanted]+1)
			}
		}
	}
}

// idOf returns a title's id, cut short enough to type.
func idOf(title string) string {
	const longest = 36
	id := ident.From(title)
	if typed := aside().FindString(title); typed != title && (len(id) > longest || strings.ContainsAny(typed, "0123456789")) {
		id = ident.From(strings.TrimSuffix(title, typed))
	}
	for utf8.RuneCountInString(id) > longest {
		cut := string([]rune(id)[:longest])
		id = cut[:cmp.Or(max(0, strings.LastIndexByte(cut, '_')), len(cut))]
		for _, word := range []string{"_the", "_a", "_of", "_and", "_or", "_to", "_in", "_is"} {
			id = strings.TrimSuffix(id, word)
		}
	}
	return cmp.Or(id, "table")
}
