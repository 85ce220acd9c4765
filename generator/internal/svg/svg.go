// Package svg reads an SVG file as a tree, and refuses one that could do more
// than show a picture: a website publishes the file as it is.
package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/charset"
	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/lazy"
)

// The limits of a file.
const (
	MaxFile     = 16 << 20
	MaxElements = 200_000
	MaxDepth    = 100
)

// Element is an element of the file or, if it has no Name, a stretch of Text.
type Element struct {
	// Name is without its prefix. Foreign is set if it is not of SVG, such as an editor's own notes.
	Name       string
	Foreign    bool
	Attributes map[string]string
	Text       string
	Parent     *Element
	Children   []*Element
	Pos        diag.Pos
}

// Is reports whether a file's name is that of an SVG.
func Is(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".svg") }

const saveAgain = `open it in a drawing program, and save it as "Plain SVG" or as a PNG`

// Read returns a file's outermost element, or nil after saying what is wrong.
func Read(name string, data []byte, d *diag.List) *Element {
	if len(data) > MaxFile {
		d.Errorf(diag.NewFile(name, "").Line(1), "limit", "an SVG may have %d MB at most", MaxFile>>20).Hintf("save it as a PNG")
		return nil
	}
	text, sound := decode(data)
	r := reader{file: diag.NewFile(name, text), decoder: xml.NewDecoder(strings.NewReader(text)), d: d, open: &Element{}}
	r.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for top := r.open; ; {
		start := int(r.decoder.InputOffset())
		token, err := r.decoder.Token()
		pos := r.file.At(start, min(start+1, int(r.decoder.InputOffset())))
		var syntax *xml.SyntaxError
		switch {
		case errors.Is(err, io.EOF) && len(top.Children) == 1 && top.Children[0].Name == "svg":
			top.Children[0].Parent = nil
			r.warnOfBrowsers(top.Children[0], sound)
			return top.Children[0]
		case errors.As(err, &syntax):
			d.Errorf(r.file.Line(syntax.Line), "bad-image", "this SVG is cut off or damaged: %s", syntax.Msg).Hintf("copy or save it again")
			return nil
		case err != nil:
			d.Errorf(r.file.Line(1), "bad-image", "this file is not an SVG picture").Hintf(saveAgain)
			return nil
		case !r.take(token, pos):
			return nil
		}
	}
}

var declaredEncoding = lazy.Regexp(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// decode returns a file's text, and whether it is Unicode or says what else it is.
func decode(data []byte) (string, bool) {
	text, saved := charset.Decode(data)
	if saved != charset.Windows1252 && saved != charset.Damaged {
		return text, true
	}
	if declared := declaredEncoding().FindStringSubmatch(text); declared != nil {
		if named, ok := charset.DecodeAs(data, declared[1]); ok {
			return named, true
		}
	}
	return text, false
}

// warnOfBrowsers names a slip that print forgives, but for which a browser shows no picture at all.
func (r *reader) warnOfBrowsers(root *Element, soundText bool) {
	warn := func(pos diag.Pos, cause, hint string) {
		r.d.Warnf(pos, "bad-image", "browsers will not show this SVG, because %s", cause).Hintf("%s", hint)
	}
	switch text := r.file.Text; {
	case !r.inNamespace:
		warn(root.Pos, "it does not say that it is one", `after <svg, write xmlns="`+namespace+`"`)
	case !strings.HasPrefix(text, "<?xml ") && strings.HasPrefix(strings.TrimSpace(text), "<?xml "):
		warn(r.file.Line(1), "it has blank space before <?xml", "delete that space")
	case !soundText:
		warn(r.file.Line(1), "its text is not UTF-8", "save the file as UTF-8")
	}
}

const namespace = "http://www.w3.org/2000/svg"

type reader struct {
	file            *diag.File
	decoder         *xml.Decoder
	d               *diag.List
	open            *Element
	depth, elements int
	// inNamespace says that the outermost element names SVG's.
	inNamespace bool
}

// take adds a token to the tree, and reports whether reading may go on.
func (r *reader) take(token xml.Token, pos diag.Pos) bool {
	switch token := token.(type) {
	case xml.StartElement:
		return r.start(token, pos)
	case xml.EndElement:
		r.open, r.depth = r.open.Parent, r.depth-1
	case xml.CharData:
		if name := r.open.Name; name == "style" || name == "text" || name == "tspan" || name == "textPath" || name == "a" {
			r.open.Children = append(r.open.Children, &Element{Text: string(token), Parent: r.open, Pos: pos})
		}
	case xml.ProcInst:
		if token.Target == "xml-stylesheet" {
			return r.refuse(pos, "takes its styles from another file")
		}
	case xml.Directive:
		return r.declare(token, pos)
	}
	return true
}

func (r *reader) start(token xml.StartElement, pos diag.Pos) bool {
	if r.depth == 0 {
		r.inNamespace = token.Name.Space == namespace
	}
	if r.depth, r.elements = r.depth+1, r.elements+1; r.depth > MaxDepth || r.elements > MaxElements {
		r.d.Errorf(pos, "limit", "an SVG may have %d elements at most, nested %d deep", MaxElements, MaxDepth).Hintf("save it as a PNG")
		return false
	}
	e := &Element{
		Name: token.Name.Local, Foreign: token.Name.Space != "" && token.Name.Space != namespace,
		Attributes: make(map[string]string, len(token.Attr)), Parent: r.open, Pos: pos,
	}
	if runs(e.Name, token.Attr) {
		return r.refuse(pos, "holds a script")
	}
	for _, attribute := range token.Attr {
		name, value := attribute.Name.Local, strings.TrimSpace(attribute.Value)
		if name == "href" && (e.Name == "image" || e.Name == "use") && !strings.HasPrefix(value, "#") && !strings.HasPrefix(value, "data:") {
			r.d.Errorf(pos, "bad-image", "this SVG shows another file, %.60q, and may only show what it holds", value).
				Hintf("embed that picture in it, or save the whole as a PNG")
			return false
		}
		if attribute.Name.Space == "" || name == "href" {
			e.Attributes[name] = value
		}
	}
	r.open.Children, r.open = append(r.open.Children, e), e
	return true
}

var harmless = lazy.Regexp(`(?i)^\s*(https?:|mailto:|data:image/(png|jpe?g|gif|webp|svg\+xml)[;,]|[^:]*$|#)`)

// runs reports whether a browser that opened the file could be made to run code by an element.
func runs(name string, attributes []xml.Attr) bool {
	switch name = strings.ToLower(name); name {
	case "script", "handler", "iframe", "frame", "embed", "object", "form", "meta", "base":
		return true
	}
	for _, attribute := range attributes {
		key := strings.ToLower(attribute.Name.Local)
		switch {
		case attribute.Name.Space == "" && strings.HasPrefix(key, "on"),
			key == "attributename" && strings.Contains(attribute.Value, "href"),
			(key == "href" || key == "src") && !harmless().MatchString(attribute.Value),
			key == "href" && name != "image" && strings.HasPrefix(strings.ToLower(strings.TrimSpace(attribute.Value)), "data:image/svg"):
			return true
		}
	}
	return false
}

var plainEntity = lazy.Regexp(`<!ENTITY\s+(\w+)\s+"([^"<&%]*)"\s*>`)

// declare takes in the plain abbreviations that some drawing programs put in a DOCTYPE.
func (r *reader) declare(doctype xml.Directive, pos diag.Pos) bool {
	const mostEntities = 1000
	entities := plainEntity().FindAllSubmatch(doctype, mostEntities)
	if bytes.Contains(doctype, []byte("<!ATTLIST")) || bytes.Count(doctype, []byte("<!ENTITY")) > len(entities) || r.decoder.Entity != nil {
		return r.refuse(pos, "defines parts of itself in a DOCTYPE")
	}
	r.decoder.Entity = map[string]string{}
	longest := 0
	for _, entity := range entities {
		if _, known := r.decoder.Entity[string(entity[1])]; !known { // the first counts
			r.decoder.Entity[string(entity[1])], longest = string(entity[2]), max(longest, len(entity[2]))
		}
	}
	if longest*strings.Count(r.file.Text, "&") > MaxFile {
		r.d.Errorf(pos, "limit", "an SVG may have %d MB at most, with its entities written out", MaxFile>>20).Hintf(saveAgain)
		return false
	}
	return true
}

func (r *reader) refuse(pos diag.Pos, what string) bool {
	r.d.Errorf(pos, "bad-image", "this SVG %s, which a picture in a book may not", what).Hintf(saveAgain)
	return false
}
