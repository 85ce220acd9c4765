//go:build !unix

package main

import (
	"math"
	"os"
)

// peakMegabytes is unknown where a finished process does not report it.
func peakMegabytes(*os.ProcessState) float64 { return math.NaN() }
