package canvas

import (
	"fmt"

	"github.com/veandco/go-sdl2/sdl"
)

const (
	pageWidth, pageHeight = 512, 256
	// A sprite with a side over largestPacked has a texture of its own.
	largestPacked = 192
)

// page is one texture, packed with sprites in rows.
type page struct {
	texture *sdl.Texture
	opaque  bool
	// rows are the space left in each row, and used the height that the rows take.
	rows []Box
	used int
	// alpha and blending are the texture's present state.
	alpha    uint8
	blending bool
}

// atlas owns every texture.
type atlas struct {
	renderer *sdl.Renderer
	pages    []*page
	// area is the pixels of all pages.
	area int
	rect sdl.Rect
}

func (a *atlas) newPage(w, h int, opaque bool) (*page, error) {
	format := uint32(sdl.PIXELFORMAT_ARGB8888)
	if opaque {
		format = sdl.PIXELFORMAT_RGB888
	}
	// The software renderer would run-length encode a static opaque texture again after each update.
	access := sdl.TEXTUREACCESS_STATIC
	if info, err := a.renderer.GetInfo(); err == nil && info.Flags&sdl.RENDERER_SOFTWARE != 0 {
		access = sdl.TEXTUREACCESS_STREAMING
	}
	texture, err := a.renderer.CreateTexture(format, access, int32(w), int32(h))
	if err != nil {
		return nil, fmt.Errorf("create a %dx%d texture: %w", w, h, err)
	}
	p := &page{texture: texture, opaque: opaque, alpha: 255, used: pageHeight}
	a.pages, a.area = append(a.pages, p), a.area+w*h
	return p, texture.SetBlendMode(sdl.BLENDMODE_NONE)
}

// store finds room for a picture and uploads it.
func (a *atlas) store(t *texels) (*page, Box, error) {
	p, at, err := a.reserve(t.w, t.h, t.opaque && canFadeOpaque())
	if err != nil {
		return nil, Box{}, err
	}
	return p, at, a.upload(p, at, t.pixels, t.w)
}

func (a *atlas) upload(p *page, at Box, pixels []uint32, pitch int) error {
	a.rect = at.sdl()
	return p.texture.UpdateRGBA(&a.rect, pixels, pitch)
}

func (a *atlas) reserve(w, h int, opaque bool) (*page, Box, error) {
	if max(w, h) > largestPacked {
		p, err := a.newPage(w, h, opaque)
		return p, Box{W: w, H: h}, err
	}
	// A snug row is best, then a new one. Any row that is tall enough beats a new page.
	for _, tallest := range [...]int{h + h/8 + 2, pageHeight} {
		for _, p := range a.pages {
			if p.opaque == opaque {
				if at, ok := p.reserve(w, h, tallest); ok {
					return p, at, nil
				}
			}
		}
	}
	p, err := a.newPage(pageWidth, pageHeight, opaque)
	if err != nil {
		return nil, Box{}, err
	}
	p.used = 0
	at, _ := p.reserve(w, h, h)
	return p, at, nil
}

func (p *page) reserve(w, h, tallest int) (Box, bool) {
	for i := range p.rows {
		if row := &p.rows[i]; row.W >= w && row.H >= h && row.H <= tallest {
			at := row.CutLeft(w)
			at.H = h
			return at, true
		}
	}
	if p.used+h > pageHeight {
		return Box{}, false
	}
	p.rows = append(p.rows, Box{w, p.used, pageWidth - w, h})
	p.used += h
	return Box{0, p.used - h, w, h}, true
}

// prepare sets the texture up for a copy at some opacity.
func (p *page) prepare(alpha uint8) error {
	if blending := !p.opaque || alpha < 255; blending != p.blending {
		p.blending = blending
		if err := p.texture.SetBlendMode(blendMode(blending)); err != nil {
			return err
		}
	}
	if alpha == p.alpha {
		return nil
	}
	p.alpha = alpha
	return p.texture.SetAlphaMod(alpha)
}

func blendMode(blending bool) sdl.BlendMode {
	if blending {
		return sdl.BLENDMODE_BLEND
	}
	return sdl.BLENDMODE_NONE
}

func (a *atlas) free() {
	for _, p := range a.pages {
		_ = p.texture.Destroy() // It fails only for a texture that is already gone.
	}
	a.pages, a.area = nil, 0
}

func (b Box) sdl() sdl.Rect {
	return sdl.Rect{X: int32(b.X), Y: int32(b.Y), W: int32(b.W), H: int32(b.H)}
}
