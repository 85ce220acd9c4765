package press

import (
	"context"

	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/print/frame"
	"github.com/rulepress/rulepress/generator/internal/print/pdf"
)

// Document is a PDF that has been laid out. Each page is drawn when it is asked
// for, so that a long one is never in memory whole.
type Document struct {
	Count int
	Page  func(n int) *frame.Frame
	Info  pdf.Info
	// Proof, if set, sees each page as it is drawn.
	Proof func(*frame.Frame)
}

// PDF draws every page. The next few are drawn while one is written.
func (d *Document) PDF(ctx context.Context) ([]byte, error) {
	out := pdf.New(d.Info)
	parallel.Ahead(d.Count, d.Page, func(page *frame.Frame) bool {
		if out.Add(page); d.Proof != nil {
			d.Proof(page)
		}
		return ctx.Err() == nil
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return out.Bytes()
}
