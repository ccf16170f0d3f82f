package ui

import (
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/text"
)

// Text is UTF-8 to draw. A Pen makes it without allocating, and it is good until the next frame begins.
type Text []byte

// keep takes the frame's words with more appended, and returns what was added.
func (p Pen) keep(longer []byte) Text {
	start := len(p.words)
	p.words = longer
	return longer[start:len(longer):len(longer)]
}

// Say words a message in the pen's language.
func (p Pen) Say(id text.ID, args ...text.Arg) Text {
	return p.keep(p.Language.Append(p.words, id, args...))
}

// Name words a text from the settings, such as a mode's title.
func (p Pen) Name(english string) Text { return p.Text(p.Language.Name(english)) }

// Text joins strings that are worded already, or are only signs.
func (p Pen) Text(parts ...string) Text {
	words := p.words
	for _, part := range parts {
		words = append(words, part...)
	}
	return p.keep(words)
}

// Digits writes a number that is never grouped.
func (p Pen) Digits(n int) Text { return p.keep(strconv.AppendInt(p.words, int64(n), 10)) }

// Number writes a quantity, its digits grouped as the language does.
func (p Pen) Number(n int) Text { return p.keep(p.Language.AppendNumber(p.words, n)) }

// Join is one text after another.
func (p Pen) Join(first, second Text) Text {
	return p.keep(append(append(p.words, first...), second...))
}

// Upper is a text in capitals.
func (p Pen) Upper(t Text) Text {
	words := p.words
	for _, r := range t.runes {
		if r == 'ß' {
			words = append(words, "SS"...)
		} else {
			words = utf8.AppendRune(words, unicode.ToUpper(r))
		}
	}
	return p.keep(words)
}

// composed joins letters to the accents that follow them. That may allocate, so it leaves other marks to the shaper.
func (t Text) composed() Text {
	for _, r := range t.runes {
		accent, jamo, voicing := 0x300 <= r && r <= 0x36F, 0x1100 <= r && r <= 0x11FF, r == 0x3099 || r == 0x309A
		if accent || jamo || voicing {
			return norm.NFC.Bytes(t)
		}
	}
	return t
}

// runes yields each character and its offset.
func (t Text) runes(yield func(int, rune) bool) {
	for i := 0; i < len(t); {
		r, size := utf8.DecodeRune(t[i:])
		if !yield(i, r) {
			return
		}
		i += size
	}
}
