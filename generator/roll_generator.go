package generator

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

// givenValues checks values from outside the book against a generator.
func givenValues(g *recipe.Generator, set map[string]string, d *diag.List) *recipe.Given {
	var settings []recipe.Setting
	for _, name := range slices.Sorted(maps.Keys(set)) {
		settings = append(settings, recipe.NewSetting(name, set[name]))
	}
	return g.Fix(settings, d)
}

func generatorRoller(g *recipe.Generator, o RollOptions) (roller, error) {
	var found diag.List
	given := givenValues(g, o.Set, &found)
	if found.Errors() > 0 {
		return nil, diagnostics(&found)
	}
	return func(index int) (Roll, error) {
		roll, fault := rollGenerator(g, index, given, o)
		if fault != nil {
			return roll, Diagnostics{diagnostic(*fault)}
		}
		return roll, nil
	}, nil
}

func rollGenerator(g *recipe.Generator, index int, given *recipe.Given, o RollOptions) (roll Roll, fault *diag.Diagnostic) {
	var result *recipe.Result
	if o.Explain {
		var text string
		result, text, fault = g.Explain(o.Seed, index, given)
		roll.Explanation = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	} else {
		result, fault = g.Roll(o.Seed, index, given)
	}
	if fault != nil {
		return roll, fault
	}
	sheet, fault := result.Sheet()
	if fault == nil {
		roll.Values, roll.readable = result.JSON(), sheet
	}
	return roll, fault
}
