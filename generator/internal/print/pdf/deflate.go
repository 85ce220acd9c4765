package pdf

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/rulepress/rulepress/generator/internal/parallel"
)

var (
	errShape = errors.New("the PDF library wrote a file of an unexpected shape")
	// plainStream matches the start of a page's content or of a form, up to its data.
	plainStream = regexp.MustCompile(`(?s)^(\d+ 0 obj\n<<(?:/Type /XObject\n/Subtype /Form\n.*?)?)/Length (\d+) ?>>\nstream\n`)
	compressors = sync.Pool{New: func() any {
		w, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is a valid one
		return w
	}}
)

// deflate compresses the plain streams in a file that fpdf wrote, and renumbers
// its table of offsets. fpdf would compress them one after another and set up a
// megabyte of compressor for each, which is most of the time that a thousand pages take.
func deflate(file []byte) ([]byte, error) {
	const entry = len("0000000000 00000 n \n")
	end := bytes.LastIndex(file, []byte("startxref\n"))
	var tableAt, count int
	if _, err := fmt.Sscanf(string(file[max(end, 0):]), "startxref\n%d", &tableAt); err != nil || tableAt > end {
		return nil, errShape
	}
	if _, err := fmt.Sscanf(string(file[tableAt:end]), "xref\n0 %d", &count); err != nil || count < 2 {
		return nil, errShape
	}
	entriesAt := tableAt + len(fmt.Sprintf("xref\n0 %d\n", count)) + entry
	offsets, order := make([]int, count-1), make([]int, count-1)
	for i := range offsets {
		var err error
		if offsets[i], err = strconv.Atoi(string(file[entriesAt+i*entry:][:10])); err != nil {
			return nil, errShape
		}
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(offsets[a], offsets[b]) })
	objects := make([][]byte, len(order))
	parallel.For(len(order), func(n int) {
		next := tableAt
		if n+1 < len(order) {
			next = offsets[order[n+1]]
		}
		objects[n] = deflateObject(file[offsets[order[n]]:next])
	})
	out := slices.Clone(file[:offsets[order[0]]])
	for n, object := range objects {
		offsets[order[n]], out = len(out), append(out, object...)
	}
	newTableAt := len(out)
	out = append(out, file[tableAt:entriesAt]...)
	for _, offset := range offsets {
		out = fmt.Appendf(out, "%010d 00000 n \n", offset)
	}
	out = append(out, file[entriesAt+len(offsets)*entry:end]...)
	return fmt.Appendf(out, "startxref\n%d\n%%%%EOF\n", newTableAt), nil
}

func deflateObject(object []byte) []byte {
	head, _, isStream := bytes.Cut(object, []byte(">>\nstream\n"))
	if !isStream {
		return object
	}
	match := plainStream.FindSubmatch(object[:len(head)+len(">>\nstream\n")])
	if match == nil {
		return object
	}
	length, _ := strconv.Atoi(string(match[2]))
	data := object[len(match[0]):]
	var packed bytes.Buffer
	w, _ := compressors.Get().(*zlib.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data[:length]) // a buffer takes all that it is given
	_ = w.Close()
	out := fmt.Appendf(make([]byte, 0, len(head)+packed.Len()+64), "%s/Filter /FlateDecode /Length %d>>\nstream\n", match[1], packed.Len())
	return append(append(out, packed.Bytes()...), data[length:]...)
}
