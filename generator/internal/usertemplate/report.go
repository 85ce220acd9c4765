package usertemplate

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

var (
	action    = regexp.MustCompile(`\{\{-?\s*(if|range|with|block|define|end)\b`)
	place     = regexp.MustCompile(`^(?:html/)?template: ?([^:]+):(?:(\d+):)?(?:(\d+):)? ?`)
	executing = regexp.MustCompile(`^executing "[^"]*" at <.*?>: `)
	field     = regexp.MustCompile(`^can't evaluate field (\w+) in type .*`)
)

// Shallow reports whether file is safe to parse, and adds an error if it nests too deep.
func Shallow(file *diag.File, d *diag.List) bool {
	depth := 0
	for _, at := range action.FindAllStringSubmatchIndex(file.Text, -1) {
		if file.Text[at[2]:at[3]] == "end" {
			depth = max(0, depth-1)
		} else if depth++; depth > MaxNesting {
			d.Errorf(file.At(at[0], at[1]), "limit", "this template nests deeper than the limit of %d", MaxNesting)
			return false
		}
	}
	return true
}

// Report adds an error from parsing or running a template to d, and returns it
// so that a hint can follow. files holds the templates' sources, by the names
// that they were parsed under; an error that names none of them is put at fallback.
func Report(err error, files map[string]*diag.File, fallback diag.Pos, d *diag.List) *diag.Diagnostic {
	pos, message := fallback, err.Error()
	if m := place.FindStringSubmatch(message); m != nil {
		message = message[len(m[0]):]
		if file := files[m[1]]; file != nil {
			line, _ := strconv.Atoi(m[2])
			column, _ := strconv.Atoi(m[3])
			pos = file.Line(line)
			pos.Start = min(pos.Start+int32(column), pos.End)
			if end := strings.Index(pos.Raw(), "}}"); end > 0 && m[3] != "" {
				pos.End = pos.Start + int32(end)
			}
		}
	}
	if limit, ok := errors.AsType[*limitError](err); ok {
		return d.Errorf(pos, "limit", "%s", limit.message)
	}
	message = field.ReplaceAllString(executing.ReplaceAllString(message, ""), "there is no .$1 here")
	if strings.HasPrefix(message, "ends in a non-text context") {
		message = "it ends inside a tag, a comment or a script"
	}
	return d.Errorf(pos, "template", "this template is faulty: %s", message)
}
