package book

func (l *loader) generatePages() {}
