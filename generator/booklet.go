package generator

import "github.com/rulepress/rulepress/generator/internal/paper"

func (b *Book) bookletJobs(paper.Size) []job { return nil }
