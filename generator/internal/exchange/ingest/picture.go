package ingest

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	_ "image/gif" // the kinds of picture that a book takes
	_ "image/jpeg"
	_ "image/png"
	"path"
	"strings"

	_ "golang.org/x/image/webp"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/clue"
	"github.com/rulepress/rulepress/generator/internal/exchange/ingest/inline"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/lazy"
	"github.com/rulepress/rulepress/generator/internal/svg"
)

// pictures copies the pictures that pages show into the book.
type pictures struct {
	output
	// copied gives each picture's path in the book; it is "" for one that cannot be used.
	copied map[origin]string
	size   int
}

// origin is where a picture comes from: a path in a folder, or its stand-in name in a file.
type origin struct {
	folder *Folder
	file   *source
	path   string
}

// find returns a picture's path in the book, or "". It adds the picture the first time that it is asked for.
func (p *pictures) find(s *source, target string) string {
	if address, ok := s.embeddedPictures[target]; ok {
		return p.once(origin{file: s, path: target}, func() string { return p.decode(path.Base(s.stem), address) })
	}
	if s.input.Folder == nil {
		return ""
	}
	for _, from := range []string{path.Join(path.Dir(s.Path), target), path.Clean(strings.TrimLeft(target, "/")), s.input.Folder.Pictures[strings.ToLower(path.Base(target))]} {
		if name := p.once(origin{folder: s.input.Folder, path: from}, func() string { return p.read(s.input.Folder, from) }); name != "" {
			return name
		}
	}
	return ""
}

func (p *pictures) once(from origin, add func() string) string {
	name, seen := p.copied[from]
	if !seen {
		name = add()
		p.copied[from] = name
	}
	return name
}

func (p *pictures) decode(name, address string) string {
	_, encoded, _ := strings.Cut(address, ",")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		return ""
	}
	return p.keep(name, data)
}

func (p *pictures) read(folder *Folder, from string) string {
	data, err := readFile(folder.FS, from)
	if err != nil {
		return ""
	}
	return p.keep(strings.TrimSuffix(path.Base(from), path.Ext(from)), data)
}

// keep adds a picture to the book and returns its path there, or "" if it cannot be used.
func (p *pictures) keep(name string, data []byte) string {
	_, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil && bytes.Contains(data, []byte("<svg")) && svg.Read(name, data, &diag.List{}) != nil {
		kind, err = "svg", nil
	}
	if err != nil || len(data) > MaxFileSize || p.size+len(data) > MaxTotalSize {
		return ""
	}
	p.size += len(data)
	return p.add("images/"+cmp.Or(ident.Anchor(name), "picture"), "."+strings.Replace(kind, "jpeg", "jpg", 1), data)
}

var (
	dataAddress = lazy.Regexp(`data:image/[a-z+]+;base64,[A-Za-z0-9+/]+=*`)
	standIn     = lazy.Regexp(`picture-inside-the-file-\d+\.png`)
)

// liftPictures puts a short name in place of each picture that a text holds
// whole, as Google Docs and Word save them.
func (s *source) liftPictures(text string) string {
	if !strings.Contains(text, ";base64,") {
		return text
	}
	s.embeddedPictures = map[string]string{}
	return dataAddress().ReplaceAllStringFunc(text, func(address string) string {
		name := fmt.Sprintf("picture-inside-the-file-%d.png", len(s.embeddedPictures)+1)
		s.embeddedPictures[name] = address
		return name
	})
}

// restorePictures undoes liftPictures where an address was only text, as in code.
func (s *source) restorePictures(text string) string {
	if s.embeddedPictures == nil {
		return text
	}
	return standIn().ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(s.embeddedPictures[name], name) })
}

// picture returns the Markdown that shows the book's copy of a picture, or "".
func (l *linker) picture(link doc.TypedLink, file string, at spot) string {
	if !at.blocks || !link.Picture {
		return ""
	}
	name := l.pictures.find(at.source, file)
	if name == "" {
		return ""
	}
	if at.entry == nil {
		name = strings.Repeat("../", strings.Count(at.source.stem, "/")) + name
	}
	if name = inline.Address(name, ""); link.Title != "" {
		name += ` "` + escapeQuotes(link.Title) + `"`
	}
	return "![" + link.Label + "](" + name + ")" + pictureAttributes(link.Attributes)
}

var pictureWidth = lazy.Regexp(`^[1-9]\d{0,3}(?:\.\d+)?(?:px|in|cm|mm|pt)?$|^(?:[1-9]\d?|100)%$`)

// pictureAttributes returns those of a site maker's attributes that a book has too.
func pictureAttributes(typed []doc.Attribute) string {
	var kept []string
	for _, a := range typed {
		switch {
		case a.Key == "width" && pictureWidth().MatchString(a.Value):
			if clue.IsKey(a.Value) && !strings.HasSuffix(a.Value, "%") {
				a.Value += "px"
			}
			kept = append(kept, "width="+a.Value)
		case (a.Key == "align" || a.Key == "float") && (a.Value == "left" || a.Value == "right"):
			kept = append(kept, "float="+a.Value)
		case a.Key == "span" && (a.Value == "page" || a.Value == "bleed"):
			kept = append(kept, "span="+a.Value)
		}
	}
	if kept == nil {
		return ""
	}
	return "{" + strings.Join(kept, " ") + "}"
}

// picturePath returns the path in the book of the picture that some Markdown shows, or "".
func (l *linker) picturePath(markdown string, at spot) string {
	return at.source.Addresses.RewriteLinks(markdown, func(link doc.TypedLink) string {
		file, _, _ := strings.Cut(link.Address, "#")
		name := l.pictures.find(at.source, unescapePath(file))
		if name == "" {
			link.Address = file
			l.reportDeadLink(link, at)
		}
		return name
	})
}
