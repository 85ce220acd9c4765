package foundry

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

// parts holds the results and pages that are kept apart from their table or journal, by its id and their own.
type parts map[string]*document

// take fills in a part that its holder only names, and reports whether there is such a part.
func (p parts) take(holder *document, id scalar, into any) bool {
	part := p[string(holder.FoundryID+"."+id)]
	if part == nil {
		return false
	}
	part.Done = json.Unmarshal(part.typed, into) == nil
	return part.Done
}

// Read adds the tables and journals of each pack to its source. One may name parts that another holds.
func Read(packs []*Pack) {
	apart := parts{}
	for _, pack := range packs {
		for _, d := range pack.documents {
			if kind, ids, _ := strings.Cut(strings.TrimPrefix(string(d.Key), "!"), "!"); strings.Contains(kind, ".") && !d.Done {
				apart[ids] = d
			}
		}
	}
	for _, pack := range packs {
		for _, d := range pack.documents {
			pack.read(d, apart)
		}
	}
	for _, pack := range packs {
		left := slices.DeleteFunc(pack.documents, func(d *document) bool { return d.Done })
		switch pack.Absorbed = len(pack.Blocks) == 0 && len(left) == 0; {
		case len(left) == 0:
		case len(pack.Blocks) == 0:
			pack.D.Errorf(pack.File.At(0, 0), "no-table", "this file holds no roll table or journal").
				Hintf("in Foundry, right-click a table or a journal and choose Export Data")
		default:
			pack.Remark(fmt.Sprintf("left out, as neither roll tables nor journals: %s", diag.Count(len(left), "document")))
		}
	}
}

// read adds a document of a kind that we know, and marks it as dealt with.
func (pack *Pack) read(d *document, apart parts) {
	switch {
	case d.Done:
	case d.Results != nil:
		for i, named := range d.Results {
			var whole result
			if apart.take(d, named.Text, &whole) {
				d.Results[i] = whole
			} else if d.Key != "" && named.Range == nil && len(named.Text) == len(d.FoundryID) {
				pack.warnOfMissingPart(d, "result", named.Text)
			}
		}
		pack.AddTable(rollTable(pack.Source, d))
	case d.Rows != nil:
		pack.AddTable(ownTable(d))
	case d.Name != "" && (len(d.Pages) > 0 || d.Content != ""):
		pack.journal(d, apart)
	default:
		return
	}
	d.Done = true
}

func (pack *Pack) warnOfMissingPart(holder *document, kind string, id scalar) {
	pack.D.Warnf(holder.pos, "unused", "the %s %q of %q is kept in a file of its own, which is not among these", kind, id, holder.Name).
		Hintf("import the whole folder")
}
