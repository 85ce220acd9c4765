package generator

import "github.com/rulepress/rulepress/generator/internal/paper"

func (b *Book) packJobs(paper.Size) []job { return nil }
