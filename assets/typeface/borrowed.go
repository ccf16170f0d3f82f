package typeface

import (
	"slices"
	"sync"
	"unicode/utf8"

	"bitfall/assets/paint"
)

// borrowed is the pieces that come from the system's fonts and the bitmap font. It reads neither until it must.
type borrowed struct {
	// mu is never held while a font is read.
	mu      sync.Mutex
	numbers [regions]map[string]rune
	letters []letter
	// waiting are pieces that a hurried reader went without. working says that a goroutine is making them.
	waiting []request
	working bool

	// reading guards the fonts.
	reading sync.Mutex
	system  systemFonts
	// custom is the theme's font, or nil, and unknown is drawn for what no font has.
	custom  *fontFile
	unknown shape
}

type request struct {
	text   string
	region Region
}

func (b *borrowed) piece(text []byte, how Reading) rune {
	b.mu.Lock()
	number, asked := b.numbers[how.Region][string(text)]
	if !asked && how.Hurried {
		number = Blank
		b.order(request{string(text), how.Region})
	}
	b.mu.Unlock()
	if how.Hurried || Borrowed(number) {
		return number
	}
	return b.make(request{string(text), how.Region})
}

// order and note need mu.
func (b *borrowed) order(r request) {
	b.note(r, Blank)
	b.waiting = append(b.waiting, r)
	if !b.working {
		b.working = true
		go b.work()
	}
}

func (b *borrowed) note(r request, number rune) {
	if b.numbers[r.region] == nil {
		b.numbers[r.region] = map[string]rune{}
	}
	b.numbers[r.region][r.text] = number
}

func (b *borrowed) work() {
	for batch := b.takeWaiting(); len(batch) > 0; batch = b.takeWaiting() {
		for _, r := range batch {
			b.make(r)
		}
	}
}

func (b *borrowed) takeWaiting() (batch []request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	batch, b.waiting, b.working = b.waiting, nil, len(b.waiting) > 0
	return batch
}

func (b *borrowed) make(r request) rune {
	l := b.find(r)
	b.mu.Lock()
	defer b.mu.Unlock()
	if number := b.numbers[r.region][r.text]; Borrowed(number) {
		return number
	}
	number := firstPiece + rune(len(b.letters))
	b.letters = append(b.letters, l)
	b.note(r, number)
	return number
}

func (b *borrowed) letter(piece rune) letter {
	b.mu.Lock()
	defer b.mu.Unlock()
	if at := int(piece - firstPiece); at < len(b.letters) {
		return b.letters[at]
	}
	return letter{large: b.unknown, small: b.unknown}
}

func (b *borrowed) find(r request) letter {
	b.reading.Lock()
	defer b.reading.Unlock()
	first, _ := utf8.DecodeRuneInString(r.text)
	var found shape
	if isShaped(first) {
		found = b.word([]rune(r.text))
	} else {
		found = b.character(first, r.region)
	}
	if found == nil {
		return letter{large: b.unknown, small: b.unknown, missing: true}
	}
	return letter{large: found, small: found}
}

func (b *borrowed) word(text []rune) shape {
	if b.custom.covers(text) {
		if word, err := b.custom.shapeWord(text); err == nil {
			return word
		}
	}
	if font := b.system.find(text, Japan); font != nil {
		if word, err := font.shapeWord(text); err == nil {
			return word
		}
	}
	return nil
}

func (b *borrowed) character(r rune, region Region) shape {
	var outline *outlineGlyph
	if font := b.system.find([]rune{r}, region); font != nil {
		outline, _ = font.outline(r)
	}
	switch bitmap := bitmapOf(r, region); {
	case outline != nil && bitmap != nil:
		return bySize{outline, bitmap}
	case outline != nil:
		return &wordGlyph{width: outline.width, glyphs: []placedGlyph{{outlineGlyph: outline}}}
	case bitmap != nil:
		return bitmap
	default:
		return nil
	}
}

// bySize is a character that is a bitmap while it is small, since an outline would blur.
type bySize struct{ outline, bitmap shape }

const outlineSize = 14

func (s bySize) at(cut Cut) shape {
	if cut.Size < outlineSize {
		return s.bitmap
	}
	return s.outline
}

func (s bySize) advance(cut Cut) int { return s.at(cut).advance(cut) }

func (s bySize) trace(field *paint.Field, at paint.Point, cut Cut) { s.at(cut).trace(field, at, cut) }

// Missing lists, once each, the characters of a text that no font has. It may read every font of the system.
func (f *Face) Missing(text string) (missing []rune) {
	for _, r := range text {
		piece, _ := f.Next(utf8.AppendRune(nil, r), Reading{})
		if f.letter(piece).missing && !slices.Contains(missing, r) {
			missing = append(missing, r)
		}
	}
	return missing
}
