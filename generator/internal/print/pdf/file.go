package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/klauspost/compress/zlib"
)

var errShape = errors.New("the PDF library wrote a file of an unexpected shape")

// file is what fpdf wrote, taken apart so that objects can be added and changed.
type file struct {
	// objects holds what lies between "obj" and "endobj", by number. None has the number 0.
	objects       [][]byte
	catalog, info int
}

// resourcesObject is the number that fpdf gives the dictionary that all pages share.
const resourcesObject = 2

// pageObject returns the number of a page, counted from 0. Its content has the next.
func pageObject(page int) int { return 3 + 2*page }

func parseFile(data []byte) (*file, error) {
	const entry = len("0000000000 00000 n \n")
	end := bytes.LastIndex(data, []byte("startxref\n"))
	var tableAt, count int
	if _, err := fmt.Sscanf(string(data[max(end, 0):]), "startxref\n%d", &tableAt); err != nil || tableAt > end {
		return nil, errShape
	}
	if _, err := fmt.Sscanf(string(data[tableAt:end]), "xref\n0 %d", &count); err != nil || count < 3 {
		return nil, errShape
	}
	entries := data[tableAt+len(fmt.Sprintf("xref\n0 %d\n", count)):]
	starts := make([]int, count)
	for n := range starts {
		var err error
		if starts[n], err = strconv.Atoi(string(entries[n*entry:][:10])); err != nil {
			return nil, errShape
		}
	}
	ends := append(slices.Sorted(slices.Values(starts)), tableAt)
	f := &file{objects: make([][]byte, count), catalog: count - 1, info: count - 2}
	for n := 1; n < count; n++ {
		at, _ := slices.BinarySearch(ends, starts[n])
		_, body, opened := bytes.Cut(data[starts[n]:ends[at+1]], []byte(" 0 obj\n"))
		end := bytes.LastIndex(body, []byte("\nendobj"))
		if !opened || end < 0 {
			return nil, errShape
		}
		f.objects[n] = body[:end]
	}
	return f, nil
}

// add returns a reference to a new object.
func (f *file) add(object []byte) string {
	f.objects = append(f.objects, object)
	return reference(len(f.objects) - 1)
}

func (f *file) addf(format string, values ...any) string {
	return f.add(fmt.Appendf(nil, format, values...))
}

func reference(number int) string { return strconv.Itoa(number) + " 0 R" }

// insert puts text into an object, after the first occurrence of a marker, and reports whether there is one.
func (f *file) insert(number int, marker, text string) bool {
	before, after, found := bytes.Cut(f.objects[number], []byte(marker))
	if found {
		f.objects[number] = slices.Concat(before, []byte(marker), []byte(text), after)
	}
	return found
}

// bytes joins the objects, and adds their table.
func (f *file) bytes() []byte {
	const overhead = 48 // of an object, with its line in the table
	size := 256
	for _, object := range f.objects {
		size += len(object) + overhead
	}
	out := append(make([]byte, 0, size), "%PDF-1.7\n%\xE2\xE3\xCF\xD3\n"...)
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(f.objects))
	for n := 1; n < len(f.objects); n++ {
		offset := strconv.Itoa(len(out))
		table = append(append(append(table, "0000000000"[len(offset):]...), offset...), " 00000 n \n"...)
		out = append(strconv.AppendInt(out, int64(n), 10), " 0 obj\n"...)
		out = append(append(out, f.objects[n]...), "\nendobj\n"...)
	}
	return fmt.Appendf(out, "%strailer\n<</Size %d /Root %d 0 R /Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(f.objects), f.catalog, f.info, len(out))
}

// compressor is kept between streams: setting one up takes longer than a page does.
type compressor struct {
	writer *zlib.Writer
	packed bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	writer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is a valid one
	return &compressor{writer: writer}
}}

// stream returns an object that holds data, and has the given keys in its dictionary.
func stream(keys string, data []byte) []byte {
	const worthCompressing = 200
	if len(data) >= worthCompressing {
		c := compressors.Get().(*compressor)
		defer compressors.Put(c)
		c.packed.Reset()
		c.writer.Reset(&c.packed)
		_, _ = c.writer.Write(data) // a buffer takes all that it is given
		_ = c.writer.Close()
		keys, data = keys+"/Filter /FlateDecode ", c.packed.Bytes()
	}
	head := "<<" + keys + "/Length " + strconv.Itoa(len(data)) + ">>\nstream\n"
	return slices.Concat([]byte(head), data, []byte("\nendstream"))
}
