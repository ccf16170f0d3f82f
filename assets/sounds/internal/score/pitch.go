// Package score holds the effects and the tunes, written for the synthesiser.
//
// The pitched effects keep to C, D, E, G and A, which the keys of all the tunes share.
package score

import (
	"fmt"
	"math"
	"strings"
)

// pitch is a MIDI note number: 60 is middle C, written C4.
type pitch int

const octave = 12

func (p pitch) hertz() float64 { return 440 * math.Exp2(float64(p-69)/octave) }

// cutNoteName reads a letter and any # or b. It returns their semitones above C, and the text that follows.
// Like every reader of notation here it panics on a slip, which is a fault in this package's source.
func cutNoteName(text string) (pitch, string) {
	class := pitch(strings.IndexByte("C D EF G A B", text[0]))
	if class < 0 {
		panic(fmt.Sprintf("%q does not start with a note name", text))
	}
	if rest, sharp := strings.CutPrefix(text[1:], "#"); sharp {
		return class + 1, rest
	}
	if rest, flat := strings.CutPrefix(text[1:], "b"); flat {
		return class - 1, rest
	}
	return class, text[1:]
}

// parsePitch reads a note such as F#5.
func parsePitch(text string) pitch {
	class, rest := cutNoteName(text)
	if len(rest) != 1 || rest[0] < '0' || rest[0] > '8' {
		panic(fmt.Sprintf("%q needs an octave from 0 to 8", text))
	}
	return class + octave*pitch(rest[0]-'0'+1)
}

func hertz(note string) float64 { return parsePitch(note).hertz() }
