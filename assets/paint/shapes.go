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

// Quad is a convex shape whose colour runs from Top to Bottom.
type Quad struct {
	Corners     [4]Point
	Top, Bottom Color
}

// Paint lays the quad over an image, with smooth edges unless crisp is set.
func (q *Quad) Paint(img *image.RGBA, crisp bool) {
	c := &q.Corners
	top, bottom := min(c[0].Y, c[1].Y, c[2].Y, c[3].Y), max(c[0].Y, c[1].Y, c[2].Y, c[3].Y)
	for y := max(floor(top), img.Rect.Min.Y); y < min(floor(bottom)+1, img.Rect.Max.Y); y++ {
		colour := q.Top.Mix(q.Bottom, (float32(y)-top)/(bottom-top+1))
		if crisp {
			left, right := q.span(float32(y) + 0.5)
			if left < right {
				Rect(img, image.Rect(floor(left+0.5), y, floor(right+0.5), y+1), colour)
			}
			continue
		}
		upper, lower := max(float32(y), top), min(float32(y+1), bottom)
		if lower-upper > 0.02 {
			q.smoothRow(img, y, upper+0.005, lower-0.005, colour.Faded(lower-upper))
		}
	}
}

// smoothRow ramps the opacity along each edge, from where it enters the row to where it leaves.
func (q *Quad) smoothRow(img *image.RGBA, y int, upper, lower float32, colour Color) {
	left0, right0 := q.span(upper)
	left1, right1 := q.span(lower)
	leftMid, leftRun := (left0+left1)/2, max(Abs(left0-left1), 1)
	rightMid, rightRun := (right0+right1)/2, max(Abs(right0-right1), 1)
	solidFrom, solidTo := floor(leftMid+leftRun/2)+1, floor(rightMid-rightRun/2)
	for x := max(floor(leftMid-leftRun/2), img.Rect.Min.X); x <= min(floor(rightMid+rightRun/2), img.Rect.Max.X-1); x++ {
		if x >= solidFrom && x < solidTo {
			Rect(img, image.Rect(x, y, solidTo, y+1), colour)
			x = solidTo - 1
			continue
		}
		centre := float32(x) + 0.5
		Dot(img, x, y, colour.Faded(Clamp((centre-leftMid)/leftRun+0.5)+Clamp((rightMid-centre)/rightRun+0.5)-1))
	}
}

func (q *Quad) span(y float32) (left, right float32) {
	left, right = math.MaxFloat32, -math.MaxFloat32
	for i, a := range q.Corners {
		if b := q.Corners[(i+1)%4]; (a.Y <= y) != (b.Y <= y) {
			x := a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y)
			left, right = min(left, x), max(right, x)
		}
	}
	return left, right
}

func floor(v float32) int { return int(math.Floor(float64(v))) }

// Hypot is the length of a vector.
func Hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// Scale lays part of a picture over a rectangle. Crisp keeps its pixels square-edged when it grows.
func Scale(img *image.RGBA, to image.Rectangle, picture image.Image, from image.Rectangle, crisp bool) {
	var scaler xdraw.Scaler = xdraw.ApproxBiLinear
	switch {
	case to.Size() == from.Size(), crisp && to.Dx() >= from.Dx():
		scaler = xdraw.NearestNeighbor
	case 3*to.Dx() < 2*from.Dx():
		scaler = xdraw.BiLinear
	}
	scaler.Scale(img, to, picture, from, xdraw.Over, nil)
}
