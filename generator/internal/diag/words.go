package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// DidYouMean returns a hint naming the one of known that is nearest to typed,
// or else listing them if they are few. It is empty when neither would help.
func DidYouMean(typed string, known []string) string {
	if near := Nearest(typed, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(known) == 0 || len(known) > 12 {
		return ""
	}
	quoted := make([]string, len(known))
	for i, name := range known {
		quoted[i] = strconv.Quote(name)
	}
	return "choose from " + Join(quoted, "and")
}

// Nearest returns the one of known that typed is most likely a slip for, or "".
func Nearest(typed string, known []string) string {
	const longest = 80 // the distance is quadratic, and no name is this long
	want := []rune(strings.ToLower(typed))
	if len(want) > longest {
		return ""
	}
	best, least := "", (len(want)+1)/3+1
	for _, name := range known {
		have := []rune(strings.ToLower(name))
		if name == typed || len(have)-len(want) > least || len(want)-len(have) > least {
			continue
		}
		if d := distance(want, have); d < least || d == least && best != "" && name < best {
			best, least = name, d
		}
	}
	if best != "" || len(want) < 4 {
		return best
	}
	for _, name := range known {
		if name != typed && strings.Contains(strings.ToLower(name), string(want)) && (best == "" || len(name) < len(best) || len(name) == len(best) && name < best) {
			best = name
		}
	}
	return best
}

// distance counts insertions, deletions, changes and swaps of neighbours.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	above, twoAbove := slices.Clone(row), slices.Clone(row)
	for i := range a {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i + 1
		for j := range b {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], twoAbove[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Join writes a list as a sentence would: "a, b and c".
func Join(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Count writes a number with its noun: "1 row", "3 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
