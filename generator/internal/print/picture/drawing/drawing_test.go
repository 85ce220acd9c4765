package drawing

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
	"github.com/rulepress/rulepress/generator/internal/svg"
)

func drawFile(file string) (*frame.Image, []diag.Diagnostic) {
	var d diag.List
	var picture *frame.Image
	if root := svg.Read("a.svg", []byte(file), &d); root != nil {
		photo := func([]byte, diag.Pos) *frame.Image { return &frame.Image{W: 20, H: 10, Drawing: frame.New(2, 1)} }
		picture = Draw(root, Source{Photo: photo}, &d)
	}
	return picture, d.Sorted()
}

// draw returns a picture whose measures are those of its frame.
func draw(inside string) (*frame.Image, []diag.Diagnostic) {
	return drawFile(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">` + inside + `</svg>`)
}

func bounds(path *frame.Path, m frame.Matrix) string {
	r := new(frame.Path).Append(path, m).Bounds()
	whole := func(v float64) int { return int(math.Round(v)) }
	return fmt.Sprint(whole(r.X), whole(r.Y), whole(r.W), whole(r.H))
}

func describe(f frame.Figure) string {
	text := fmt.Sprintf("%s #%02x%02x%02x", bounds(f.Path, *f.Transform), f.Color.R, f.Color.G, f.Color.B)
	if f.Pen.Width > 0 {
		text += fmt.Sprint(" pen ", f.Pen.Width, f.Pen.Dashes)
	}
	if f.Fade > 0 {
		text += fmt.Sprintf(" fade %.2f", f.Fade)
	}
	if f.Gradient != nil {
		text += fmt.Sprint(" to ", f.Gradient.Transform.Rect(frame.Rect{W: f.Gradient.To.X}).W)
	}
	if f.Clip != nil {
		text += " in " + bounds(f.Clip.Path, frame.Identity)
	}
	return text
}

var drawings = map[string]string{
	`<rect x="10%" y="1in" width="20" height="30" rx="5" fill="#f80"/>`:                                                              "100 96 20 30 #ff8800",
	`<g transform="translate(100) rotate(90) scale(2)" fill="rgb(100%,0,0)" opacity=".5"><path d="m0 0h10v5z"/></g>`:                 "90 0 10 20 #ff0000 fade 0.50",
	`<path d="M10 50a40 40 0 0180 0" fill="none" stroke="currentColor" color="navy" stroke-dasharray="2,1"/>`:                        "10 10 80 40 #000080 pen 1 [2 1]",
	`<path d="M0 0 1e1-.5.5.5Q20 30 40 0t40 0 oops L900 900"/>`:                                                                      "0 -20 80 40 #000000",
	`<style>/* c */ g .a{fill:red} #b{fill:hsl(120,100%,50%)} @media x{*{fill:tan}}</style><g><circle class="a" id="b" r="5"/></g>`:  "-5 -5 10 10 #00ff00",
	`<style>a .a{fill:red}</style><circle class="a" r="5" fill="blue"/><circle r="9" style="display:none"/>`:                         "-5 -5 10 10 #0000ff",
	`<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol><use href="#s" x="5" width="40" height="20"/>`:            "15 0 20 20 #000000 in 5 0 40 20",
	`<clipPath id="c"><circle r="5" fill="none"/></clipPath><rect width="9" height="9" clip-path="url(#c)" transform="scale(2)"/>`:   "0 0 18 18 #000000 in -10 -10 20 20",
	`<linearGradient id="g"><stop/><stop offset="1" stop-color="red"/></linearGradient><rect width="50" height="9" fill="url(#g)"/>`: "0 0 50 9 #ff0000 to 50",
	`<pattern id="p" width=".5" height="1"><rect width="2" height="2"/></pattern><rect width="20" height="9" fill="url(#p)"/>`:       "0 0 2 2 #000000 in 0 0 10 9; 10 0 2 2 #000000 in 10 0 10 9",
	`<image href="data:image/png;base64," width="40" height="40"/>`:                                                                  "0 10 40 20 #000000 in 0 0 40 40",
	`<rect width="9" height="9" style="fill: light-dark(rgb(255, 0, 0), #121212)" stroke="NONE"/>`:                                   "0 0 9 9 #ff0000",
	`<rect width="9" height="9" style="fill: light-dark(var(--ink, #00f), #121212)"/>`:                                               "0 0 9 9 #0000ff",
	`<switch><foreignObject/><line x2="7" stroke="red"/><line x2="9" stroke="red"/></switch>`:                                        "0 0 7 0 #ff0000 pen 1 []",
}

func TestFigures(t *testing.T) {
	for inside, want := range drawings {
		picture, found := draw(inside)
		if len(found) > 0 {
			t.Errorf("%s: %v", inside, found)
			continue
		}
		var got []string
		for _, figure := range picture.Drawing.Figures {
			got = append(got, describe(figure))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", inside, strings.Join(got, "; "), want)
		}
	}
}

func TestALabelIsAlignedAsAWhole(t *testing.T) {
	picture, _ := draw(`<text x="500" y="100" font-size="100" text-anchor="middle">HH <tspan fill="red"> HH</tspan></text>`)
	left, right := picture.Drawing.Figures[0].Path.Bounds(), picture.Drawing.Figures[1].Path.Bounds()
	if gap := right.X - left.Right(); math.Abs(left.X+right.Right()-1000) > 4 || gap < 20 || gap > 40 || math.Abs(left.Bottom()-100) > 1 {
		t.Errorf("its halves take %v and %v", left, right)
	}
}

func TestSize(t *testing.T) {
	for attributes, want := range map[string][2]int{
		`width="2in" height="72pt"`: {192, 96}, `width="100%" viewBox="0 0 400 200"`: {400, 200},
		`height="100" viewBox="0 0 4 1"`: {400, 100}, `viewBox="0 0 1.5 1"`: {96, 64}, ``: {300, 150},
	} {
		if picture, _ := drawFile("<svg " + attributes + "/>"); picture.W != want[0] || picture.H != want[1] {
			t.Errorf("%s: %d by %d", attributes, picture.W, picture.H)
		}
	}
}

func TestNothingIsLeftOutInSilence(t *testing.T) {
	for inside, want := range map[string]string{
		`<g filter="url(#f)"/><g filter="url(#f)"/>`:          "without its filters",
		`<rect width="1" height="1" fill="mauvish"/>`:         "colours",
		`<g vector-effect="non-scaling-stroke"/>`:             "line widths",
		`<g transform="scale(2)" transform-origin="center"/>`: "centres",
		`<use href="#gone"/>`:                                 "does not hold",
		`<text>竜</text>`:                                      "no font has",
		`<g id="a"><use href="#a"/></g>`:                      "holds itself",
		`<rect width="1e30" height="1"/>`:                     "too large",
		`<pattern id="p" width="1e-6" height="1e-6"/><rect width="9" height="9" fill="url(#p)"/>`: "points at most",
	} {
		picture, found := draw(inside)
		if len(found) != 1 || !strings.Contains(found[0].Message, want) || found[0].Pos.File == nil || (picture == nil) != (found[0].Severity == diag.Error) {
			t.Errorf("%s: want %q: %v", inside, want, found)
		}
	}
}

func TestTheLimitOnPointsHoldsExactly(t *testing.T) {
	// A text costs a step for each byte. The two elements have their own, and so has each attribute of the first.
	const around = 2*elementSteps + 2 + 1 // the long one counts twice
	for over := range 2 {
		picture, found := draw("<text>" + strings.Repeat(" ", MaxSteps-around+over) + "</text>")
		if len(found) != over || (picture == nil) != (over == 1) || over == 1 && found[0].Code != "limit" {
			t.Errorf("%d over gives %.200v", over, found)
		}
	}
}

func FuzzDraw(f *testing.F) {
	for inside := range drawings {
		f.Add(inside)
	}
	f.Add(`<text x="1" style="font: bold 9px mono">a<tspan dy="2">b</tspan></text>`)
	f.Fuzz(func(t *testing.T, inside string) {
		if picture, _ := draw(inside); picture != nil {
			page := frame.New(100, 100)
			page.Picture(frame.Rect{W: 100, H: 100}, picture)
			if _, err := pdf.Write(pdf.Info{}, []*frame.Frame{page}); err != nil {
				t.Error(err)
			}
		}
	})
}
