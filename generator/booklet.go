package generator

import (
	"context"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
	"github.com/rulepress/rulepress/generator/internal/print/press"
)

// bookletJobs returns the jobs for booklets, cards and the handout of changes.
func (b *Book) bookletJobs(size paper.Size) []job {
	var jobs []job
	for _, booklet := range b.book.Booklets {
		name, title := "booklet-"+booklet.ID, b.book.Title.Plain()
		if len(booklet.Title) > 0 {
			title = booklet.Title.Plain()
		}
		jobs = append(jobs, job{name, func(ctx context.Context, d *diag.List) []document {
			pages, folded := press.New(b.book, size, d).Booklet(ctx, booklet)
			return append(bind(ctx, pages, name, title, booklet.Pos, d), bind(ctx, folded, name+"-folded", title+", to fold", booklet.Pos, d)...)
		}})
	}
	for _, deck := range b.book.Decks {
		name := "cards-" + deck.ID
		jobs = append(jobs, job{name, func(ctx context.Context, d *diag.List) []document {
			return bind(ctx, press.New(b.book, size, d).Cards(ctx, deck), name, deck.Title.Plain(), deck.Pos, d)
		}})
	}
	if handout := b.book.Handout; len(handout) > 0 {
		jobs = append(jobs, job{"changes", func(ctx context.Context, d *diag.List) []document {
			return bind(ctx, press.New(b.book, size, d).Changes(ctx), "changes", handout[0].Title.Plain(), b.book.Pos, d)
		}})
	}
	return jobs
}

// bind makes a PDF of leaves, which may be nil.
func bind(ctx context.Context, leaves *press.Leaves, name, title string, pos diag.Pos, d *diag.List) []document {
	if leaves == nil {
		return nil
	}
	data, err := leaves.PDF(ctx)
	if err != nil {
		d.Errorf(pos, "bad-pdf", "cannot write %s.pdf: %v", name, err)
		return nil
	}
	return []document{{name: name + ".pdf", title: title, data: data, pages: leaves.Count}}
}
