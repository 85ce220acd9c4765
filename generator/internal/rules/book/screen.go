package book

// Screen is a [screen.x] section.
type Screen struct {
	Publication
	Show []Item
}

func (l *loader) readScreens() {
	for _, item := range l.rules.Of("screen") {
		p, s := l.publication(item, "a screen")
		l.Screens = append(l.Screens, &Screen{Publication: p, Show: l.show(s.Key("show"))})
	}
}
