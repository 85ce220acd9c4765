// Package screen lays out a referee's screen.
package screen

import (
	"math"

	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// Type sizes, in points.
const (
	// readable is the least body type that is read with ease at arm's length.
	readable = 8.0
	// smallPrint is the least size of anything that a referee must read: heads, notes and the foot.
	smallPrint = 7.0
	// The largest type follows the paper, between these two. The players read theirs from across the table.
	smallPanelSize, largePanelSize, playersSize = 10.0, 13.5, 20.0
)

// Screen is a screen that has been laid out.
type Screen struct {
	// Size is that of the body type, in points.
	Size float64
	// Pages are the panels, then the players', or the sheets that they are set on.
	Pages []*frame.Frame

	info pdf.Info
}

// PDF draws the screen.
func (s *Screen) PDF() ([]byte, error) { return pdf.Write(s.info, s.Pages) }

// Lay lays a screen out. It returns nil, having said why, if it cannot.
func Lay(p *press.Press, s *book.Screen) *Screen {
	size, sheet := screenPaper(p, s)
	imposition, ok := frame.Impose(size.Width, size.Height, s.Bleed, sheet.Width, sheet.Height)
	if sheet.Given() && !ok {
		p.Diags.Errorf(s.SheetPos, "no-fit", "a panel of %s does not fit on a sheet of %s", withBleed(size, s.Bleed), sheet).
			Hintf(`name a larger "sheet" or a smaller "paper", or leave "sheet" out to print each panel on paper of its own size`)
		return nil
	}
	referee, players := sides(p, s)
	out := &Screen{info: p.Info(s.Title)}
	add := func(panels []*frame.Frame) {
		for i, panel := range panels {
			p.CheckPictures(panel)
			panels[i] = press.OnPaper(referee.setter.Theme, onBleedPage(panel, s.Bleed), s.Bleed)
		}
		if sheet.Given() {
			panels = imposition.Sheets(panels)
		}
		out.Pages = append(out.Pages, panels...)
	}
	fitted := referee.fit(s.Panels)
	if fitted == nil {
		return nil
	}
	add(referee.draw(fitted))
	if out.Size = math.Round(fitted.plan.Scale*nominal*100) / 100; out.Size < readable {
		referee.warnSmall(fitted, out.Size)
	}
	if len(players.items) > 0 {
		if fitted = players.fit(fitted.panels); fitted == nil {
			return nil
		}
		add(players.draw(fitted))
	}
	return out
}

// Plan returns what each panel of a screen shows, or nil if it does not fit. It is quicker than Lay, and draws nothing.
func Plan(p *press.Press, s *book.Screen) present.PanelPlan {
	referee, _ := sides(p, s)
	fitted := referee.fit(s.Panels)
	if fitted == nil {
		return nil
	}
	plan, last := make(present.PanelPlan, fitted.panels), -1
	for box, panel := range fitted.plan.Panels() {
		if item := fitted.boxes[box].item; item != last {
			plan[panel], last = append(plan[panel], item), item
		}
	}
	return plan
}

// screenPaper returns the size of a panel, and of the sheet if the screen names one.
func screenPaper(p *press.Press, s *book.Screen) (size, sheet paper.Size) {
	size = s.Paper
	if !size.Given() {
		// Screen holders lie on their side, unless the book says which way is up.
		if size = p.Book.Paper; !size.Turned {
			size = size.Landscape()
		}
	}
	// With a sheet, it is the sheet that goes in the printer.
	if s.Sheet.Given() {
		return size, s.Sheet.Swap(p.Swap)
	}
	return size.Swap(p.Swap), s.Sheet
}

func withBleed(size paper.Size, bleed float64) string {
	if bleed > 0 {
		return size.String() + ", with its bleed,"
	}
	return size.String()
}

// onBleedPage returns a panel on a page that is larger by the bleed all round.
func onBleedPage(panel *frame.Frame, bleed float64) *frame.Frame {
	if bleed == 0 {
		return panel
	}
	page := frame.New(panel.W+2*bleed, panel.H+2*bleed)
	page.Trim = frame.Rect{X: bleed, Y: bleed, W: panel.W, H: panel.H}
	page.Place(bleed, bleed, panel)
	return page
}
