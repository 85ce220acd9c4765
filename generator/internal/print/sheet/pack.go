package sheet

import (
	"cmp"
	"context"
	"runtime"
	"strconv"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/print/flow"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
	"github.com/rulepress/rulepress/generator/internal/print/press"
	"github.com/rulepress/rulepress/generator/internal/print/text"
	"github.com/rulepress/rulepress/generator/internal/rules/book"
)

// MaxPackPages is the most pages that a pack's sheets may come to, with those that continue.
const MaxPackPages = 2 * book.MaxPack

// packJob is a pack being printed.
type packJob struct {
	*press.Press
	*present.Pack
	setter *text.Setter
	// paper goes in the printer, and own is what the sheet's places are measured on.
	paper, own paper.Size
	// Each sheet has a page, and those stand on the paper in columns and rows.
	page          page
	columns, rows int
	backgrounds   []*frame.Image
	// foot holds what stands at the foot of every sheet.
	foot *frame.Frame
	// ground is the theme's paper, or nil if that is plain.
	ground *frame.Frame
	faces  dieFaces
	forms  forms
}

// laidSheet is one character, laid out.
type laidSheet struct {
	pages  []*frame.Frame
	roster []doc.Text
	ruled  []bool
	faults diag.List
	// scale is the size that its type came to, as a share of a full-size sheet's.
	scale float64
}

// Pack rolls a pack and returns its PDF with the number of pages, or nothing
// after reporting a fault. progress, if not nil, hears how many sheets are done.
func Pack(ctx context.Context, p *press.Press, pack *book.Pack, progress func(done, total int)) ([]byte, int, error) {
	document := pdf.New(p.Info(pack.Title))
	if !PackPages(ctx, p, pack, document.Add, progress) {
		return nil, 0, ctx.Err()
	}
	data, err := document.Bytes()
	return data, document.Pages(), err
}

// PackPages gives each page of a pack to add in turn, and reports whether all went well.
func PackPages(ctx context.Context, p *press.Press, pack *book.Pack, add func(*frame.Frame), progress func(done, total int)) bool {
	j := newPackJob(p, pack)
	if j == nil {
		return false
	}
	imposed := &imposer{job: j, add: func(page *frame.Frame) {
		p.CheckPictures(page)
		add(page)
	}}
	referee := &refereePages{job: j, ruled: make([]bool, len(pack.Generator.Rulings))}
	// The last sheets wait to be added while the referee's pages are planned, so that no core is idle then.
	const heldBack = 64
	var held []*frame.Frame
	done, pieces, sound, least := 0, 0, true, 1.0
	j.sheets(func(s *laidSheet) bool {
		p.Diags.Merge(&s.faults)
		if pieces += len(s.pages); pieces > MaxPackPages {
			p.Diags.Errorf(pack.Pos, "limit", "the sheets of a pack may come to %d pages at most", MaxPackPages)
		}
		if sound = p.Diags.Errors() == 0 && ctx.Err() == nil; !sound {
			return false
		}
		least = min(least, s.scale)
		if pack.Count+pack.Blank-done > heldBack {
			imposed.take(s.pages)
		} else {
			held = append(held, s.pages...)
		}
		referee.note(s)
		if done++; progress != nil {
			progress(done, pack.Count+pack.Blank)
		}
		return true
	})
	if !sound {
		return false
	}
	var planned []*flow.Page
	parallel.Do(func() { planned = referee.plan() }, func() {
		imposed.take(held)
		imposed.flush()
	})
	referee.draw(planned, add)
	if size := bodySize * least; size < legible {
		p.Diags.Warnf(pack.Pos, "small-type", "some sheets are set in %.1f pt, which is hard to read", size).Hintf("use larger paper, or fewer sheets to a page")
	}
	return true
}

// newPackJob returns nil after reporting a fault.
func newPackJob(p *press.Press, pack *book.Pack) *packJob {
	j := &packJob{Press: p, setter: p.SetterFor(pack.Theme)}
	var fault *diag.Diagnostic
	if j.Pack, fault = p.Edition.Worded(j.setter.Theme.Words).Pack(pack); fault != nil {
		p.Diags.Add(*fault)
		return nil
	}
	if !j.loadBackgrounds() {
		return nil
	}
	width, height := j.divide()
	const smallest = 2.5 * paper.Inch
	if min(width, height) < smallest {
		p.Diags.Errorf(pack.Pos, "no-fit", "each sheet would be %.1f by %.1f inches, and needs 2.5 each way", width/paper.Inch, height/paper.Inch).
			Hintf("use larger paper, or fewer sheets to a page")
		return nil
	}
	j.faces = newDieFaces(j.setter)
	j.setFoot(width, height)
	if j.ground = press.Ground(j.setter.Theme, width, height, 0); j.ground != nil {
		j.ground.Shared = true
	}
	return j
}

// divide chooses the paper, shares it among the sheets on a page, and returns the size of each.
func (j *packJob) divide() (width, height float64) {
	j.own, j.columns, j.rows = j.ownPaper(), 1, 1
	if j.PerPage == 1 {
		j.paper = j.PaperFor(cmp.Or(j.Paper, j.own))
		return j.paper.Width, j.paper.Height
	}
	// The sheet's own paper is for a sheet to a page, but still says which way up it is.
	j.paper = j.PaperFor(j.Paper)
	long, short := max(j.paper.Width, j.paper.Height), min(j.paper.Width, j.paper.Height)
	landscape := j.own.Width > j.own.Height && (j.Generator.Paper.Given() || len(j.backgrounds) > 0)
	switch {
	case j.PerPage == 2 && landscape:
		j.rows = 2
		return short, long / 2
	case j.PerPage == 2:
		j.columns = 2
		return long / 2, short
	}
	if j.columns, j.rows = 2, 2; landscape {
		return long / 2, short / 2
	}
	return j.paper.Width / 2, j.paper.Height / 2
}

// The foot of a sheet, in true points.
const (
	// footLine is the height of the line with the book's title and the character's number, and footBaseline its baseline.
	footLine, footBaseline = 11.0, 8.0
	footGap                = 5.0
	creditSize             = 5.5
	// titleShare is the most of the width that the book's title takes, and captionShare the number.
	titleShare, captionShare = 0.55, 0.43
)

// setFoot settles the page, and draws the book's title and credit. Small sheets
// leave a long credit to the referee's pages, if there are any.
func (j *packJob) setFoot(width, height float64) {
	pen, room := j.newPen(), newPage(width, height, 0, j.Pos).room
	credit := pen.set(j.Credit(), asNote, creditSize)
	lines := credit.Count(room.W)
	if lines > 2 && j.Count > 0 && j.Roster {
		lines = 0
	}
	j.foot = frame.New(room.W, footLine+float64(lines)*text.Leading*creditSize)
	j.foot.Shared, j.page = true, newPage(width, height, j.foot.H+press.OrnamentRoom(j.setter.Theme, width, height), j.Pos)
	pen.fit(j.Book.Title, asFoot, j.footSize()+0.5, anySize, room.W*titleShare).Put(j.foot, 0, footBaseline, doc.AlignLeft)
	if lines > 0 {
		credit.Draw(j.foot, 0, footLine, room.W, text.Leading*creditSize, doc.AlignLeft)
	}
}

func (j *packJob) footSize() float64 {
	const full, small, smallSheet = 7.5, 6, 0.9
	if j.page.scale < smallSheet {
		return small
	}
	return full
}

func (j *packJob) newPen() *pen {
	return &pen{
		Setter: j.setter, known: new([mostShaped][2]remembered),
		faces: &j.faces, forms: &j.forms, image: j.Image, fillable: j.Fillable,
	}
}

// sheets lays the sheets out on every core, and gives them to take in order until it returns false.
func (j *packJob) sheets(take func(*laidSheet) bool) {
	const batchSize = 16
	type batch struct {
		first int
		done  chan []*laidSheet
	}
	total, workers := j.Count+j.Blank, runtime.GOMAXPROCS(0)
	batches := make(chan batch, 2*workers)
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			pen := j.newPen()
			for next := range batches {
				next.done <- j.layBatch(pen, next.first, min(batchSize, total+1-next.first))
			}
		})
	}
	defer running.Wait()
	defer close(batches)
	var queue []batch
	for next := 1; next <= total || len(queue) > 0; queue = queue[1:] {
		for ; next <= total && len(queue) < cap(batches); next += batchSize {
			queue = append(queue, batch{next, make(chan []*laidSheet, 1)})
			batches <- queue[len(queue)-1]
		}
		for _, s := range <-queue[0].done {
			if !take(s) {
				return
			}
		}
	}
}

// layBatch rolls and lays out some sheets, up to the first with a fault. All are rolled before any
// is laid out, which keeps each kind of work in the processor's cache.
func (j *packJob) layBatch(pen *pen, first, count int) []*laidSheet {
	var views []*present.Sheet
	var fault *diag.Diagnostic
	for fault == nil && len(views) < count {
		var view *present.Sheet
		if view, fault = j.Sheet(first + len(views)); fault == nil {
			views = append(views, view)
		}
	}
	sheets := make([]*laidSheet, 0, count)
	for n, view := range views {
		if sheets = append(sheets, j.lay(pen, first+n, view)); sheets[n].faults.Errors() > 0 {
			return sheets
		}
	}
	if fault != nil {
		failed := &laidSheet{faults: diag.List{Draft: j.Diags.Draft}}
		failed.faults.Add(*fault)
		sheets = append(sheets, failed)
	}
	return sheets
}

// lay lays out one character, or past the count a blank sheet.
func (j *packJob) lay(pen *pen, index int, view *present.Sheet) *laidSheet {
	defer view.Release()
	s := &laidSheet{faults: diag.List{Draft: j.Diags.Draft}}
	// A pen that has met a fault remembers the text without it, but the first sheet to have it ends the pack.
	setter := *j.setter
	setter.Diags, pen.Setter, pen.smallest = &s.faults, &setter, 1
	what := part{sheet: view.Sheet, code: j.code(view.Address, &s.faults)}
	if j.Generator.OnOwnSheet() {
		s.pages = j.ownPages(pen, what)
	} else {
		s.pages = j.boxPages(pen, what, view)
	}
	s.roster, s.ruled, s.scale = view.Roster, view.Ruled, pen.smallest
	if len(s.pages) > 0 && index <= j.Count+1 {
		s.pages[0].Marks = append(s.pages[0].Marks, frame.Mark{Title: view.Name, Anchor: text.Anchor(sheetLink(index))})
	}
	return s
}

// sheetLink leads to a character's sheet.
func sheetLink(index int) *doc.Link {
	return &doc.Link{Kind: doc.ToPage, Target: "sheet-" + strconv.Itoa(index)}
}

// code returns an address as a QR code, or nil if there is none.
func (j *packJob) code(address string, d *diag.List) *qrCode {
	if address == "" {
		return nil
	}
	square, err := frame.QR(address, 1, j.setter.Theme.Ink)
	if err != nil {
		d.Warnf(j.Pos, "no-fit", "the sheets carry no address, since %v", err).Hintf(`fix fewer values with "given"`)
		return nil
	}
	return &qrCode{address, square}
}

// boxPages returns a sheet's boxes on their pages, each with its foot.
func (j *packJob) boxPages(pen *pen, what part, view *present.Sheet) []*frame.Frame {
	pages, room := pen.pages(what, j.page), j.page.room
	caption := pen.Shape(view.Caption, pen.style(asNote, j.footSize()))
	if caption.Width() > captionShare*room.W {
		caption = pen.fit(view.ShortCaption, asNote, j.footSize(), anySize, captionShare*room.W)
	}
	for n, f := range pages {
		f.Place(room.X, room.Bottom()+footGap, j.foot)
		caption.Put(f, room.Right(), room.Bottom()+footGap+footBaseline, doc.AlignRight)
		if len(view.Places) > 0 {
			j.place(pen, f, what, n+1, nil)
		}
		pages[n] = j.onGround(f, n)
	}
	return pages
}

// imposer gathers sheets onto pages.
type imposer struct {
	job    *packJob
	add    func(*frame.Frame)
	pieces []*frame.Frame
}

func (im *imposer) take(pieces []*frame.Frame) {
	for _, piece := range pieces {
		if im.pieces = append(im.pieces, piece); len(im.pieces) == im.job.PerPage {
			im.flush()
		}
	}
}

func (im *imposer) flush() {
	j := im.job
	switch w, h := j.page.width, j.page.height; {
	case len(im.pieces) == 0:
	case j.PerPage == 1:
		im.add(im.pieces[0])
	default:
		im.add(frame.Imposition{SheetW: float64(j.columns) * w, SheetH: float64(j.rows) * h, W: w, H: h, Columns: j.columns, Rows: j.rows}.Sheet(im.pieces))
	}
	im.pieces = nil
}
