package canvas

import (
	"encoding/binary"
	"image"
	"math"

	xdraw "golang.org/x/image/draw"
)

// Mapping says how the upright, square-pixelled picture lands on the output.
type Mapping struct {
	// Width and Height are the output's, in its own pixels.
	Width, Height int
	// Rotation is clockwise, in degrees. Mirror flips the picture before it is turned.
	Rotation int
	Mirror   bool
	// ScaleX and ScaleY are output pixels for each pixel across and down the upright picture, at least 1.
	ScaleX, ScaleY float64
}

func (m *Mapping) halfTurned(turned bool) Mapping {
	facing := *m
	if turned {
		facing.Rotation = (m.Rotation + 180) % 360
	}
	return facing
}

// uprightSize is the output's size as the player sees it.
func (m *Mapping) uprightSize() (w, h int) {
	if m.Rotation%180 != 0 {
		return m.Height, m.Width
	}
	return m.Width, m.Height
}

func (m *Mapping) pictureSize() (w, h int) {
	w, h = m.uprightSize()
	return int(math.Ceil(float64(w)/m.ScaleX - 1e-6)), int(math.Ceil(float64(h)/m.ScaleY - 1e-6))
}

func scaled(v int, scale float64) int { return int(math.Floor(float64(v)*scale + 0.5)) }

// stretch scales a box so that boxes which touch still touch.
func (m *Mapping) stretch(b Box) Box {
	x, y := scaled(b.X, m.ScaleX), scaled(b.Y, m.ScaleY)
	return Box{x, y, scaled(b.Right(), m.ScaleX) - x, scaled(b.Bottom(), m.ScaleY) - y}
}

// turn mirrors and rotates a box that lies in an upright area of w by h.
func (m *Mapping) turn(b Box, w, h int) Box {
	if m.Mirror {
		b.X = w - b.Right()
	}
	switch m.Rotation {
	case 90:
		return Box{h - b.Bottom(), b.X, b.H, b.W}
	case 180:
		return Box{w - b.Right(), h - b.Bottom(), b.W, b.H}
	case 270:
		return Box{b.Y, w - b.Right(), b.H, b.W}
	default:
		return b
	}
}

// place turns a stretched box into output pixels.
func (m *Mapping) place(b Box) Box {
	w, h := m.uprightSize()
	return m.turn(b, w, h)
}

// texels is a picture as SDL takes it: stretched, turned, ARGB and not premultiplied.
// Doing all that once, on upload, leaves nothing but plain copies for each frame.
type texels struct {
	pixels []uint32
	w, h   int
	opaque bool
}

// convert stretches a picture to w by h and turns it, reusing the memory of t.
func (t *texels) convert(img *image.RGBA, w, h int, m *Mapping) {
	if w%img.Rect.Dx() != 0 || h%img.Rect.Dy() != 0 {
		smooth := image.NewRGBA(image.Rect(0, 0, w, h))
		xdraw.ApproxBiLinear.Scale(smooth, smooth.Rect, img, img.Rect, xdraw.Src, nil)
		img = smooth
	}
	whole := m.turn(Box{W: w, H: h}, w, h)
	t.w, t.h = whole.W, whole.H
	if cap(t.pixels) < w*h {
		t.pixels = make([]uint32, w*h)
	}
	t.pixels = t.pixels[:w*h]
	index := func(x, y int) int {
		b := m.turn(Box{x, y, 1, 1}, w, h)
		return b.Y*t.w + b.X
	}
	step, across, down := index(1, 0)-index(0, 0), w/img.Rect.Dx(), h/img.Rect.Dy()
	pixels, solid := t.pixels, ^uint32(0)
	for y := range h {
		i := index(0, y)
		for row := img.Pix[y/down*img.Stride:][:4*img.Rect.Dx()]; len(row) >= 4; row = row[4:] {
			p := straighten(binary.LittleEndian.Uint32(row))
			solid &= p
			for range across {
				pixels[i] = p
				i += step
			}
		}
	}
	t.opaque = solid>>24 == 0xFF
}

// straighten turns premultiplied ABGR into plain ARGB.
func straighten(p uint32) uint32 {
	if alpha := p >> 24; alpha-1 < 254 {
		k := 255 << 16 / alpha
		return alpha<<24 | min(p&0xFF*k>>16, 255)<<16 | min(p>>8&0xFF*k>>16, 255)<<8 | min(p>>16&0xFF*k>>16, 255)
	}
	return p&0xFF00FF00 | p&0xFF<<16 | p>>16&0xFF
}
