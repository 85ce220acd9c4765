// Package pdf draws frames with fpdf. It decides nothing about layout.
//
// fpdf writes the file: its pages, links, bookmarks and photos. What it cannot
// express is then added to what it wrote: text and fonts by glyph, the forms
// that use them, fields, and the boxes for a print shop.
package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/words"
)

// Info is what a PDF says about itself.
type Info struct {
	Title, Subject string
	// Language, if it reads from the right, has every page mirrored.
	Language string
	// Grey prints every colour and picture in shades of grey.
	Grey bool
}

// Document is a PDF being written. It keeps no page's frame but the shared ones,
// so pages may be made and added one at a time. It is for one goroutine.
type Document struct {
	info     Info
	mirrored bool
	pages    []*page
	resources
	links  []placed[frame.Link]
	marks  []placed[frame.Mark]
	fields []field
	err    error

	// Pages are compressed while the next are drawn, each in one of a few buffers.
	buffers     chan []byte
	compressing sync.WaitGroup
}

// page is what is kept of one until the file is written.
type page struct {
	w, h    float64
	trim    frame.Rect // in the PDF's measures
	content []byte
}

// New returns a document with no pages.
func New(info Info) *Document {
	d := &Document{info: info, mirrored: words.For(info.Language).RightToLeft(), buffers: make(chan []byte, 2*runtime.GOMAXPROCS(0))}
	for range cap(d.buffers) {
		d.buffers <- nil
	}
	return d
}

// Write returns a PDF of the given pages.
func Write(info Info, pages []*frame.Frame) ([]byte, error) {
	d := New(info)
	for _, page := range pages {
		d.Add(page)
	}
	return d.Bytes()
}

// Pages returns how many pages have been added.
func (d *Document) Pages() int { return len(d.pages) }

// Add draws a page of the frame's size. An error is kept for Bytes.
func (d *Document) Add(f *frame.Frame) {
	if d.err != nil {
		return
	}
	m := upright(f, d.mirrored && !f.Fixed)
	p := &page{w: f.W, h: f.H, trim: m.Rect(f.Trim)}
	d.pages = append(d.pages, p)
	c := canvas{doc: d, content: content{buf: <-d.buffers}}
	c.draw(f, m)
	for _, use := range c.photos {
		use.photo.w, use.photo.h = max(use.photo.w, use.w), max(use.photo.h, use.h)
	}
	d.compressing.Go(func() {
		p.content = stream("", c.buf)
		d.buffers <- c.buf[:0]
	})
	d.gather(f, m)
}

// gather keeps the links, marks and fields of a frame on the last page.
func (d *Document) gather(f *frame.Frame, m frame.Matrix) {
	page := len(d.pages) - 1
	for _, link := range f.Links {
		link.Rect = m.Rect(link.Rect)
		d.links = append(d.links, placed[frame.Link]{page, link})
	}
	for _, mark := range f.Marks {
		mark.Y = m.Rect(frame.Rect{Y: mark.Y, W: f.W}).Bottom()
		d.marks = append(d.marks, placed[frame.Mark]{page, mark})
	}
	for _, field := range f.Fields {
		d.addField(page, field, m)
	}
	for i := range f.Children {
		d.gather(f.Children[i].Frame, inside(m, &f.Children[i]))
	}
}

// Bytes ends the document and returns the file.
func (d *Document) Bytes() ([]byte, error) {
	d.compressing.Wait()
	if len(d.pages) == 0 {
		d.fail(errors.New("a PDF needs at least one page"))
	}
	if d.err != nil {
		return nil, d.err
	}
	var f *file
	var err error
	parallel.Do(func() { f, err = d.write() }, func() {
		for _, font := range d.fonts.items {
			font.pack()
		}
	})
	if err != nil {
		return nil, err
	}
	for n, p := range d.pages {
		f.objects[pageObject(n)+1] = p.content
		if p.trim.W > 0 {
			f.insert(pageObject(n), "/Type /Page\n", p.boxes())
		}
		if d.info.Grey {
			f.objects[pageObject(n)] = bytes.Replace(f.objects[pageObject(n)], []byte("/CS /DeviceRGB>>"), []byte("/CS /DeviceGray>>"), 1)
		}
	}
	if d.mirrored {
		f.insert(f.catalog, "/Type /Catalog\n", "/ViewerPreferences <</Direction /R2L>>\n")
	}
	d.writeResources(f)
	d.writeFields(f)
	return f.bytes(), d.err
}

// write has fpdf write the document, with nothing on its pages.
func (d *Document) write() (*file, error) {
	out := fpdf.NewCustom(&fpdf.InitType{OrientationStr: "P", UnitStr: "pt", Size: fpdf.SizeType{Wd: d.pages[0].w, Ht: d.pages[0].h}})
	out.SetAutoPageBreak(false, 0)
	out.SetCompression(false)
	out.SetCatalogSort(true)
	epoch := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	out.SetCreationDate(epoch)
	out.SetModificationDate(epoch)
	out.SetCreator("Rulepress", false)
	out.SetTitle(wide(d.info.Title), false)
	if d.info.Subject != "" {
		out.SetSubject(wide(d.info.Subject), false)
	}
	out.SetLang(d.info.Language)
	for _, p := range d.pages {
		out.AddPageFormat("P", fpdf.SizeType{Wd: p.w, Ht: p.h})
	}
	d.writeNavigation(out)
	for n, photo := range d.photos.items {
		if err := photo.register(out, n, d.info.Grey); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	if err := out.Output(&data); err != nil {
		return nil, err
	}
	return parseFile(data.Bytes())
}

// boxes returns where the page is cut, and how far its ink may run. fpdf would write them in random order.
func (p *page) boxes() string {
	bleed := p.trim.Inset(-frame.Bleed)
	const box = "[%.2f %.2f %.2f %.2f]\n"
	return fmt.Sprintf("/TrimBox "+box+"/BleedBox "+box,
		p.trim.X, p.trim.Y, p.trim.Right(), p.trim.Bottom(),
		max(0, bleed.X), max(0, bleed.Y), min(p.w, bleed.Right()), min(p.h, bleed.Bottom()))
}

func (d *Document) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// wide returns s as PDF text in UTF-16. fpdf's own conversion panics above U+FFFF.
func wide(s string) string {
	out := []byte{0xFE, 0xFF}
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit>>8), byte(unit))
	}
	return string(out)
}

// quoted returns s as a string in a PDF's syntax.
func quoted(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '(' || r == ')' || r == '\\' }) {
		return fmt.Sprintf("<%X>", wide(s))
	}
	return "(" + s + ")"
}
