// Package art paints every picture in the game, at the very size at which it
// is shown. Each picture is described by a comparable value with a Paint
// method, so the description is also its key in a cache.
package art

import (
	"image"

	"bitfall/assets/paint"
)

// Style is a way of drawing.
type Style uint8

// The styles.
const (
	// Glossy has smooth edges, gradients and glow.
	Glossy Style = iota
	// Pixel has hard edges and dithering, for a picture of about 240 lines.
	Pixel
	// Flat has solid colours, and a pattern on each kind of piece.
	Flat
)

func (s Style) crisp() bool { return s == Pixel }

// Picture is an image from a theme's folder. It never changes.
type Picture struct{ image.Image }

// dither is an ordered threshold from 0 to 1 for a pixel.
func dither(x, y int) float32 {
	const bayer = "\x00\x08\x02\x0a\x0c\x04\x0e\x06\x03\x0b\x01\x09\x0f\x07\x0d\x05"
	return (float32(bayer[y&3<<2|x&3]) + 0.5) / 16
}

// falloff is 1 at no distance, and eases to 0 at reach.
func falloff(distance, reach float32) float32 {
	t := 1 - paint.Clamp(distance/reach)
	return t * t
}

// chamfered is the distance to a rectangle with cut corners, from an offset to its middle.
func chamfered(dx, dy, halfW, halfH, cut float32) float32 {
	x, y := paint.Abs(dx)-halfW, paint.Abs(dy)-halfH
	return paint.Greater(paint.Greater(x, y), (x+y+cut)*0.7071)
}

func square(side int) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, side, side)) }

// around is a blank image whose middle is the point 0, 0.
func around(radius int) *image.RGBA {
	return image.NewRGBA(image.Rect(-radius, -radius, radius, radius))
}
