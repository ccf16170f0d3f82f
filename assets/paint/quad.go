package paint

import (
	"image"
	"math"
)

// Quad is a convex shape whose colour runs from Top to Bottom.
type Quad struct {
	Corners     [4]Point
	Top, Bottom Color
}

// Paint lays the quad over an image, with smooth edges unless crisp is set.
func (q *Quad) Paint(img *image.RGBA, crisp bool) {
	c := &q.Corners
	top := lesser(lesser(c[0].Y, c[1].Y), lesser(c[2].Y, c[3].Y))
	bottom := Greater(Greater(c[0].Y, c[1].Y), Greater(c[2].Y, c[3].Y))
	if bottom <= float32(img.Rect.Min.Y) || top >= float32(img.Rect.Max.Y) {
		return
	}
	var outline outline
	outline.trace(c)
	for y := max(floor(top), img.Rect.Min.Y); y < min(floor(bottom)+1, img.Rect.Max.Y); y++ {
		colour := q.Top.Mix(q.Bottom, (float32(y)-top)/(bottom-top+1))
		upper, lower := Greater(float32(y), top), lesser(float32(y+1), bottom)
		if crisp {
			if left, right := outline.span(float32(y) + 0.5); left < right {
				run(img, floor(left+0.5), floor(right+0.5), y, colour)
			}
		} else if lower-upper > 0.02 {
			outline.smoothRow(img, y, upper+0.005, lower-0.005, colour.Faded(lower-upper))
		}
	}
}

// outline is a quad's edges. Each runs from x, top down to bottom.
type outline [4]struct{ x, top, bottom, slope float32 }

func (o *outline) trace(corners *[4]Point) {
	for i, a := range corners {
		b := corners[(i+1)%4]
		if a.Y > b.Y {
			a, b = b, a
		}
		o[i].x, o[i].top, o[i].bottom, o[i].slope = a.X, a.Y, b.Y, (b.X-a.X)/Greater(b.Y-a.Y, 1e-6)
	}
}

func (o *outline) span(y float32) (left, right float32) {
	left, right = math.MaxFloat32, -math.MaxFloat32
	for i := range o {
		if edge := &o[i]; edge.top <= y && y < edge.bottom {
			x := edge.x + edge.slope*(y-edge.top)
			left, right = lesser(left, x), Greater(right, x)
		}
	}
	return left, right
}

// smoothRow ramps the opacity along each edge, from where it enters the row to where it leaves.
func (o *outline) smoothRow(img *image.RGBA, y int, upper, lower float32, colour Color) {
	left0, right0 := o.span(upper)
	left1, right1 := o.span(lower)
	leftMid, leftRun := (left0+left1)/2, Greater(Abs(left0-left1), 1)
	rightMid, rightRun := (right0+right1)/2, Greater(Abs(right0-right1), 1)
	solidFrom, solidTo := floor(leftMid+leftRun/2+0.5), floor(rightMid-rightRun/2+0.5)
	end := min(floor(rightMid+rightRun/2+0.5), img.Rect.Max.X)
	for x := max(floor(leftMid-leftRun/2+0.5), img.Rect.Min.X); x < end; x++ {
		if x >= solidFrom && x < solidTo {
			run(img, x, solidTo, y, colour)
			x = solidTo - 1
			continue
		}
		centre := float32(x) + 0.5
		run(img, x, x+1, y, colour.Faded(Clamp((centre-leftMid)/leftRun+0.5)+Clamp((rightMid-centre)/rightRun+0.5)-1))
	}
}

// run lays a colour over part of a row that lies inside the image.
func run(img *image.RGBA, from, to, y int, c Color) {
	if from, to = max(from, img.Rect.Min.X), min(to, img.Rect.Max.X); from < to {
		blend(img.Pix[img.PixOffset(from, y):][:4*(to-from)], c)
	}
}

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
