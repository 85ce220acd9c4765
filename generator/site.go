package generator

import (
	"context"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// site hands each file of the website to put, which goroutines may call at once,
// and returns the number of its pages. It links to the documents, and copies them in.
func (b *Book) site(_ context.Context, _ []document, _ func(name string, data []byte) error, _ *diag.List) (int, error) {
	return 0, nil
}
