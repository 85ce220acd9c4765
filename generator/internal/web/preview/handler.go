package preview

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"html"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

//go:embed live.js
var liveScript []byte

// problemsShown is how many problems a page lists.
const problemsShown = 50

// state is what an open page is told.
type state struct {
	// Site names the build that is being served.
	Site string `json:"site"`
	// Failed is set if the book has errors, and Built if there has been a good build to show instead.
	Failed bool `json:"failed"`
	Built  bool `json:"built"`
	// Unmade lists the PDFs that have errors of their own.
	Unmade   []string `json:"unmade"`
	Problems []string `json:"problems"`
	More     int      `json:"more"`
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A page from elsewhere can point a name of its own at this machine, but cannot hide that name.
	if !isLoopback(r.Host) {
		http.Error(w, "This preview answers only to localhost.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This preview can only be read.", http.StatusMethodNotAllowed)
		return
	}
	select {
	case <-s.built:
	case <-r.Context().Done():
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")

	path := strings.TrimPrefix(r.URL.Path, "/")
	if pdf, ok := strings.CutPrefix(path, "_rulepress/view/"); ok {
		s.serveViewer(w, r, pdf)
		return
	}
	switch path {
	case "_rulepress/events":
		s.serveEvents(w, r)
	case "_rulepress/live.js":
		serveBytes(w, r, path, liveScript)
	case "_rulepress/viewer.js":
		serveBytes(w, r, path, viewerScript)
	default:
		s.serveFile(w, r, path)
	}
}

func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return strings.EqualFold(strings.TrimSuffix(host, "."), "localhost") || net.ParseIP(host).IsLoopback()
}

func (s *server) serveFile(w http.ResponseWriter, r *http.Request, path string) {
	if path == "" || strings.HasSuffix(path, "/") {
		path += "index.html"
	}
	data, build, found := s.file(r.Context(), path)
	switch {
	case !found:
		if _, _, isFolder := s.file(r.Context(), path+"/index.html"); isFolder {
			http.Redirect(w, r, (&url.URL{Path: "/" + path + "/"}).EscapedPath(), http.StatusFound)
			return
		}
		serveNothing(w, build)
	case strings.HasSuffix(path, ".html"):
		s.opened(path)
		servePage(w, http.StatusOK, build, data)
	default:
		serveBytes(w, r, path, data)
	}
}

// file returns a file's contents, making them first if need be, and the build that they belong to.
func (s *server) file(ctx context.Context, path string) (data []byte, build string, found bool) {
	s.mu.Lock()
	data, found = s.first[path]
	build, rest := s.buildName(), s.rest
	s.mu.Unlock()
	if found {
		return data, build, true
	} else if rest != nil {
		select {
		case <-rest:
		case <-ctx.Done():
		}
	}
	s.mu.Lock()
	data, found = s.files[path]
	build, makePart := s.buildName(), s.makers[path]
	s.mu.Unlock()
	if makePart == nil {
		return data, build, found
	}
	makePart(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if made, ok := s.lastGood[path]; ok {
		return made, build, true
	}
	return data, build, found
}

func serveBytes(w http.ResponseWriter, r *http.Request, path string, data []byte) {
	if strings.HasSuffix(path, ".js") { // some systems list a wrong type for it
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	// The browser asks each time, and is spared the file unless it has changed.
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, len(data), crc32.ChecksumIEEE(data)))
	http.ServeContent(w, r, path, time.Time{}, bytes.NewReader(data))
}

func serveNothing(w http.ResponseWriter, build string) {
	servePage(w, http.StatusNotFound, build, barePage("Not built",
		`<h1>Nothing is built at this address</h1><p>If the book has errors, they are listed below. <a href="/">Go to the front page</a>.</p>`))
}

func barePage(title, body string) []byte {
	return []byte(`<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
		`<link rel="icon" href="/assets/icon.svg"><title>` + html.EscapeString(title) + `</title><body style="font-family:system-ui,sans-serif;margin:2rem">` + body + `</body>`)
}

// servePage sends a page with the script that keeps it up to date.
func servePage(w http.ResponseWriter, status int, build string, page []byte) {
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	script := `<script src="/_rulepress/live.js" data-site="` + build + `"></script>`
	_, _ = w.Write(slices.Concat(page[:end], []byte(script), page[end:])) // the reader has gone
}

// state returns how things stand, and a channel that closes when that changes.
func (s *server) state() (state, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shown := min(len(s.problems), problemsShown)
	problems := append([]string{}, s.problems[:shown]...)
	return state{
		Site:   s.buildName(),
		Failed: s.failed, Built: s.builds > 0, Unmade: append([]string{}, s.unmade...),
		Problems: problems, More: len(s.problems) - shown,
	}, s.changed
}

func (s *server) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		now, changed := s.state()
		encoded, _ := json.Marshal(now) // strings always encode
		if _, err := fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", encoded); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
