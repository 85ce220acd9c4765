package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// item splits a line that starts an item of a list. A bullet alone has no key.
func item(text string) (e clue.RowStart, bulleted, ok bool) {
	trimmed := strings.TrimLeft(text, " ")
	if len(text)-len(trimmed) > 1 || !inline.MayStart(trimmed, "-*+0123456789<") {
		return clue.RowStart{}, false, false
	}
	mark := clue.Bullet().FindString(text)
	e, ok = clue.LeadingKey(text[len(mark):])
	e.To += len(mark)
	return e, mark != "", ok || mark != ""
}

// list reads a list that starts on line i and might be a table, and returns the line after it.
func (r *reader) list(i int) int {
	first, bulleted, ok := item(r.lines[i].Text)
	if !ok || !bulleted && !first.Opens() || r.paragraph < i && !bulleted && first.Low != 1 || underline().MatchString(r.lines[i].Text) {
		return i
	}
	var items [][]raw.Line
	var starts []clue.RowStart
	end := i
	for n := i; n < len(r.lines); n++ {
		l := r.lines[n]
		if l.Blank() {
			continue
		}
		e, hasBullet, ok := item(l.Text)
		if ok && hasBullet == bulleted && (bulleted || n == i || continues(e, starts[len(starts)-1], first)) {
			items, starts = append(items, nil), append(starts, e)
		} else if body := l.Body(); ok && (hasBullet && end < n || !hasBullet && e.Punctuated) || l.Indent() < 2 && end < n || endsList().MatchString(body) || l.Text[0] == '>' {
			break
		}
		items[len(items)-1], end = append(items[len(items)-1], l), n+1
	}
	if len(items) < 2 {
		return i
	}
	r.flush(i)
	t := &raw.Table{Pos: r.Pos(r.lines[i])}
	keyed := !slices.ContainsFunc(starts, func(e clue.RowStart) bool { return e.Spans == nil })
	allOnes := keyed && !slices.ContainsFunc(starts, func(e clue.RowStart) bool { return e.Text != "1" })
	ks := clue.KeysAt(starts)
	keyed = allOnes || keyed && (!bulleted || ks.Counts())
	for n, lines := range items {
		from := starts[n].To
		if !keyed {
			from = len(clue.Bullet().FindString(lines[0].Text))
		}
		row := []string{strings.TrimSpace(inline.Rewrite(itemText(lines, from, keyed && starts[n].OpensBold)))}
		if allOnes {
			row = slices.Insert(row, 0, strconv.Itoa(n+1))
		} else if keyed {
			row = slices.Insert(row, 0, starts[n].Typed)
		}
		t.Rows = append(t.Rows, row)
	}
	t.SurelyTable = keyed && !ks.Single() && ks.Counts() && ks[0].Opens()
	r.Add(&raw.Block{Kind: raw.List, Text: inline.Rewrite(joined(r.lines[i:end])), Pos: t.Pos, Tables: []*raw.Table{t}})
	return end
}

// endsList matches a line that starts a block of another kind.
var endsList = lazy.Regexp("^(?:```|" + `~~~|#{1,6} |##|\||---|\*\*\*$|___|!!!|\?\?\?|:::|\{[:{%]|\}\}|\\page|\\column|` +
	`\[\^[^]]+\]:|\^[\pL\d_-]+$|<(?:table|h\d|!--))`)

// continues reports whether e is the next item of a list, and not a wrapped line or another list.
func continues(e, before, first clue.RowStart) bool {
	if e.Punctuated != first.Punctuated && e.Low == e.High && first.Low == first.High {
		return false
	}
	return e.Follows(before.Key) || e.Low > before.Low && e.Strength > 0 || e.Punctuated && e.Low == before.Low
}

// itemText returns an item on one line, with a line break before each item inside it.
func itemText(lines []raw.Line, from int, bold bool) string {
	var text strings.Builder
	if bold {
		text.WriteString("**")
	}
	text.WriteString(strings.TrimSpace(lines[0].Text[from:]))
	for _, l := range lines[1:] {
		body := strings.TrimSpace(l.Text)
		if e, bulleted, ok := item(body); bulleted {
			text.WriteString("<br>• " + clue.WithoutBullet(body))
		} else if ok && e.Punctuated {
			text.WriteString("<br>" + body)
		} else {
			text.WriteString(" " + body)
		}
	}
	return text.String()
}
