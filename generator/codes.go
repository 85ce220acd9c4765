package generator

// The values of [Diagnostic.Code] follow. A later release may add to them.

// What was asked for cannot be done.
const (
	CodeUsage         = "usage"          // an option is wrong, or does not go with another
	CodeNoBook        = "no-book"        // there is no book of that name
	CodeNoTable       = "no-table"       // there is no table to import or export
	CodeNoDice        = "no-dice"        // what was named cannot be rolled
	CodeTooFew        = "too-few"        // there are not enough different results
	CodeExists        = "exists"         // a file is in the way, and is left as it is
	CodeUnknownFormat = "unknown-format" // this kind of file cannot be imported
	CodeExport        = "export"         // the other program cannot do what the table does
	CodeLimit         = "limit"          // past one of the limits
)

// A file cannot be read or used.
const (
	CodeSyntax      = "syntax"       // TOML or a formula cannot be read
	CodeNewerFormat = "newer-format" // the book needs a later release
	CodeEncoding    = "encoding"     // the text's encoding was guessed, or is damaged
	CodeMissingFile = "missing-file" // the book has no such file
	CodeOutsideBook = "outside-book" // a path leads out of the book's folder
	CodeIgnoredFile = "ignored-file" // a file is not read, though it looks meant to be
	CodeBadFile     = "bad-file"     // a file cannot be read
	CodeBadImage    = "bad-image"    // a picture cannot be used
	CodeBadFont     = "bad-font"     // a font cannot be used
	CodeTemplate    = "template"     // a book's own template fails
)

// A key or a value is wrong.
const (
	CodeUnknownKey = "unknown-key" // a key is misspelt or out of place
	CodeMissingKey = "missing-key" // a key that is needed is left out
	CodeWrongType  = "wrong-type"  // a value is of the wrong kind
	CodeBadValue   = "bad-value"   // a value is out of bounds, or not among the choices
	CodeBadName    = "bad-name"    // a text cannot be a name
	CodeBadPaper   = "bad-paper"   // a paper size cannot be read
	CodeDuplicate  = "duplicate"   // two things share an id
	CodeAmbiguous  = "ambiguous"   // a name could mean two things
	CodeUnused     = "unused"      // something has no effect
	CodeNoBase     = "no-base"     // a key for house rules is in a book with no base
)

// Nothing has the name that was given.
const (
	CodeUnknownBase      = "unknown-base"
	CodeUnknownColumn    = "unknown-column"
	CodeUnknownGenerator = "unknown-generator"
	CodeUnknownName      = "unknown-name"
	CodeUnknownRow       = "unknown-row"
	CodeUnknownStep      = "unknown-step"
	CodeUnknownTable     = "unknown-table"
	CodeUnknownTag       = "unknown-tag"
	CodeUnknownTemplate  = "unknown-template"
	CodeUnknownTheme     = "unknown-theme"
)

// A table does not add up.
const (
	CodeRowLength   = "row-length"  // a row has too many cells or too few
	CodeBadRange    = "bad-range"   // a range cannot be read
	CodeBadDice     = "bad-dice"    // dice cannot be read
	CodeGap         = "gap"         // no row holds a total
	CodeOverlap     = "overlap"     // two rows hold a total
	CodeUnreachable = "unreachable" // a row can never come up
	CodeCycle       = "cycle"       // rolls that can never end, or bases in a circle
)

// A page's Markdown does not say what it seems to.
const (
	CodeBrokenLink = "broken-link" // a link leads nowhere
	CodeBadLink    = "bad-link"    // a link is of a kind that is not allowed
	CodeBadEmbed   = "bad-embed"   // something cannot be shown where it stands
	CodeAttribute  = "attribute"   // what is in braces cannot be read
	CodeCallout    = "callout"     // a callout may not be the kind that was meant
	CodeFootnote   = "footnote"    // a footnote is missing or unused
	CodeHTML       = "html"        // HTML is not shown as such
	CodeSecret     = "secret"      // a secret cannot be read as one
)

// A generator fails.
const (
	CodeArguments  = "arguments"   // a function is given too many values or too few
	CodeNoChoice   = "no-choice"   // nothing is left to choose from
	CodeNoRow      = "no-row"      // no row holds what was looked up
	CodeNeverHolds = "never-holds" // a rule can never be met
	CodeTestFailed = "test-failed" // one of the book's tests fails
)

// Something cannot be printed as it is.
const (
	CodeNoFit         = "no-fit"         // it cannot fit on its paper
	CodeSmallType     = "small-type"     // the type is hard to read
	CodeLowResolution = "low-resolution" // a picture is too coarse for the size that it is printed at
	CodeShortened     = "shortened"      // a title is cut short
	CodeNotShown      = "not-shown"      // a screen pins or groups what it does not show
	CodeEmpty         = "empty"          // a publication has nothing in it
	CodeMissingGlyph  = "missing-glyph"  // no font has a character
	CodeBadPDF        = "bad-pdf"        // the PDF cannot be written
)
