package ingest

import (
	"bytes"
	"cmp"
	"image"
	_ "image/gif" // the kinds of picture that a book takes
	_ "image/jpeg"
	_ "image/png"
	"path"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/ident"
)

// pictures copies the pictures that pages show into the book.
type pictures struct {
	output
	// copied gives the path in the book for each path in a folder; it is "" for one that cannot be used.
	copied map[*Folder]map[string]string
	size   int
}

// copy returns the address, from the source's page, of the book's copy of a picture, or "".
func (p *pictures) copy(s *source, target string) string {
	if s.Folder == nil {
		return ""
	}
	if p.copied[s.Folder] == nil {
		p.copied[s.Folder] = map[string]string{}
	}
	for _, from := range []string{path.Join(path.Dir(s.Path), target), path.Clean(strings.TrimLeft(target, "/")), s.Folder.Pictures[strings.ToLower(path.Base(target))]} {
		name, seen := p.copied[s.Folder][from]
		if !seen {
			name = p.read(s.Folder, from)
			p.copied[s.Folder][from] = name
		}
		if name != "" {
			return strings.Repeat("../", strings.Count(s.stem, "/")) + name
		}
	}
	return ""
}

func (p *pictures) read(folder *Folder, from string) string {
	data, err := readFile(folder.FS, from)
	if err != nil || len(data) > MaxFileSize || p.size+len(data) > MaxTotalSize {
		return ""
	}
	_, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return ""
	}
	stem := "images/" + cmp.Or(ident.Anchor(strings.TrimSuffix(path.Base(from), path.Ext(from))), "picture")
	p.size += len(data)
	return p.add(stem, "."+strings.Replace(kind, "jpeg", "jpg", 1), data)
}
