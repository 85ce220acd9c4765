//go:build !linux

package main

// preferLargePages has nothing to ask of this system.
func preferLargePages(int) {}
