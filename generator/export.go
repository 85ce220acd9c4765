package generator

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/exchange/export"
	"github.com/rulepress/rulepress/generator/internal/ident"
	"github.com/rulepress/rulepress/generator/internal/present"
	"github.com/rulepress/rulepress/generator/internal/publish"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// ExportOptions says how to export a book's tables.
type ExportOptions struct {
	// To is "json", "csv", "markdown" or "foundry".
	To string
	// Foundry is the version of Foundry VTT to write for: 12, or 13, which 0 also means.
	Foundry int
	// Force replaces files that no export wrote, or that were edited since.
	Force bool
	// Secrets exports what is for the referee alone too.
	Secrets bool
}

// Exported tells what an export wrote.
type Exported struct {
	// Files holds each file's path.
	Files []string
	// Warnings tell of mistakes in the book that did not stop the export, and of what the other program cannot do.
	Warnings Diagnostics
}

// WriteJSON writes every table with its cells as plain text, less any secrets. It works despite
// mistakes that leave the rows readable, such as a gap, so that a faulty import
// can be looked at.
func (b *Book) WriteJSON(w io.Writer) error {
	_, err := b.ExportJSON(w, ExportOptions{})
	return err
}

// ExportJSON is WriteJSON with options, of which only Secrets counts. It returns the warnings that [Exported] would hold.
func (b *Book) ExportJSON(w io.Writer, o ExportOptions) (Diagnostics, error) {
	var found diag.List
	data, err := b.exportJSON(o, &found)
	if err == nil {
		_, err = w.Write(data)
	}
	return diagnostics(b.found, &found), err
}

// tablesToExport returns the tables to export, and says so if secrets are left out.
func (b *Book) tablesToExport(o ExportOptions, d *diag.List) []*table.Table {
	edition := present.For(b.book, o.Secrets)
	if edition.Book != b.book && !bytes.Equal(export.JSON("", b.book.Tables.All), export.JSON("", edition.Book.Tables.All)) {
		d.Warnf(b.book.Pos, CodeExport, "the secrets in the book's tables are left out").Hintf("add --secrets to export them too")
	}
	return edition.Book.Tables.All
}

func (b *Book) exportJSON(o ExportOptions, d *diag.List) ([]byte, error) {
	// These leave out a file, a table or a row.
	losing := []string{CodeSyntax, CodeRowLength, CodeDuplicate, CodeLimit, CodeMissingFile}
	lost := slices.ContainsFunc(b.Diagnostics(), func(d Diagnostic) bool {
		return d.Severity == Error && slices.Contains(losing, d.Code) && !strings.HasSuffix(d.File, ".md") && !strings.Contains(d.Message, "not checked")
	})
	if b.book == nil || b.book.Tables.Partial || lost {
		return nil, b.Diagnostics()
	}
	return export.JSON(b.Title(), b.tablesToExport(o, d)), nil
}

// Export writes the book's tables to path: one file of JSON, or else a folder
// with a file for each table. It replaces only the files of an earlier export
// that nobody has edited.
func (b *Book) Export(ctx context.Context, path string, o ExportOptions) (*Exported, error) {
	var found diag.List
	formats := []string{"json", "csv", "markdown", "foundry"}
	switch _, known := export.CoreVersions[o.Foundry]; {
	case !slices.Contains(formats, o.To):
		return nil, problem(CodeUsage, fmt.Sprintf("there is no export format called %q", o.To), diag.DidYouMean(o.To, formats))
	case o.Foundry != 0 && (!known || o.To != "foundry"):
		return nil, problem(CodeUsage, "a Foundry version is 12 or 13, and goes with an export to foundry", "version 14 reads the files of 13")
	case o.To == "json":
		data, err := b.exportJSON(o, &found)
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = writeProblem(publish.Write(path, data, publish.Policy{Force: o.Force, Ours: isFirstReleaseJSON}))
		}
		if err != nil {
			return nil, err
		}
		return &Exported{Files: []string{path}, Warnings: diagnostics(b.found, &found)}, nil
	}
	if err := b.errorsIfAny(); err != nil {
		return nil, err
	}
	tables := b.tablesToExport(o, &found)
	if len(tables) == 0 {
		return nil, problem(CodeNoTable, "the book has no tables to export", "")
	}
	var files export.Files
	switch o.To {
	case "csv":
		files = export.CSV(tables)
	case "markdown":
		files = export.Markdown(tables, &found)
	default:
		files = export.Foundry(b.Name(), tables, cmp.Or(o.Foundry, 13), &found)
	}
	written, err := replaceFolder(ctx, path, "export-"+o.To+"-"+ident.Anchor(b.Name()), files, o.Force)
	if err != nil {
		return nil, err
	}
	return &Exported{Files: written, Warnings: diagnostics(b.found, &found)}, nil
}
