package font

import (
	"io/fs"
	"path"
	"reflect"
	"strconv"
	"testing"

	"github.com/rulepress/rulepress/templates"
)

func TestANumberComesOutAsTheShaperWouldSetIt(t *testing.T) {
	files, _ := fs.Glob(templates.Files, "fonts/*.ttf")
	faces := []*Face{mono}
	for _, file := range files {
		faces = append(faces, Builtin(path.Base(file)))
	}
	for _, face := range faces {
		for n := 100; n < 200; n++ {
			text, mode := strconv.Itoa(n), Mode{Tracked: n%2 == 0}
			if got, want := face.Shape(text, mode), face.shape(text, mode); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s gives %+v, want %+v", face.Name(), got, want)
			}
		}
	}
}
