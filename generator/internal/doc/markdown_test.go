package doc

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rulepress/rulepress/generator/internal/diag"
)

var awkward = rapid.Custom(func(t *rapid.T) string {
	parts := strings.Split("a|1|é|竜| |*|_|~|`|[|]|(|)|<|>|&|amp;|#|\\|!|-|+|.|=|:|@|^|\"|br", "|")
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 6).Draw(t, "parts"), "")
})

// seeded makes a property test draw the same cases every time, unless -rapid.seed says otherwise.
func seeded(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		t.Cleanup(func() { _ = flag.Set("rapid.seed", "0") })
		_ = flag.Set("rapid.seed", "1") // the flag takes any number
	}
}

func TestEscapeReadsBack(t *testing.T) {
	seeded(t)
	rapid.Check(t, func(t *rapid.T) {
		plain := strings.TrimSpace(awkward.Draw(t, "plain"))
		var d diag.List
		if got := show(ParseInline(Escape(plain), diag.Pos{}, &d)); got != plain || messages(&d) != "" {
			t.Fatalf("%q came back as %q %s", plain, got, messages(&d))
		}
		page := Parse(diag.NewFile("page.md", EscapeLine(Escape(plain))), &d)
		if got := showBlocks(page.Blocks); plain != "" && got != "p("+plain+")" {
			t.Fatalf("%q came back from a page as %q", plain, got)
		}
	})
}

func TestEscapeLeavesHarmlessMarks(t *testing.T) {
	for _, plain := range []string{"1d6*10", "HD < 3", "<5 ft", "Sword & board", "snake_case", "about ~5 ft", "20. natural"} {
		if got := Escape(plain); got != plain {
			t.Errorf("%q became %q", plain, got)
		}
	}
}

func TestMarkdownIsAsAPersonWouldTypeIt(t *testing.T) {
	for _, typed := range []string{"**Orc** & HD < 3", "**a *b* c** `d3`<br>~~e~~", "[a **trick**](roll:tricks*2), [rest](page:healing#rest)"} {
		if got := ParseInline(typed, diag.Pos{}, &diag.List{}).Markdown(); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestMarkdownReadsBack(t *testing.T) {
	links := []*Link{nil, nil, {Kind: ToRoll, Target: "a b", Times: 2}, {Kind: ToURL, Target: "https://example.com/(x)"}}
	runs := rapid.Custom(func(t *rapid.T) Run {
		return Run{Text: awkward.Draw(t, "text"), Style: Style(rapid.IntRange(0, 15).Draw(t, "style")), Link: rapid.SampledFrom(links).Draw(t, "link")}
	})
	seeded(t)
	rapid.Check(t, func(t *rapid.T) {
		text := Text(rapid.SliceOfN(runs, 1, 4).Draw(t, "runs")).joined()
		if got := ParseInline(text.Markdown(), diag.Pos{}, &diag.List{}); show(got) != show(text) {
			t.Fatalf("%q was written %q and came back as %q", show(text), text.Markdown(), show(got))
		}
	})
}
