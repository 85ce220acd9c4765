package schema

var paper = suggest("letter", "letter landscape", "half-letter", "legal", "tabloid", "a3", "a4", "a4 landscape", "a5", "a6")

var theme = suggest("default", "ink-saving", "color", "zine", "parchment").about("Fonts, colours and rules for print")

func file() node {
	kinds := keys{
		"table":   named(ref("table")).about("Tables, by id"),
		"formula": named(ref("formula")).about("Formulas that others can call by name"),
		"screen":  named(ref("screen")).about("GM screens"),
		"pack":    named(ref("pack")).about("Packs of pre-rolled characters"),
		"booklet": named(ref("booklet")).about("Printed booklets"),
		"cards":   named(ref("cards")).about("Decks of cards"),
	}
	return section(kinds, keys{
		"format":    whole.about("The version of the book format"),
		"book":      ref("book"),
		"money":     named(whole).about("What each coin is worth in the smallest"),
		"words":     values.about("The book's own wordings of the fixed phrases"),
		"generator": section(generatorKeys).about("Makes this file a generator"),
		"step":      list(ref("step")).about("The generator's steps, in order"),
		"sheet":     ref("sheet"),
		"test":      list(ref("test")).about("Tests that the book runs on itself"),
		"replace":   section(kinds).about("House rules: swap a thing of the base whole"),
		"change": section(kinds, keys{"table": named(ref("tableChange")), "generator": named(ref("generatorChange"))}).
			about("House rules: alter a thing of the base"),
		"remove": section(keys{
			"tables": texts, "pages": texts, "steps": texts, "generators": texts, "formulas": texts,
			"screens": texts, "packs": texts, "booklets": texts, "cards": texts,
		}).about("House rules: drop things of the base"),
	})
}

func definitions() keys {
	after := keys{"after": text.about("The one that it comes after")}
	says := keys{"says": text.about("What the step does, in a player's words, for the page of changes")}
	addedLater := keys{"added_later": truth.about("Marks a box that a base gained after house rules were written over it")}
	return keys{
		"book":  section(bookKeys),
		"table": section(tableKeys),
		"tableChange": section(tableKeys, keys{
			"replace": rows.about("Rows that take the place of those with the same first cell"),
			"add":     rows.about("New rows"),
			"remove":  list(cell).about("The first cells of rows to drop"),
			"after":   named(text).about("Moves each row named to just after another"),
		}),
		"screen":  section(publicationKeys, screenKeys),
		"pack":    section(publicationKeys, packKeys),
		"booklet": section(publicationKeys, bookletKeys),
		"cards":   section(publicationKeys, cardKeys),
		"formula": section(formulaKeys, says),
		"step":    section(stepKeys, says),
		"sheet":   section(sheetKeys),
		"box":     section(boxRowKeys, boxKeys, addedLater),
		"test":    section(testKeys),
		"generatorChange": section(generatorKeys, keys{
			"step":  named(section(stepKeys, says, after)).about("Steps to alter, by name"),
			"add":   list(section(stepKeys, says, after)).about("New steps"),
			"sheet": ref("sheet"),
			"box":   named(section(boxRowKeys, boxKeys, after)).about("Boxes of the sheet to alter, by title"),
			"test":  list(ref("test")).about("More tests"),
		}),
	}
}

var bookKeys = keys{
	"title":       text.about("The book's title"),
	"subtitle":    text.about("Printed under the title"),
	"credit":      text.about("Printed on every output"),
	"language":    text.about("A code such as en or de"),
	"paper":       paper.about("The paper of every publication that names none"),
	"theme":       theme,
	"die":         whole.about("The sides meant by 2d+1"),
	"pages":       texts.about("Pages and folders, in reading order"),
	"fonts":       texts.about("Font files, for characters that the theme's fonts lack"),
	"quotes":      truth.about("false keeps straight quotes straight"),
	"dice_letter": text.about("The letter that the book writes for d, such as W"),
	"hyphenation": text.about("A file of hyphenation patterns, or none"),
	"url":         text.about("Where the site is hosted"),
	"cited_as":    texts.about("What the text calls the game's own book, for the index by its pages"),
	"base":        text.about("Makes this book house rules over a built-in book, or over a path such as ../core"),
}

var cellType = suggest("text", "number", "signed", "dice", "money")

var shownAs = choice("table", "entries").about("Rows as a grid, or as blocks")

// choiceKeys choose some rows of a table, wherever a publication lists what it shows.
var choiceKeys = keys{
	"table": text.about("Its id"),
	"row":   text.about("The name of one row"),
	"where": text.about("A formula on the row, it, that says which are shown"),
	"sort":  texts.about("Columns to order them by; a minus before one turns it round"),
	"as":    shownAs,
	"hide":  texts.about("Columns to leave out here"),
}

var tableKeys = keys{
	"title":       text.about("Else made from the id"),
	"columns":     list(formula).about("The headings"),
	"rows":        rows.about(`A list of cells for each row; "-" is an empty cell`),
	"from":        text.about("A CSV or xlsx file that holds the columns and rows, or a folder with a Markdown file for each entry"),
	"roll":        text.about("The dice; each total must land on exactly one row"),
	"weights":     truth.about("The first column holds weights"),
	"lookup":      text.about("A span such as 3-18 or 1+; each number must land on exactly one row"),
	"across":      text.about("Makes a lookup a matrix: the span or the table that its headings cover"),
	"chances":     text.about("Makes a chance grid: the dice, or the column that holds each row's"),
	"tags":        texts.about("Topics, for tag: in a publication"),
	"note":        text.about("Printed under the table"),
	"ruling":      texts.about("How a faulty or unclear source was read"),
	"source":      text.about("Where the figures come from"),
	"ref":         text.about("Where the game's own book has it, such as p. 56"),
	"label":       text.about("Text for the right of the band"),
	"types":       named(cellType).about(`The type of each column named: also a table's id, or "list of" one`),
	"cells":       cellType.about("The type of every column but the first"),
	"hide":        either(truth, texts).about("Columns for generators only, or true for the whole table"),
	"group":       text.about("Print the rows under the values of this column"),
	"odds":        truth.about("Print each row's chance"),
	"modified":    truth.about("Rows may lie beyond the dice"),
	"allow":       either(choice("gap", "overlap"), list(choice("gap", "overlap"))).about("A gap is rolled again; an overlap gives every matching row"),
	"each_column": truth.about("Each result column gets a roll of its own"),
	"secret":      either(truth, texts).about("Columns for the referee alone, or true for the whole table"),
	"as":          shownAs,
	"entry":       list(values).about("Rows written by key, each with a name"),
	"kind":        text.about("The line under an entry's name, such as {size} {type}"),
	"line":        text.about("An entry's figures on one line, such as {hp} HP, {armor} Armor"),
	"strip":       either(texts, named(texts)).about("Columns that an entry sets as a strip of figures"),
	"picture":     text.about("The column that holds each entry's picture"),
	"prose":       texts.about("Columns that an entry sets as text under their heads"),
	"filters":     texts.about("Columns to choose entries by, which their blocks do not print"),
}

var publicationKeys = keys{
	"title":   text.about("Else the book's"),
	"paper":   paper.about("A name, or a size such as 4x6in or 120x180mm"),
	"theme":   theme,
	"secrets": truth.about("Show what is for the referee alone"),
}
