package inline

import (
	"path"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/doc"
)

// SelfMark is the address of a link from a table to itself.
const SelfMark = RollMark + "2" + RollMark

// FoundryMark starts the address of a link to a Foundry document: its id, then
// its name. After RollMark, the document is drawn from if it is a table.
const FoundryMark = "foundry/"

// RollMark starts the address of a link that asks for a roll on what it names.
const RollMark = "@"

// Address returns that of a file, or of a section of it, as a link has it.
func Address(page, section string) string {
	return (&doc.Link{Kind: doc.ToPage, Relative: true, Target: page, Section: section}).Address()
}

var unwrapped = strings.NewReplacer("\n", "", "\t", "", "\f", "")

// AsTyped returns a link whose address is written as given, but on one line, as a browser reads it.
func AsTyped(href string) *doc.Link {
	return &doc.Link{Kind: doc.ToURL, Target: unwrapped.Replace(strings.TrimSpace(href))}
}

var pictureKinds = strings.Fields("png jpg jpeg gif webp svg bmp tif tiff avif")

// IsPicture reports whether a file's ending is a picture's.
func IsPicture(name string) bool {
	return slices.Contains(pictureKinds, strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
}
