package portrait

import (
	"image"

	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// inkColor is that of outlines, pupils and mouths.
const inkColor = 0x16122A

// shape is a signed distance, negative inside, and the box that holds it.
type shape struct {
	left, top, right, bottom float32
	distance                 func(x, y float32) float32
}

func oval(cx, cy, rx, ry float32) shape {
	return shape{cx - rx, cy - ry, cx + rx, cy + ry, func(x, y float32) float32 {
		dx, dy := (x-cx)/rx, (y-cy)/ry
		reach := paint.Hypot(dx, dy)
		if reach == 0 {
			return -min(rx, ry)
		}
		return reach * (reach - 1) / paint.Hypot(dx/rx, dy/ry)
	}}
}

func disc(cx, cy, r float32) shape { return oval(cx, cy, r, r) }

// horn runs from one point to another, tapering from one radius to another.
func horn(x1, y1, r1, x2, y2, r2 float32) shape {
	dx, dy, r := x2-x1, y2-y1, max(r1, r2)
	return shape{min(x1, x2) - r, min(y1, y2) - r, max(x1, x2) + r, max(y1, y2) + r, func(x, y float32) float32 {
		along := paint.Clamp(((x-x1)*dx + (y-y1)*dy) / (dx*dx + dy*dy))
		return paint.Hypot(x-x1-along*dx, y-y1-along*dy) - r1 - along*(r2-r1)
	}}
}

func slab(cx, cy, halfW, halfH, corner float32) shape {
	return shape{cx - halfW, cy - halfH, cx + halfW, cy + halfH, func(x, y float32) float32 {
		dx, dy := paint.Abs(x-cx)-halfW+corner, paint.Abs(y-cy)-halfH+corner
		return paint.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - corner
	}}
}

// below is the part of a shape under a line through a point, which falls by slope to the right.
func (s shape) below(px, py, slope float32) shape {
	whole := s.distance
	s.distance = func(x, y float32) float32 { return max(whole(x, y), py+slope*(x-px)-y) }
	return s
}

// above is the part of a shape over a level line.
func (s shape) above(level float32) shape {
	whole := s.distance
	s.bottom, s.distance = level, func(x, y float32) float32 { return max(whole(x, y), y-level) }
	return s
}

// brush lays shapes on a picture.
type brush struct {
	img *image.RGBA
	// scale is the pixels from the middle to an edge.
	scale float32
	style art.Style
}

func newBrush(size int32, style art.Style) brush {
	half := int(size)/2 + 2
	return brush{image.NewRGBA(image.Rect(-half, -half, half, half)), float32(size) / 2, style}
}

// shade covers a shape, grown by some pixels, with colours that it is asked for by place and by depth inside.
func (b brush) shade(s shape, grow float32, colour func(x, y, depth float32) paint.Color) {
	margin := int(grow) + 2
	area := image.Rect(int(s.left*b.scale), int(s.top*b.scale), int(s.right*b.scale), int(s.bottom*b.scale))
	paint.Shade(b.img, area.Inset(-margin), func(px, py float32) paint.Color {
		x, y := px/b.scale, py/b.scale
		distance := s.distance(x, y)
		cover := paint.Cover(distance*b.scale-grow, b.style == art.Pixel)
		if cover == 0 {
			return paint.Color{}
		}
		return colour(x, y, -distance).Faded(cover)
	})
}

// flat is a shape in one colour.
func (b brush) flat(s shape, c paint.Color) { b.grown(s, 0, c) }

func (b brush) grown(s shape, pixels float32, c paint.Color) {
	b.shade(s, pixels, func(_, _, _ float32) paint.Color { return c })
}

// outline is its width in pixels.
func (b brush) outline() float32 {
	if b.style == art.Flat {
		return max(0.05*b.scale, 0.8)
	}
	return max(0.035*b.scale, 0.8)
}

// solid is an outlined shape, lit from the upper left as far as the style has shading.
func (b brush) solid(s shape, c paint.Color) {
	b.grown(s, b.outline(), paint.RGB(inkColor))
	b.shade(s, 0, func(x, y, depth float32) paint.Color {
		const shadowWidth = 0.09
		down := (y - s.top) / (s.bottom - s.top)
		shadow := s.distance(x+shadowWidth/2, y+shadowWidth)
		switch {
		case b.style == art.Glossy:
			rim := paint.Clamp(1-depth/0.06) * paint.Clamp(1-2.5*down)
			return c.Lit(0.22 - 0.4*down).Lit(-0.25 * paint.Clamp(0.5+shadow*14)).Lit(0.45 * rim)
		case b.style == art.Pixel && shadow > 0:
			return c.Lit(-0.3)
		default:
			return c
		}
	})
}

// line joins points, given as x, y, x, y and so on. It is never thinner than a pixel.
func (b brush) line(radius float32, c paint.Color, points ...float32) {
	radius = max(radius, 0.55/b.scale)
	for ; len(points) >= 4; points = points[2:] {
		b.flat(horn(points[0], points[1], radius, points[2], points[3], radius), c)
	}
}

// bothSides yields -1 for the left and 1 for the right.
func bothSides(yield func(side float32) bool) {
	if yield(-1) {
		yield(1)
	}
}
