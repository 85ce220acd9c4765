//go:build js && wasm

package main

import "github.com/rulepress/rulepress/generator"

// These are the engine's answers. The page has the same in web/src/types.d.ts, and takes no list to be null.

type outline struct {
	generator.Contents
	Title        string                  `json:"title"`
	Problems     []problem               `json:"problems"`
	Publications []generator.Publication `json:"publications"`
}

type problem struct {
	generator.Diagnostic
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

func problems(found generator.Diagnostics) []problem {
	list := make([]problem, len(found))
	for i, d := range found {
		list[i].Diagnostic = d
		list[i].EndLine, list[i].EndColumn = d.End()
	}
	return list
}

type built struct {
	Outputs  []output  `json:"outputs"`
	Problems []problem `json:"problems"`
}

type output struct {
	Path     string  `json:"path"`
	Pages    int     `json:"pages"`
	TypeSize float64 `json:"typeSize"`
}

type imported struct {
	Read     int            `json:"read"`
	Guesses  []string       `json:"guesses"`
	Files    []importedFile `json:"files"`
	Problems []problem      `json:"problems"`
}

type importedFile struct {
	Name    string          `json:"name"`
	Remarks []string        `json:"remarks"`
	Tables  []importedTable `json:"tables"`
}

type importedTable struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Role    string   `json:"role"`
	Rows    int      `json:"rows"`
	Guesses []string `json:"guesses"`
}

func importedOf(report *generator.Imported) imported {
	answer := imported{Read: report.FilesRead, Guesses: append([]string{}, report.Guesses...), Files: []importedFile{}, Problems: problems(report.Warnings)}
	for _, file := range report.Files {
		tables := []importedTable{}
		for _, t := range file.Tables {
			tables = append(tables, importedTable{t.ID, t.Title, t.Role, t.Rows, append([]string{}, t.Guesses...)})
		}
		answer.Files = append(answer.Files, importedFile{file.Name, append([]string{}, file.Remarks...), tables})
	}
	return answer
}
