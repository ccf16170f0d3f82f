// Package typeface is the game's lettering: a chamfered stroke face for any
// size, and a pixel face for the sizes at which strokes would blur. Accented
// letters are composed. Go Bold supplies the letters that neither has. Other scripts
// are shaped, and come from the system's fonts or from a bitmap font that is compiled in.
package typeface

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/text/unicode/norm"

	"bitfall/assets/paint"
)

const (
	// PixelSize is the pixel face's capital height, and the smallest size there is.
	PixelSize = 7
	// StrokeSize is the smallest size of the stroke face.
	StrokeSize = 10
)

// Weight is a stem's width, in hundredths of the capital height.
type Weight uint8

// The weights.
const (
	Regular Weight = 13
	Bold    Weight = 18
	Heavy   Weight = 23
	Poster  Weight = 27
)

// Cut is one size and style of a face.
type Cut struct {
	// Size is the height of a capital, in pixels.
	Size   int16
	Weight Weight
	// Narrow condenses the stroke face, and the capitals and digits of the pixel face.
	Italic, Narrow bool
}

// Slant is how far the letters lean, in pixels across for each pixel up.
func (c Cut) Slant() float32 {
	if c.Italic && c.Size >= StrokeSize {
		return 0.2
	}
	return 0
}

// A shape is one letter, in one of the faces.
type shape interface {
	advance(Cut) int
	// trace draws the letter with the top-left corner of its capital box at a point.
	trace(*paint.Field, paint.Point, Cut)
}

// letter is a character's shape at large and at small sizes. narrow condenses small, or is nil.
// The zero letter is one that must be borrowed.
type letter struct {
	large, small, narrow shape
	// missing says that no font has it.
	missing bool
}

// Face measures and draws text. It is safe for concurrent use.
type Face struct {
	strokes map[rune]*strokeGlyph
	pixels  map[rune]*pixelGlyph
	narrow  map[rune]*pixelGlyph
	ascii   [utf8.RuneSelf]letter

	mu               sync.Mutex
	others           map[rune]letter
	custom, fallback *fontFile

	borrowed borrowed
	orders   orders
}

// New returns the built-in face.
func New() *Face {
	f := &Face{strokes: parseStrokes(), pixels: parsePixels(pixelSource), others: map[rune]letter{}}
	f.narrow = parsePixels(strings.TrimSpace(pixelSource) + "\n\n" + narrowSource)
	f.borrowed.unknown = bySize{f.strokes['?'], f.pixels['?']}
	f.resolveASCII()
	return f
}

// Parse returns a face that takes its letters from a TrueType or OpenType file, where that has them.
// Of a collection, it takes the first font.
func Parse(file []byte) (*Face, error) {
	custom, err := openFont(file)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	if err := custom.check(); err != nil {
		return nil, err
	}
	f := New()
	f.custom, f.borrowed.custom = custom, custom
	f.resolveASCII()
	return f, nil
}

func (f *Face) resolveASCII() {
	for r := range f.ascii {
		f.ascii[r] = f.resolve(rune(r))
	}
}

// Advance is how far a character or a piece moves the pen, in pixels.
func (f *Face) Advance(r rune, cut Cut) int { return f.shape(r, cut).advance(cut) }

// Width is the length of a line of text, in pixels.
func (f *Face) Width(text string, cut Cut) int {
	var room [64]rune
	return f.Span(f.AppendLine(room[:0], []byte(text), Reading{}), cut)
}

// Span is the length of some pieces in a row, in pixels.
func (f *Face) Span(pieces []rune, cut Cut) int {
	width := 0
	for _, r := range pieces {
		width += f.Advance(r, cut)
	}
	return max(width-cut.Gap(), 0)
}

// Trace adds a character to a field, with the top-left corner of its capital box at x, y.
func (f *Face) Trace(field *paint.Field, r rune, x, y int, cut Cut) {
	f.shape(r, cut).trace(field, paint.Point{X: float32(x), Y: float32(y)}, cut)
}

func (f *Face) shape(r rune, cut Cut) shape {
	l := f.letter(r)
	if l.large == nil {
		piece, _ := f.Next(utf8.AppendRune(nil, r), Reading{})
		l = f.letter(piece)
	}
	if cut.Size < StrokeSize && cut.Narrow && l.narrow != nil {
		return l.narrow
	}
	if cut.Size < StrokeSize {
		return l.small
	}
	return l.large
}

func (f *Face) letter(r rune) letter {
	if uint32(r) < utf8.RuneSelf {
		return f.ascii[r]
	}
	if Borrowed(r) {
		return f.borrowed.letter(r)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	l, known := f.others[r]
	if !known {
		l = f.resolve(r)
		f.others[r] = l
	}
	return l
}

func (f *Face) resolve(r rune) letter {
	switch {
	case r == Blank:
		return letter{large: &bitmapGlyph{width: bitmapInk + 1}, small: &bitmapGlyph{width: bitmapInk + 1}}
	case r == '\u202f':
		return letter{large: space{thin: true}, small: space{thin: true}}
	case unicode.IsSpace(r) || r < ' ':
		return letter{large: space{}, small: space{}}
	case unicode.In(r, unicode.Mn, unicode.Cf, unicode.Cc):
		return letter{large: space{none: true}, small: space{none: true}}
	}
	var l letter
	base, marks := decompose(r)
	if glyph := composeStrokes(f.strokes, base, marks); glyph != nil {
		l.large = glyph
	}
	if glyph := composePixels(f.pixels, base, marks); glyph != nil {
		l.small, l.narrow = glyph, composePixels(f.narrow, base, marks)
	}
	if glyph, _ := f.custom.outline(r); glyph != nil {
		l.large = glyph
	}
	if l.large == nil {
		l.large = f.goBold(r)
	}
	if l.small == nil {
		l.small = l.large
	}
	return l
}

// goBold is nil for a letter that the font lacks.
func (f *Face) goBold(r rune) shape {
	if isWide(r) {
		return nil
	}
	if f.fallback == nil {
		f.fallback, _ = openFont(gobold.TTF) // It is compiled in, and outline takes nil.
	}
	if glyph, _ := f.fallback.outline(r); glyph != nil {
		return glyph
	}
	return nil
}

// decompose splits a character into a plain one and its accents.
func decompose(r rune) (base rune, marks []rune) {
	switch r {
	case '‘', '’':
		return '\'', nil
	case '“', '”', '„':
		return '"', nil
	case '–', '—', '−':
		return '-', nil
	}
	parts := []rune(norm.NFD.String(string(r)))
	if parts[0] == 'i' && len(parts) > 1 && !hangsBelow(parts[1]) {
		parts[0] = 'ı'
	}
	return parts[0], parts[1:]
}

func hangsBelow(mark rune) bool { return mark >= 0x323 }

// isShort reports whether an accent sits at the height of a small letter.
func isShort(base rune) bool {
	return unicode.IsLower(base) && !strings.ContainsRune("bdfhklt", base)
}

// parseName reads a character, or U+ and its number.
func parseName(name string) rune {
	if digits, numbered := strings.CutPrefix(name, "U+"); numbered {
		n, _ := strconv.ParseInt(digits, 16, 32)
		return rune(n)
	}
	r, _ := utf8.DecodeRuneInString(name)
	return r
}

// Gap is the space after each letter, in pixels.
func (c Cut) Gap() int {
	if c.Narrow {
		return max((int(c.Size)*11+50)/100, 1)
	}
	return max((int(c.Size)*15+50)/100, 1)
}

type space struct{ none, thin bool }

func (s space) advance(cut Cut) int {
	if s.none {
		return 0
	}
	if s.thin {
		return (int(cut.Size)*25 + 50) / 100
	}
	return (int(cut.Size)*42 + 50) / 100
}

func (space) trace(*paint.Field, paint.Point, Cut) {}
