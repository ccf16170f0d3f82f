package typeface

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

// Text is drawn a piece at a time, and a rune stands for each piece. Most pieces are one character, which stands for
// itself. The rest come from other fonts, and are given numbers past the end of Unicode: a character in one region's
// form, a syllable with its marks, or a word whose letters join.

const (
	firstPiece rune = unicode.MaxRune + 1
	// Blank stands for a piece whose font is still being read. It is as wide as an ideograph.
	Blank rune = -1
)

// Borrowed reports whether a rune stands for a piece from another font.
func Borrowed(r rune) bool { return r >= firstPiece }

// Region chooses among the forms of the characters that Japanese, Korean and Chinese share.
type Region uint8

// The regions.
const (
	Japan Region = iota
	Korea
	China
	regions
)

// RegionOf is the region for a BCP 47 tag.
func RegionOf(tag string) Region {
	switch tag[:min(len(tag), 2)] {
	case "zh":
		return China
	case "ko":
		return Korea
	default:
		return Japan
	}
}

// Reading is how to turn text into pieces.
type Reading struct {
	Region Region
	// Hurried gives Blank for a piece that is not ready, and has another goroutine make it.
	Hurried bool
}

// Next is the first piece of a text that is not empty, and its length in bytes. It allocates only for a new piece.
func (f *Face) Next(text []byte, how Reading) (piece rune, size int) {
	if text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	r, size := utf8.DecodeRune(text)
	if isShaped(r) {
		size, how.Region = shapedLength(text), Japan
	} else if f.letter(r).large != nil {
		return r, size
	}
	return f.borrowed.piece(text[:size], how), size
}

// isWide reports whether a character is of Chinese, Japanese or Korean, and fills a square.
func isWide(r rune) bool {
	return 0x2E80 <= r && r <= 0x9FFF || 0xAC00 <= r && r <= 0xD7AF || 0xF900 <= r && r <= 0xFAFF ||
		0xFE30 <= r && r <= 0xFE4F || 0xFF00 <= r && r <= 0xFFEF || 0x20000 <= r && r <= 0x3FFFF
}

// isShaped reports whether a character's picture or place may depend on its neighbours.
func isShaped(r rune) bool {
	const hebrew = 0x590
	if r < hebrew || isWide(r) || !unicode.IsLetter(r) && !unicode.IsMark(r) {
		return false
	}
	switch language.LookupScript(r) {
	case language.Latin, language.Greek, language.Cyrillic, language.Georgian, language.Inherited:
		return false
	case language.Common:
		return r == tatweel
	default:
		return true
	}
}

const (
	tatweel           = 'ـ'
	nonJoiner, joiner = '\u200c', '\u200d'
	// longestPiece, in bytes, bounds the width of a sprite.
	longestPiece = 96
)

// isUnspaced reports whether a character is of Thai, Lao, Burmese or Khmer, which put no spaces between words.
func isUnspaced(r rune) bool {
	return 0xE00 <= r && r <= 0xEFF || 0x1000 <= r && r <= 0x109F || 0x1780 <= r && r <= 0x17FF
}

// shapedLength is the bytes of the word that begins a text or, in a script without spaces, of its first cluster.
func shapedLength(text []byte) int {
	last, length := utf8.DecodeRune(text)
	script := language.LookupScript(last)
	for length < min(len(text), longestPiece) {
		r, size := utf8.DecodeRune(text[length:])
		attached := unicode.IsMark(r) || r == joiner || r == nonJoiner || r == tatweel
		sameScript := isShaped(r) && (language.LookupScript(r) == script || last == tatweel)
		if !attached && (!sameScript || isUnspaced(r) && !staysTogether(last, r)) {
			break
		}
		last, length = r, length+size
	}
	return length
}

// staysTogether holds a Thai or Lao vowel to its consonant, and a stacked Khmer or Burmese consonant to the last.
func staysTogether(before, after rune) bool {
	const stackKhmer, stackBurmese = 0x17D2, 0x1039
	return among("เแโใไເແໂໃໄ", before) || among("ะาำๅๆະາຳໆ", after) || before == stackKhmer || before == stackBurmese
}

func among(characters string, r rune) bool {
	for _, c := range characters {
		if c == r {
			return true
		}
	}
	return false
}

// BreaksBetween reports whether a line may end between two pieces that have no space between them.
// It is given the last character of the one and the first of the other. Korean has spaces, and breaks only at those.
func BreaksBetween(before, after rune) bool {
	const (
		neverFirst = "、。，．・：；？！）」』】〉》〕］｝”’ー〜～…々ゝゞぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ％,.:;?!)]%"
		neverLast  = "（「『【〈《〔［｛“‘(["
	)
	unspaced := func(r rune) bool { return isWide(r) && !unicode.Is(unicode.Hangul, r) || isUnspaced(r) }
	// Katakana spell one word, so a run of them is kept whole.
	katakana := func(r rune) bool { return 'ァ' <= r && r <= 'ヺ' || r == 'ー' }
	return (unspaced(before) || unspaced(after)) && !among(neverFirst, after) && !among(neverLast, before) &&
		(!katakana(before) || !katakana(after))
}

// Overhangs reports whether a text is in a script that cannot be drawn as small as the pixel face.
func Overhangs(text string) bool { return strings.ContainsFunc(text, isTall) }

func isTall(r rune) bool { return isWide(r) || isShaped(r) }

// Overhang is how far the pieces of a text reach above and below its capitals, where that needs more room than
// accents and tails do: other scripts cannot be drawn as small as the pixel face.
func Overhang(text []byte, cut Cut) int {
	if cut.Size >= StrokeSize {
		return 0
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if isTall(r) {
			return (bitmapInk - PixelSize) / 2
		}
		i += size
	}
	return 0
}
