package generator_test

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulepress/rulepress/generator"
)

const skyTable = "[table.sky]\nroll = 'd4'\ncolumns = ['Roll', 'Sky']\nrows = [['1-2', 'Sun'], ['3-4', 'Rain']]\n"

func buildFiles(t *testing.T, book *generator.Book, o generator.BuildOptions) (generator.Files, *generator.Report) {
	t.Helper()
	files, report, err := book.BuildFiles(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return files, report
}

func TestABookMakesWhatItListsInMemoryAsOnDisk(t *testing.T) {
	book := bookOf(skyTable + "[screen.gm]\n[booklet.rules]\nfold = true\n[cards.sky]\nfrom = 'sky'\ntitle = 'Weather'\n")
	var steps []int
	files, report := buildFiles(t, book, generator.BuildOptions{Progress: func(done, total int) { steps = append(steps, total-done) }})
	var titles []string
	var listed, made []generator.Output
	for _, p := range book.Publications() {
		titles = append(titles, p.Name+" "+p.Title)
		for _, file := range p.Files {
			listed = append(listed, generator.Output{Path: file, Kind: p.Kind, ID: p.ID})
		}
	}
	for _, o := range report.Outputs {
		made = append(made, generator.Output{Path: o.Path, Kind: o.Kind, ID: o.ID})
	}
	if want := []string{"screen-gm GM screen", "booklet-rules Rules booklet", "cards-sky Weather (cards)"}; !slices.Equal(titles[1:], want) {
		t.Errorf("listed %q", titles)
	}
	if !slices.Equal(listed, made) || !slices.Equal(steps, []int{4, 3, 2, 1, 0}) {
		t.Errorf("listed %v, and made %v in the steps %v", listed, made, steps)
	}
	dir := t.TempDir()
	if _, err := book.Build(t.Context(), dir, generator.BuildOptions{}); err != nil {
		t.Fatal(err)
	}
	onDisk := filesIn(t, filepath.Join(dir, book.Name()))
	delete(onDisk, ".rulepress-files")
	if !maps.EqualFunc(onDisk, files, func(a string, b []byte) bool { return a == string(b) }) {
		t.Error("the files in memory are not those on disk")
	}
}

func TestAPreviewLinksToPDFsAndNoticesPanelsThatMove(t *testing.T) {
	preview := &generator.Preview{}
	build := func(only string, skyPanel string) (generator.Files, *generator.Report) {
		book := bookOf(skyTable + strings.Replace(skyTable, "sky", "sea", 1) + "[screen.gm]\npanels = 2\npin.sky = " + skyPanel)
		return buildFiles(t, book, generator.BuildOptions{Only: []string{only}, Preview: preview})
	}
	files, _ := build("site", "1")
	if !strings.Contains(string(files["site/index.html"]), "downloads/screen-gm.pdf") || files["site/downloads/screen-gm.pdf"] != nil {
		t.Error("the site should link to the PDF, and not wait for it")
	}
	for _, step := range []struct {
		panel string
		stale bool
	}{{"1", false}, {"2", true}, {"2", false}} {
		if _, report := build("screen", step.panel); report.SiteIsStale != step.stale {
			t.Errorf("with the table on panel %s, stale is %v", step.panel, report.SiteIsStale)
		}
	}
}

func TestABuiltInBookCanBeStartedInMemory(t *testing.T) {
	files, err := generator.InitFiles(generator.InitOptions{Base: "bloodline"})
	if err != nil {
		t.Fatal(err)
	}
	if book := generator.OpenFS("bloodline", files.FS()); len(book.Diagnostics()) > 0 || !strings.Contains(book.Title(), "House Rules") {
		t.Errorf("%s: %v", book.Title(), book.Diagnostics())
	}
}

func TestABaseIsFoundInTheSameFileSystem(t *testing.T) {
	shelf := generator.Files{
		"games/core/book.toml": []byte(skyTable),
		"house/book.toml":      []byte("book.base = '../games/core'"),
		"lost/book.toml":       []byte("book.base = '../../core'"),
		"loop/book.toml":       []byte("book.base = '../loop'"),
	}.FS()
	for dir, code := range map[string]string{"house": "", "lost": generator.CodeUnknownBase, "loop": generator.CodeCycle, "games": generator.CodeNoBook} {
		book, err := generator.OpenIn(shelf, dir)
		if err == nil {
			_, err = book.Odds("sky")
		}
		if found, _ := errors.AsType[generator.Diagnostics](err); (code == "") != (err == nil) || err != nil && found[0].Code != code {
			t.Errorf("%s: got %v, want the code %q", dir, err, code)
		}
	}
}

func TestSecretsReachOnlyWhatAsksForThem(t *testing.T) {
	book := generator.OpenFS("inn", generator.Files{
		"book.toml": []byte(skyTable + "[booklet.gm]\nsecrets = true\n[booklet.players]\n"),
		"index.md":  []byte("# Inn\n\nWarm. [A vampire.](secret:)\n"),
	}.FS())
	for _, secrets := range []bool{false, true} {
		files, _ := buildFiles(t, book, generator.BuildOptions{Secrets: secrets})
		shown, offered := strings.Contains(string(files["site/index.html"]), "vampire"), files["site/downloads/booklet-gm.pdf"] != nil
		if shown != secrets || offered != secrets || files["booklet-gm.pdf"] == nil || files["site/downloads/booklet-players.pdf"] == nil {
			t.Errorf("with Secrets %v, the secret is shown: %v, and its booklet offered: %v", secrets, shown, offered)
		}
	}
}

func TestADraftBuildsWithAGap(t *testing.T) {
	book := bookOf(strings.Replace(skyTable, "3-4", "4", 1))
	_, report := buildFiles(t, book.Draft().Reload(), generator.BuildOptions{})
	if len(report.Warnings) != 1 || report.Warnings[0].Code != generator.CodeGap || !book.Diagnostics().HasErrors() {
		t.Errorf("the draft has %v, and the book %v", report.Warnings, book.Diagnostics())
	}
}

func TestOnePageIsTheSameAsInTheWholeSite(t *testing.T) {
	book := bookOf(skyTable + "[screen.gm]\n")
	whole, _ := buildFiles(t, book, generator.BuildOptions{Only: []string{"site"}})
	for _, page := range []string{"index.html", "screens/gm-1.html"} {
		part, _ := buildFiles(t, book, generator.BuildOptions{Only: []string{"site"}, OnlyPages: []string{page}})
		if name := "site/" + page; part[name] == nil || string(part[name]) != string(whole[name]) || len(part) >= len(whole) {
			t.Errorf("%s differs, or comes with %d of the %d files", page, len(part), len(whole))
		}
	}
}

func TestTheSiteHasThePanelsOfThePaperThatIsAskedFor(t *testing.T) {
	book := "[screen.gm]\n"
	for _, id := range strings.Fields("a b c d e f g h i j k l m n o p q r s t u v w x y z") {
		book += strings.Replace(skyTable, "sky", id, 1)
	}
	var counts []int
	for _, paper := range []string{"a3", "a6"} {
		files, report := buildFiles(t, bookOf(book), generator.BuildOptions{Paper: paper})
		panels, _ := fs.Glob(files.FS(), "site/screens/gm-*.html")
		if counts = append(counts, report.Outputs[1].Pages); len(panels) != report.Outputs[1].Pages {
			t.Errorf("on %s the PDF has %d panels, and the site %d", paper, report.Outputs[1].Pages, len(panels))
		}
	}
	if counts[0] == counts[1] {
		t.Errorf("both papers take %d panels, so this shows nothing", counts[0])
	}
}
