package recipe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

const sheet = `
[sheet]
title = "{name}"
badge = ["Level", "{level}"]

[[sheet.box]]
style = "tiles"
each  = "stats"
row   = ["{it}", "{score[it]}"]

[[sheet.box]]
title = "Gear"
note  = "{coins(purse)} left"
width = 2
down  = 2
each  = "tally(gear)"
row   = "{it}"

[[sheet.box]]
title = "Defence"
width = 2
each  = "defence"
row   = ["{key}", "{it}"]
rows  = [{ when = "level > 1", row = ["Dodge", "2"] }]

[[sheet.box]]
title = "Blessing"
when  = "blessed"
blank = false
width = 2
ticks = "level"

[[sheet.box]]
title = "Notes"
width = 4
text  = ["**Job:** {job}", "{blessed}"]
`

var settings = []string{"score.might=17", "score.wits=9", "money=5", "gear=Torch,Torch"}

func filled(t *testing.T, g *recipe.Generator, more ...string) *recipe.Sheet {
	t.Helper()
	s, fault := roll(t, g, 1, fix(t, g, append(more, settings...)...)).Sheet()
	if fault != nil {
		t.Fatal(describe(fault))
	}
	return s
}

func places(s *recipe.Sheet) string {
	var all []string
	for _, b := range s.Boxes {
		all = append(all, fmt.Sprintf("%s %d,%d %dx%d", b.Style, b.Column, b.Row, b.Width, b.Down))
	}
	return strings.Join(all, "; ")
}

func TestBoxesFlowAndCloseUp(t *testing.T) {
	g := generator(t, adventurer+sheet)
	for job, want := range map[string]string{
		"Champion": "tiles 0,0 6x1; list 0,1 2x2; table 2,1 2x1; list 4,1 2x1; list 2,2 4x1",
		"Guard":    "tiles 0,0 6x1; list 0,1 2x2; table 2,1 4x1; list 2,2 4x1",
	} {
		if got := places(filled(t, g, "job="+job)); got != want {
			t.Errorf("%s has %s", job, got)
		}
	}
}

func TestSheetAsText(t *testing.T) {
	const want = `Guard of the North · Level 2
           Might 17, Wits 9
  Gear     Torch × 2
  Defence  Melee 12, Half 1, Dodge 2
  Notes    Job: Guard
`
	if got := filled(t, generator(t, adventurer+sheet), "job=Guard", "level=2").String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestBlankSheetKeepsOnlyWhatIsNotRolled(t *testing.T) {
	s, fault := generator(t, adventurer+sheet).BlankSheet()
	if fault != nil || len(s.Boxes) != 4 || len(s.Title) > 0 || len(s.Badge) > 0 {
		t.Fatal(s, fault)
	}
	tile, gear, defence := s.Boxes[0].Rows[1], s.Boxes[1], s.Boxes[2].Rows
	if tile[0].Plain() != "Wits" || len(tile[1]) > 0 || gear.Rows != nil || gear.Lines == 0 || gear.Note.Plain() != "________ left" ||
		len(defence) != 2 || defence[0][0].Plain() != "Melee" || len(defence[0][1]) > 0 {
		t.Errorf("%+v", s)
	}
}

func TestPlainSheet(t *testing.T) {
	g := generator(t, strings.Replace(adventurer, `set = "money"`, "set = 'money'\nhide = true", 1))
	got := filled(t, g, "job=Guard").String()
	for _, want := range []string{"Guard of the North\n", "Job: Guard", "Purse: 3 cp", "Might 17, Wits 9", "Torch × 2"} {
		if !strings.Contains(got, want) || strings.Contains(got, "Money") {
			t.Errorf("want %q and no money in\n%s", want, got)
		}
	}
	if _, fault := g.BlankSheet(); fault != nil {
		t.Error(describe(fault))
	}
}
