package table

import "testing"

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{"12": 12, "+2": 2, "−3": -3, "–3": -3, "1,200": 1200, "0.5": 0.5, ".5": 0.5, "１２": 12} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "1,5", "0,500", "1,2345", "1.", "1e3", "1-3", "1/2", "inf", "1 000"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestMoney(t *testing.T) {
	coins, dollars := NewCoins([]Coin{{"cp", 1}, {"sp", 10}}), NewCoins([]Coin{{"$", 100}})
	for _, c := range []struct {
		coins   Coins
		text    string
		worth   float64
		printed string
	}{
		{coins, "25sp", 250, "25 sp"},
		{coins, "1,000 sp", 10000, "1,000 sp"},
		{coins, ">1sp", 10, "1 sp"},
		{coins, "2sp, 5cp", 25, "2 sp 5 cp"},
		{coins, "0", 0, "0 cp"},
		{dollars, "$100+", 10000, "$100"},
		{dollars, "$0.07", 7, "$0.07"},
		{nil, "$200", 200, "200"},
	} {
		if worth, ok := c.coins.Parse(c.text); !ok || worth != c.worth || c.coins.Format(worth) != c.printed {
			t.Errorf("%q: got %v, %v, %q", c.text, worth, ok, c.coins.Format(worth))
		}
	}
	for _, text := range []string{"5", "5gp", "sp", "1,5sp", "2sp 5", "-3sp", "free"} {
		if worth, ok := coins.Parse(text); ok {
			t.Errorf("%q was read as %v", text, worth)
		}
	}
}
