package sheet

import (
	"reflect"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/rules/recipe"
)

func TestBoxesThatDifferInAnyFieldAreToldApart(t *testing.T) {
	words := doc.Text{{Text: "a"}}
	others := []any{
		1, 1.5, true, "a", words, []doc.Text{words}, [][]doc.Text{{words}}, []int{1},
		[]recipe.Column{{}}, diag.Pos{Start: 1}, recipe.List, recipe.TickBox, recipe.Always,
	}
	keys := map[string]string{string(appendBoxKey(nil, &recipe.Box{})): "an empty box"}
	for field := range reflect.TypeFor[recipe.Box]().Fields() {
		if !field.IsExported() {
			continue
		}
		var b recipe.Box
		for _, other := range others {
			if reflect.TypeOf(other) == field.Type {
				reflect.ValueOf(&b).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(other))
			}
		}
		key := string(appendBoxKey(nil, &b))
		if same, taken := keys[key]; taken {
			t.Errorf("a box with another %s is taken for %s", field.Name, same)
		}
		keys[key] = field.Name
	}
}
