package schema

var inputKeys = keys{"default": formula, "min": number, "max": number, "choices": list(formula)}

var generatorKeys = keys{
	"id":       text.about("What rulepress roll calls it"),
	"title":    text.about("Else made from the id"),
	"note":     text.about("Shown on its web page"),
	"secret":   truth.about("For the referee alone"),
	"controls": texts.about("The steps that a reader may choose on its web page"),
	"inputs":   named(either(formula, section(inputKeys))).about("Values that --set can change, with their defaults"),
}

var formulaKeys = keys{
	"inputs": texts.about("The names of its arguments"),
	"is":     formula.about("What it works out"),
	"note":   text.about("What it is for"),
	"ruling": texts.about("How an unclear rule was read"),
}

var record = either(formula, values)

var stepKeys = keys{
	"set":         text.about("Work out a value under this name"),
	"pick":        text.about("Choose rows under this name"),
	"require":     formula.about("If this is false, start again"),
	"name":        text.about("The name of a requirement"),
	"to":          record.about("A formula, or a table of them"),
	"text":        text.about("A text with {formulas} in it"),
	"each":        text.about("Do it for each row or number, which is it"),
	"as":          text.about("Another name for it"),
	"when":        formula.about("Only if this is true"),
	"else":        record.about("The value otherwise"),
	"until":       formula.about("Work it out again until this holds of result"),
	"from":        texts.about("The table or list to choose from"),
	"where":       formula.about("Which rows may be chosen"),
	"best":        formula.about("Only rows tied for the highest may be chosen"),
	"weight":      formula.about("How likely a row is"),
	"limit":       formula.about("How many copies of a row may be chosen"),
	"count":       formula.about("How many to choose"),
	"budget":      formula.about("What can be spent"),
	"cost":        formula.about("What a row costs"),
	"leftover":    text.about("A name for what remains of the budget"),
	"title":       text.about("What it is called in print"),
	"added_later": truth.about("In a base: the step hides no table of the same name in house rules"),
	"hide":        truth.about("Keep it off the plain sheet"),
	"ruling":      texts.about("How an unclear rule was read"),
}

var sheetKeys = keys{
	"title":    text.about("Large, at the top"),
	"subtitle": text.about("In italics, at its right"),
	"badge":    list(text).about("A label and a value, for the corner"),
	"grid":     whole.about("How many columns boxes flow in"),
	"paper":    paper.about("Else the book's"),
	"roster":   list(list(text)).about("A heading and a value for each column of a pack's roster"),
	"box":      list(ref("box")).about("The boxes, left to right"),

	"background": texts.about("A publisher's own sheet: a picture or a PDF for each page"),
	"place":      list(section(placeKeys)).about("Texts to put on the background"),
}

var placeKeys = keys{
	"each": boxRowKeys["each"], "where": boxRowKeys["where"], "when": boxRowKeys["when"],

	"at":     list(text).about("The top left of the text, from that of the page"),
	"text":   formula.about("A text with {formulas} in it"),
	"size":   number.about("The size of its type, in points"),
	"width":  text.about("The room that it has across"),
	"height": text.about("The room that it has down"),
	"align":  choice("left", "center", "right").about("Where it stands in its width"),
	"page":   whole.about("Which page of the background it is on"),
	"step":   list(text).about("How far across and down each item is from the last"),
	"qr":     truth.about("Put the result's address here as a QR code"),
}

var boxRowKeys = keys{
	"each":  text.about("A row for each item, which is it"),
	"where": formula.about("Which items get a row"),
	"row":   list(formula).about("The cells of a row"),
	"when":  formula.about("Only if this is true"),
}

var boxKeys = keys{
	"title":    text.about("The heading"),
	"note":     text.about("Small text at its right"),
	"style":    choice("fields", "tiles", "stats", "pips", "table", "list", "picture").about("How its rows are drawn"),
	"frame":    choice("band", "rule").about("A dark band, or a ruled heading"),
	"width":    whole.about("In columns of the grid"),
	"down":     whole.about("How many rows of boxes it stands beside"),
	"blank":    truth.about("false leaves it off blank sheets"),
	"rows":     list(either(list(formula), section(boxRowKeys))).about("Rows written out"),
	"columns":  list(text).about("The heads of a table"),
	"across":   whole.about("How many stand side by side"),
	"widths":   list(number).about("The share of each that stands across"),
	"shade":    whole.about("Which of the stats is tinted"),
	"marker":   choice("number", "box").about("What starts each line of a list"),
	"text":     texts.about("Paragraphs under the rows"),
	"ticks":    formula.about("How many tick boxes"),
	"lines":    formula.about("Spare lines to write on"),
	"picture":  text.about("The picture's file, which {formulas} may choose"),
	"height":   text.about("The least height"),
	"new_page": either(truth, choice("if needed")).about("Start a new page with this box"),
	"label":    text.about("A small label on the first spare line"),
}

var testKeys = keys{
	"name":      text.about("What it shows"),
	"generator": text.about("The generator to test, if it is in another file"),
	"expect":    texts.about("Formulas that must be true"),
	"sometimes": texts.about("Formulas that must be true in at least one run"),
	"given":     values.about("Inputs and steps to fix"),
	"dice":      either(list(whole), named(list(whole))).about("What the dice of each step show"),
	"rejected":  text.about("The requirement that must refuse the example"),
	"runs":      whole.about("How many to roll"),
	"seed":      whole.about("The seed to roll from"),
	"vary":      values.about("Lists of values to go through"),
	"snapshot":  text.about("A file that holds every value of the runs"),
}
