package typeface

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
)

// AppendLine adds the pieces of a line to dst, in the order that they stand from left to right.
func (f *Face) AppendLine(dst []rune, text []byte, how Reading) []rune {
	start, backwards := len(dst), false
	for rest := text; len(rest) > 0; {
		piece, size := f.Next(rest, how)
		if Borrowed(piece) || piece == Blank {
			r, _ := utf8.DecodeRune(rest)
			backwards = backwards || runsRightToLeft(r)
		}
		dst, rest = append(dst, piece), rest[size:]
	}
	if backwards {
		f.orders.rearrange(dst[start:], text)
	}
	return dst
}

func runsRightToLeft(r rune) bool {
	return 0x590 <= r && r <= 0x8FF || 0xFB1D <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFC ||
		0x10800 <= r && r <= 0x10FFF || 0x1E800 <= r && r <= 0x1EFFF
}

// orders remembers where the pieces of each line with right-to-left text stand, as working that out allocates.
type orders struct {
	mu sync.Mutex
	// known is keyed with every digit as 0, so that a running figure makes no new line.
	known map[string][]place
	key   []byte
	spare []rune
}

// place is a piece's index in the text, and its bidirectional level, which is odd from right to left.
type place struct {
	index int
	level bidi.Level
}

func (o *orders) rearrange(pieces []rune, text []byte) {
	const mostLines = 2000
	o.mu.Lock()
	defer o.mu.Unlock()
	o.key = append(o.key[:0], text...)
	for i, c := range o.key {
		if '0' <= c && c <= '9' {
			o.key[i] = '0'
		}
	}
	places, known := o.known[string(o.key)]
	if !known {
		if o.known == nil || len(o.known) >= mostLines {
			o.known = map[string][]place{}
		}
		places = visualOrder(o.key)
		o.known[string(o.key)] = places
	}
	o.spare = append(o.spare[:0], pieces...)
	for i, p := range places {
		pieces[i] = o.spare[p.index]
		if p.level%2 == 1 {
			pieces[i] = mirrored(pieces[i])
		}
	}
}

// visualOrder is rule L2 of Unicode's bidirectional algorithm, applied to pieces.
func visualOrder(text []byte) (places []place) {
	characters := []rune(string(text))
	levels := make([]bidi.Level, len(characters))
	runs := new(bidi.Paragraph).Segment(characters, bidi.Neutral)
	var highest bidi.Level
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		highest = max(highest, run.Level)
		for at := run.Start; at < run.End; at++ {
			levels[at] = run.Level
		}
	}
	for at := 0; len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		if isShaped(r) {
			size = shapedLength(text)
		}
		places = append(places, place{len(places), levels[at]})
		at, text = at+utf8.RuneCount(text[:size]), text[size:]
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(places); start++ {
			end := start
			for end < len(places) && places[end].level >= level {
				end++
			}
			slices.Reverse(places[start:end])
			start = end
		}
	}
	return places
}

func mirrored(r rune) rune {
	const pairs = "()[]{}<>"
	switch at := strings.IndexRune(pairs, r); {
	case at >= 0:
		return rune(pairs[at^1])
	case r == '«' || r == '»':
		return '«' + '»' - r
	default:
		return r
	}
}
