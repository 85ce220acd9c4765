package book

// Pack is a [pack.x] section.
type Pack struct{ Publication }

func (l *loader) readPacks() {
	for _, item := range l.rules.Of("pack") {
		p, _ := l.publication(item, "a pack")
		l.Packs = append(l.Packs, &Pack{Publication: p})
	}
}
