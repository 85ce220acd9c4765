// Command rulepress turns a folder of rule tables and Markdown into a GM screen,
// a rules website and packs of pre-rolled characters.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/rulepress/rulepress/generator"
)

// The exit codes.
const (
	exitErrors      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// usageError is a wrong command line that only the command itself can spot.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	if doubleClicked(os.Args) {
		welcome(os.Args[0], os.Stdin, os.Stdout)
		return
	}
	paceCollections()
	// The first interrupt lets a build tidy up; a second ends the program at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:]))
}

func commands() []*cobra.Command {
	return []*cobra.Command{
		booksCommand(), buildCommand(), checkCommand(), ejectCommand(), exportCommand(), importCommand(), initCommand(),
		oddsCommand(), packCommand(), rollCommand(), schemaCommand(), serveCommand(), testCommand(), versionCommand(),
	}
}

func run(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:   "rulepress",
		Short: "Make a GM screen, a rules website and pre-rolled characters from a folder of tables",
		Long: "Rulepress makes a GM screen, a rules website and pre-rolled characters from a book: a folder of\n" +
			"TOML tables and Markdown pages. BOOK is such a folder, or the name of a built-in book.",
		Example:       "  rulepress init mybook\n  rulepress build mybook\n  rulepress roll 4d6kh3",
		Version:       generator.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate(versionLine())
	// An error that comes before any command has started is cobra's, about the command line.
	started := false
	for _, command := range commands() {
		work := command.RunE
		command.RunE = func(c *cobra.Command, args []string) error {
			started = true
			return work(c, args)
		}
		root.AddCommand(command)
	}
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	found, diagnosed := errors.AsType[generator.Diagnostics](err)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "interrupted")
		return exitInterrupted
	case misused || !started:
		fmt.Fprintf(os.Stderr, "error: %v\nRun \"%s --help\" to see how it is used.\n", err, command.CommandPath())
		return exitUsage
	case diagnosed:
		if printDiagnostics(found); isUsage(found) {
			return exitUsage
		}
	case !errors.Is(err, errReported):
		fmt.Fprintln(os.Stderr, "error:", err)
	}
	return exitErrors
}

func isUsage(found generator.Diagnostics) bool {
	return slices.ContainsFunc(found, func(d generator.Diagnostic) bool { return d.Code == generator.CodeUsage })
}
