package typeface

import (
	"image"
	"strings"
	"testing"

	"bitfall/assets/paint"
)

// picture draws a character in '#' and '.', with '+' for a pixel that is partly covered.
func picture(f *Face, r rune, cut Cut) string {
	size := int(cut.Size)
	field := paint.NewField(image.Rect(-size/2, -size, 2*size, 2*size), 1)
	f.Trace(field, r, 0, 0, cut)
	var text strings.Builder
	for y := field.Rect.Min.Y; y < field.Rect.Max.Y; y++ {
		for x := field.Rect.Min.X; x < field.Rect.Max.X; x++ {
			text.WriteByte(".++#"[int(paint.Cover(field.At(x, y), false)*2.1+0.95)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func TestEveryCharacterHasAPictureOfItsOwn(t *testing.T) {
	characters := []rune("ÀÁÂÃÄÅÇÉÑÖØÜàáâãäåçèéêëíîñöøüßČčŐőŠšŽžĄą€£×…ЖЯжΩλ")
	for r := '!'; r <= '~'; r++ {
		characters = append(characters, r)
	}
	f := New()
	for _, size := range []int16{PixelSize, 14, 32} {
		cut := Cut{Size: size, Weight: Regular}
		seen := map[string]rune{picture(f, ' ', cut): ' '}
		for _, r := range characters {
			drawn := picture(f, r, cut)
			// At five pixels wide, a marked zero is too easily read as an 8.
			if other, same := seen[drawn]; same && (other != '0' || size > PixelSize) {
				t.Errorf("at size %d, %c looks like %c", size, r, other)
			}
			seen[drawn] = r
		}
	}
}

func TestStemsLieOnWholePixels(t *testing.T) {
	f := New()
	for size := int16(StrokeSize); size < 60; size++ {
		for _, r := range "EFHILT" {
			if drawn := picture(f, r, Cut{Size: size, Weight: Bold}); strings.Contains(drawn, "+") {
				t.Fatalf("%c is blurred at size %d:\n%s", r, size, drawn)
			}
		}
	}
}

func TestDigitsAreOfOneWidth(t *testing.T) {
	f := New()
	for _, cut := range []Cut{{Size: PixelSize}, {Size: 25, Weight: Bold}, {Size: 45, Weight: Bold, Narrow: true}} {
		for _, r := range "123456789" {
			if f.Advance(r, cut) != f.Advance('0', cut) {
				t.Errorf("%c would make a running figure jitter at %+v", r, cut)
			}
		}
	}
}

func TestUnknownCharactersShowAsAQuestionMark(t *testing.T) {
	f, cut := New(), Cut{Size: 20, Weight: Bold}
	if picture(f, '\U000F0000', cut) != picture(f, '?', cut) || f.Width("a\u200db", cut) != f.Width("ab", cut) {
		t.Error("a missing letter should be a question mark, and an invisible one nothing")
	}
}
