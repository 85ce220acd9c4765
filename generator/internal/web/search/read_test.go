package search

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// described lists a page's places, with each word followed by n, h, t or c if it is held as a name, head, title or chapter.
func described(page *Page) string {
	var text strings.Builder
	for _, p := range page.places {
		fmt.Fprintf(&text, "\n%d #%s %s:", p.kind, p.anchor, p.title)
		for n, id := range p.words {
			text.WriteString(" " + page.lexicon.words[id])
			for bit, letter := range "nhtc" {
				if p.weights[n]&(asName<<bit) != 0 {
					text.WriteString("/" + string(letter))
				}
			}
		}
	}
	return text.String()
}

const sample = `<p>Sa<em>lt</em> &amp; oil<button>Roll</button></p><nav><nav>menu</nav>more</nav>
<h3 id="rest">Rest<a class="anchor"></a> <span class="ref">p. 9</span></h3><p><strong>Camp.</strong> Pay <strong>2,000</strong></p>
<figure class="table" id="table_gear" data-table="gear"><figcaption><span class="title">Gear</span></figcaption><table>
<thead><tr><th>Die</th></tr></thead><tr id="table_gear.1"><th class="key">1</th><td>Rope</td><td title=" data-unsearched">long</td></tr></table></figure>
<div data-unsearched><div>copy</div>again</div><p>After</p><article class="sheet">Rolled</article>
<article class="entry" id="hound"><h3 class="entry-name">Hound</h3><dl><dt>HP</dt><dd>4</dd></dl><h4 id="x">Bite</h4></article>
<section class="footnotes"><ol><li>Note</li></ol></section>`

func TestRead(t *testing.T) {
	const want = `
1 # Town: town/t guide/c salt oil note
3 #rest Rest: rest/t p 9 camp/n pay 2 000 2000 after
7 #table_gear Gear: gear/t die/h 1/n rope/n long
8 #hound Hound: hound/t hp/h 4 bite`
	got := described(new(Lexicon).Read(Source{Title: "Town", Chapter: "Guide"}, sample))
	if got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestAnEntryMayBeAPage(t *testing.T) {
	got := described(new(Lexicon).Read(Source{Title: "Hound"}, `<article class="entry brief"><h2 id="x">Bite</h2></article>`))
	if want := "\n8 # Hound: hound/t bite"; got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

// A book's own templates can put anything in a page.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(`<h2 id="a"><figure data-table id="b"><article class="entry" id=">é1,000<`)
	f.Fuzz(func(t *testing.T, body string) {
		// Not Pack, since setting up its compressor takes far longer than reading a page.
		pages := []*Page{new(Lexicon).Read(Source{}, body)}
		if !json.Valid(outline(pages)) || len(shapes(pages)) == 0 {
			t.Error("the page has no place")
		}
		for word, list := range levels[0].lists(pages) {
			if word == "" || len(list.gaps) < len(list.weights) {
				t.Errorf("%q is listed as %v", word, list)
			}
		}
	})
}
