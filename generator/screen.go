package generator

import (
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/paper"
)

func (b *Book) screenJobs(paper.Size) []job { return nil }

// proofread reports the characters that no font has, for a book whose other
// errors keep it from being laid out, so that one run shows every mistake.
func (b *Book) proofread(*diag.List) {}
