package generator

// generatorIDs lists the book's generators.
func (b *Book) generatorIDs() []string { return nil }

// generate prepares to roll the generator with an id from generatorIDs.
func (b *Book) generate(_ string, _ RollOptions) (roller, error) { return nil, nil }
