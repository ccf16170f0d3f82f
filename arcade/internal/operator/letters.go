package operator

import (
	"slices"
	"strings"
	"unicode"

	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/text"
)

// lettersPage has a line for each letter of a name, padded to a length, and one that saves them.
// A letter that the stick cannot spell stays as it is until it is stepped.
func lettersPage(title text.ID, name string, length int, save func(string)) *menu.Page {
	letters := []rune(name)
	letters = append(letters, slices.Repeat([]rune{' '}, max(length-len(letters), 0))...)
	entries := func() (entries []menu.Entry) {
		for i, letter := range letters {
			entries = append(entries, menu.Entry{
				Label: text.New("names.letter", text.Digits("number", i+1)), Value: text.Verbatim(string(letter)),
				Adjust: func(step int) { letters[i] = nextLetter(letter, step) },
			})
		}
		spelled := strings.TrimSpace(string(letters))
		return append(entries, done("names.save", "", func() { save(spelled) }).Showing(text.Verbatim(spelled)))
	}
	return &menu.Page{Title: text.New(title), Entries: entries}
}

func nextLetter(letter rune, step int) rune {
	at := strings.IndexRune(scores.Alphabet, unicode.ToUpper(letter))
	if at < 0 {
		at = strings.IndexByte(scores.Alphabet, ' ')
	}
	return rune(scores.Alphabet[controls.Wrap(at+step, len(scores.Alphabet))])
}
