package schema

var paper = suggest("letter", "letter landscape", "half-letter", "legal", "tabloid", "a3", "a4", "a4 landscape", "a5", "a6")

var theme = suggest("default", "ink-saving", "color").about("Fonts, colours and rules for print")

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
		"formula": section(formulaKeys),
		"step":    section(stepKeys),
		"sheet":   section(sheetKeys),
		"box":     section(boxKeys),
		"test":    section(testKeys),
		"generatorChange": section(generatorKeys, keys{
			"step":  named(section(stepKeys, after)).about("Steps to alter, by name"),
			"add":   list(section(stepKeys, after)).about("New steps"),
			"sheet": ref("sheet"),
			"box":   named(section(boxKeys, after)).about("Boxes of the sheet to alter, by title"),
			"test":  list(ref("test")).about("More tests"),
		}),
	}
}

var bookKeys = keys{
	"title":    text.about("The book's title"),
	"subtitle": text.about("Printed under the title"),
	"credit":   text.about("Printed on every output"),
	"language": text.about("A code such as en or de"),
	"paper":    paper.about("The paper of every publication that names none"),
	"theme":    theme,
	"die":      whole.about("The sides meant by 2d+1"),
	"pages":    texts.about("Pages and folders, in reading order"),
	"fonts":    texts.about("TTF files, for characters that the theme's fonts lack"),
	"base":     text.about("Makes this book house rules over a built-in book, or over a path such as ../core"),
}

var cellType = suggest("text", "number", "signed", "dice", "money")

var tableKeys = keys{
	"title":       text.about("Else made from the id"),
	"columns":     list(formula).about("The headings"),
	"rows":        rows.about(`A list of cells for each row; "-" is an empty cell`),
	"from":        text.about("A CSV or xlsx file that holds the columns and rows"),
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
}

var publicationKeys = keys{
	"title": text.about("Else the book's"),
	"paper": paper.about("A name, or a size such as 4x6in or 120x180mm"),
	"theme": theme,
}

var (
	checklistKeys = keys{"checklist": text.about("Its title"), "items": texts}
	writeInKeys   = keys{"box": text.about("Its title"), "lines": whole}
	pictureKeys   = keys{"image": text.about("The picture's file"), "title": text, "width": text.about("Such as 60mm")}
	trimmedKeys   = keys{"table": text.about("Its id"), "hide": texts.about("Columns to leave off this screen")}
	exhibits      = either(text, list(either(text, section(trimmedKeys), section(checklistKeys), section(writeInKeys), section(pictureKeys))))
)

var screenKeys = keys{
	"panels":   whole.about("Exactly this many"),
	"show":     exhibits.about("Tables, tag:NAME, page:NAME, checklists, boxes and pictures"),
	"players":  exhibits.about("What goes on the players' side"),
	"together": list(list(text)).about("Groups that must share a panel"),
	"pin":      named(whole).about("The panel that a thing must be on"),
	"titles":   texts.about("A title for each panel"),
	"min_size": number.about("The smallest type to accept, in points"),
	"max_size": number.about("The largest type to use, in points"),
	"sheet":    paper.about("A larger paper to print the panels on, with crop marks"),
	"bleed":    either(truth, text).about("Run ink past the cut"),
	"rulings":  choice("below", "small").about("Where rulings and sources are printed"),
}

var packKeys = keys{
	"generator": text.about("Else character, or the book's only one"),
	"count":     whole.about("How many to roll"),
	"seed":      whole.about("The same seed gives the same characters"),
	"given":     values.about("Inputs and steps to fix"),
	"mix":       text.about("A step whose values each come once before any comes twice"),
	"per_page":  node{"enum": []int{1, 2, 4}}.about("Sheets to a page"),
	"blank":     whole.about("Blank sheets to add"),
	"roster":    truth.about("End with a list for the referee"),
	"rulings":   truth.about("End with the rulings used"),
}

var bookletKeys = keys{
	"subtitle":  text.about("For the cover"),
	"show":      texts.about("Pages, sections, tags and tables; else the whole book"),
	"columns":   node{"enum": []int{1, 2}}.about("Columns to a page"),
	"text_size": number.about("In points"),
	"fold":      truth.about("Also write it in order for folding"),
	"cover":     either(truth, text).about("false for none, or a picture to put on it"),
	"contents":  truth.about("false for none"),
	"index":     truth.about("false for none"),
}

var cardKeys = keys{
	"from":     texts.about("Tables, for a card a row, or page:NAME, for a card a section"),
	"where":    text.about("A formula on the row, it, that says which get a card"),
	"level":    whole.about("Which level of heading starts a card"),
	"size":     suggest("poker", "bridge", "tarot", "mini", "index").about("A name, or a size such as 70x100mm"),
	"name":     text.about("The column that names a card"),
	"facts":    texts.about("Columns set as short labelled lines"),
	"text":     texts.about("Columns set as paragraphs"),
	"back":     choice("none", "duplex", "fold").about("How backs are printed"),
	"bleed":    truth.about("Run bands past the cut"),
	"min_size": number.about("Text shrinks to this, then continues on another card"),
	"template": text.about("A face of your own, in templates/print/"),
}
