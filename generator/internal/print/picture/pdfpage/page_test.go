package pdfpage

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func packed(keys string, data []byte) string {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return fmt.Sprintf("<<%s/Filter/FlateDecode/Length %d>>stream\r\n%s\nendstream", keys, out.Len(), &out)
}

// sample keeps its tree in a stream, inherits a box and a turn, has its content
// in two parts, and was saved again with another second part.
var sample = "%PDF-1.5\n% 9 0 obj\n" +
	"8 0 obj " + packed("/Type/ObjStm/N 2/First 9", []byte("1 0 2 16 <</Pages 2 0 R>><</Kids[3 0 R 2 0 R]/MediaBox[0 0 144 72]/Rotate 90/Resources<</Font<</F 6 0 R>>>>>>")) + " endobj\n" +
	"3 0 obj<</Parent 2 0 R/Contents[4 0 R 5 0 R]>>endobj\n" +
	"4 0 obj " + packed("", []byte("first")) + " endobj\n" +
	"5 0 obj<</Length 3>>stream\nold\nendstream endobj\n" +
	"6 0 obj<</Name(a \\) (b) 7 0 obj)/Parent 3 0 R/Self 6 0 R>>endobj\n" +
	"trailer<</Root 1 0 R>>\n" +
	"5 0 obj<</Length 7 0 R>>stream\nsecond\nendstream endobj 7 0 obj 6 endobj\n"

func TestRead(t *testing.T) {
	page, err := Read([]byte(sample), 1)
	if err != nil || page.W != 96 || page.H != 192 {
		t.Fatalf("%+v, %v", page, err)
	}
	objects := page.Page(20)
	if len(objects) != 2 || !bytes.Contains(objects[0], []byte("/F 21 0 R")) || string(objects[1]) != "<</Name (a \\) (b) 7 0 obj)\n/Self 21 0 R\n>>" {
		t.Fatalf("objects %q", objects)
	}
	_, data, _ := bytes.Cut(objects[0], []byte("stream\n"))
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if content, _ := io.ReadAll(reader); strings.Join(strings.Fields(string(content)), " ") != "first second" {
		t.Errorf("content %q", content)
	}
}

func TestRefusals(t *testing.T) {
	for want, file := range map[string]string{
		"not a PDF":      "hello",
		"cut off":        sample[:len(sample)/2],
		"locked":         strings.Replace(sample, "/Root", "/Encrypt 9 0 R/Root", 1),
		"cannot be read": strings.Replace(sample, "/Length 7 0 R", "/Filter/LZWDecode", 1),
		"damaged":        sample + "9 0 obj " + strings.Repeat("[", 1000),
	} {
		if _, err := Read([]byte(file), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	if _, err := Read([]byte(sample), 2); err == nil || !strings.Contains(err.Error(), "ends at page 1") {
		t.Error(err)
	}
}

func TestEachLimitHoldsExactly(t *testing.T) {
	for over := range 2 {
		nearlyFull := &file{unpacked: MaxUnpacked - 10}
		p := parser{rest: []byte(packed("", make([]byte, 10+over))), values: new(int)}
		if _, err := nearlyFull.unpack(p.object().(*stream)); (err != nil) != (over == 1) || over == 1 && !errors.Is(err, ErrLimit) {
			t.Errorf("%d bytes over: %v", over, err)
		}
		list := func(names int) []byte { return []byte(sample + "9 0 obj [" + strings.Repeat("/", names) + "]") }
		empty, err := readFile(list(0))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := readFile(list(MaxValues - empty.values + over)); (err != nil) != (over == 1) || over == 1 && !errors.Is(err, ErrLimit) {
			t.Errorf("%d values over: %v", over, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("%PDF-1 1 0 obj<</Pages 2 0 R>> 2 0 obj<</MediaBox[0 0 9 9]/Resources<</A[1 0 R]>>>> trailer<</Root 1 0 R>>"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if page, err := Read(data, 1); err == nil && (page.W < 1 || page.H < 1 || len(page.Page(1)) == 0) {
			t.Errorf("%+v", page)
		}
	})
}
