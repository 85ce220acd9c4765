package booklet

import (
	"math"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// longestRun is about how many pages may follow one another before a title is made to start a new one.
// It bounds the memory that setting takes.
const longestRun = 100

// run is text that starts on a new page, such as a chapter. Each is set apart from the others.
type run struct {
	pour []func(*flow.Story, *citer)
	// extent is a guess at its pages.
	extent  float64
	chapter bool
	// listsPages is set if it holds the contents or an index, whose lines depend on the numbers themselves.
	listsPages bool

	// cited holds the page that it gave for each anchor when it was last set.
	cited map[string]string
	pages []setPage
}

// setPage is all that is kept of a page. The measured text that it came from is far larger.
type setPage struct {
	text     *frame.Packed
	plate    *frame.Image
	marks    []flow.Mark
	atTop    int
	overfull bool
}

// divide shares the contents, the parts and the indexes out among runs.
func (b *booklet) divide() {
	add := func(newPage bool, extent float64, pour func(*flow.Story, *citer)) *run {
		if newPage || len(b.runs) == 0 {
			b.runs = append(b.runs, &run{})
		}
		r := b.runs[len(b.runs)-1]
		r.pour, r.extent = append(r.pour, pour), r.extent+extent
		return r
	}
	total := 0.0
	for _, p := range b.parts {
		total += p.extent
	}
	longest := float64(2 * longestRun) // a chapter is worth keeping in one piece
	if !b.allOpen && total > longestRun {
		// An even number of equal runs keeps two cores busy to the end.
		longest = total / (2 * math.Ceil(total/longestRun/2))
	}
	if len(b.contents.topics) > 0 {
		add(true, 1, b.pourContents).listsPages = true
	}
	for i, p := range b.parts {
		tooLong := len(b.runs) > 0 && b.runs[len(b.runs)-1].extent >= longest
		afterContents := i == 0 && len(b.contents.topics) > shortContents
		r := add(p.opens() || tooLong || afterContents, p.extent, func(story *flow.Story, c *citer) { c.pour(story, p) })
		r.chapter = r.chapter || p.opens()
	}
	for _, index := range b.indexes {
		newPage := b.allOpen && index == b.indexes[0] || b.runs[len(b.runs)-1].extent > longestRun/10
		add(newPage, 1, func(story *flow.Story, c *citer) { c.pourIndex(story, index) }).listsPages = true
	}
	if credit := b.Credit(); !b.credited && len(credit) > 0 {
		add(false, 0, func(story *flow.Story, _ *citer) { story.AddSmallPrint(credit) })
	}
	b.folios.guess = strconv.Itoa(max(1, int(total/2)))
}

func (c *citer) pour(story *flow.Story, p part) {
	fl := c.flow(p.page)
	fl.Refer, fl.Minor = c.refer, p.minor && c.columns > 1
	if p.page != nil && p.page.Generated == book.Changes {
		addChanges(story, fl, p.blocks)
	} else {
		story.AddUntil(c.ctx, fl, p.blocks)
	}
}

// addChanges gives each section that compares rows the whole width, so that old and new stand side by side.
func addChanges(story *flow.Story, flow *flow.Flow, blocks []doc.Block) {
	for len(blocks) > 0 {
		end, compares := 1, false
		for ; end < len(blocks); end++ {
			if h, ok := blocks[end].(*doc.Heading); ok && h.Level <= 2 {
				break
			}
			_, grid := blocks[end].(*doc.Grid)
			compares = compares || grid
		}
		if compares {
			story.AddAcross(flow, blocks[:end])
		} else {
			story.Add(flow, blocks[:end])
		}
		blocks = blocks[end:]
	}
}

// compose sets a run with the page numbers as they now stand.
func (b *booklet) compose(r *run) {
	c, story := &citer{b, map[string]string{}}, flow.NewStory(b.flow(nil), b.text.W, b.text.H, b.columns)
	r.cited, r.pages = c.cited, nil
	story.Reserve(r.extent)
	for _, pour := range r.pour {
		pour(story, c)
	}
	for _, page := range story.PagesUntil(b.ctx) {
		r.pages = append(r.pages, setPage{frame.Pack(page.Frame()), page.Plate, page.Marks, page.AtTop, page.Overfull})
	}
}

// paginate sets the runs until the page numbers that they print are those that they give.
func (b *booklet) paginate() {
	const freePasses, mostPasses = 4, 16
	b.divide()
	stale := b.runs
	for pass := 1; len(stale) > 0 && pass <= mostPasses && b.ctx.Err() == nil; pass++ {
		b.leaves = nil
		parallel.For(len(stale), func(i int) { b.compose(stale[i]) })
		b.collate()
		// "p. 9" may leave room that "p. 10" does not, and so on for ever. Numbers that never narrow must settle.
		if pass == freePasses {
			b.folios.digits = map[string]int{}
		}
		for anchor, page := range b.folios.page {
			if b.folios.digits != nil {
				b.folios.digits[anchor] = max(b.folios.digits[anchor], len(strconv.Itoa(page)))
			}
		}
		stale = b.stale()
	}
	for n, l := range b.leaves {
		if l.overfull {
			b.Diags.Errorf(b.Pos, "no-fit", "something on page %d is taller than a page of %s", n+1, b.sheet).
				Hintf("use larger paper or a smaller text_size, or shorten the table's title and notes")
			return
		}
	}
}
