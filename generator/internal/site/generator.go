package site

func (s *site) layGenerators() {}
