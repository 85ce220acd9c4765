package book

// Booklet is a [booklet.x] section.
type Booklet struct {
	Publication
	Show []Item
}

func (l *loader) readBooklets() {
	for _, item := range l.rules.Of("booklet") {
		p, s := l.publication(item, "a booklet")
		l.Booklets = append(l.Booklets, &Booklet{Publication: p, Show: l.show(s.Key("show"))})
	}
}
