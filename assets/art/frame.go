package art

import (
	"image"

	"bitfall/assets/paint"
)

// FrameKind says what a Frame surrounds.
type FrameKind uint8

// The kinds of frame.
const (
	// PanelFrame is a sheet of tinted glass. It reaches a third of a corner outside its box.
	PanelFrame FrameKind = iota
	// WellFrame is a lit metal rim, all of it outside its box.
	WellFrame
	// PlateFrame is a solid key, all of it inside its box.
	PlateFrame
)

// Frame is a square in nine slices: four corners, four edges that repeat, and a middle of plain Fill.
type Frame struct {
	// Picture replaces the drawing, if it is set. Each slice is a third of it.
	Picture    *Picture
	Edge, Fill paint.Color
	// Corner is the side of a corner, and Run the length of an edge.
	Corner, Run int32
	Kind        FrameKind
	Style       Style
}

// Margin is how far the frame reaches outside the box that it is drawn around.
func (f Frame) Margin() int {
	switch f.Kind {
	case WellFrame:
		return int(f.Corner)
	case PanelFrame:
		return int(f.Corner) / 3
	default:
		return 0
	}
}

// Paint draws the frame.
func (f Frame) Paint() *image.RGBA {
	corner, side := int(f.Corner), int(2*f.Corner+f.Run)
	img := square(side)
	cuts := [...]int{0, corner, side - corner, side}
	for i := range 9 {
		column, row := i%3, i/3
		slice := image.Rect(cuts[column], cuts[row], cuts[column+1], cuts[row+1])
		switch {
		case column == 1 && row == 1:
		case f.Picture != nil:
			whole := f.Picture.Bounds()
			w, h := whole.Dx(), whole.Dy()
			third := image.Rect(column*w/3, row*h/3, (column+1)*w/3, (row+1)*h/3).Add(whole.Min)
			paint.Scale(img, slice, f.Picture.Image, third, f.Style.crisp())
		case f.Kind == WellFrame:
			paint.Shade(img, slice, f.well)
		default:
			paint.Shade(img, slice, f.panel)
		}
	}
	return img
}

// locate gives a pixel's offset from the middle, and half the side of the framed box.
func (f Frame) locate(x, y float32) (dx, dy, half float32) {
	middle := float32(2*f.Corner+f.Run) / 2
	return x - middle, y - middle, middle - float32(f.Margin())
}

func (f Frame) panel(x, y float32) paint.Color {
	dx, dy, half := f.locate(x, y)
	inside := float32(int(f.Corner) - f.Margin())
	line, crisp := float32(max(f.Corner/14, 1)), f.Style.crisp() || f.Corner < 9
	// The top-left and bottom-right corners are cut deep, and carry a bright bracket.
	major := dx*dy > 0
	cut := inside * 0.2
	if major {
		cut = inside * 0.8
	}
	d := chamfered(dx, dy, half, half, cut)
	edge, fill := f.Edge, f.Fill
	if f.Style == Flat {
		return fill.Mix(edge, 1-paint.Cover(d+line, crisp)).Faded(paint.Cover(d, crisp))
	}
	if f.Kind == PanelFrame {
		edge = f.Edge.Mix(fill.Opaque(), 0.45)
		if major && min(paint.Abs(dx), paint.Abs(dy)) > half-inside {
			edge, line = f.Edge.Lit(0.25), float32(max(f.Corner/9, 1))
		}
	}
	if !crisp {
		fill = fill.Mix(f.Edge, 0.16*falloff(-d, inside*0.7))
	}
	body := fill.Mix(edge, 1-paint.Cover(d+line, crisp))
	shadow := paint.Color{A: 110}.Faded(falloff(d, float32(f.Margin())+0.01))
	return shadow.Mix(body, paint.Cover(d, crisp))
}

func (f Frame) well(x, y float32) paint.Color {
	dx, dy, half := f.locate(x, y)
	corner := float32(f.Corner)
	line := float32(max(f.Corner/10, 1))
	rim := float32(f.Corner / 2)
	inner := max(paint.Abs(dx), paint.Abs(dy)) - half
	crisp := f.Style.crisp() || f.Corner < 12
	outer := chamfered(dx, dy, half+rim, half+rim, rim)
	if f.Style == Flat {
		return paint.Black().Mix(f.Edge, 1-paint.Cover(inner-line, true)).Faded(paint.Cover(outer+line, crisp))
	}
	light := float32(0.2)
	if dx+dy > 0 {
		light = -0.1
	}
	steel := f.Edge.Mix(paint.RGB(0x59617D), 0.72).Lit(light)
	c := steel.Lit(-0.7).Mix(steel.Lit(-0.05), (inner-line)/(rim-line))
	if min(paint.Abs(dx), paint.Abs(dy)) > half {
		c = f.Edge.Lit(light)
	}
	c = c.Mix(steel.Lit(0.5), 1-paint.Cover(outer+max(line/2, 1), crisp))
	c = c.Mix(f.Edge.Lit(0.3), paint.Cover(inner-line, crisp))
	glow := f.Edge.Faded(0.5 * falloff(outer, corner-rim))
	if crisp {
		glow = paint.Black().Faded(paint.Cover(outer-1, true))
	}
	return glow.Mix(c, paint.Cover(outer, crisp))
}
