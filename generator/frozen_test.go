package generator_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator"
)

func frozen(t *testing.T, name string) *generator.Book {
	t.Helper()
	book, err := generator.Open("testdata/format1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestTheFrozenBookOpensWhole(t *testing.T) {
	for name, want := range map[string]string{
		"core":  "index.html screen-main.pdf pack-party.pdf booklet-rules.pdf booklet-rules-folded.pdf cards-gear.pdf",
		"house": "index.html screen-main.pdf pack-party.pdf booklet-rules.pdf booklet-rules-folded.pdf changes.pdf",
	} {
		report, err := frozen(t, name).Build(t.Context(), t.TempDir(), generator.BuildOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for file := range strings.FieldsSeq(want) {
			if !strings.Contains(fmt.Sprint(report.Outputs), file) {
				t.Errorf("%s: no %s in %v", name, file, report.Outputs)
			}
		}
		results, err := frozen(t, name).Test(t.Context(), generator.TestOptions{})
		if err != nil || len(results) != 3 {
			t.Fatalf("%s: %d tests, %v", name, len(results), err)
		}
		for _, result := range results {
			if len(result.Failures) > 0 {
				t.Errorf("%s: %v", name, result.Failures)
			}
		}
	}
}

func TestTheFrozenBookGivesTheSameRolls(t *testing.T) {
	type options = generator.RollOptions
	var got strings.Builder
	record := func(book *generator.Book, what string, o options) {
		o.Seed = 42
		fmt.Fprintf(&got, "%s %s, modifier %d, unique %v, set %v\n", book.Name(), what, o.Modifier, o.Unique, o.Set)
		for roll, err := range book.Roll(what, o) {
			if err != nil {
				t.Fatal(err)
			}
			line, _ := json.Marshal(roll)
			fmt.Fprintf(&got, "  %s\n", line)
		}
	}
	core, house := frozen(t, "core"), frozen(t, "house")
	for _, dice := range []string{"d20", "4d6kh3", "4dF", "d666", "3d6rr1dh1", "2d8ro<3min2", "3d2!", "6d10>=7", "(1d4+1)*d%-2d"} {
		record(core, dice, options{Count: 3})
	}
	record(core, "3d6", options{Count: 4, Unique: true})
	record(core, "moods", options{Count: 10})
	record(core, "moods", options{Count: 3, Modifier: -8})
	record(core, "moods", options{Count: 5, Unique: true})
	record(core, "tricks", options{Count: 6})
	record(core, "names", options{Count: 4})
	record(core, "omens", options{Count: 8, Modifier: 10})
	record(core, "leap", options{Count: 3, Set: map[string]string{"gap": "Wide"}})
	record(core, "hero", options{Count: 6})
	record(core, "hero", options{Count: 3, Set: map[string]string{"level": "3", "calling": "Sage"}})
	record(house, "moods", options{Count: 10})
	record(house, "feasts", options{Count: 3, Unique: true})
	record(house, "hero", options{Count: 4})
	want, err := os.ReadFile("testdata/format1/rolls.txt")
	if err != nil || got.String() != string(want) {
		t.Errorf("the rolls have changed (%v); they are now:\n%s", err, got.String())
	}
}
