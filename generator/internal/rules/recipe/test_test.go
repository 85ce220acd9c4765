package recipe_test

import (
	"strings"
	"testing"
	"testing/fstest"
)

// outcome returns what loading and running one test gives: nothing if it passes.
func outcome(t *testing.T, file string) string {
	t.Helper()
	b, faults := load(file, nil)
	if faults != "" {
		return faults
	}
	_, failures := b.Tests[0].Run(t.Context())
	if len(failures) == 0 {
		return ""
	}
	return describe(failures[0])
}

func matches(got, want string) bool { return strings.Contains(got, want) && (want != "" || got == "") }

func TestTestsOfAGenerator(t *testing.T) {
	const strong = "dice = { score = [6,6,6, 1,2,3] }\n"
	for keys, want := range map[string]string{
		strong + "expect = ['score.might == 18', 'score.wits == 6']":                       "",
		strong + "expect = ['level == 1 and score.wits > score.might']":                    "because score.wits is 6 and score.might is 18",
		strong + "rejected = 'able'":                                                       `the rule "able" accepts`,
		strong + "given = { score = { might = 3 } }\nexpect = 'true'":                      "at <1>: t: score rolls only 3 of the 6 dice",
		"dice = { score = [1,1,1, 1,1,1] }\nrejected = 'able'":                             "",
		"dice = { score = [1,1,1, 1,1,1] }\nexpect = 'true'":                               `the rule "able" refuses this example`,
		"dice = { score = [6,6] }\nexpect = 'true'":                                        "rolls more than the 2 dice",
		"dice = { score = [18, 18] }\nexpect = 'true'":                                     "at <18>: t: this die is a d6",
		"dice = { hp = [1, 2, 5] }\nexpect = 'hp == [5]'":                                  "",
		"dice = { scor = [1] }\nexpect = 'true'":                                           `did you mean "score"`,
		"given = { job = 'Champion', score = { might = 9 } }\nexpect = 'blessed'":          "",
		"given = { money = '4sp', gear = ['Arrows'] }\nexpect = 'purse == 35'":             "",
		"runs = 200\nvary = { level = [1, 4] }\nexpect = 'len(hp) == level'":               "",
		"runs = 200\nvary = { level = [1, 4] }\nexpect = 'len(hp) < 4'":                    "roll character --seed 2 --set level=4 --explain",
		"runs = 200\nsometimes = \"job == 'Champion'\"":                                    "",
		"runs = 200\nsometimes = 'purse < 0'":                                              "not true in any of 200 runs",
		"runs = 3\nvary = { level = [1, 2], coast = ['North', 'South'] }\nexpect = 'true'": "3 runs cannot cover the 4",
		"runs = 100001\nexpect = 'true'":                                                   "from 1 to 100000",
		"runs = 2\nrejected = 'able'":                                                      "is for a worked example",
		"snapshot = '../book.txt'":                                                         "inside the book's folder",
		"snapshot = 'book.toml'":                                                           "a .txt file",
		"expect = []":                                                                      "checks nothing",
	} {
		if got := outcome(t, "[generator]\nid = 'character'\n"+adventurer+"[[test]]\nname = 't'\n"+keys); !matches(got, want) {
			t.Errorf("%s\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestTestsOfTablesAndFormulas(t *testing.T) {
	for keys, want := range map[string]string{
		"expect = ['half(5) == 2', 'len(jobs) == 3']":           "",
		"dice = [3, 4]\nexpect = ['2d6 == 7']":                  "",
		"dice = [3, 4]\nexpect = ['d6 == 3']":                   "rolls only 1 of the 2",
		"vary = { n = [2, 4, 5] }\nexpect = 'half(n) * 2 == n'": "it fails with seed 3, n=5",
		"generator = 'hoard'\nexpect = 'gold > 0'":              `no generator called "hoard"`,
	} {
		if got := outcome(t, "[formula.half]\ninputs = ['n']\nis = 'floor(n / 2)'\n[[test]]\nname = 't'\n"+keys); !matches(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestDrift(t *testing.T) {
	b, _ := load("[generator]\nid = 'character'\n"+adventurer+"[[test]]\nname = 't'\nruns = 2\nsnapshot = 'a.txt'", nil)
	test := b.Tests[0]
	rolled, _ := test.Run(t.Context())
	if test.Drift(strings.ReplaceAll(rolled, "\n", "\r\n"), rolled) != nil {
		t.Error("line ends count as drift")
	}
	for _, saved := range []string{"", rolled + "more: 1\n", rolled[:len(rolled)/2], strings.Replace(rolled, "level: 1", "level: 2", 1)} {
		if test.Drift(saved, rolled) == nil {
			t.Errorf("no drift from %q", saved)
		}
	}
}

func TestHouseRulesSkipWhatTheyTouch(t *testing.T) {
	base := fstest.MapFS{
		"core/book.toml": {Data: []byte(tables + "[table.weather]\ncolumns = ['Sky']\nrows = [['Fog']]\n[[test]]\nname = 'table'\nexpect = 'len(weather) == 1'")},
		"core/g.toml": {Data: []byte("[generator]\nid = 'character'\n" + adventurer + `
			[[test]]
			name = "example"
			given = { job = "Guard" }
			expect = "blank(blessed)"
			[[test]]
			name = "fixture"
			snapshot = "a.txt"
			[[test]]
			name = "invariant"
			runs = 5
			expect = "purse >= 0"`)},
	}
	for change, want := range map[string]string{
		"[table.new]\ncolumns = ['A']\nrows = [['a']]":           "",
		"[change.table.weather]\nadd = [['Rain']]":               "table ",
		"[change.table.jobs]\nremove = ['Guard']":                "example fixture ",
		"[change.generator.character.step.score]\nto = '4d6kh3'": "example fixture ",
		"[money]\nsp = 12": "example fixture table ",
	} {
		b, faults := load(change, base)
		skipped := ""
		for _, test := range b.Tests {
			if test.Skipped != "" {
				skipped += test.Name + " "
			}
		}
		if faults != "" || skipped != want || len(b.Tests) != 4 {
			t.Errorf("%s\nskips %q, want %q; %s", change, skipped, want, faults)
		}
	}
}
