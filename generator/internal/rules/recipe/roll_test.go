package recipe_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

const adventurer = `
inputs = { level = { default = 1, min = 1, max = 5 }, coast = { default = "North", choices = ["North", "South"] } }

[[step]]
set  = "score"
each = "stats"
to   = "3d6"

[[step]]
name    = "able"
require = "total(score) >= 18"

[[step]]
pick  = "job"
from  = "jobs"
where = "score[it.prime] >= it.least"

[[step]]
set    = "hp"
each   = "1..level"
to     = "d6"
until  = "result > 2"
ruling = "Low dice are rolled again."

[[step]]
set    = "blessed"
when   = "job == 'Champion'"
to     = "true"
ruling = "Only champions."

[[step]]
set = "money"
to  = "d6 * sp"

[[step]]
pick     = "gear"
from     = "shop"
where    = "has(picked, it.needs)"
limit    = "it.id == 'torch' ? 3 : 1"
budget   = "money"
cost     = "it.price"
leftover = "purse"

[[step]]
set = "defence"
to  = { melee = "10 + level", half = "level / 2" }

[[step]]
set  = "name"
text = "{job} of the {coast}"
`

type values struct {
	Score        map[string]int
	Job, Name    string
	HP           []int
	Gear         []string
	Money, Purse int
	Defence      map[string]float64
}

func valuesOf(t *testing.T, r *recipe.Result) (v values) {
	t.Helper()
	if err := json.Unmarshal(r.JSON(), &v); err != nil {
		t.Fatalf("%v in %s", err, r.JSON())
	}
	return v
}

func TestEveryResultObeysItsSteps(t *testing.T) {
	g := generator(t, adventurer)
	prices, torches := map[string]int{"Bow": 30, "Arrows": 5, "Torch": 1, "Rope, 50'": 10}, 0
	for index := 1; index <= 1000; index++ {
		r := roll(t, g, index, fix(t, g, "level=3"))
		v, spent := valuesOf(t, r), 0
		for _, item := range v.Gear {
			spent += prices[item]
		}
		arrows := slices.Index(v.Gear, "Arrows")
		torches = max(torches, strings.Count(fmt.Sprint(v.Gear), "Torch"))
		if v.Purse < 0 || spent+v.Purse != v.Money || slices.Contains(v.Gear, "Crown") || arrows >= 0 && !slices.Contains(v.Gear[:arrows], "Bow") ||
			v.Score["might"]+v.Score["wits"] < 18 || v.Job == "Champion" && v.Score["might"] < 16 || len(v.HP) != 3 || slices.Min(v.HP) < 3 ||
			!r.Ruled[0] || r.Ruled[1] != (v.Job == "Champion") {
			t.Fatalf("%s, rulings %v", r.JSON(), r.Ruled)
		}
	}
	if torches != 3 {
		t.Errorf("the most torches was %d, and the limit is 3", torches)
	}
}

// A seed gives the same result in every release.
func TestFrozenResult(t *testing.T) {
	const want = `{"level":1,"coast":"North","score":{"might":9,"wits":14},"job":"Hedge-Witch","hp":[3],"blessed":null,"money":60,` +
		`"gear":["Torch","Torch","Bow","Rope, 50'","Arrows","Torch"],"purse":12,"defence":{"melee":11,"half":0.5},"name":"Hedge-Witch of the North"}`
	if got := string(roll(t, generator(t, adventurer), 7, nil).JSON()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAddingAStepChangesNoOther(t *testing.T) {
	before := generator(t, adventurer)
	after := generator(t, strings.Replace(adventurer, "[[step]]", "[[step]]\nset = 'age'\nto = '10d6'\n[[step]]", 1))
	for index := 1; index <= 20; index++ {
		if a, b := fmt.Sprint(valuesOf(t, roll(t, before, index, nil))), fmt.Sprint(valuesOf(t, roll(t, after, index, nil))); a != b {
			t.Fatalf("%s became %s", a, b)
		}
	}
}

func TestFixedValues(t *testing.T) {
	g := generator(t, adventurer)
	for index := 1; index <= 30; index++ {
		v := valuesOf(t, roll(t, g, index, fix(t, g, "job=champion", "score.wits=4", "gear=Arrows; Bow; Rope, 50'", "defence.melee=20", "coast=south")))
		if v.Name != "Champion of the South" || v.Score["might"] < 16 || v.Score["wits"] != 4 || len(v.Gear) != 3 || v.Purse != v.Money-45 || v.Purse < 0 ||
			v.Defence["melee"] != 20 || v.Defence["half"] != 0.5 {
			t.Fatalf("%+v", v)
		}
	}
	if v := valuesOf(t, roll(t, g, 1, fix(t, g, "money=2sp", "gear=Rope, 50'"))); v.Purse != 10 {
		t.Errorf("%+v", v)
	}
}

func TestAFixedRowIsTheBestIfItCanBe(t *testing.T) {
	g := generator(t, strings.Replace(adventurer, `from  = "jobs"`, "from = 'jobs'\nbest = 'it.least > 3 ? 0 : score[it.prime]'", 1))
	for index := 1; index <= 30; index++ {
		if v := valuesOf(t, roll(t, g, index, fix(t, g, "job=Hedge-Witch"))); v.Score["wits"] < v.Score["might"] {
			t.Fatalf("%+v", v)
		}
	}
	if v := valuesOf(t, roll(t, g, 1, fix(t, g, "job=Champion"))); v.Job != "Champion" {
		t.Errorf("a row that is never the best gave %+v", v)
	}
}

func TestSettingsThatDoNotSuit(t *testing.T) {
	g := generator(t, adventurer)
	for setting, want := range map[string]string{
		"levle=2": `did you mean "level"`, "level=9": "at most 5", "level=0": "at least 1", "level=1.5": "whole number", "level=high": "must be a number",
		"job=Gaurd": `did you mean "Guard"`, "coast=West": `"North" and "South"`, "score=3": "score.might", "score.luck=3": `has no "luck"`, "purse=3": "cannot be fixed",
	} {
		var d diag.List
		name, value, _ := strings.Cut(setting, "=")
		if g.Fix([]recipe.Setting{recipe.NewSetting(name, value)}, &d); d.Errors() != 1 || !strings.Contains(describe(&d.Sorted()[0]), want) {
			t.Errorf("%s: %+v", setting, d.Sorted())
		}
	}
	_, fault := g.Roll(1, 1, fix(t, g, "job=Champion", "score.might=9"))
	if got := describe(fault); !strings.Contains(got, "never-holds at <score[it.prime] >= it.least>: job cannot be Champion") {
		t.Error(got)
	}
}

func TestPick(t *testing.T) {
	const from = "[[step]]\npick = 'x'\n"
	for keys, want := range map[string]string{
		"from = 'shop'\nbest = 'it.price ?? 0'":                                                            `"Bow"`,
		"from = 'shop'\nbest = 'it.price ?? 0'\ncount = 2":                                                 `["Bow","Rope, 50'"]`,
		"from = 'shop'\nweight = \"it.id == 'torch' ? 0.5 : 0\"\ncount = 2\nlimit = 2":                     `["Torch","Torch"]`,
		"from = 'shop'\nbudget = 7\ncost = 'it.price'\nwhere = 'it.price == left - 2'\nleftover = 'y'":     `["Arrows"],"y":2`,
		"from = 'shop'\nwhen = false\nbudget = 7\nleftover = 'y'":                                          `[],"y":7`,
		"from = 'shop'\nwhen = false":                                                                      `null`,
		"from = '[4, 4, 9]'\ncount = 3\nbest = 'it'":                                                       `[9,4,4]`,
		"from = '1..6'\neach = '1..2'\nas = 'n'\nwhere = 'it % 2 == n % 2'\nbest = '-it'\ncount = 'n'":     `[1,2,4]`,
		"from = '1..6'\neach = '1..2'\nas = 'n'\nbest = 'it'\nbudget = 'n'\nleftover = 'y'\ncost = '0.75'": `[6,5,4],"y":0.75`,
	} {
		if got := string(roll(t, generator(t, from+keys), 1, nil).JSON()); got != `{"x":`+want+"}" {
			t.Errorf("%s\ngave %s, want %s", keys, got, want)
		}
	}
}

func TestPickFollowsATablesWeights(t *testing.T) {
	g := generator(t, "[[step]]\npick = 'job'\nfrom = 'odd'\n[table.odd]\nweights = true\ncolumns = ['W', 'Job']\nrows = [[9, 'Common'], [1, 'Rare']]")
	rare := 0
	for index := 1; index <= 2000; index++ {
		if valuesOf(t, roll(t, g, index, nil)).Job == "Rare" {
			rare++
		}
	}
	if rare < 160 || rare > 240 {
		t.Errorf("%d of 2000 were rare, for a chance of a tenth", rare)
	}
}

func TestMixedParty(t *testing.T) {
	g := generator(t, adventurer)
	mix, fault := g.Mix("job", nil)
	if fault != nil {
		t.Fatal(describe(fault))
	}
	for round := range 5 {
		var jobs []string
		for index := 3*round + 1; index <= 3*round+3; index++ {
			jobs = append(jobs, valuesOf(t, roll(t, g, index, mix.For(1, index))).Job)
		}
		if slices.Sort(jobs); fmt.Sprint(jobs) != "[Champion Guard Hedge-Witch]" {
			t.Errorf("round %d has %v", round, jobs)
		}
	}
}

func TestExplainShowsTheRollThatRollGives(t *testing.T) {
	g := generator(t, adventurer)
	r, text, fault := g.Explain(1, 7, nil)
	if fault != nil || string(r.JSON()) != string(roll(t, g, 7, nil).JSON()) {
		t.Fatal("explaining changed the result", fault)
	}
	for _, want := range []string{"level = 1  (input)", "    3d6: ", "able holds", "Ruling: Low dice", ", leaving ", "purse = "} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestFaultsInAGenerator(t *testing.T) {
	const a = "[[step]]\nset = 'a'\nto = '1'\n"
	for steps, want := range map[string]string{
		"[[step]]\nset = 'a'\nto = 'b + 1'\n[[step]]\nset = 'b'\nto = '1'":                 `unknown-name at <b>: "b" has no value yet`,
		"[[step]]\nset = 'a'\nto = 'typo'\n[[step]]\nset = 'b'\nto = 'a.x + a'":            `unknown-name at <typo>`,
		"[[step]]\nset = 'a'\nto = '''\n1 +\n  jobs[1 > 2]'''":                             `wrong-type at <1 > 2>`,
		"[[step]]\nset = 'a'\neach = 'stats'\nto = '1'\n[[step]]\nrequire = 'a.mihgt > 0'": `unknown-name at <mihgt>`,
		a + a:                                                  `duplicate at <'a'>`,
		"[[step]]\nset = 'Hit Points'\nto = '1'":               `bad-name at <'Hit Points'>`,
		"[[step]]\nset = 'sp'\nto = '1'":                       `bad-name at <'sp'>`,
		"[[step]]\nsett = 'a'\nto = '1'":                       `unknown-key at <sett>`,
		"[[step]]\nset = 'a'\npick = 'b'":                      `bad-value`,
		a + "where = 'true'":                                   `unknown-key at <where>`,
		a + "else = '2'":                                       `bad-value at <'2'>`,
		"[[step]]\npick = 'a'\nfrom = 'jbos'":                  `unknown-table at <jbos>`,
		"[[step]]\npick = 'a'\nfrom = 'jobs'\nwhere = 'it'":    `wrong-type at <it>`,
		"[[step]]\npick = 'a'\nfrom = 'jobs'\ncost = 2":        `bad-value at <2>`,
		"[[step]]\npick = 'a'\nfrom = 'jobs'\ncount = 4":       `no-choice at <jobs>: a needs 4 from jobs, and only 3`,
		"[[step]]\npick = 'a'\nfrom = 'jobs'\nweight = -1":     `bad-value at <-1>`,
		"[[step]]\nname = 'lucky'\nrequire = 'd6 > 6'":         `never-holds at <d6 > 6>: the rule "lucky" never held in 2000 tries`,
		"[[step]]\nset = 'a'\nto = 'd6'\nuntil = 'result > 6'": `never-holds at <result > 6>: the until of "a"`,
		"[[step]]\nset = 'a'\nto = 'sum(1..9999, #)'\n[[step]]\nname = 'heavy'\nrequire = 'a < 0'":      `never-holds at <a < 0>: the rule "heavy"`,
		"[[step]]\npick = 'a'\nfrom = 'jobs'\nbudget = 1\ncost = 0\nlimit = 99999":                      `limit`,
		strings.Repeat("[[step]]\nrequire = 'true'\n", recipe.MaxSteps+1):                               `limit`,
		"[[step]]\npick = 'jobs'\nfrom = 'jobs'\ncount = 1\n[[step]]\nset = 'b'\neach = 'jobs'\nto = 1": `ambiguous at <'jobs'>`,
		a + "[[sheet.box]]\ntext = 'HP {hp}'":                                                           `unknown-name at <hp>`,
		a + "[[sheet.box]]\nwidth = 7":                                                                  `bad-value at <7>`,
		a + "[[sheet.box]]\ncolumns = ['A']\nrows = [['1', '2']]":                                       `row-length at <['1', '2']>`,
		a + "[[sheet.box]]\nstyle = 'pips'\nshade = 1":                                                  `bad-value at <shade>`,
		a + "[[sheet.box]]\nticks = '1001'":                                                             `limit at <1001>`,
		a + "[[sheet.box]]\neach = '1..1001'\nrow = '{it}'":                                             `limit`,
		a + strings.Repeat("[[sheet.box]]\n", recipe.MaxBoxes+1):                                        `limit`,
		a + "[pack.p]\ncount = 10001":                                                                   `limit at <10001>`,
		a + "[pack.p]\ngiven = { b = 1 }":                                                               `unknown-name at <b>`,
		a + "[pack.p]\nmix = 'a'":                                                                       `wrong-type at <'a'>`,
		a + "[pack.p]\ngenerator = 'hoard'":                                                             `unknown-generator at <'hoard'>`,
	} {
		if _, got := load("[generator]\nid = 'character'\n"+steps, nil); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%.200s\n got %s\nwant %s", steps, got, want)
		}
	}
}
