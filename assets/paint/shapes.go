package paint

import (
	"encoding/binary"
	"image"
	"math"

	xdraw "golang.org/x/image/draw"
)

// Point is a position in pixels. Pixel centres are at halves.
type Point struct{ X, Y float32 }

// Dot lays a colour over one pixel.
func Dot(img *image.RGBA, x, y int, c Color) {
	if c.A != 0 && (image.Point{X: x, Y: y}).In(img.Rect) {
		i := img.PixOffset(x, y)
		blend(img.Pix[i:i+4], c)
	}
}

// blend lays a colour over a run of pixels, two channels to a multiplication.
func blend(pix []uint8, c Color) {
	source := uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xFF<<24
	if c.A == 255 {
		for ; len(pix) >= 16; pix = pix[16:] {
			binary.LittleEndian.PutUint64(pix, uint64(source)*(1<<32+1))
			binary.LittleEndian.PutUint64(pix[8:], uint64(source)*(1<<32+1))
		}
		for ; len(pix) >= 4; pix = pix[4:] {
			binary.LittleEndian.PutUint32(pix, source)
		}
		return
	}
	const even = 0x00FF00FF
	alpha := uint32(c.A) + uint32(c.A)>>7
	low, high, keep := source&even*alpha, source>>8&even*alpha, 256-alpha
	for ; len(pix) >= 4; pix = pix[4:] {
		p := binary.LittleEndian.Uint32(pix)
		binary.LittleEndian.PutUint32(pix, (p&even*keep+low)>>8&even|(p>>8&even*keep+high)&^even)
	}
}

// Rect lays a colour over a rectangle.
func Rect(img *image.RGBA, r image.Rectangle, c Color) {
	r = r.Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		i := img.PixOffset(r.Min.X, y)
		blend(img.Pix[i:i+4*r.Dx()], c)
	}
}

// Shade lays over each pixel of a rectangle the colour that shader gives for its centre.
func Shade(img *image.RGBA, r image.Rectangle, shader func(x, y float32) Color) {
	r = r.Intersect(img.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		i := img.PixOffset(r.Min.X, y)
		for x := r.Min.X; x < r.Max.X; x, i = x+1, i+4 {
			if c := shader(float32(x)+0.5, float32(y)+0.5); c.A != 0 {
				blend(img.Pix[i:i+4], c)
			}
		}
	}
}

func floor(v float32) int { return int(math.Floor(float64(v))) }

// Hypot is the length of a vector.
func Hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// Scale lays part of a picture over a rectangle. Crisp keeps its pixels square-edged when it grows.
func Scale(img *image.RGBA, to image.Rectangle, picture image.Image, from image.Rectangle, crisp bool) {
	for from.Dx() >= 2*max(to.Dx(), 1) && from.Dy() >= 2*max(to.Dy(), 1) {
		half := Halve(picture, from)
		picture, from = half, half.Rect
	}
	var scaler xdraw.Scaler = xdraw.ApproxBiLinear
	if to.Size() == from.Size() || crisp && to.Dx() >= from.Dx() {
		scaler = xdraw.NearestNeighbor
	}
	scaler.Scale(img, to, picture, from, xdraw.Over, nil)
}

// Halve is part of a picture at half the size, each pixel the mean of four.
func Halve(picture image.Image, from image.Rectangle) *image.RGBA {
	half := image.NewRGBA(image.Rect(0, 0, max(from.Dx()/2, 1), max(from.Dy()/2, 1)))
	xdraw.ApproxBiLinear.Scale(half, half.Rect, picture, from, xdraw.Src, nil)
	return half
}
