package doc

// These limits lie far above what a real page needs. They keep the time and
// memory that a page takes in proportion to its length.
const (
	// MaxLines is the number of lines in a page.
	MaxLines = 200_000
	// MaxNesting is how deep quotes, lists, footnotes and links may lie within one another.
	MaxNesting = 20
	// MaxBlankLines is how many blank lines a page may have inside its lists, each counted once for every list around it.
	MaxBlankLines = 200_000
	// MaxParagraphBytes is the length of one paragraph, heading or cell that holds markup.
	MaxParagraphBytes = 64 << 10
	// MaxMarks is how many of the characters * _ ~ ` [ and < one paragraph, heading or cell may hold.
	MaxMarks = 2000
	// MaxColumns is the number of columns in a pipe table.
	MaxColumns = 200
	// MaxCells is the number of cells in all the pipe tables of a page.
	MaxCells = 500_000
	// MaxRollTimes is the largest n in a link to roll:table*n.
	MaxRollTimes = 100
)
