package ident

import (
	"slices"
	"testing"
)

func TestFrom(t *testing.T) {
	for name, want := range map[string]string{
		"Min HP": "min_hp", "Magic-User": "magic_user", "Specialist’s Tools": "specialists_tools", " Rope, 50' ": "rope_50",
		"Cafe\u0301": "café", "Дракон": "дракон", "竜（ｄ２０）": "竜_d20", "hp_max": "hp_max", "—": "",
	} {
		if got := From(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestCompareCountsAsPeopleDo(t *testing.T) {
	want := []string{"02", "2", "10", "a", "A1", "a9b", "a10", "B"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
