// Package charset reads text files as people's editors save them.
package charset

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Encoding names how a file was saved.
type Encoding string

// Windows1252 is a guess, made when the bytes are no kind of Unicode, and
// Damaged is UTF-8 with stray bytes, which read as U+FFFD. Callers report both.
const (
	UTF8        Encoding = "UTF-8"
	UTF16       Encoding = "UTF-16"
	UTF32       Encoding = "UTF-32"
	Windows1252 Encoding = "Windows-1252"
	Damaged     Encoding = "damaged UTF-8"
)

// Decode returns data as valid UTF-8 with no byte order mark and with "\n" line ends.
func Decode(data []byte) (string, Encoding) {
	decoder, name := detect(data)
	if decoder != nil {
		// These decoders put U+FFFD for what they cannot read, and never fail.
		data, _ = decoder.NewDecoder().Bytes(data)
	}
	text := strings.TrimLeft(string(data), "\ufeff")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text, name
}

// DecodeAs is Decode for a file that names its encoding. It reports false if
// that is not a known one from before Unicode.
func DecodeAs(data []byte, name string) (string, bool) {
	named, err := htmlindex.Get(name)
	if err != nil || strings.Contains(strings.ToLower(name), "utf") {
		return "", false
	}
	data, _ = named.NewDecoder().Bytes(data) // what it cannot read becomes U+FFFD
	text, _ := Decode(data)
	return text, true
}

// A file converted to CRLF twice ends its lines with "\r\r\n".
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func detect(data []byte) (encoding.Encoding, Encoding) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	even, odd, pairs := zeros(data)
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), UTF32
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), UTF32
	case starts("\xff\xfe"), odd > pairs/4 && odd > 8*even:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), UTF16
	case starts("\xfe\xff"), even > pairs/4 && even > 8*odd:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), UTF16
	case utf8.Valid(data):
		return nil, UTF8
	case mostlyUTF8(data):
		return unicode.UTF8, Damaged
	}
	return charmap.Windows1252, Windows1252
}

// zeros counts the zero bytes at the start of data, by which UTF-16 shows without a mark.
func zeros(data []byte) (even, odd, pairs int) {
	pairs = min(len(data), 512) / 2
	for i := range pairs {
		if data[2*i] == 0 {
			even++
		}
		if data[2*i+1] == 0 {
			odd++
		}
	}
	return even, odd, pairs
}

// mostlyUTF8 reports whether whole multi-byte characters are as many as stray bytes.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}
