package foundry

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/html"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
)

// page is one page of a journal.
type page struct {
	ID    scalar `json:"_id"`
	Name  scalar `json:"name"`
	Sort  scalar `json:"sort"`
	Src   scalar `json:"src"`
	Title struct {
		Level scalar `json:"level"`
	} `json:"title"`
	Text struct {
		Content  scalar `json:"content"`
		Markdown scalar `json:"markdown"`
	} `json:"text"`
	Ownership ownership `json:"ownership"`
}

// UnmarshalJSON also takes the bare id of a page that is kept apart.
func (p *page) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return p.ID.UnmarshalJSON(data)
	}
	type fields page
	return json.Unmarshal(data, (*fields)(p))
}

// ownership says what players may do with a document: 0 is nothing, and 2 or 3 read it.
type ownership struct {
	Default scalar `json:"default"`
}

func number(s scalar) int {
	n, _ := strconv.Atoi(string(s))
	return n
}

func (pack *Pack) journal(d *document, apart parts) {
	const reads = 2
	pack.HasProse = true
	title := pack.Add(&raw.Block{Kind: raw.Heading, Level: 1, Text: doc.Escape(string(d.Name)), Pos: d.pos, Names: []string{inline.FoundryMark + string(d.FoundryID)}})
	first := len(pack.Blocks)
	html.ReadPart(pack.Source, string(d.Content), d.pos, 1)
	for i := range d.Pages {
		if p := &d.Pages[i]; p.Name == "" && !apart.take(d, p.ID, p) {
			pack.warnOfMissingPart(d, "page", p.ID)
		}
	}
	slices.SortStableFunc(d.Pages, func(a, b page) int { return cmp.Compare(number(a.Sort), number(b.Sort)) })
	for _, p := range d.Pages {
		switch {
		case p.Ownership.Default == "0" && number(d.Ownership.Default) >= reads:
			pack.Remark("pages that players cannot read are kept as secrets")
			pack.Inside(&raw.Box{Mark: raw.SecretMark}, func() { pack.page(p, d.pos, nil) })
		case len(d.Pages) == 1 && p.Name == d.Name:
			pack.page(p, d.pos, title)
		default:
			pack.page(p, d.pos, nil)
		}
	}
	remark := func(format string, args ...any) { pack.Remark(fmt.Sprintf(format, args...)) }
	for _, b := range pack.Blocks[first:] {
		b.Text = enrich(b.Text, remark)
		for _, t := range b.Tables {
			for _, row := range t.Rows {
				for i, cell := range row {
					row[i] = enrich(cell, t.Guessf)
				}
			}
		}
	}
}

// page adds a page under a heading, which is one of its own if nil.
func (pack *Pack) page(p page, pos diag.Pos, heading *raw.Block) {
	const deepest = 4
	if p.Name == "" {
		return
	}
	if heading == nil {
		heading = pack.Add(&raw.Block{Kind: raw.Heading, Level: 1 + max(1, min(number(p.Title.Level), deepest)), Text: doc.Escape(string(p.Name)), Pos: pos})
	}
	heading.Names = append(heading.Names, inline.FoundryMark+string(p.ID))
	if inline.IsPicture(string(p.Src)) {
		pack.Add(&raw.Block{Text: "![](" + inline.AsTyped(string(p.Src)).Address() + ")", Pos: pos})
	} else if p.Src != "" {
		pack.Remark("pages that are videos or PDF files keep only their names")
	}
	if p.Text.Content == "" && p.Text.Markdown != "" {
		pack.Add(&raw.Block{Text: inline.Rewrite(string(p.Text.Markdown)), Pos: pos})
	}
	first := len(pack.Blocks)
	html.ReadPart(pack.Source, string(p.Text.Content), pos, heading.Level)
	if first < len(pack.Blocks) && pack.Blocks[first].Kind == raw.Heading && pack.Blocks[first].Text == heading.Text {
		pack.Blocks = slices.Delete(pack.Blocks, first, first+1) // it says its name once
	}
}
