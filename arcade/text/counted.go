package text

import "strconv"

// Counted writes an amount and a regular English noun: "1 line", "2.5 seconds".
// It is for what stays in English: the command line, the log and the config. The screen uses the catalogue's plurals.
func Counted[N int | float64](amount N, noun string) string {
	if amount != 1 {
		noun += "s"
	}
	return strconv.FormatFloat(float64(amount), 'f', -1, 64) + " " + noun
}
