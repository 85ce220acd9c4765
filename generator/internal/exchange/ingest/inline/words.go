package inline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/ident"
)

// Plain returns the words of inline Markdown, less any secrets: titles and ids are made of them.
func Plain(markdown string) string {
	text := doc.ParseInline(markdown, diag.Pos{}, &diag.List{})
	return strings.TrimSpace(slices.DeleteFunc(text, func(run doc.Run) bool { return run.Style&doc.Secret != 0 }).Plain())
}

// ID returns the id that a book gives to a name or a head in Markdown.
func ID(markdown string) string { return ident.From(Plain(markdown)) }

// Unstyled takes off the bold or italic marks that wrap a whole cell.
func Unstyled(cell string) string {
	for _, mark := range []string{"**", "__", "*", "_", "`"} {
		if n := len(mark); len(cell) > 2*n && strings.HasPrefix(cell, mark) && strings.HasSuffix(cell, mark) &&
			!strings.Contains(cell[n:len(cell)-n], mark) && !strings.HasSuffix(cell[:len(cell)-n], `\`) {
			cell = strings.TrimSpace(cell[n : len(cell)-n])
		}
	}
	return cell
}

// IsBold reports whether all of a cell is bold.
func IsBold(cell string) bool {
	return (strings.HasPrefix(cell, "**") || strings.HasPrefix(cell, "__")) && Unstyled(cell) != cell
}

// IsDash reports whether a cell is the dash that stands for nothing.
func IsDash(cell string) bool {
	return cell != "" && len(cell) < 10 && strings.Trim(cell, "-–—−―*") == "" && strings.Trim(cell, "*") != ""
}

// MayStart is a quick test that spares most text a pattern: whether it starts
// with one of some ASCII characters, or with a sign or digit beyond ASCII.
func MayStart(text, ascii string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return text != "" && (strings.ContainsRune(ascii, r) || r > unicode.MaxASCII && !unicode.IsLetter(r))
}

// StartsLower reports whether text starts with a small letter.
func StartsLower(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(r)
}

// EndsSentence reports whether text ends in a full stop or the like, inside any closing marks.
func EndsSentence(text string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `*_"'”’)»`))
	return strings.ContainsRune(".!?。！？", r)
}

// Loose reduces a name to what all its spellings in links share.
func Loose(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// Brief shortens text for a message.
func Brief(text string) string {
	const most = 40
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most-1]) + "…"
}

// JoinFilled joins the cells that have text.
func JoinFilled(cells []string, separator string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), separator)
}

var raised = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// Raised returns figures as superscripts, so that a note's mark is not read as part of a number. Words stay as they are.
func Raised(text string) string {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		return text
	}
	return raised.Replace(text)
}

const secretEnd = "](secret:)"

// Secret returns Markdown that is for the referee alone.
func Secret(markdown string) string {
	if markdown == "" {
		return ""
	}
	if strings.ContainsAny(markdown, `[]\`+"`") { // a stray bracket would end it early
		return doc.ParseInline(markdown, diag.Pos{}, &diag.List{}).With(doc.Secret).Markdown()
	}
	return "[" + markdown + secretEnd
}

// CutSecret returns the words of a cell that is one secret and no more.
func CutSecret(cell string) (words string, ok bool) {
	if !strings.HasPrefix(cell, "[") || !strings.HasSuffix(cell, secretEnd) || strings.Count(cell, secretEnd) > 1 {
		return cell, false
	}
	words = cell[1 : len(cell)-len(secretEnd)]
	if before, _, _ := strings.Cut(words, "["); strings.Contains(before, "]") {
		return cell, false // it starts with a link
	}
	return words, true
}

// HoldsSecret reports whether any of some Markdown is a secret.
func HoldsSecret(markdown string) bool { return strings.Contains(markdown, secretEnd) }
