package book

// Deck is a [cards.x] section.
type Deck struct{ Publication }

func (l *loader) readDecks() {
	for _, item := range l.rules.Of("cards") {
		p, _ := l.publication(item, "a deck of cards")
		l.Decks = append(l.Decks, &Deck{Publication: p})
	}
}
