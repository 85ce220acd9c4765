package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/rulepress/rulepress/generator"
)

// mostShown keeps a badly broken book from scrolling its first mistakes out of sight.
const mostShown = 200

// mostMissingGlyphs is how many are shown for one file, since a missing font gives one on every line.
const mostMissingGlyphs = 5

func onTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

func colourful() bool {
	return onTerminal() && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour()
}

// printDiagnostics writes diagnostics to standard error, in colour on a terminal.
func printDiagnostics(found generator.Diagnostics) {
	colour := colourful()
	shown, missingGlyphs := 0, map[string]int{}
	for _, d := range found {
		if d.Code == generator.CodeMissingGlyph {
			if missingGlyphs[d.File]++; missingGlyphs[d.File] > mostMissingGlyphs {
				continue
			}
		}
		if shown == mostShown {
			break
		}
		shown++
		text := d.String()
		if colour {
			code := map[generator.Severity]string{generator.Error: "\x1b[1;31m", generator.Warning: "\x1b[1;33m"}[d.Severity]
			word := string(d.Severity) + ":"
			text = strings.NewReplacer(word, code+word+"\x1b[0m", "\n  hint:", "\n  \x1b[1;36mhint:\x1b[0m").Replace(text)
		}
		fmt.Fprint(os.Stderr, text)
	}
	if len(found) > shown {
		fmt.Fprintf(os.Stderr, "There are %d more; \"rulepress check --json\" lists them all.\n", len(found)-shown)
	}
}

// printTally closes a book's diagnostics with its name and their number.
func printTally(book string, found generator.Diagnostics) {
	errors := 0
	for _, d := range found {
		if d.Severity == generator.Error {
			errors++
		}
	}
	var parts []string
	if errors > 0 {
		parts = append(parts, count(errors, "error"))
	}
	if len(found) > errors {
		parts = append(parts, count(len(found)-errors, "warning"))
	}
	if len(parts) == 0 {
		parts = []string{"no mistakes found"}
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", book, strings.Join(parts, ", "))
}

// count writes a number with its noun: "1 page", "3 pages".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// asArgument returns a path as it is typed in a command: in quotes, if a shell would take it apart.
func asArgument(path string) string {
	if strings.ContainsAny(path, " '&()") {
		return strconv.Quote(path)
	}
	return path
}

// printJSON writes a value on one line, leaving <, > and & as they are.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printOutput writes the line for one thing that was built.
func printOutput(o generator.Output) {
	line := o.Path + "  " + count(o.Pages, "page")
	if o.TypeSize > 0 {
		line += fmt.Sprintf(", %.4g pt", o.TypeSize)
	}
	fmt.Println(line)
}
