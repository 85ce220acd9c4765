package clue

import (
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// languageTag is narrower than the standard, in which "language: orc" in a monster's front matter would be a real one.
var languageTag = lazy.Regexp(`^[a-z]{2}(?:-[A-Z]{2})?$`)

// IsLanguage reports whether text is the code of a language, such as "de" or "pt-BR".
func IsLanguage(text string) bool {
	_, err := language.Parse(text)
	return err == nil && languageTag().MatchString(text)
}

// languageClues is a language with its commonest words that others lack, and its letter for dice.
type languageClues struct {
	code   string
	common Vocabulary
	letter rune
}

var languages = []languageClues{
	{"en", Words("the and of with is are you your that from each"), 0},
	{"de", Words("der und das ein eine einen mit ist nicht von auf für wird dem sich oder"), 'W'},
	{"fr", Words("les et une est dans pour avec vous sur du au aux ou qui"), 0},
	{"es", Words("el los las y su sus puede al es cuando pero hay"), 0},
	{"it", Words("il di che gli della per è non sono può nel"), 0},
	{"pt", Words("um uma não você com os ao em são pode"), 0},
	{"nl", Words("het een van zijn niet voor met je op"), 0},
	{"sv", Words("och att är som på ett med för inte av"), 'T'},
	{"pl", Words("się nie jest w z na że lub przez"), 'k'},
	{"ru", Words("и в не на что с по или если"), 'к'},
}

// Sample counts the telling words and dice of texts. Its zero value is ready for use.
type Sample struct {
	words   map[string]int
	letters map[rune]int
}

var anyDice = lazy.Regexp(`^\d{0,2}(\pL)(?:2|3|4|6|8|10|12|20|66|100)$`)

// Add counts the start of a text.
func (s *Sample) Add(text string) {
	const enough = 3000
	if s.words == nil {
		s.words, s.letters = map[string]int{}, map[rune]int{}
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text[:min(len(text), enough)]), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if last := word[len(word)-1]; last > '9' {
			s.words[word]++
		} else if m := anyDice().FindStringSubmatch(word); m != nil {
			s.letters[[]rune(m[1])[0]]++
		}
	}
}

// Language returns the code of the language that the texts are plainly in, or "".
func (s *Sample) Language() string {
	const fewest = 3
	code, best, second := "", 0, 0
	for _, t := range languages {
		score, distinct := 0, 0
		for word := range t.common {
			score, distinct = score+s.words[word], distinct+min(1, s.words[word])
		}
		if second = max(second, min(score, best)); score > best && distinct >= fewest {
			code, best = t.code, score
		}
	}
	if best < 2*second {
		return ""
	}
	return code
}

// DiceLetter returns the letter other than d that the texts write dice with, or 0.
// Outside its own language, a letter must be the commoner of the two.
func (s *Sample) DiceLetter(code string) rune {
	for _, t := range languages {
		n := s.letters[unicode.ToLower(t.letter)]
		if native := strings.HasPrefix(code, t.code); n > 0 && (native || n > s.letters['d'] && t.letter != 'T') {
			return t.letter
		}
	}
	if s.letters['д'] > 0 {
		return 'д'
	}
	return 0
}
