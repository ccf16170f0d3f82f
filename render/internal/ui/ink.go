package ui

import (
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// TypeSizes are capital heights in pixels. At 240 lines the first three are all the pixel face.
type TypeSizes struct{ Tiny, Small, Body, Large, Big, Huge int }

// in raises the smallest sizes for a language whose letters overhang the pixel face, so that rows make room for them.
func (s TypeSizes) in(language *text.Language) TypeSizes {
	const roomy = typeface.StrokeSize - 1
	if s.Tiny < roomy && typeface.Overhangs(language.Say("till.insert_coin")) {
		s.Tiny, s.Small, s.Body = roomy, max(s.Small, roomy), max(s.Body, roomy)
	}
	return s
}

// Overhang is the pixels by which the language's smallest letters pass Sizes.Tiny, above and below.
func (p Pen) Overhang() int { return (p.Sizes.Tiny - p.Kit.Sizes.Tiny) / 2 }

// Framed is the least pitch of rows that each have a line of small text in a frame.
func (p Pen) Framed() int { return 12 + p.Overhang()*(1+p.U(1.2)) }

// Size is the capital height to use for a height in units.
func (p Pen) Size(units float32) int {
	if p.U(units) < typeface.StrokeSize-1 {
		return typeface.PixelSize
	}
	return max(p.U(units), typeface.StrokeSize)
}

// drawnSize takes back the room that TypeSizes.in adds: below the stroke face there is only one size of letter.
func drawnSize(size int) int16 {
	if size < typeface.StrokeSize {
		return typeface.PixelSize
	}
	return int16(size)
}

// Plain is the ink for sentences.
func (p Pen) Plain(size int, colour paint.Color) art.Ink {
	cut := typeface.Cut{Size: drawnSize(size), Weight: typeface.Regular}
	return art.Ink{Cut: cut, Top: colour, Bottom: colour, Style: p.Theme.Style}
}

// Strong is the ink for labels and figures.
func (p Pen) Strong(size int, colour paint.Color) art.Ink {
	ink := p.Plain(size, colour)
	ink.Weight, ink.Finish = typeface.Bold, art.Shadowed
	if size >= p.Sizes.Large {
		ink.Top, ink.Bottom = colour.Lit(0.55), colour.Lit(-0.08)
	}
	return ink
}

// Display is the ink for headlines, which Label sets in capitals. It reads over anything.
func (p Pen) Display(size int, colour paint.Color) art.Ink {
	return art.Ink{
		Cut: typeface.Cut{Size: drawnSize(size), Weight: typeface.Heavy, Italic: true},
		Top: colour.Lit(0.75), Bottom: colour, Finish: art.Embossed, Style: p.Theme.Style,
	}
}

// Stamped is the ink for dark words on a lit key.
func (p Pen) Stamped(size int, colour paint.Color) art.Ink {
	ink := p.Strong(size, colour)
	ink.Top, ink.Bottom, ink.Finish = colour, colour, art.Bare
	return ink
}

// LineHeight is the pitch of lines of text.
func LineHeight(size int) int { return size*8/5 - 1 }

// Smaller is the next size down. Sizes come in steps, which keeps the number of sprites small.
func Smaller(ink art.Ink) art.Ink {
	if ink.Size <= typeface.StrokeSize {
		ink.Size, ink.Narrow = typeface.PixelSize, false
	} else {
		ink.Size = max(ink.Size*6/7, typeface.StrokeSize)
	}
	return ink
}

// CanShrink reports whether the next size down is still legible.
func (p Pen) CanShrink(ink art.Ink) bool {
	return ink.Size > typeface.PixelSize && int(Smaller(ink).Size) >= p.U(3.8)
}

// Fitted shrinks an ink until a text is no wider than width, or as far as stays legible. Then it condenses.
func (p Pen) Fitted(words Text, ink art.Ink, width int) art.Ink {
	for p.Width(words, ink)+Scale(int(ink.Size), ink.Slant()) > width && p.CanShrink(ink) {
		ink = Smaller(ink)
	}
	ink.Narrow = ink.Narrow || p.Width(words, ink) > width
	return ink
}
