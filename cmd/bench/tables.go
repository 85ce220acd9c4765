package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

// table is a made-up table, in a form that each program can be given.
type table struct {
	ID    string     `json:"-"`
	Tag   string     `json:"-"`
	Roll  string     `json:"-"`
	Title string     `json:"title"`
	Head  []string   `json:"head"`
	Rows  [][]string `json:"rows"`
	// Wide tells Typst's script that the table needs two columns.
	Wide bool `json:"wide"`
}

var vocabulary = strings.Fields(`a the of and with under when ash barge candle ditch ember ferry gate hound iron
	jackdaw kiln ladder marsh nettle oath pike quarry raven salt tower usher vault warden yew waits burns sinks`)

func phrase(random *rand.Rand, words int) string {
	parts := make([]string, words)
	for i := range parts {
		parts[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.ToUpper(parts[0][:1]) + strings.Join(parts, " ")[1:]
}

// makeTable returns table n. Every thirty have what a real screen does: a matrix,
// a long table of sentences, short roll tables and price lists.
func makeTable(n int) table {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	t := table{ID: fmt.Sprint("t", n), Tag: fmt.Sprint("topic", n%30/8), Title: fmt.Sprint(phrase(random, 2), " ", n)}
	fill := func(rows int, row func(i int) []string) {
		for i := range rows {
			t.Rows = append(t.Rows, row(i+1))
		}
	}
	switch kind := n % 30; {
	case kind == 0:
		across := func(first string, from int) []string {
			cells := []string{first}
			for i := range 14 {
				cells = append(cells, fmt.Sprint(from+i))
			}
			return cells
		}
		t.Head, t.Wide = across("Level", 1), true
		fill(15, func(i int) []string { return across(fmt.Sprint(i), 17-i) })
	case kind == 10:
		t.Head, t.Roll, t.Wide = []string{"Roll", "Omen"}, "d20", true
		fill(20, func(i int) []string { return []string{fmt.Sprint(i), phrase(random, 18)} })
	case kind%2 == 1:
		rows := []int{5, 6, 10}[kind%3]
		t.Head, t.Roll = []string{"Roll", "Result"}, fmt.Sprint("d", 2*rows)
		fill(rows, func(i int) []string { return []string{fmt.Sprint(2*i-1, "-", 2*i), phrase(random, 1+random.IntN(5))} })
	default:
		t.Head = []string{"Item", "Weight", "Cost"}
		fill(5+random.IntN(6), func(int) []string {
			return []string{phrase(random, 2), fmt.Sprint(1 + random.IntN(12)), fmt.Sprint(1 + random.IntN(200))}
		})
	}
	return t
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // texts and lists of them always encode
	return string(text)
}

func (t table) toml() string {
	text := fmt.Sprintf("[table.%s]\ntitle = %q\ntags = [%q]\n", t.ID, t.Title, t.Tag)
	if t.Roll != "" {
		text += fmt.Sprintf("roll = %q\n", t.Roll)
	}
	return text + fmt.Sprintf("columns = %s\nrows = %s\n", asJSON(t.Head), asJSON(t.Rows))
}

func (t table) markdown() string {
	text := "|" + strings.Join(t.Head, "|") + "|\n" + strings.Repeat("|-", len(t.Head)) + "|\n"
	for _, row := range t.Rows {
		text += "|" + strings.Join(row, "|") + "|\n"
	}
	return text + "\n"
}

// page is a made-up page of five tables with prose between them.
type page struct {
	name, title string
	// embedding is its text for a book, with toml beside it; inline has the tables in it.
	embedding, toml, inline string
}

func makePage(n int) page {
	random := rand.New(rand.NewPCG(2, uint64(n)))
	p := page{name: fmt.Sprintf("chapter%d/page%d", n/20, n), title: fmt.Sprint("Page ", n)}
	for i := range 5 {
		t := makeTable(5*n + i)
		prose := "## " + t.Title + "\n\n" + phrase(random, 60) + ".\n\n"
		p.embedding += prose + "![](table:" + t.ID + ")\n\n"
		p.inline += prose + t.markdown()
		p.toml += t.toml()
	}
	return p
}
