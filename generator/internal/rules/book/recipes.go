package book

// Recipes is a book's formulas, generators and tests.
type Recipes struct{}

func (l *loader) readRecipes() {}
