package score

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Time is counted in steps, which are sixteenth notes. Every bar is in 4/4.
const (
	beatSteps = 4
	barSteps  = 16
)

// note is a pitch with its start and length in steps.
type note struct {
	pitch     pitch
	at, steps int
}

// parseMelody reads one string for each bar. "E5:3" is a note of three steps, and "r:2" a rest of two.
func parseMelody(bars []string) []note {
	var notes []note
	at := 0
	for i, bar := range bars {
		for word := range strings.FieldsSeq(bar) {
			name, length, _ := strings.Cut(word, ":")
			steps, err := strconv.Atoi(length)
			if err != nil {
				panic(fmt.Sprintf("%q in %q needs a length", word, bar))
			}
			if name != "r" {
				notes = append(notes, note{parsePitch(name), at, steps})
			}
			at += steps
		}
		if at != (i+1)*barSteps {
			panic(fmt.Sprintf("%q does not fill a bar", bar))
		}
	}
	return notes
}

// chord's pitches are counted from any C. Its tones are the root, the third, the fifth and perhaps a seventh.
type chord struct {
	tones []pitch
	bass  pitch
}

// parseChord reads a symbol such as Am7 or G/B.
func parseChord(symbol string) chord {
	upper, lower, inverted := strings.Cut(symbol, "/")
	root, quality := cutNoteName(upper)
	c := chord{bass: root}
	if inverted {
		c.bass, _ = cutNoteName(lower)
	}
	intervals, known := map[string][]pitch{
		"": {0, 4, 7}, "m": {0, 3, 7}, "sus4": {0, 5, 7},
		"7": {0, 4, 7, 10}, "m7": {0, 3, 7, 10}, "maj7": {0, 4, 7, 11},
	}[quality]
	if !known {
		panic(fmt.Sprintf("%q is not a known chord", symbol))
	}
	for _, interval := range intervals {
		c.tones = append(c.tones, root+interval)
	}
	return c
}

// parseChords reads bars divided by "|", and returns the chord at each step. Two chords share a bar equally.
func parseChords(text string) []chord {
	var chords []chord
	for bar := range strings.SplitSeq(text, "|") {
		symbols := strings.Fields(bar)
		for step := range barSteps {
			chords = append(chords, parseChord(symbols[step*len(symbols)/barSteps]))
		}
	}
	return chords
}

// from moves a pitch by octaves until it is the first of its name at or above the floor.
func (p pitch) from(floor pitch) pitch { return floor + ((p-floor)%octave+octave)%octave }

func (c chord) has(p pitch) bool {
	return slices.ContainsFunc(c.tones, func(tone pitch) bool { return tone.from(0) == p.from(0) })
}

// voicing is three notes within the octave from G3, under the melody. Keeping every chord in one
// octave holds common notes still and moves the others by small steps. A seventh chord leaves its root to the bass.
func (c chord) voicing() []pitch {
	const floor = 55
	var voices []pitch
	for _, tone := range c.tones[len(c.tones)-3:] {
		voices = append(voices, tone.from(floor))
	}
	slices.Sort(voices)
	return voices
}

// figure says which pitches a character of a pattern plays over a chord.
type figure func(symbol byte, over chord) []pitch

// bassFigure plays the bass note for 1, its octave for 8, and the chord's next third or fifth for 3 or 5.
func bassFigure(symbol byte, over chord) []pitch {
	const floor = 33
	low := over.bass.from(floor)
	switch symbol {
	case '1':
		return []pitch{low}
	case '3':
		return []pitch{over.tones[1].from(low)}
	case '5':
		return []pitch{over.tones[2].from(low)}
	case '8':
		return []pitch{low + octave}
	}
	panic(fmt.Sprintf("%q is not a bass note", symbol))
}

// arpeggioFigure counts up the voicing from 1, and on into the next octave.
func arpeggioFigure(symbol byte, over chord) []pitch {
	voices, n := over.voicing(), int(symbol-'1')
	return []pitch{voices[n%len(voices)] + octave*pitch(n/len(voices))}
}

func chordFigure(_ byte, over chord) []pitch { return over.voicing() }

// accompany repeats a pattern over the chords. It has a character for each step: "." rests and "-" holds.
// A held note is struck again if the chord changes under it.
func accompany(pattern string, chords []chord, play figure) []note {
	var notes []note
	var symbol byte
	sounding := 0
	for step, over := range chords {
		next := pattern[step%len(pattern)]
		if next == '-' && slices.Equal(over.tones, chords[step-1].tones) {
			for i := len(notes) - sounding; i < len(notes); i++ {
				notes[i].steps++
			}
			continue
		}
		if sounding = 0; next != '-' {
			symbol = next
		}
		if symbol != '.' {
			for _, p := range play(symbol, over) {
				notes = append(notes, note{p, step, 1})
				sounding++
			}
		}
	}
	return notes
}

// harmonise shadows a melody's chord notes with the next one a third or more below. Passing notes go alone.
func harmonise(melody []note, chords []chord) []note {
	const minorThird = 3
	var second []note
	for _, n := range melody {
		over := chords[n.at]
		if n.steps < 2 || !over.has(n.pitch) {
			continue
		}
		for n.pitch -= minorThird; !over.has(n.pitch); {
			n.pitch--
		}
		if chords[n.at+n.steps-1].has(n.pitch) {
			second = append(second, n)
		}
	}
	return second
}
