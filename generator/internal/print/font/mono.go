package font

import "golang.org/x/image/font/gofont/gomono"

// MonoPitch is the width of every character of Mono, in ems.
const MonoPitch = 0.6

var mono = &Face{name: "Go-Mono.ttf", read: func() []byte { return gomono.TTF }}

// Mono returns Go Mono, for blocks of code, falling back on another family for what it lacks.
func Mono(fallback *Family) *Family {
	stack := append(Stack{mono}, fallback.Regular...)
	return &Family{Regular: stack, Bold: stack, Italic: stack, BoldItalic: stack}
}
