package entry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// role is the part that a fact plays in an entry.
type role uint8

const (
	// A labelled fact has a line of its own, and a runIn one shares a line: "AC 7, HD 1".
	labelled role = iota
	runIn
	// A figure is a cell of a grid, such as that of abilities.
	figure
	// A property comes from front matter.
	property
	// These have no label in the source. The remainder is what ends a run-in line, such as attacks.
	kindLine
	picture
	remainder
)

// fact is one cell that an entry may have.
type fact struct {
	role         role
	id           string
	label, value string
	// marked says that bold type sets the label apart, and firm that a colon does too.
	marked, firm bool
	// trailing says that the label follows the value, as in "4 HP".
	trailing bool
	// row is the label of a figure's row in its grid.
	row string
}

// unlabelled returns the fact for a part of an entry that has no label. No label's id starts with a colon.
func unlabelled(r role, value string) fact {
	return fact{role: r, id: ":" + strconv.Itoa(int(r)), value: value}
}

func newFact(label, value string) fact {
	label = inline.Plain(label)
	id := ident.From(label)
	if len(id) > len("mods") {
		id = strings.TrimSuffix(id, "s") // "Component" is a slip for "Components"
	}
	return fact{id: id, label: doc.Escape(label), value: strings.Trim(value, " \t\\")}
}

const (
	longestLabel = 32
	longestKind  = 220
	// longestValue is for a fact whose label is rare, which may as well start a paragraph.
	longestValue = 200
)

var (
	boldLabel  = lazy.Regexp(`^(?:\*\*[*_]?|__|\*|_)([^*_]{1,80}?)([:：.]?) ?(?:[*_]?\*\*|__|\*|_)( ?[:：]{0,2}) *`)
	plainLabel = lazy.Regexp(`^(\pL[\pL\d' ’/-]{0,40}?) ?(?:::? |:$|：)`)
	// leadingLabel is a label that only a figure or its capitals set apart: "Armor 1", "MV near".
	leadingLabel  = lazy.Regexp(`^(?:(\p{Lu}[\pL#]*0?(?: \pL+)?)\.? ([+−–-]?\d.*|[dDWw]\d.*)|(#?\p{Lu}[\p{Lu}0]{1,5}) (.+))$`)
	trailingLabel = lazy.Regexp(`^(?:\*\*)?([+−-]?\d[\d/d+]*) ?(\pL{2,12})(?:\*\*)?$`)
	// spacedPair is one of "AC 7 HD 1 ML 8".
	spacedPair = lazy.Regexp(`^(\p{Lu}\pL*0?:? [+−-]?\d[^ ]*(?: [(\[][^()\[\]]*[)\]])?) +(\p{Lu}.*)$`)
	// spacedFigures ends in "10 HP 3 Armor", of which trailingPair is one.
	spacedFigures = lazy.Regexp(`^(?:(.*\)) +)?(\d+ \p{Lu}\pL+(?: +\d+ \p{Lu}\pL+)+)$`)
	trailingPair  = lazy.Regexp(`\d+ \pL+`)
	pictureLine   = lazy.Regexp(`^!\[[^\]]*\]\([^()]*\)(?:\{[^{}]*\})?$`)
)

// readLine returns the facts that a line states, or nil if it is only prose.
func readLine(line string) []fact {
	const longest = 1500
	if line == "" || len(line) > longest {
		return nil
	}
	if line[0] == '!' && pictureLine().MatchString(line) {
		return []fact{unlabelled(picture, line)}
	}
	inner := unwrapped(line)
	if facts := readRunIn(inner); len(facts) >= fewest {
		return facts
	}
	if inner != line && line[0] != '`' && (!inline.IsBold(line) || strings.HasPrefix(line, "***") || strings.HasPrefix(line, "**_")) {
		if f, ok := readPair(inner); ok && strings.HasPrefix(inner, f.label+":") {
			f.marked = true
			return []fact{f}
		}
		if len(inner) > longestKind || strings.ContainsAny(inner[len(inner)-1:], `.!?"`) && strings.Count(inner, " ") > 3 || strings.HasSuffix(inner, "”") {
			return nil // an epigraph
		}
		return []fact{unlabelled(kindLine, inner)}
	}
	if facts := readRunIn(line); facts != nil {
		return facts
	}
	if f, ok := readPair(line); ok {
		return []fact{f}
	}
	return nil
}

// unwrapped takes off the marks round a whole line, which may be both bold and italic.
func unwrapped(line string) string {
	if inner, ok := strings.CutPrefix(line, "***"); ok && strings.HasSuffix(inner, "***") && strings.Count(inner, "*") == len("***") {
		return cmp.Or(strings.TrimSuffix(inner, "***"), line)
	}
	return cmp.Or(inline.Unstyled(line), line)
}

// readPair reads one label with its value.
func readPair(text string) (f fact, ok bool) {
	const mostWords, longestAfterStop = 4, 40
	if m := trailingLabel().FindStringSubmatch(text); m != nil {
		f = newFact(m[2], m[1])
		f.trailing = true
		return f, !inline.StartsLower(m[2]) || len(m[2]) == 2
	}
	if m := boldLabel().FindStringSubmatch(text); m != nil {
		f = newFact(m[1], text[len(m[0]):])
		colon := m[3] != "" && m[3] != " " || m[2] != "" && m[2] != "."
		f.marked, f.firm = colon || m[2] == "", colon
		// "**Bite.** It bites" is a feature, and "*Light* spreads" a sentence.
		bold := strings.HasPrefix(text, "**") || strings.HasPrefix(text, "__")
		if !colon && (!bold || f.value == "" || strings.ContainsAny(f.value[:1], ".,") || isSentence(f.value) || m[2] == "." && len(f.value) > longestAfterStop) {
			return f, false
		}
	} else if m := plainLabel().FindStringSubmatch(text); m != nil {
		f = newFact(m[1], text[len(m[0]):])
	} else if m := leadingLabel().FindStringSubmatch(text); m != nil {
		f = newFact(m[1]+m[3], m[2]+m[4])
	}
	return f, f.id != "" && utf8.RuneCountInString(f.label) <= longestLabel && strings.Count(f.label, " ") < mostWords &&
		!unicode.IsDigit(rune(f.id[0]))
}

// readRunIn reads a line of several facts, such as "AC 7, HD 1" or "4 HP, 1 Armor, dagger (d6)".
func readRunIn(line string) []fact {
	var facts []fact
	var rest []string
	figures := 0
	parts, lead := splitParts(strings.TrimRight(line, ".,;")), ""
	if len(parts) > 2 && trailingLabel().MatchString(parts[1]) && trailingLabel().MatchString(parts[2]) {
		if _, ok := readPair(parts[0]); !ok {
			lead, parts = parts[0], parts[1:] // "Bite (d8) 10 HP 3 Armor"
		}
	}
	for _, part := range parts {
		f, ok := readPair(part)
		// After a bold label, only another bold one starts a new fact.
		if ok = ok && f.value != "" && (len(facts) == 0 || f.marked || !facts[0].marked); !ok && len(facts) == 0 {
			return nil
		} else if !ok || len(rest) > 0 && facts[0].trailing {
			rest = append(rest, part)
			continue
		}
		if len(rest) > 0 {
			facts[len(facts)-1].value += ", " + strings.Join(rest, ", ")
		}
		if f.role, rest = runIn, nil; f.firm || strings.ContainsAny(f.value, "0123456789") {
			figures++
		}
		facts = append(facts, f)
	}
	// "Speed 30 ft., Swim 40 ft." is one fact; two need a better sign.
	if figures < 2 || len(facts) == 2 && !facts[1].marked && !facts[1].trailing && !isAbbreviation(facts[0].label) {
		return nil
	}
	if lead != "" {
		return append([]fact{unlabelled(remainder, strings.Join(append([]string{lead}, rest...), ", "))}, facts...)
	}
	if last := &facts[len(facts)-1]; len(rest) > 0 && (last.trailing || !last.marked && isFigure(last.value)) {
		facts = append(facts, unlabelled(remainder, strings.Join(rest, ", ")))
	} else if len(rest) > 0 {
		last.value += ", " + strings.Join(rest, ", ")
	}
	return facts
}

func isSentence(value string) bool {
	const fewestWords = 6
	return endsInStop(value) && strings.Count(value, " ") >= fewestWords-1
}

// endsInStop tells prose from a value that ends in an abbreviation, such as "fly 60 ft."
func endsInStop(value string) bool {
	return inline.EndsSentence(value) && !units.Is(value[strings.LastIndexByte(value, ' ')+1:])
}

var units = clue.Words("ft m lb lbs kg gp sp cp min rd yd yds mi")

func isAbbreviation(label string) bool { return label == strings.ToUpper(label) }

// isFigure reports whether a cell is a number, or little more: "+2", "14 (+2)", "1/4".
func isFigure(cell string) bool {
	const longest = 10
	cell = inline.Unstyled(cell)
	return utf8.RuneCountInString(cell) <= longest && strings.ContainsAny(cell, "0123456789") &&
		!strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && r != 'd' })
}

// splitParts cuts a line at its commas and their like outside brackets, and before each label that has none.
func splitParts(line string) []string {
	var parts []string
	add := func(part string) {
		part = strings.TrimSpace(part)
		if m := spacedFigures().FindStringSubmatch(part); m != nil {
			parts = slices.DeleteFunc(slices.Concat(parts, m[1:2], trailingPair().FindAllString(m[2], -1)), func(part string) bool { return part == "" })
			return
		}
		for part != "" {
			m := spacedPair().FindStringSubmatch(part)
			if m == nil {
				parts = append(parts, part)
				return
			}
			parts, part = append(parts, m[1]), m[2]
		}
	}
	start, depth, bold := 0, 0, false
	for at, r := range line {
		next := at + utf8.RuneLen(r)
		switch {
		case strings.ContainsRune("([（", r):
			depth++
		case strings.ContainsRune(")]）", r):
			depth = max(0, depth-1)
		case depth > 0:
		case strings.ContainsRune(",;|•·", r) && strings.HasPrefix(line[min(next, len(line)):], " "), r == '、', r == '，', r == '\t':
			add(line[start:at])
			start = next
		case strings.HasPrefix(line[at:], "**") && (at == 0 || line[at-1] != '*'):
			if bold = !bold; bold && at > start && line[at-1] == ' ' {
				add(line[start:at])
				start = at
			}
		}
	}
	add(line[start:])
	return parts
}
