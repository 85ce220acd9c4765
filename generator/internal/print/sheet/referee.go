package sheet

import (
	"slices"
	"strconv"

	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/press"
)

// refereePages are those at the end of a pack: the roster and the rulings.
type refereePages struct {
	job  *packJob
	rows []present.Row
	// ruled says which of the generator's rulings any character was rolled under.
	ruled []bool
}

func (r *refereePages) note(s *laidSheet) {
	if len(r.rows) == r.job.Count {
		return // the rest are blank
	}
	number := doc.Text{{Text: strconv.Itoa(len(r.rows) + 1), Link: sheetLink(len(r.rows) + 1)}}
	r.rows = append(r.rows, present.Row{Cells: append([]doc.Text{number}, s.roster...)})
	for i, ruled := range s.ruled {
		r.ruled[i] = r.ruled[i] || ruled
	}
}

// story returns the pages' content, or nil if there is none.
func (r *refereePages) story(room frame.Rect) *flow.Story {
	const size, leastLine = 9.5, 42 // points, and ems
	j, language := r.job, r.job.setter.Theme.Words
	var rulings []doc.Block
	if j.Rulings {
		rulings = j.RulingsUsed(r.ruled)
	}
	if j.Count == 0 || !j.Roster && rulings == nil {
		return nil
	}
	roster := j.RosterOf(r.rows)
	fl := j.Flow(j.setter, press.NoPage, min(size, room.W/leastLine))
	fl.Marks = func(h *doc.Heading) []flow.Mark { return []flow.Mark{{Title: h.Anchor}} }
	story := flow.NewStory(fl, room.W, room.H, 1)
	title := j.Title
	if title == nil {
		title = language.Text("sheet.for_referee")
	}
	if j.Roster {
		story.Add(fl, []doc.Block{&doc.Heading{Level: 1, Text: title, Anchor: roster.Title.Plain()}, fl.Embed(roster)})
	}
	if heading := language.Text("sheet.rulings"); rulings != nil {
		story.Add(fl, append([]doc.Block{&doc.Heading{Level: 2, Text: heading, Anchor: heading.Plain()}}, rulings...))
	}
	if credit := j.Credit(); len(credit) > 0 {
		story.Add(fl, []doc.Block{&doc.Rule{}, &doc.Paragraph{Text: credit.With(doc.Italic)}})
	}
	return story
}

func (r *refereePages) room() frame.Rect {
	return newPage(r.job.paper.Width, r.job.paper.Height, footLine, r.job.Pos).room
}

// plan divides the content into pages, of which there may be none.
func (r *refereePages) plan() []*flow.Page {
	story := r.story(r.room())
	if story == nil {
		return nil
	}
	pages := story.Pages()
	if slices.ContainsFunc(pages, func(page *flow.Page) bool { return page.Overfull }) {
		r.job.Diags.Errorf(r.job.Pos, "no-fit", "a row of the roster is too tall for a page").Hintf("put shorter texts in the sheet's roster")
	}
	return pages
}

func (r *refereePages) draw(pages []*flow.Page, add func(*frame.Frame)) {
	const titleSize, numberSize = 8, 7.5
	j, room := r.job, r.room()
	pen, baseline := j.newPen(), room.Bottom()+footLine+1
	parallel.Ahead(len(pages), func(n int) *frame.Frame {
		f := frame.New(j.paper.Width, j.paper.Height)
		f.Place(room.X, room.Y, pages[n].Frame())
		pen.fit(j.Book.Title, asFoot, titleSize, anySize, room.W*titleShare).Put(f, room.X, baseline, doc.AlignLeft)
		number := pen.Theme.Words.Text("sheet.referee_page", "n", n+1, "count", len(pages))
		pen.fit(number, asNote, numberSize, anySize, room.W*captionShare).Put(f, room.Right(), baseline, doc.AlignRight)
		return press.OnPaper(j.setter.Theme, f, 0)
	}, func(page *frame.Frame) bool {
		add(page)
		return true
	})
}
