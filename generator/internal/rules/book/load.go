package book

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rulepress/rulepress/generator/internal/diag"
	"github.com/rulepress/rulepress/generator/internal/doc"
	"github.com/rulepress/rulepress/generator/internal/parallel"
	"github.com/rulepress/rulepress/generator/internal/rules/dice"
	"github.com/rulepress/rulepress/generator/internal/rules/overlay"
	"github.com/rulepress/rulepress/generator/internal/rules/source"
	"github.com/rulepress/rulepress/generator/internal/rules/table"
)

// MaxBases is how long a chain of bases may be.
const MaxBases = 16

// loader holds what is needed only while a book is read.
type loader struct {
	*Book
	d *diag.List
	// builtIn has a folder for each built-in book.
	builtIn fs.FS
	// manifests holds each layer's book.toml.
	manifests []*source.Value
	// rules is the merged TOML of all layers so far.
	rules *overlay.Rules
	// settings and money are the merged [book] and [money]; the base… fields are as the nearest base had them.
	settings, money, baseSettings, baseMoney *source.Value
	basePages                                []*Page
	// partial is set when a file could not be read, so that what seems missing may be in it.
	partial bool
	bag     dice.Bag
	// anchors holds, for each page that a link has led into, its anchors under their exact forms and their ids.
	anchors map[*Page]map[string]string
	// shown holds the names in Images.
	shown map[string]bool
	// repeatedCells counts the cells of each table that a page shows after its first showing.
	repeatedCells int
	// filteredRows counts the rows that conditions have been tried on.
	filteredRows int
	// overBuiltIn holds the layers whose base is a built-in book.
	overBuiltIn map[*layer]bool
	secrecy
	spreadsheets
	// entryFiles gives the table and name of the entry that each file of a folder holds, by the file's pageKey.
	entryFiles map[string]entryFile
}

// Load reads a book and its bases, and reports every mistake that it can to d.
// builtIn has a folder for each book that may be named as a base. The result is
// nil only if book.toml or a base could not be read at all.
func Load(folder Folder, builtIn fs.FS, d *diag.List) *Book {
	whole := newLoader(folder.Name, builtIn, d)
	if whole.load(folder) == nil {
		return nil
	}
	whole.loadPublic(folder)
	return whole.Book
}

func newLoader(name string, builtIn fs.FS, d *diag.List) *loader {
	b := &Book{Name: name, pages: map[string]*Page{}, placement: newPlacement(), pictures: map[*table.Row]*doc.Image{}}
	b.Public = b
	return &loader{
		Book: b, d: d, builtIn: builtIn,
		anchors: map[*Page]map[string]string{}, shown: map[string]bool{}, entryFiles: map[string]entryFile{}, overBuiltIn: map[*layer]bool{},
	}
}

func (l *loader) load(folder Folder) *Book {
	if !l.open(&layer{Folder: folder}) {
		return nil
	}
	l.readLanguage()
	for _, layer := range slices.Backward(l.layers) {
		l.lay(layer)
	}
	l.readSettings()
	l.withholdItems()
	l.readTables()
	var index *writer
	rulebook := l.rulebookNames()
	parallel.Do(l.readRecipes, func() { index = l.refIndexPage(rulebook) })
	l.generatePages(index)
	l.resolveLinks()
	l.tryGenerators()
	l.typeset()
	l.readScreens()
	l.readPacks()
	l.readBooklets()
	l.readDecks()
	return l.Book
}

// open reads a layer's book.toml, then opens the base that it names.
func (l *loader) open(this *layer) bool {
	file := this.text(Manifest, l.d)
	if file == nil {
		return false
	}
	manifest := source.Parse(file, l.d)
	if manifest == nil {
		return false
	}
	l.layers, l.manifests = append(l.layers, this), append(l.manifests, manifest)
	top := l.field(manifest).Section(Manifest)
	if format := top.Key("format"); format.Int(1, 1<<30, 1) > Format {
		format.Errorf("newer-format", "this book is in format %s, and this rulepress reads up to format %d: upgrade rulepress", format.Value.Text, Format)
		return false
	}
	base := top.Key("book").Section("[book]").Key("base")
	if !base.Want(source.String) {
		return !base.Given()
	}
	below := l.findBase(this, base)
	if below == nil {
		return false
	}
	if i := slices.IndexFunc(l.layers, func(other *layer) bool { return below.Same(other.Folder) }); i >= 0 {
		var names []string
		for _, layer := range append(l.layers, below) {
			names = append(names, layer.Name)
		}
		l.d.Errorf(l.manifests[0].Get("book").Get("base").Pos, "cycle", "these books stand on each other in a circle: %s", strings.Join(names, " → ")).
			Hintf(`remove "base" from the book that holds the rules themselves`)
		return false
	}
	if len(l.layers) > MaxBases {
		base.Errorf("limit", "a chain of bases may be %d long at most", MaxBases)
		return false
	}
	return l.open(below)
}

// BuiltIn returns the built-in book with a name, if there is one.
func BuiltIn(books fs.FS, name string) (Folder, bool) {
	sub, err := fs.Sub(books, name)
	if err != nil || strings.Contains(name, "/") {
		return Folder{}, false
	}
	folder := Folder{Name: name, FS: sub}
	return folder, folder.IsBook()
}

// BuiltInNames lists the built-in books.
func BuiltInNames(books fs.FS) []string {
	manifests, _ := fs.Glob(books, "*/"+Manifest) // the pattern is well formed
	for i, name := range manifests {
		manifests[i] = path.Dir(name)
	}
	return manifests
}

// IsBook reports whether the folder has a book.toml.
func (f Folder) IsBook() bool {
	_, err := fs.Stat(f.FS, Manifest)
	return err == nil
}

func (l *loader) findBase(above *layer, base source.Field) *layer {
	name := strings.ReplaceAll(base.String(), `\`, "/")
	below := &layer{depth: above.depth + 1, prefix: path.Join(above.prefix, name) + "/"}
	if folder, ok := BuiltIn(l.builtIn, name); ok {
		below.Folder, below.prefix, l.overBuiltIn[above] = folder, name+"/", true
		return below
	}
	known := BuiltInNames(l.builtIn)
	if folder, ok := above.Relative(name); ok {
		below.Folder = folder
		return below
	}
	if _, ok := above.Relative("../" + name); ok {
		known = []string{"../" + name}
	}
	base.Errorf("unknown-base", "there is no book %q to use as a base", name).
		Hintf("%s", diag.DidYouMean(name, known)+` (a base is a built-in book, or a path from this folder such as "../core")`)
	return nil
}

// field wraps a whole table for reading.
func (l *loader) field(v *source.Value) source.Field {
	if v == nil {
		return source.Read(source.Entry{Pos: l.Pos}, l.d)
	}
	return source.Read(source.Entry{Pos: v.Pos, Value: v}, l.d)
}

// lay reads one layer's files and lays them over what has been read so far.
func (l *loader) lay(this *layer) {
	toml, markdown := this.contents(l.d)
	files := readEach(l, this, toml, func(_ string, file *diag.File, d *diag.List) *source.Value { return source.Parse(file, d) })
	files = append([]*source.Value{l.manifests[this.depth]}, files...)
	taken := map[string]bool{}
	for _, file := range files {
		l.readSources(file, markdown, taken)
	}
	l.inParallel(len(files), func(i int, d *diag.List) { l.conceal(files[i], d) })
	pages := readEach(l, this, slices.DeleteFunc(markdown, func(name string) bool { return taken[name] }), l.page)
	l.laySettings(files)
	var removed []source.Field
	l.rules, removed = overlay.Apply(l.rules, l.overBuiltIn[this], files, l.d)
	l.layPages(pages, removed)
}

// inParallel shares n pieces of work among the cores, and reports what they find in their order.
func (l *loader) inParallel(n int, work func(i int, d *diag.List)) {
	found := make([]diag.List, n)
	parallel.For(n, func(i int) { work(i, &found[i]) })
	for i := range found {
		l.d.Merge(&found[i])
	}
}

// readEach reads some text files of a layer side by side, and leaves out those that cannot be read.
func readEach[T any](l *loader, from *layer, names []string, read func(name string, file *diag.File, d *diag.List) *T) []*T {
	from, release := from.held()
	defer release()
	all := make([]*T, len(names))
	l.inParallel(len(names), func(i int, d *diag.List) {
		if file := from.text(names[i], d); file != nil {
			all[i] = read(names[i], file, d)
		}
	})
	l.partial = l.partial || slices.Contains(all, nil)
	return slices.DeleteFunc(all, func(v *T) bool { return v == nil })
}

// decodeTable reads one table, as the book's settings have it.
func (l *loader) decodeTable(item *overlay.Item, d *diag.List) *table.Table {
	return table.Decode(source.Read(item.Entry, d), table.Context{Dice: l.Dice, Coins: l.Coins, Bag: &l.bag, Changed: item.Changed, Public: l.public, Words: l.Words}, d)
}

func (l *loader) readTables() {
	items := l.rules.Of("table")
	tables := make([]*table.Table, len(items))
	l.inParallel(len(items), func(i int, d *diag.List) { tables[i] = l.decodeTable(items[i], d) })
	l.Tables = table.NewSet(tables)
	l.Tables.Partial, l.Tables.Removed, l.Tables.Displaced = l.partial, map[string]diag.Pos{}, l.rules.Displaced
	for key, pos := range l.rules.Removed {
		if key.Kind == "table" {
			l.Tables.Removed[key.ID] = pos
		}
	}
	l.Tables.Link(l.d)
}
