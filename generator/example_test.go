package generator_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/rulepress/rulepress/generator"
)

const marsh = `
[table.weather]
roll    = "2d6"
columns = ["Roll", "Sky"]
rows = [
  ["2-4",  "Storm for 1d4 hours"],
  ["5-9",  "Overcast"],
  ["10+",  "Clear"],
]`

// A book is opened, rolled on and built. Open takes a folder or a built-in name instead.
func Example() {
	book := generator.OpenFS("marsh", fstest.MapFS{"book.toml": {Data: []byte(marsh)}})

	for roll, err := range book.Roll("weather", generator.RollOptions{Seed: 7, Count: 3}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(roll)
	}

	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	report, err := book.Build(context.Background(), dir, generator.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, output := range report.Outputs {
		fmt.Println(filepath.Base(output.Path))
	}
	// Output:
	// 5: Overcast
	// 6: Overcast
	// 7: Overcast
	// index.html
	// screen-all.pdf
}

func ExampleBook_Check() {
	book := generator.OpenFS("marsh", fstest.MapFS{"book.toml": {Data: []byte(
		`table.door = { roll = "d6", columns = ["Roll", "Door"], rows = [["1-3", "Open"], ["5-6", "Shut"]] }`,
	)}})
	found, err := book.Check(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range found {
		fmt.Printf("%s:%d: %s: %s\n", d.File, d.Line, d.Code, d.Message)
	}
	// Output: book.toml:1: gap: nothing happens on a roll of 4 (16.7% of d6 rolls)
}

func ExampleDiceOdds() {
	odds, err := generator.DiceOdds("4d6kh3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(odds.Mean, odds.Totals[len(odds.Totals)-1].Chance)
	// Output: 15869/1296 7/432
}
