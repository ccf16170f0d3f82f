package art

import (
	"image"

	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// Finish is what surrounds a letter.
type Finish uint8

// The finishes.
const (
	Bare Finish = iota
	Shadowed
	// Embossed has a dark outline, a lit upper edge and some depth.
	Embossed
)

// Ink is how text looks. Its colour runs from Top to Bottom.
type Ink struct {
	typeface.Cut
	Top, Bottom paint.Color
	Finish      Finish
	Style       Style
}

// Letter is one character. Its anchor is the top-left corner of its capital box.
type Letter struct {
	Face *typeface.Face
	Rune rune
	Ink  Ink
}

// Paint draws the letter.
func (l Letter) Paint() *image.RGBA {
	ink, size := l.Ink, int(l.Ink.Size)
	outline := max(size/14, 1)
	margin := 2*outline + size/4 + 1
	bounds := image.Rect(-margin, -size/2-margin, l.Face.Advance(l.Rune, ink.Cut)+margin, size+size/4+margin)
	field := paint.NewField(bounds, float32(outline)+1)
	l.Face.Trace(field, l.Rune, 0, 0, ink.Cut)

	img, crisp := image.NewRGBA(bounds), ink.Style.crisp()
	depth := max(size/12, 1)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		colour := ink.shade((float32(y) + 0.5) / float32(size))
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			d, face := field.At(x, y), colour
			if d >= field.Reach && field.At(x, y-depth) >= field.Reach {
				continue
			}
			switch ink.Finish {
			case Shadowed:
				paint.Dot(img, x, y, paint.Color{A: 170}.Faded(paint.Cover(field.At(x, y-depth), crisp)))
			case Embossed:
				edge := min(d, field.At(x, y-depth)) - float32(outline)
				paint.Dot(img, x, y, ink.Bottom.Lit(-0.88).Faded(paint.Cover(edge, crisp)))
				if ink.Style != Flat && d < 1 && size >= 2*typeface.PixelSize {
					face = face.Lit(0.7 * (1 - paint.Cover(field.At(x, y-max(size/28, 1)), crisp)))
				}
			case Bare:
			}
			paint.Dot(img, x, y, face.Faded(paint.Cover(d, crisp)))
		}
	}
	return img
}

func (ink Ink) shade(down float32) paint.Color {
	switch ink.Style {
	case Pixel:
		down = float32(int(down*3)) / 2
	case Flat:
		down = 0.7
	case Glossy:
	}
	return ink.Top.Mix(ink.Bottom, down)
}
