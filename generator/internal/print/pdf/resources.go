package pdf

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"regexp"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"github.com/rulepress/rulepress/generator/internal/print/font"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
)

// embedded is a face that the document uses.
type embedded struct {
	family   string // fpdf's name for it
	resource string // the pages' name for it
	used     [1 << 16]bool
}

var (
	fontResource  = regexp.MustCompile(`/F\w+`)
	imageResource = regexp.MustCompile(`/I\w+`)
)

// scratch returns what draw writes, without putting it on a page. That is the
// only way to learn the names that fpdf gives its resources.
func (d *Document) scratch(draw func(*fpdf.Tpl)) []byte {
	return d.out.CreateTemplate(draw).Bytes()
}

// font embeds a face when it is first drawn with, since each costs milliseconds.
func (d *Document) font(face *font.Face) *embedded {
	e := d.fonts[face]
	if e == nil {
		e = &embedded{family: "face" + strconv.Itoa(len(d.fonts))}
		// fpdf writes into the bytes that it is given.
		d.out.AddUTF8FontFromBytes(e.family, "", bytes.Clone(face.Data()))
		e.resource = string(fontResource.Find(d.scratch(func(t *fpdf.Tpl) { t.SetFont(e.family, "", 10) })))
		if e.resource == "" {
			d.fail(fmt.Errorf("cannot embed the font %s", face.Name()))
		}
		d.fonts[face] = e
		d.fontOrder = append(d.fontOrder, e)
	}
	return e
}

// keepGlyphs tells fpdf which characters were drawn, so that it embeds them.
func (d *Document) keepGlyphs() {
	d.scratch(func(t *fpdf.Tpl) {
		for _, e := range d.fontOrder {
			var used []rune
			for r, is := range &e.used {
				if is {
					used = append(used, rune(r))
				}
			}
			t.SetFont(e.family, "", 10)
			t.Text(0, 0, string(used))
		}
	})
}

// image embeds a picture once and returns the pages' name for it.
func (d *Document) image(image *frame.Image) string {
	if name, ok := d.images[image]; ok {
		return name
	}
	key, options := strconv.Itoa(len(d.images)), fpdf.ImageOptions{ImageType: "png"}
	if image.JPEG {
		options.ImageType = "jpg"
	}
	info := d.out.RegisterImageOptionsReader(key, options, bytes.NewReader(image.Data))
	if d.out.Err() {
		d.fail(d.out.Error())
		return ""
	}
	d.fail(rank(info, len(d.images)))
	d.images[image] = string(imageResource.Find(d.scratch(func(t *fpdf.Tpl) { t.ImageOptions(key, 0, 0, 1, 1, false, options, 0, "") })))
	return d.images[image]
}

// rank adds a fraction of a pixel to an image's width. fpdf orders images by
// width alone, and equals at random; it drops the fraction when it writes.
func rank(info *fpdf.ImageInfoType, n int) error {
	var (
		data, mask, palette       []byte
		number, depth             int
		w, h, scale, dpi          float64
		space, filter, parameters string
		clear                     []int
	)
	fields := []any{&data, &mask, &number, &w, &h, &space, &palette, &depth, &filter, &parameters, &clear, &scale, &dpi}
	encoded, err := info.GobEncode()
	decoder := gob.NewDecoder(bytes.NewReader(encoded))
	for i := 0; i < len(fields) && err == nil; i++ {
		err = decoder.Decode(fields[i])
	}
	w += float64(n) / float64(n+1)
	var changed bytes.Buffer
	encoder := gob.NewEncoder(&changed)
	for i := 0; i < len(fields) && err == nil; i++ {
		err = encoder.Encode(fields[i])
	}
	if err != nil {
		return err
	}
	return info.GobDecode(changed.Bytes())
}

// sharedRim keeps strokes on a shared frame's edge from being clipped.
const sharedRim = 20

// share draws a shared frame as a form that the file stores once.
func (c *canvas) share(f *frame.Frame, m frame.Matrix) {
	d := c.doc
	x, y := m.Point(-sharedRim, f.H+sharedRim)
	c.endText()
	c.word("q").precise(m.A, m.B, -m.C, -m.D).numbers(x, y).word("cm")
	if name, ok := d.shared[f]; ok {
		c.word(name).word("Do Q\n")
		return
	}
	size := fpdf.SizeType{Wd: f.W + 2*sharedRim, Ht: f.H + 2*sharedRim}
	inner := canvas{doc: d, inForm: true}
	inner.word("0 g 0 G 1 w 0 Tc [] 0 d\n") // a form inherits these from the page
	inner.frame(f, frame.Matrix{A: 1, D: -1, E: sharedRim, F: f.H + sharedRim})
	inner.endText()
	form := bare{d.out.CreateTemplateCustom(fpdf.PointType{}, size, func(t *fpdf.Tpl) { t.RawWriteStr(string(inner.buf)) })}
	d.shared[f] = "/TPL" + form.ID()
	c.flush()
	d.out.UseTemplateScaled(form, fpdf.PointType{Y: d.heights[d.Pages()-1] - size.Ht}, size)
	c.word("Q\n")
}

// bare is a form without the document's pictures, which fpdf would list in it in random order.
type bare struct{ fpdf.Template }

func (bare) Images() map[string]*fpdf.ImageInfoType { return nil }

// shareable reports whether f may be a form, which holds no pictures.
func (d *Document) shareable(f *frame.Frame) bool {
	if _, ok := d.shared[f]; ok || !f.Shared {
		return ok
	}
	pictures := 0
	f.Walk(func(inner *frame.Frame, _ frame.Matrix) { pictures += len(inner.Pictures) })
	return pictures == 0
}
