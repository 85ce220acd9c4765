package pdf

import (
	"fmt"

	"codeberg.org/go-pdf/fpdf"
)

// placed is something on a page, counted from 0, in the PDF's measures.
type placed[T any] struct {
	page int
	item T
}

// writeNavigation writes bookmarks and links. fpdf measures both down from the
// top of the last page, whichever page they are on.
func (d *Document) writeNavigation(out *fpdf.Fpdf) {
	top := d.pages[len(d.pages)-1].h
	anchors, wanted := map[string]int{}, map[string]bool{}
	for _, link := range d.links {
		wanted[link.item.Anchor] = link.item.Anchor != ""
	}
	level := -1
	for _, mark := range d.marks {
		if _, taken := anchors[mark.item.Anchor]; wanted[mark.item.Anchor] && !taken {
			anchors[mark.item.Anchor] = out.AddLink()
			out.SetLink(anchors[mark.item.Anchor], max(0, d.pages[mark.page].h-mark.item.Y), mark.page+1)
		}
		if mark.item.Title != "" {
			// A level that has no parent would corrupt the outline.
			level = max(0, min(mark.item.Level, level+1))
			out.SetPage(mark.page + 1)
			out.Bookmark(wide(mark.item.Title), level, top-mark.item.Y)
		}
	}
	for _, link := range d.links {
		r := link.item.Rect
		out.SetPage(link.page + 1)
		if link.item.URL != "" {
			out.LinkString(r.X, top-r.Bottom(), r.W, r.H, asciiURL(link.item.URL))
		} else if id, ok := anchors[link.item.Anchor]; ok {
			out.Link(r.X, top-r.Bottom(), r.W, r.H, id)
		}
	}
	out.SetPage(len(d.pages))
}

// asciiURL escapes the bytes that a PDF does not allow in an address.
func asciiURL(url string) string {
	var out []byte
	for _, b := range []byte(url) {
		if b <= ' ' || b >= 127 {
			out = fmt.Appendf(out, "%%%02X", b)
		} else {
			out = append(out, b)
		}
	}
	return string(out)
}
