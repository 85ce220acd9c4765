package paper

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"A4": "a4", "Half Letter": "half-letter", "letter  landscape": "letter landscape", "4x6in": "102x152mm",
		"180 × 120 mm": "180x120mm", "portrait 18x12cm": "120x180mm", "8.5in x 11in": "letter",
	} {
		if size, err := Parse(text); err != nil || size.String() != want {
			t.Errorf("%q: got %v, %v", text, size, err)
		}
	}
	for _, text := range []string{"", "a9", "4x6", "landscape", "1x1mm", "999x999in"} {
		if size, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, size)
		}
	}
}

func TestSwapKeepsTheWayUp(t *testing.T) {
	a4, _ := Parse("a4")
	if got := Letter.Landscape().Swap(a4).String(); got != "a4 landscape" {
		t.Errorf("got %s", got)
	}
	if got := Letter.Landscape().Swap(a4.Portrait()).String(); got != "a4" {
		t.Errorf("got %s", got)
	}
}
