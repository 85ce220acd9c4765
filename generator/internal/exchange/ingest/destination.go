package ingest

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// destination is what an address was found to name.
type destination struct {
	file, section string
	// rolled says that the link asks for a roll, and how is a number of times or a word of package inline.
	rolled, foundry bool
	how             string

	page  *source
	table *raw.Table
	entry *raw.Entry
}

func (l *linker) destination(link doc.TypedLink, at spot) destination {
	var to destination
	file, section, _ := strings.Cut(link.Address, "#")
	to.section = unescapePath(section)
	to.file, to.rolled = strings.CutPrefix(unescapePath(file), inline.RollMark)
	if how, rest, ok := strings.Cut(to.file, inline.RollMark); ok && to.rolled {
		to.how, to.file = how, rest
	}
	if link.Address == inline.SelfMark {
		to.table = at.table
		return to
	}
	if to.foundry = strings.HasPrefix(to.file, inline.FoundryMark); to.foundry {
		if to.table = cmp.Or(l.foundry[to.file], l.foundry[to.section]); to.table == at.table && l.foundry[to.file] == nil {
			to.table = nil
		}
		if to.rolled = at.table != nil; to.table != nil {
			return to
		}
		name := to.section
		if to.page, to.section = l.journals[to.file], to.file; to.page == nil {
			to.entry = l.index.Named(name)
			return to
		}
	} else if to.page = l.find(at.source, to.file); to.page == nil {
		to.entry = l.index.Named(strings.TrimSuffix(path.Base(to.file), path.Ext(to.file)))
		return to
	}
	page, name := to.page, inline.Loose(to.section)
	if to.section == "" && page.Entry == nil && (len(page.Tables) == 1 && (to.rolled || !page.hasParagraphs) || !page.HasPage && len(page.Tables) > 0) {
		to.table = page.Tables[0]
	} else if to.section != "" && (to.section[0] == '^' || to.rolled || link.Picture || !page.HasPage || page.anchorsByName[name] == "") {
		to.table = page.tablesByName[name]
	}
	if e := cmp.Or(page.entriesByName[name], page.Entry); page.anchorsByName[name] == "" && (to.section != "" || page.Entry != nil) &&
		(to.table == nil || !to.rolled && to.section[0] != '^') && e != nil {
		to.table, to.entry = nil, e
	}
	return to
}

func (to destination) tableLink(at spot) *doc.Link {
	t, in := to.table, at.table
	switch {
	case t == nil:
	case t.Secret && (in == nil || !in.Secret):
		return &doc.Link{Kind: doc.ToTable, Target: t.ID} // what players roll cannot need a secret
	case t.Rollable() && (to.rolled || in != nil && in.Roll != "" && t != in):
		times, _ := strconv.Atoi(to.how)
		if !to.rolled {
			in.Guessf("links to roll tables are made rolls on them")
		} else if to.how == inline.ManyRolls {
			at.source.Remark("a Dice Roller call that rolls on a table a random number of times gives the number and one roll")
		} else if to.how == inline.OneColumn {
			at.source.Remark("a Dice Roller call for one column of a table gives the whole row")
		}
		return &doc.Link{Kind: doc.ToRoll, Target: t.ID, Times: times}
	case to.section != "" || to.page == nil || !to.page.HasPage || in != nil:
		return &doc.Link{Kind: doc.ToTable, Target: t.ID}
	}
	return nil
}

func (to destination) pageLink(at spot) *doc.Link {
	page := to.page
	if page == nil || !page.HasPage || page.Unpublished {
		return nil
	}
	anchor := page.anchorsByName[inline.Loose(to.section)]
	if anchor == "" && to.section != "" && page == at.source {
		return nil
	} else if anchor == "" && to.section != "" && to.section[0] != '^' {
		at.source.Remark("a link to the missing section " + strconv.Quote(to.section) + " leads to the top of its page")
	}
	if page == at.source && at.table == nil && at.entry == nil && anchor != "" {
		return &doc.Link{Kind: doc.ToPage, Relative: true, Section: anchor}
	}
	return &doc.Link{Kind: doc.ToPage, Target: page.stem, Section: anchor}
}
