package frame

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestAPackedFrameComesBackTheSame(t *testing.T) {
	texts := rapid.MakeCustom[Text](rapid.MakeConfig{Fields: map[reflect.Type]map[string]*rapid.Generator[any]{
		reflect.TypeFor[Text](): {"Face": rapid.Just(Text{}.Face).AsAny()},
	}})
	rapid.Check(t, func(t *rapid.T) {
		f := New(100, 200)
		f.Texts, f.Shapes = rapid.SliceOfN(texts, 1, 9).Draw(t, "texts"), rapid.SliceOfN(rapid.Make[Shape](), 1, 9).Draw(t, "shapes")
		inner, shared := &Frame{W: 3, H: 4, Texts: f.Texts[:1]}, &Frame{Shared: true, Shapes: f.Shapes}
		inner.Marks = rapid.SliceOfN(rapid.Make[Mark](), 1, 9).Draw(t, "marks")
		f.Place(1, 2, inner)
		f.Place(3, 4, shared)
		if back := Pack(f).Frame(); !reflect.DeepEqual(back, f) || back.Children[1].Frame != shared {
			t.Fatalf("got %+v", back)
		}
	})
}
