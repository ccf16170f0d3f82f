// Package spelling guesses which name a mistyped one was meant to be.
package spelling

import (
	"math"

	"github.com/agnivade/levenshtein"
)

// Nearest finds the name that is the fewest slips from what was typed, allowing one slip and another for every three
// letters. Names are compared as fold gives them, and typed must be folded already. Of equals, the first wins.
func Nearest(typed string, names []string, fold func(string) string) (string, bool) {
	return NearestWithin(typed, names, fold, func(string) int { return len(typed)/3 + 1 })
}

// NearestWithin is Nearest where allowed gives the most slips for each name.
func NearestWithin(typed string, names []string, fold func(string) string, allowed func(string) int) (string, bool) {
	best, least := "", math.MaxInt
	for _, name := range names {
		if slips := levenshtein.ComputeDistance(typed, fold(name)); slips < least && slips <= allowed(name) {
			best, least = name, slips
		}
	}
	return best, best != ""
}
