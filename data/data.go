// Package data embeds the built-in books. Each keeps its own terms, in its
// README.md, and is outside the licence of the code.
package data

import "embed"

// Books holds a folder for each built-in book.
//
//go:embed */*
var Books embed.FS
