package ingest

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/entry"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/shape"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// mayHavePage reports whether a source has any prose, before its lists have been told from its tables.
func (s *source) mayHavePage() bool {
	return s.HasProse && (len(s.Properties) > 1 || slices.ContainsFunc(s.Blocks, func(b *raw.Block) bool { return b.Text != "" }))
}

// ensureTitle makes sure that a page starts with its title.
func (s *source) ensureTitle() {
	first := slices.IndexFunc(s.Blocks, func(b *raw.Block) bool { return !b.Empty() })
	isHeading := func(b *raw.Block) bool { return b.Kind == raw.Heading && b.Box == nil }
	top := slices.IndexFunc(s.Blocks, isHeading)
	if top >= 0 {
		level := s.Blocks[top].Level
		rival := slices.ContainsFunc(s.Blocks[top+1:], func(b *raw.Block) bool { return isHeading(b) && b.Level <= level })
		if level == 1 && (top <= first+1 || s.Title == "") {
			return
		} else if top == first && s.Title == "" && !rival {
			s.Blocks[top].Level = 1
			return
		}
	}
	title := s.Title
	if i := slices.IndexFunc(s.Properties, func(p raw.Property) bool { return p.Label == "Name" && !p.Long }); i >= 0 {
		title = cmp.Or(title, s.Properties[i].Value)
	}
	if ident.From(title) == "" {
		title = doc.Escape(s.FileTitle())
	}
	s.Blocks = slices.Insert(s.Blocks, 0, &raw.Block{Kind: raw.Heading, Level: 1, Text: title, Pos: s.File.At(0, 0), Added: true})
}

// page returns a source's prose, with each table and entry embedded where it stood.
func (w *writer) page(s *source) []byte {
	at := spot{source: s, blocks: true}
	parts := []string{w.prose(w.withEmbeds(s), at)}
	for _, note := range s.Footnotes {
		mark := "[^" + note.Label + "]"
		if !s.movedFootnotes[strings.ToLower(note.Label)] || strings.Contains(parts[0], mark) {
			parts = append(parts, mark+": "+w.finish(note.Text, at)+"\n")
		}
	}
	for _, words := range s.unplacedComments() {
		parts = append(parts, "%%"+words+"%%\n")
	}
	return []byte(norm.NFC.String(strings.TrimRight(strings.Join(parts, "\n"), "\n") + "\n"))
}

// withEmbeds returns a page's blocks with an embed in the place of each run of entries.
func (w *writer) withEmbeds(s *source) []*raw.Block {
	var blocks []*raw.Block
	var run []*raw.Entry
	flush := func() {
		for len(run) > 0 {
			n := 1
			for n < len(run) && run[n].Table == run[0].Table {
				n++
			}
			blocks, run = append(blocks, &raw.Block{Kind: raw.Code, Text: embeds(run[:n])}), run[n:]
		}
	}
	waiting := slices.Clone(s.entries)
	for _, b := range s.Blocks {
		if b.Entry != nil {
			if len(run) == 0 || run[len(run)-1] != b.Entry {
				run = append(run, b.Entry)
			}
		} else if listed := w.listedEntries(s, b); listed != nil && !slices.ContainsFunc(listed, func(e *raw.Entry) bool { return !slices.Contains(waiting, e) }) {
			s.Remark("a list of links to entries is replaced by the entries themselves")
			inList := func(e *raw.Entry) bool { return slices.Contains(listed, e) }
			run = append(run, slices.DeleteFunc(slices.Clone(waiting), func(e *raw.Entry) bool { return !inList(e) })...)
			waiting = slices.DeleteFunc(waiting, inList)
		} else if !b.Empty() || b.Box != nil {
			flush()
			blocks = append(blocks, b)
		}
	}
	run = append(run, waiting...)
	flush()
	return blocks
}

// listedEntries returns the whole files of entries that a list links to, if it holds nothing else.
func (w *writer) listedEntries(s *source, b *raw.Block) []*raw.Entry {
	if len(s.entries) == 0 || b.Kind != raw.Prose || b.Box != nil || !isList(b.Text) {
		return nil
	}
	var listed []*raw.Entry
	rest := s.Addresses.RewriteLinks(b.Text, func(link doc.TypedLink) string {
		to := w.find(s, unescapePath(link.Address))
		if to == nil || to.Entry == nil {
			return "another link"
		}
		listed = append(listed, to.Entry)
		return ""
	})
	if strings.ContainsFunc(rest, unicode.IsLetter) {
		return nil
	}
	return listed
}

var listStart = lazy.Regexp(`^\s*(?:[-*+]|\d+[.)])\s`)

func isList(text string) bool { return listStart().MatchString(text) }

var plainID = lazy.Regexp(`^[a-z_]+$`)

// embeds shows entries of one table: as the whole table or a whole section of it, so
// that an entry added later shows too, or else one by one.
func embeds(run []*raw.Entry) string {
	const fewest = 3
	t, section := run[0].Table, run[0].Section
	whole := embed(t)
	if slices.Equal(run, t.Members) {
		return whole
	}
	_, isNumber := table.ParseNumber(section)
	quotable := plainID().MatchString(t.SectionID) && !isNumber && !strings.ContainsAny(section, "\"'“”„{}[]<>\\`*_~&%")
	// Each "where" tries every row, so a long table of many short sections would be slow to read.
	const mostTries = 1_000_000
	if sections := len(t.Members) / len(run); len(run) >= fewest && quotable && sections*len(t.Members) <= mostTries && isSection(run) {
		return whole + `{where="it.` + t.SectionID + ` == '` + section + `'"}`
	}
	lines := make([]string, len(run))
	for i, e := range run {
		lines[i] = "![](" + entry.Address(e) + ")"
	}
	return strings.Join(lines, "\n")
}

// isSection reports whether entries are all those of one section, in their table's order.
func isSection(run []*raw.Entry) bool {
	n := 0
	for _, e := range run[0].Table.Members {
		if e.Section != run[0].Section {
			continue
		}
		if n == len(run) || run[n] != e {
			return false
		}
		n++
	}
	return n == len(run)
}

func embed(t *raw.Table) string {
	return "![](" + (&doc.Link{Kind: doc.ToTable, Target: t.ID}).Address() + ")"
}

// prose returns blocks as Markdown, each inside its boxes.
func (w *writer) prose(blocks []*raw.Block, at spot) string {
	var out strings.Builder
	var open []*raw.Box
	var before *raw.Block
	quoted := false
	for _, b := range blocks {
		at.pos = b.Pos.Or(at.pos)
		text, boxes := w.block(b, at), boxesOf(b, at.entry)
		kept := 0
		for kept < min(len(open), len(boxes)) && open[kept] == boxes[kept] {
			kept++
		}
		if text == "" && kept == len(boxes) {
			continue
		}
		switch gap := strings.TrimRight(margin(boxes[:kept]), " "); {
		case before == nil:
		case quoted && strings.HasPrefix(text, ">") && kept == len(boxes) && (b.Kind == raw.Tables || before.Kind == raw.Tables):
			out.WriteString(margin(boxes) + ">\n") // a table stays in its quote
		default:
			out.WriteString(gap + "\n")
		}
		for n := kept; n < len(boxes); n++ {
			if mark := boxes[n].Mark; mark != "" {
				out.WriteString(margin(boxes[:n+1]) + w.finish(mark, at) + "\n")
			}
			if boxes[n].Mark != "" && (n+1 < len(boxes) || b.Kind != raw.Prose || isList(text)) {
				out.WriteString(strings.TrimRight(margin(boxes[:n+1]), " ") + "\n")
			}
		}
		for line := range strings.Lines(text) {
			out.WriteString(margin(boxes) + strings.TrimSuffix(line, "\n") + "\n")
		}
		open, before, quoted = boxes, b, strings.HasPrefix(text, ">")
	}
	return out.String()
}

// boxesOf returns the boxes round a block, the outermost first, less the stat block that has become its entry.
func boxesOf(b *raw.Block, in *raw.Entry) []*raw.Box {
	var boxes []*raw.Box
	for box := b.Box; box != nil && (in == nil || box != in.Box); box = box.Outer {
		boxes = slices.Insert(boxes, 0, box)
	}
	return boxes
}

// margin returns what starts each line inside some boxes.
func margin(boxes []*raw.Box) string {
	text := ""
	for _, box := range boxes {
		text += box.Indent + "> "
	}
	return text
}

func (w *writer) block(b *raw.Block, at spot) string {
	switch b.Kind {
	case raw.Heading:
		at.blocks = false
		return strings.Repeat("#", b.Level) + " " + w.finish(b.Text, at)
	case raw.Tables:
		var parts []string
		for _, t := range b.Tables {
			parts = append(parts, b.Prefix+embed(t))
		}
		return strings.Join(parts, "\n"+strings.TrimRight(b.Prefix, " ")+"\n")
	case raw.Code:
		return at.source.restore(b.Text)
	case raw.Prose, raw.List:
	}
	at.lists = isList(b.Text)
	if at.entry != nil {
		return w.finish(shape.KeepAllDice(b.Text, w.dice), at)
	}
	return w.finish(b.Text, at)
}
