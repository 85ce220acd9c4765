package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

func importCommand() *cobra.Command {
	var dir string
	var options generator.ImportOptions
	c := &cobra.Command{
		Use:   "import FILE... -o DIR",
		Short: "Make a book from your notes, spreadsheets or Foundry tables, or add them to one",
		Long: "Import finds the tables, monsters and spells in Markdown, Obsidian vaults, CSV, xlsx, HTML, plain\n" +
			"text and Foundry VTT files. FILE may be a folder, or - for standard input. It reports each table\n" +
			"and each guess, and never replaces a file.",
		Example: "  rulepress import notes/ -o mybook\n  rulepress import gear.xlsx weather.csv -o mybook\n  rulepress import - -o mybook < pasted.txt",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			if dir == "" {
				return usageError("say where the book goes, as in -o mybook")
			}
			options.Paths = args
			if slices.Contains(args, "-") {
				options.Stdin = interruptible(c.Context(), os.Stdin)
			}
			bar := newProgress("files")
			options.Progress = bar.show
			done, err := generator.Import(c.Context(), dir, options)
			if bar.clear(); err != nil {
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			printImported(out, done)
			if err := out.Flush(); err != nil {
				return err
			}
			printDiagnostics(done.Warnings)
			fmt.Printf("Imported %s into %s.\n", summarise(done), dir)
			return printNextStep(dir)
		},
	}
	c.Flags().StringVarP(&dir, "output", "o", "", "the book's folder, `DIR`")
	c.Flags().BoolVar(&options.NoEntries, "no-entries", false, "leave monsters, spells and items as prose")
	return c
}

// interruptible returns a reader that stops waiting for r when ctx ends.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	out, in := io.Pipe()
	context.AfterFunc(ctx, func() { _ = in.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(in, r)
		_ = in.CloseWithError(err)
	}()
	return out
}

// printImported writes a line for each file, one for each of its tables, and one for each guess.
// A file that became an entry is told of by its table, and a note that many files share is written once.
func printImported(out io.Writer, done *generator.Imported) {
	const many = 4
	line := func(format string, args ...any) {
		_, _ = fmt.Fprintln(out, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, fmt.Sprintf(format, args...))) // the writer keeps its error for Flush
	}
	var notes []string
	files := map[string][]string{}
	for _, file := range done.Files {
		for _, remark := range file.Remarks {
			if files[remark] = append(files[remark], file.Name); len(files[remark]) == many {
				notes = append(notes, remark)
			}
		}
	}
	for _, file := range done.Files {
		own := slices.DeleteFunc(slices.Clone(file.Remarks), func(remark string) bool { return len(files[remark]) >= many })
		written := file.Written
		if len(written)+len(own) == 0 {
			continue
		} else if file.EntryOf != "" {
			written = append([]string{"an entry of " + file.EntryOf}, written...)
		}
		line("%s → %s", file.Name, strings.Join(written, ", "))
		width := 0
		for _, t := range file.Tables {
			width = max(width, utf8.RuneCountInString(t.ID))
		}
		for _, t := range file.Tables {
			line("  line %-5d %-*s  %-7s %s", t.Line, width, t.ID, t.Role, count(t.Rows, "row"))
			for _, guess := range t.Guesses {
				line("%13sguess: %s", "", guess)
			}
		}
		if len(file.Tables) == 0 && file.EntryOf == "" {
			line("  no tables")
		}
		for _, remark := range own {
			line("  note: %s", remark)
		}
		line("")
	}
	for _, remark := range notes {
		line("note on %s and %d more: %s", files[remark][0], len(files[remark])-1, remark)
	}
	for _, guess := range done.Guesses {
		line("guess: %s", guess)
	}
}

// summarise counts what was found: "12 tables and 80 entries from 5 files".
func summarise(done *generator.Imported) string {
	tables, entries := 0, 0
	for _, file := range done.Files {
		for _, t := range file.Tables {
			if t.Role == "entries" {
				entries += t.Rows
			} else {
				tables++
			}
		}
	}
	found := count(tables, "table")
	if entries == 1 {
		found += " and 1 entry"
	} else if entries > 1 {
		found += fmt.Sprintf(" and %d entries", entries)
	}
	return found + " from " + count(done.FilesRead, "file")
}

// printNextStep says whether the book is ready to build, or has faults from its sources.
func printNextStep(dir string) error {
	book, err := generator.Open(dir)
	if err != nil {
		return err
	}
	dir = asArgument(dir)
	found := book.Diagnostics()
	if len(found) > 0 {
		fmt.Printf("The book has %s to look at, left as found. See them with: rulepress check %s\n", count(len(found), "fault"), dir)
	}
	switch {
	case !found.HasErrors():
		fmt.Printf("Next: rulepress build %s\n", dir)
	case !book.Draft().Diagnostics().HasErrors():
		fmt.Printf("To build it as it is, with each fault marked: rulepress build %s --draft\n", dir)
	}
	return nil
}
