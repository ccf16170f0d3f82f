package typeface

import (
	"image"

	"github.com/hajimehoshi/bitmapfont/v3"
	"golang.org/x/image/math/fixed"

	"bitfall/assets/paint"
)

const (
	// bitmapInk is the height of an ideograph in the bitmap font, and bitmapTop its first row from the baseline.
	bitmapInk = 11
	bitmapTop = -10
)

// bitmapGlyph is a character of the 12-pixel font that is compiled in. Its rows count from the top of an ideograph.
type bitmapGlyph struct {
	width int
	runs  []image.Rectangle
}

// bitmapOf returns nil if the font has no such character.
func bitmapOf(r rune, region Region) *bitmapGlyph {
	face := bitmapfont.Face
	if region == China {
		face = bitmapfont.FaceSC
	}
	bounds, mask, corner, advance, ok := face.Glyph(fixed.P(0, -bitmapTop), r)
	if !ok {
		return nil
	}
	inked := func(x, y int) bool {
		_, _, _, alpha := mask.At(corner.X+x-bounds.Min.X, corner.Y+y-bounds.Min.Y).RGBA()
		return alpha > 0
	}
	g := &bitmapGlyph{width: advance.Round()}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			start := x
			for inked(x, y) {
				x++
			}
			if x > start {
				g.runs = append(g.runs, image.Rect(start, y, x, y+1))
			}
		}
	}
	if len(g.runs) == 0 {
		return nil
	}
	return g
}

// zoom is a whole number, which keeps the strokes even.
func (*bitmapGlyph) zoom(cut Cut) int { return max((int(cut.Size)*13/10+2)/bitmapInk, 1) }

func (g *bitmapGlyph) advance(cut Cut) int { return g.width * g.zoom(cut) }

// trace centres the character on the capitals.
func (g *bitmapGlyph) trace(field *paint.Field, at paint.Point, cut Cut) {
	zoom := g.zoom(cut)
	at.Y += float32((int(cut.Size) - bitmapInk*zoom) / 2)
	place := func(p image.Point) paint.Point {
		return paint.Point{X: at.X + float32(p.X*zoom), Y: at.Y + float32(p.Y*zoom)}
	}
	for _, run := range g.runs {
		field.AddBox(place(run.Min), place(run.Max))
	}
}
