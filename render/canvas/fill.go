package canvas

import (
	"bitfall/assets/paint"
	"bitfall/render/internal/sdlversion"
)

const (
	swatchWidth, swatchHeight = 256, 16
	// smallFill is the area, in pixels, under which setting up the swatch costs more than it saves.
	smallFill = 256
)

// canFadeOpaque reports whether SDL can be trusted to blend a texture that has no alpha channel.
// sdl2-compat spoils the last pixels of each row.
func canFadeOpaque() bool { return !sdlversion.IsCompat() }

// swatch is a texture of one colour. SDL's software renderer blends an opaque texture with SIMD, which is over
// three times as fast as its translucent fill. Where that goes wrong, the opacity is in the swatch's pixels.
type swatch struct {
	page   *page
	pixels []uint32
	color  paint.Color
	// ready is the corner of the texture that has the colour.
	ready Box
}

// fill draws a part of a box. The two ways round differently, so the choice depends on the whole box.
func (c *Canvas) fill(whole, b Box, color paint.Color) {
	s := &c.swatch
	if s.page == nil || color.A == 255 || whole.W*whole.H < smallFill {
		c.to = b.sdl()
		c.check(c.renderer.SetDrawBlendMode(blendMode(color.A < 255)))
		c.check(c.renderer.SetDrawColor(color.R, color.G, color.B, color.A))
		c.check(c.renderer.FillRect(&c.to))
		return
	}
	opacity := uint8(255)
	if s.page.opaque {
		color, opacity = color.Opaque(), color.A
	}
	if w, h := min(b.W, swatchWidth), min(b.H, swatchHeight); color != s.color || w > s.ready.W || h > s.ready.H {
		s.color, s.ready = color, Box{W: w, H: h}
		pixel := uint32(color.A)<<24 | uint32(color.R)<<16 | uint32(color.G)<<8 | uint32(color.B)
		for i := range s.pixels[:w*h] {
			s.pixels[i] = pixel
		}
		c.check(c.atlas.upload(s.page, s.ready, s.pixels, w))
	}
	for y := b.Y; y < b.Bottom(); y += s.ready.H {
		for x := b.X; x < b.Right(); x += s.ready.W {
			tile := s.ready.Moved(x, y).Intersect(b)
			c.copy(s.page, Box{W: tile.W, H: tile.H}, tile, opacity)
		}
	}
}
