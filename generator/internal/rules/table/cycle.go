package table

import (
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
)

// CheckChains reports rolls that can never end: tables where every total leads
// to another roll of that kind. Call it once links are resolved.
func (s *Set) CheckChains(d *diag.List) {
	// Start by suspecting every table that leads anywhere, then clear each that has a way out.
	endless := map[*Table]bool{}
	users := map[*Table][]*Table{}
	var queue []*Table
	for _, t := range s.All {
		if t.Plain {
			continue
		}
		results := t.Results()
		for _, row := range t.Rows {
			for _, link := range row.leads(results) {
				if target := s.Get(link.Target); target != nil && t.Whole {
					users[target] = append(users[target], t)
					if !endless[t] {
						endless[t], queue = true, append(queue, t)
					}
				}
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; endless[t] && s.trap(t, endless) == nil {
			delete(endless, t)
			queue = append(queue, slices.Compact(users[t])...)
		}
	}
	seen := map[*Table]bool{}
	for _, t := range s.All {
		var chain []*Table
		for ; endless[t] && !seen[t]; t = s.Get(s.trap(t, endless).Target) {
			seen[t], chain = true, append(chain, t)
		}
		if start := slices.Index(chain, t); start >= 0 {
			var ids []string
			var pos diag.Pos
			for _, link := range chain[start:] {
				ids, pos = append(ids, link.ID), diag.Later(diag.Later(pos, s.trap(link, endless).Pos), link.Changed)
			}
			d.Errorf(pos, "cycle", "these rolls can never end: %s → %s", strings.Join(ids, " → "), t.ID).
				Hintf("give one of these tables a row that does not roll again")
		}
	}
}

// leads returns the links to tables that a roll follows in some columns of the row.
func (r *Row) leads(columns []int) (links []*doc.Link) {
	for _, column := range columns {
		if r.Table.Entries && column != r.Table.Results()[0] {
			continue
		}
		for _, link := range r.Cells[column].Text.Links() {
			if (link.Kind == doc.ToRoll || link.Kind == doc.ToSay) && !link.Generator {
				links = append(links, link)
			}
		}
	}
	return links
}

// trap returns a link from t to an endless table, if no roll on t can avoid one.
func (s *Set) trap(t *Table, endless map[*Table]bool) *doc.Link {
	for _, columns := range t.Draws() {
		var first *doc.Link
		var trapped, free []*Row
		for _, row := range t.Rows {
			if chance := row.Chance(); chance != nil && chance.Sign() == 0 {
				continue
			}
			links := row.leads(columns)
			if i := slices.IndexFunc(links, func(l *doc.Link) bool { return endless[s.Get(l.Target)] }); i < 0 {
				free = append(free, row)
			} else if trapped = append(trapped, row); first == nil {
				first = links[i]
			}
		}
		if first != nil && !t.escapes(free, trapped) {
			return first
		}
	}
	return nil
}

// escapes reports whether some total gives a free row and none of the trapped ones.
func (t *Table) escapes(free, trapped []*Row) bool {
	if !t.AllowOverlap || t.Roll == nil {
		return len(free) > 0
	}
	spans := func(rows []*Row) (spans []dice.Span) {
		for _, row := range rows {
			spans = append(spans, row.Range.Spans...)
		}
		return dice.Merge(spans)
	}
	odds, _ := t.Roll.Odds()
	return odds.Chance(spans(slices.Concat(free, trapped))...).Cmp(odds.Chance(spans(trapped)...)) > 0
}
