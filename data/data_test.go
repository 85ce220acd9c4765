package data_test

import (
	"testing"

	"github.com/rulepress/rulepress/generator"
)

func eachBook(t *testing.T, test func(*testing.T, *generator.Book)) {
	t.Helper()
	if len(generator.BuiltIn()) == 0 {
		t.Fatal("no book is embedded")
	}
	for _, name := range generator.BuiltIn() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			book, err := generator.OpenBuiltIn(name)
			if err != nil {
				t.Fatal(err)
			}
			test(t, book)
		})
	}
}

func TestBooksPassTheirOwnTests(t *testing.T) {
	eachBook(t, func(t *testing.T, book *generator.Book) {
		results, err := book.Test(t.Context(), generator.TestOptions{})
		if err != nil || len(results) == 0 {
			t.Fatalf("ran %d tests: %v", len(results), err)
		}
		for _, result := range results {
			if len(result.Failures) > 0 {
				t.Errorf("%s:\n%v", result.Name, result.Failures)
			}
		}
	})
}

func TestBooksBuildCleanWithLegibleScreens(t *testing.T) {
	eachBook(t, func(t *testing.T, book *generator.Book) {
		report, err := book.Build(t.Context(), t.TempDir(), generator.BuildOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Warnings) > 0 {
			t.Error(report.Warnings)
		}
		screens := 0
		for _, output := range report.Outputs {
			if output.TypeSize > 0 {
				if screens++; output.TypeSize < 9 {
					t.Errorf("%s is set in %g pt", output.Path, output.TypeSize)
				}
			}
		}
		if screens == 0 {
			t.Error("no screen")
		}
	})
}
