package recipe

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulepress/rulepress/generator/internal/doc"
)

// textWidth is the longest line of a sheet in a terminal.
const textWidth = 96

// String returns the sheet for a terminal: a line or so for each box, without the room to write in.
func (s *Sheet) String() string {
	head := []string{s.Title.Plain(), s.Subtitle.Plain()}
	if len(s.Badge) > 0 {
		head = append(head, s.BadgeLabel.Plain()+" "+s.Badge.Plain())
	}
	var out strings.Builder
	out.WriteString(joinSome(head, " · ") + "\n")
	indent := 0
	for i := range s.Boxes {
		if b := &s.Boxes[i]; len(b.lines()) > 0 {
			indent = max(indent, min(utf8.RuneCountInString(b.Title.Plain()), 20))
		}
	}
	for i := range s.Boxes {
		label := s.Boxes[i].Title.Plain()
		for _, line := range s.Boxes[i].lines() {
			if utf8.RuneCountInString(label) > indent {
				out.WriteString("  " + label + "\n")
				label = ""
			}
			wrap(&out, label, indent, line)
			label = ""
		}
	}
	return out.String()
}

// lines returns what a box says, as lines of phrases that should each stay whole.
func (b *Box) lines() [][]string {
	var lines [][]string
	var phrases []string
	for _, row := range b.Rows {
		cells := plainCells(row)
		switch {
		case b.Style != List && len(cells) > 1 && joinSome(cells[1:], "") == "" && b.Style != Table:
		case b.Style == Table && b.HasHeads():
			for i, column := range b.Columns[1:] {
				if cells[i+1] != "" {
					cells[i+1] = joinSome([]string{column.Head.Plain(), cells[i+1]}, " ")
				}
			}
			lines = append(lines, strings.Fields(joinSome([]string{cells[0], joinSome(cells[1:], "; ")}, ": ")))
		case b.Style == Tiles:
			phrases = append(phrases, cells[0]+" "+cells[1]+aside(cells[2]))
		case b.Style == List && b.Marker == TickBox && cells[0] != "":
			phrases = append(phrases, "☐ "+cells[0]+aside(cells[1]))
		case b.Style == List:
			phrases = append(phrases, cells[0]+aside(cells[1]))
		case b.Style == Fields:
			phrases = append(phrases, joinSome(cells, ": "))
		default:
			phrases = append(phrases, joinSome(cells, " "))
		}
	}
	if phrases = slices.DeleteFunc(phrases, func(s string) bool { return s == "" }); len(phrases) > 0 {
		between := ","
		if strings.Contains(strings.Join(phrases, ""), ", ") {
			between = ";"
		}
		for i := range phrases[1:] {
			phrases[i] += between
		}
		lines = append(lines, phrases)
	}
	if b.Ticks > 0 && len(b.Rows) == 0 {
		lines = append(lines, []string{"☐ × " + strconv.Itoa(b.Ticks)})
	}
	for _, paragraph := range b.Paragraphs {
		lines = append(lines, strings.Fields(paragraph.Plain()))
	}
	return lines
}

func plainCells(row []doc.Text) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		if cells[i] = cell.Plain(); cells[i] == "-" || cells[i] == "–" {
			cells[i] = ""
		}
	}
	return cells
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func joinSome(parts []string, between string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), between)
}

// wrap writes phrases beside a label, in as many lines as they need.
func wrap(out *strings.Builder, label string, indent int, phrases []string) {
	margin := func(label string) string {
		if indent == 0 {
			return " "
		}
		return "  " + label + strings.Repeat(" ", indent-utf8.RuneCountInString(label)+1)
	}
	line := margin(label)
	for i, phrase := range phrases {
		if i > 0 && utf8.RuneCountInString(line+phrase) >= textWidth {
			out.WriteString(line + "\n")
			line = margin("")
		}
		line += " " + phrase
	}
	out.WriteString(line + "\n")
}
