// Package portrait paints the CPU's rivals, at the size at which they are shown and in any theme's style.
//
// A portrait is two pictures, a head and the expression that is laid over it, so that a mood costs little texture.
// Both are drawn on a square from -1 to 1, with y downwards.
package portrait

import (
	"image"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// Head is a rival without its eyes and mouth. Its anchor is its middle, and Size its side in pixels.
type Head struct {
	Character arcade.Character
	Twin      bool
	Size      int32
	Style     art.Style
}

// Paint draws the head.
func (h Head) Paint() *image.RGBA {
	b, look := newBrush(h.Size, h.Style), lookOf(h.Character)
	look.draw(b, Color(h.Character, h.Twin))
	return b.img
}

// Expression is the eyes and mouth for a Head of the same size.
type Expression struct {
	Character arcade.Character
	Mood      arcade.Mood
	Size      int32
	Style     art.Style
}

// Paint draws the expression.
func (e Expression) Paint() *image.RGBA {
	b := newBrush(e.Size, e.Style)
	lookOf(e.Character).features.draw(b, e.Mood)
	return b.img
}

// Color is the one that a rival is known by.
func Color(character arcade.Character, twin bool) paint.Color {
	if twin {
		return paint.RGB(lookOf(character).twinColor)
	}
	return paint.RGB(lookOf(character).color)
}
