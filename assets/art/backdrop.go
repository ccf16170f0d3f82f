package art

import (
	"encoding/binary"
	"image"
	"math"

	"bitfall/assets/paint"
)

// Land is the arrangement of blocks in a backdrop.
type Land uint8

// The lands.
const (
	// City is an avenue of towers, running to the horizon.
	City Land = iota
	// Drift is pieces afloat over a plain.
	Drift
	// Tunnel is rings of blocks, one behind another.
	Tunnel
	// Terraces is a valley of stepped hills.
	Terraces
)

// Sky is the subject and colours of one backdrop.
type Sky struct {
	Land Land
	// High is overhead and Low on the horizon. Sun lights the blocks, which are the colour of Stone.
	High, Low, Sun, Stone paint.Color
}

// Backdrop is a landscape of blocks in one-point perspective. It is painted a
// strip at a time, and its memory is used again by the next landscape.
type Backdrop struct {
	sky   Sky
	style Style
	w, h  float32
	// eye is the vanishing point, and focal the pixels for a unit of length at a depth of one.
	eye   paint.Point
	focal float32
	// quads are the faces of the blocks, farthest first.
	quads []paint.Quad
	cubes []cube
}

// Plan lays out a landscape of w by h pixels.
func (b *Backdrop) Plan(sky Sky, style Style, w, h int) {
	if b.quads == nil {
		b.quads, b.cubes = make([]paint.Quad, 0, maxQuads), make([]cube, 0, maxCubes)
	}
	b.sky, b.style, b.w, b.h = sky, style, float32(w), float32(h)
	b.eye, b.focal = paint.Point{X: b.w / 2, Y: b.h * 0.6}, (b.w+b.h)*0.3
	if sky.Land == Tunnel {
		b.eye.Y = b.h / 2
	}
	b.quads, b.cubes = b.quads[:0], b.cubes[:0]
	b.build()
}

// Paint draws the rows of the landscape that a strip covers. The strip is as wide as the landscape.
func (b *Backdrop) Paint(strip *image.RGBA) {
	for y := strip.Rect.Min.Y; y < strip.Rect.Max.Y; y++ {
		b.paintSky(strip.Pix[strip.PixOffset(0, y):][:4*strip.Rect.Dx()], y)
	}
	b.paintStars(strip)
	if b.sky.Land != Tunnel {
		b.paintSun(strip)
	}
	for i := range b.quads {
		b.quads[i].Paint(strip, b.style.crisp())
	}
}

// air is the sky's colour at a height, without the sun's glare.
func (b *Backdrop) air(y float32) paint.Color {
	if b.sky.Land == Tunnel {
		return b.sky.High.Mix(b.sky.Low, 0.25)
	}
	if y < b.eye.Y {
		t := y / b.eye.Y
		return b.sky.High.Mix(b.sky.Low, t*t*(0.4+0.6*t))
	}
	return b.sky.High.Lit(-0.3).Mix(b.sky.Low, 0.8*falloff(y-b.eye.Y, (b.h-b.eye.Y)*0.75))
}

// glare is how much of the sun's colour the air has at a point.
func (b *Backdrop) glare(x, y float32) float32 {
	dx, dy := (x-b.eye.X)/b.focal*1.7, (y-b.eye.Y)/b.focal*4
	if b.sky.Land == Tunnel {
		dx *= 4 / 1.7
	}
	spread := 1 + dx*dx + dy*dy
	return 0.7 / (spread * spread)
}

// paintSky dithers, so that the slow gradients show no bands.
// The row is symmetrical, and its colour is worked out once for four pixels.
func (b *Backdrop) paintSky(row []uint8, y int) {
	air, sun, width := b.air(float32(y)), b.sky.Sun, len(row)/4
	// Channels are in 256ths here, and are rounded to multiples of step.
	step := int32(2 << 8)
	if b.style.crisp() {
		step = 16 << 8
	}
	var thresholds [4]int32
	for x := range thresholds {
		thresholds[x] = int32(dither(x, y) * float32(step))
	}
	for from := 0; from < (width+1)/2; from += 4 {
		glare := int32(256 * b.glare(float32(from+2), float32(y)))
		mix := func(air, sun uint8) int32 { return int32(air)<<8 + (int32(sun)-int32(air))*glare }
		red, green, blue := mix(air.R, sun.R), mix(air.G, sun.G), mix(air.B, sun.B)
		for i, threshold := range thresholds[:min(4, width-from)] {
			level := func(channel int32) uint32 { return uint32(min((channel+threshold)&-step>>8, 255)) }
			p := level(red) | level(green)<<8 | level(blue)<<16 | 0xFF<<24
			binary.LittleEndian.PutUint32(row[4*(from+i):], p)
			binary.LittleEndian.PutUint32(row[4*(width-1-from-i):], p)
		}
	}
}

func (b *Backdrop) paintStars(strip *image.RGBA) {
	if b.style == Flat {
		return
	}
	for i := range 260 {
		height, bright := paint.Noise(i, 1), paint.Noise(i, 2)
		x, y := int(paint.Noise(i, 0)*b.w), int(height*b.eye.Y)
		side := max(int(bright*bright*b.focal/260), 1)
		paint.Rect(strip, image.Rect(x, y, x+side, y+side), b.sky.Sun.Lit(0.7).Faded((0.2+0.7*bright)*(1-height)))
	}
}

// paintSun is a disc that breaks into square bits as it sinks into the haze. Only its rim is shaded pixel by pixel.
func (b *Backdrop) paintSun(strip *image.RGBA) {
	radius := min(b.w*0.36, b.h*0.34)
	middle := paint.Point{X: b.eye.X, Y: b.eye.Y - radius*0.42}
	cell, band, crisp := max(int(radius/13), 3), radius*0.07, b.style.crisp()
	top, bottom := b.sky.Low.Mix(b.sky.Sun, 0.35).Faded(0.3), b.sky.Sun.Lit(0.15).Faded(0.85)
	for y := max(int(middle.Y-radius)-1, strip.Rect.Min.Y); y < min(int(b.eye.Y), strip.Rect.Max.Y); y++ {
		dy := float32(y) + 0.5 - middle.Y
		down, row := (dy+radius)/(radius*1.42), (int(b.eye.Y)-y)/cell
		if crisp {
			down = float32(int(down*8+dither(0, y))) / 8
		}
		colour := top.Mix(bottom, down)
		strength := func(x int) float32 {
			if paint.Noise(x/cell, row) < 0.6-float32(row)*0.09 {
				return 0.45
			}
			return 1
		}
		rim := func(x, _ float32) paint.Color {
			d := paint.Hypot(x-middle.X, dy) - radius
			return colour.Mix(bottom, 0.7*falloff(-d, band)).Faded(strength(int(x)) * paint.Cover(d, crisp))
		}
		halfChord := func(r float32) int { return int(math.Sqrt(float64(max(r*r-dy*dy, 0)))) }
		centre, outer, inner := int(middle.X), halfChord(radius+1)+1, halfChord(radius-band)
		paint.Shade(strip, image.Rect(centre-outer, y, centre-inner, y+1), rim)
		paint.Shade(strip, image.Rect(centre+inner, y, centre+outer, y+1), rim)
		for x := centre - inner; x < centre+inner; x = (x/cell + 1) * cell {
			paint.Rect(strip, image.Rect(x, y, min((x/cell+1)*cell, centre+inner), y+1), colour.Faded(strength(x)))
		}
	}
}
