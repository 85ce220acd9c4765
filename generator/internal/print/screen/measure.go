package screen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/table"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// boxes measures what a side shows.
func (s *side) boxes(r room) []box {
	// Small print is numbered in order, so titles get their marks before anything is measured in parallel.
	titles, marks := make([]doc.Text, len(s.items)), make([][]int, len(s.items))
	for i, item := range s.items {
		titles[i], marks[i] = s.markedTitle(item)
	}
	pieces := make([][]piece, len(s.items))
	parallel.For(len(pieces), func(i int) { pieces[i] = s.pieces(s.items[i], titles[i], r) })
	var boxes []box
	for i, topic := range topics(s.items) {
		item := s.items[i]
		for _, p := range pieces[i] {
			boxes = append(boxes, box{
				piece: p, item: i, topic: topic, group: item.Source.Group, pin: item.Source.Pin,
				preferred: s.panelNaming(item.Topic), marks: marks[i],
			})
		}
	}
	return boxes
}

// pieces measures one item. It gives none after a fault.
func (s *side) pieces(item *present.Item, title doc.Text, r room) []piece {
	switch body := item.Body.(type) {
	case *present.Table:
		t := table.Bare(item.Edition, body)
		t.Title, t.Notes = title, s.notes(item.Edition, &body.Caption)
		return s.tablePieces(t, r)
	case *present.Checklist:
		return s.tablePieces(checklist(title, body.Items), r)
	case *present.Entries:
		fl, all := s.flow(item, press.NoPage), body.All()
		if len(all) == 1 && !body.Complete && len(title) == len(item.Title) {
			title = nil // the entry's own name says more
		}
		return []piece{newSectionPiece(fl, title, item.Ref, "", s.entryPassages(fl, body), r)}
	case *present.Section:
		anchor := text.Anchor(&doc.Link{Kind: doc.ToPage, Target: body.Page.ID, Section: body.Anchor})
		return []piece{newSectionPiece(s.flow(item, body.Page), title, item.Ref, anchor, flow.Passages(body.Blocks), r)}
	case *present.Picture:
		if image := s.Image(body.Path, item.Source.Pos); image != nil {
			return []piece{newImagePiece(s.setter, title, image, body.Width, s.body())}
		}
	case *present.Lines:
		return []piece{linesPiece{setter: s.setter, title: title, lines: body.Count}}
	}
	return nil
}

func (s *side) flow(item *present.Item, page *book.Page) *flow.Flow {
	fl := s.Flow(s.setter, page, nominal)
	fl.Edition, fl.Compact, fl.NoSources = item.Edition, true, item.NoSources
	return fl
}

// entryPassages returns a passage for each entry, so that a long list may be parted between any two.
func (s *side) entryPassages(fl *flow.Flow, view *present.Entries) [][]doc.Block {
	var passages [][]doc.Block
	for _, group := range view.Groups {
		for i := range group.Entries {
			one := present.EntryGroup{Entries: group.Entries[i : i+1]}
			if i == 0 {
				one.Heading = group.Heading
			}
			passages = append(passages, []doc.Block{fl.Embed(&present.Entries{Groups: []present.EntryGroup{one}})})
		}
	}
	if last := len(passages) - 1; last >= 0 {
		for _, note := range s.notes(fl.Edition, &view.Caption) {
			passages[last] = append(passages[last], &doc.Paragraph{Text: note.With(doc.Italic)})
		}
	}
	return passages
}

// tablePieces returns a table as one piece, or as several if it has too many columns for a panel.
func (s *side) tablePieces(t *table.Table, r room) []piece {
	const partShare = 0.75 // of a panel's width at the least type
	t.InStep, t.Smallest = !r.outOfStep, r.smallest
	measured := table.Measure(s.setter, t, nominal)
	if least, _, _ := measured.Widths(1); least <= r.widest || len(t.Columns) < 3 {
		return []piece{newTablePiece(s.setter, measured, r)}
	}
	var pieces []piece
	for _, part := range measured.ByColumns(min(r.legible, partShare*r.widest)) {
		pieces = append(pieces, newTablePiece(s.setter, table.Measure(s.setter, part, nominal), r))
	}
	return pieces
}

// notes returns what stands under a table. Room is dear, so it all runs on as one paragraph.
func (s *side) notes(e *present.Edition, caption *present.Caption) []doc.Text {
	under := *caption
	if under.Credit = nil; s.screen.Rulings != book.RulingsBelow {
		under.Rulings = nil
	}
	notes := e.Notes(&under, true)
	for i := range notes {
		notes[i] = table.UprightLabel(notes[i])
	}
	if len(notes) == 0 {
		return nil
	}
	return []doc.Text{doc.Join(" ", notes...)}
}

// markedTitle returns an item's title with the marks that lead to the panel's foot, and what it needs there.
func (s *side) markedTitle(item *present.Item) (title doc.Text, marks []int) {
	language := item.Edition.Words
	sources := func(c *present.Caption) {
		for i := 0; i < len(c.Rulings) && s.screen.Rulings == book.SmallRulings; i++ {
			marks = append(marks, s.foot.mark(language.Text("print.ruling"), c.Rulings[i]))
		}
		if len(c.Credit) > 0 {
			marks = append(marks, s.foot.mark(language.Text("print.source"), c.Credit))
		}
	}
	changed := false
	switch body := item.Body.(type) {
	case *present.Table:
		sources(&body.Caption)
		changed = table.FirstChange(body) != nil
	case *present.Entries:
		sources(&body.Caption)
	case *present.Section:
		for _, run := range item.Title {
			if run.Footnote > 0 {
				marks = append(marks, s.foot.mark(language.Text("print.note"), doc.Flatten(body.Page.Doc.Footnotes[run.Footnote-1])))
			}
		}
	case *present.Picture, *present.Checklist, *present.Lines:
	}
	slices.Sort(marks)
	title, before := press.Listed(item.Title), "\u00A0"
	for _, n := range slices.Compact(marks) {
		title, before = append(title, doc.Run{Text: before + strconv.Itoa(n), Footnote: int32(n)}), ","
	}
	if changed {
		marks = append(marks, changeKey)
	}
	return title, marks
}

// topics numbers each run of items that share a tag. One without a tag
// between two of a run belongs to it; any other has topic 0.
func topics(items []*present.Item) []int {
	numbers, last := make([]int, len(items)), -1
	for i, item := range items {
		if item.Topic == "" {
			continue
		}
		numbers[i] = i + 1
		if last >= 0 && item.Topic == items[last].Topic {
			for between := last + 1; between <= i; between++ {
				numbers[between] = numbers[last]
			}
		}
		last = i
	}
	return numbers
}

// panelNaming returns the one panel, counted from 1, whose title names a tag, as "Combat and Travel" names two. It may be 0.
func (s *side) panelNaming(tag string) int {
	if tag == "" || !s.titled() {
		return 0
	}
	names := func(title doc.Text) bool { return strings.Contains("_"+ident.From(title.Plain())+"_", "_"+tag+"_") }
	at := slices.IndexFunc(s.screen.Titles, names)
	if slices.ContainsFunc(s.screen.Titles[at+1:], names) {
		return 0
	}
	return at + 1
}
