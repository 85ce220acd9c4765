package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/raw"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

var (
	// Each program has its own way to start a box. The groups are its name and its title.
	callout        = lazy.Regexp(`^>\s*\[!([\pL\d_-]+)(?:\|[^\]]*)?\][+-]?\s*(.*)$`)
	admonition     = lazy.Regexp(`^(?:!!!|\?\?\?\+?|===\+?) *([\pL\d_-]*)(?: inline(?: end)?)? *(.*)$`)
	colonFence     = lazy.Regexp(`^:{3,} ?(note|tip|info|warning|danger|caution|important|example|secret|spoiler)\b\s*(.*)$`)
	boxFence       = lazy.Regexp("^(```+|~~~+) *(ad-[\\pL\\d_-]+|statblock)\\s*$")
	homebreweryBox = lazy.Regexp(`^\{\{[\w,:.#%-]*\b(monster|note|descriptive|quote)\b[\w,:.#%-]*$`)
	// setting is a line that says how Obsidian shows an admonition.
	setting = lazy.Regexp(`^(title|collapse|icon|color): *(.*)$`)

	secretNames = clue.Words("secret secrets gm dm gm_only dm_only referee hidden spoiler geheim secreto")
	aloudNames  = clue.Words("read readaloud read_aloud descriptive boxed vorlesen")
)

// box reads a callout or stat block that starts on line i, and returns the line after it, or i.
func (r *reader) box(i int) int {
	text := strings.TrimSpace(r.lines[i].Text)
	if !strings.ContainsAny(text[:1], ">!?=:`~{_<") || r.Depth() >= raw.MaxBoxes {
		return i
	}
	switch text[0] {
	case '>':
		return r.quote(i)
	case '_':
		return r.homebreweryRule(i)
	case '<':
		return r.hiddenElement(i)
	}
	if m := admonition().FindStringSubmatch(text); m != nil && (m[1] != "" && text[0] != '=' || strings.HasPrefix(m[2], `"`)) {
		end := r.indentedUnder(i)
		r.addBox(i, r.calloutFor(m[1], strings.Trim(m[2], `"`)), dedented(r.lines[i+1:end]))
		return end
	}
	if m := colonFence().FindStringSubmatch(text); m != nil {
		inside, end := r.enclosed(i, func(text string) bool { return len(text) > 2 && strings.Trim(text, ":") == "" })
		r.addBox(i, r.calloutFor(m[1], strings.Trim(m[2], "[]")), inside)
		return end
	}
	if m := boxFence().FindStringSubmatch(text); m != nil {
		inside, end := r.enclosed(i, func(text string) bool { return strings.HasPrefix(text, m[1]) && strings.Trim(text, m[1]) == "" })
		if !r.fence(i, m[2], dedented(inside)) {
			return i
		}
		return end
	}
	if m := homebreweryBox().FindStringSubmatch(text); m != nil {
		depth := 1
		inside, end := r.enclosed(i, func(text string) bool {
			depth += strings.Count(text, "{{") - strings.Count(text, "}}")
			return depth <= 0 && text == "}}"
		})
		box := r.calloutFor(m[1], "")
		if m[1] == "monster" || m[1] == "quote" {
			box = &raw.Box{Stats: m[1] == "monster"}
		}
		r.addBox(i, box, inside)
		return end
	}
	return i
}

// calloutFor returns the callout that another program's stands for.
func (r *reader) calloutFor(name, title string) *raw.Box {
	mark := "[!" + strings.ToUpper(cmp.Or(name, "note")) + "]"
	switch {
	case secretNames.Is(name):
		mark = raw.SecretMark
		r.Remark("boxes marked " + strconv.Quote(name) + " are kept as secrets, for the referee alone")
	case aloudNames.Is(name):
		mark = "[!READ]"
	}
	return &raw.Box{Mark: strings.TrimSpace(mark + " " + inline.Rewrite(title))}
}

func (r *reader) addBox(i int, box *raw.Box, inside []raw.Line) {
	r.flush(i)
	if l := r.lines[i]; l.Indent() > 1 && r.inList() {
		box.Indent = l.Text[:l.Indent()]
	}
	if box.Stats {
		inside = withoutRules(inside)
	}
	r.Inside(box, func() {
		before := len(r.Blocks)
		if r.read(inside); len(r.Blocks) == before {
			r.Add(&raw.Block{Pos: r.Pos(r.lines[i])}) // it still shows its title
		}
	})
}

// inList reports whether what is indented now belongs to a list.
func (r *reader) inList() bool {
	last := r.Last()
	_, _, listed := item(last.Text)
	return listed || last.Prefix != "" || strings.HasPrefix(last.Text, "  ") || last.Box != nil && last.Box.Indent != ""
}

// withoutRules blanks the lines that a stat block draws between its parts.
func withoutRules(lines []raw.Line) []raw.Line {
	lines = slices.Clone(lines)
	for i, l := range lines {
		if text := strings.TrimSpace(l.Text); len(text) > 2 && strings.Trim(text, text[:1]) == "" && strings.Contains("_-*", text[:1]) {
			lines[i].Text = ""
		}
	}
	return lines
}

// quote reads a callout, or a quote that holds a stat block. Any other quote is prose.
func (r *reader) quote(i int) int {
	if i > 0 && strings.HasPrefix(strings.TrimSpace(r.lines[i-1].Text), ">") {
		return i
	}
	var inside []raw.Line
	labels := 0
	for _, l := range r.lines[i:] {
		rest, quoted := strings.CutPrefix(strings.TrimLeft(l.Text, " \t"), ">")
		// A line without its mark carries on the paragraph before it.
		if !quoted && (l.Blank() || inside[len(inside)-1].Blank() || endsList().MatchString(l.Body())) {
			break
		}
		rest = strings.TrimPrefix(rest, " ")
		inside = append(inside, raw.Line{Text: rest, At: l.At + len(l.Text) - len(rest)})
		if strings.HasPrefix(strings.TrimLeft(rest, "- "), "**") {
			labels++
		}
	}
	const fewestLabels = 3
	if m := callout().FindStringSubmatch(strings.TrimSpace(r.lines[i].Text)); m != nil && strings.EqualFold(m[1], "statblock") {
		r.addStats(i, m[2], inside[1:])
	} else if m != nil {
		r.addBox(i, r.calloutFor(m[1], m[2]), inside[1:])
	} else if labels >= fewestLabels && atxHeading().MatchString(inside[0].Text) && holdsFigures(inside) {
		r.addBox(i, &raw.Box{Stats: true}, inside)
	} else {
		return i
	}
	return i + len(inside)
}

var labelledFigure = lazy.Regexp(`^[- ]*\*\*[^*.]+\*\*:? +[+-]?\d`)

// holdsFigures tells a stat block from a sidebar, whose bold words lead into sentences.
func holdsFigures(lines []raw.Line) bool {
	figures := 0
	for _, l := range lines {
		if labelledFigure().MatchString(l.Text) {
			figures++
		}
	}
	return figures > 1
}

var openingTag = lazy.Regexp(`^<(div|section|aside|details|span|p)(\s[^<>]*)>(.*)$`)

// hiddenElement reads an HTML element that hides the lines of Markdown inside it.
func (r *reader) hiddenElement(i int) int {
	m := openingTag().FindStringSubmatch(strings.TrimSpace(r.lines[i].Text))
	if m == nil || !inline.Hides(m[2]) || strings.Contains(m[3], "</"+m[1]+">") {
		return i
	}
	depth := 1
	end := r.until(i+1, func(text string) bool {
		depth += strings.Count(text, "<"+m[1]) - strings.Count(text, "</"+m[1]+">")
		return depth <= 0
	})
	r.addBox(i, r.calloutFor("hidden", ""), append([]raw.Line{{Text: m[3], At: r.lines[i].At}}, dedented(r.lines[i+1:end])...))
	return end
}

// homebreweryRule passes over the line with which the Homebrewery starts a quoted stat block.
func (r *reader) homebreweryRule(i int) int {
	if strings.Trim(r.lines[i].Text, "_ ") != "" || i+1 == len(r.lines) || !strings.HasPrefix(r.lines[i+1].Text, ">") || !atxHeading().MatchString(r.lines[i+1].Body()) {
		return i
	}
	r.flush(i)
	return i + 1
}

// fence reads what an Obsidian plugin shows for a code block, and reports whether it could.
func (r *reader) fence(i int, name string, inside []raw.Line) bool {
	if name == "statblock" {
		return r.statblock(i, inside)
	}
	title := ""
	for len(inside) > 0 {
		m := setting().FindStringSubmatch(inside[0].Text)
		if m == nil {
			break
		}
		if inside = inside[1:]; m[1] == "title" {
			title = m[2]
		}
	}
	if name == "ad-statblock" {
		r.addStats(i, title, inside)
	} else {
		r.addBox(i, r.calloutFor(strings.TrimPrefix(name, "ad-"), title), inside)
	}
	return true
}

func (r *reader) addStats(i int, name string, inside []raw.Line) {
	if name != "" {
		inside = slices.Insert(slices.Clone(inside), 0, raw.Line{Text: "## " + name, At: r.lines[i].At})
	}
	r.addBox(i, &raw.Box{Stats: true}, inside)
}

// enclosed returns the lines after line i up to one that closes them, and the line after that.
func (r *reader) enclosed(i int, closes func(text string) bool) (inside []raw.Line, end int) {
	for end = i + 1; end < len(r.lines); end++ {
		if closes(strings.TrimSpace(r.lines[end].Text)) {
			return r.lines[i+1 : end], end + 1
		}
	}
	return r.lines[i+1:], end
}

// indentedUnder returns the line after those that are further in than line i.
func (r *reader) indentedUnder(i int) int {
	end := i + 1
	for n := end; n < len(r.lines); n++ {
		if l := r.lines[n]; !l.Blank() && l.Indent() <= r.lines[i].Indent() {
			break
		} else if !l.Blank() {
			end = n + 1
		}
	}
	return end
}

// dedented moves lines to the left by as much as the first is indented.
func dedented(lines []raw.Line) []raw.Line {
	lines = slices.Clone(lines)
	first := slices.IndexFunc(lines, func(l raw.Line) bool { return !l.Blank() })
	if first < 0 {
		return nil
	}
	indent := lines[first].Indent()
	for i, l := range lines {
		cut := min(indent, l.Indent())
		lines[i] = raw.Line{Text: l.Text[cut:], At: l.At + cut}
	}
	return lines
}
