package art

import (
	"image"

	"bitfall/assets/paint"
)

// Shape names an Icon.
type Shape uint8

// The shapes.
const (
	ArrowLeft Shape = iota
	ArrowRight
	ArrowUp
	ArrowDown
	Diamond
	HollowDiamond
	// Button is an arcade push button, seen from above.
	Button
	// Ball is the top of a joystick.
	Ball
	// Glow fades out from its middle.
	Glow
	// Spark is a four-pointed star.
	Spark
	// Warning is a triangle with an exclamation mark.
	Warning
)

// Icon is a small shape. Its anchor is its middle.
type Icon struct {
	Color  paint.Color
	Radius int32
	Shape  Shape
	Style  Style
}

// Paint draws the icon.
func (i Icon) Paint() *image.RGBA {
	img := around(int(i.Radius) + 1)
	paint.Shade(img, img.Rect, i.shade)
	return img
}

func (i Icon) shade(x, y float32) paint.Color {
	r, crisp := float32(i.Radius), i.Style.crisp()
	switch i.Shape {
	case Button, Ball:
		return i.dome(x, y)
	case Glow:
		return i.soft(x, y, falloff(paint.Hypot(x, y), r))
	case Spark:
		rays := falloff(paint.Abs(x*y)*9/r, r) * falloff(paint.Hypot(x, y), r)
		i.Color = i.Color.Lit(rays * 1.4)
		return i.soft(x, y, 2*rays+0.5*falloff(paint.Hypot(x, y), r*0.6))
	default:
		colour := i.Color
		if i.Style == Glossy {
			colour = colour.Lit(0.15 - 0.3*y/r)
		}
		return colour.Faded(paint.Cover(i.distance(x, y, r), crisp))
	}
}

func (i Icon) soft(x, y, strength float32) paint.Color {
	if i.Style.crisp() {
		strength = float32(int(strength*3+dither(int(x+1024), int(y+1024)))) / 3
	}
	return i.Color.Faded(strength)
}

func (i Icon) distance(x, y, r float32) float32 {
	arrow := func(ahead, aside float32) float32 { return max((ahead+paint.Abs(aside)-r*0.6)*0.7071, -ahead-r*0.45) }
	diamond := (paint.Abs(x) + paint.Abs(y) - r) * 0.7071
	switch i.Shape {
	case ArrowLeft:
		return arrow(-x, y)
	case ArrowRight:
		return arrow(x, y)
	case ArrowUp:
		return arrow(-y, x)
	case ArrowDown:
		return arrow(y, x)
	case HollowDiamond:
		return max(diamond, -diamond-max(r/6, 1))
	case Warning:
		mark := max(paint.Abs(x)-max(r*0.12, 0.6), paint.Abs(y-r*0.15)-r*0.5, r*0.08-paint.Abs(y-r*0.35))
		return max((1.8*paint.Abs(x)-y-r)*0.486, y-r*0.85, -mark)
	default:
		return diamond
	}
}

func (i Icon) dome(x, y float32) paint.Color {
	r, crisp := float32(i.Radius), i.Style.crisp()
	d := paint.Hypot(x, y)
	c := i.Color.Lit(-0.5 * paint.Clamp(paint.Hypot(x+r*0.25, y+r*0.3)/r-0.35))
	c = c.Lit(0.9 * falloff(paint.Hypot(x+r*0.3, y+r*0.35), r*0.55))
	if i.Shape == Button {
		c = c.Mix(i.Color.Lit(-0.75), 1-paint.Cover(d-r*0.72, crisp))
		c = c.Mix(i.Color.Lit(-0.2-0.3*y/r), 1-paint.Cover(d-r*0.8, crisp))
	}
	return c.Faded(paint.Cover(d-r, crisp))
}
