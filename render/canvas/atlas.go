package canvas

import (
	"fmt"
	"math"
	"slices"

	"github.com/veandco/go-sdl2/sdl"
)

const (
	pageWidth, pageHeight = 512, 256
	// A sprite with a side over largestPacked has a texture of its own.
	largestPacked = 192
	// A gap with a side under smallestUseful is given up.
	smallestUseful = 4
)

// page is one texture, packed with sprites.
type page struct {
	texture *sdl.Texture
	opaque  bool
	// alpha and blending are the texture's present state.
	alpha    uint8
	blending bool
}

// gap is a free part of a page.
type gap struct {
	page *page
	Box
}

// atlas owns every texture.
type atlas struct {
	renderer *sdl.Renderer
	pages    []*page
	gaps     []gap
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
	p := &page{texture: texture, opaque: opaque, alpha: 255}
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
	i := a.smallestGap(w, h, opaque)
	if i < 0 {
		p, err := a.newPage(pageWidth, pageHeight, opaque)
		if err != nil {
			return nil, Box{}, err
		}
		i, a.gaps = len(a.gaps), append(a.gaps, gap{p, Box{W: pageWidth, H: pageHeight}})
	}
	taken := a.gaps[i]
	a.gaps = slices.Delete(a.gaps, i, i+1)
	for _, rest := range remainders(taken.Box, w, h) {
		if min(rest.W, rest.H) >= smallestUseful {
			a.gaps = append(a.gaps, gap{taken.page, rest})
		}
	}
	return taken.page, Box{taken.X, taken.Y, w, h}, nil
}

// smallestGap is the index of the least one that a picture fits, or -1.
func (a *atlas) smallestGap(w, h int, opaque bool) int {
	best, least := -1, math.MaxInt
	for i, g := range a.gaps {
		if g.page.opaque == opaque && g.W >= w && g.H >= h && g.W*g.H < least {
			best, least = i, g.W*g.H
		}
	}
	return best
}

// remainders is what is left of a box without its top left corner. The corner opposite goes to the wider remainder.
func remainders(b Box, w, h int) [2]Box {
	beside, below := Box{b.X + w, b.Y, b.W - w, h}, Box{b.X, b.Y + h, w, b.H - h}
	if beside.W < below.H {
		below.W = b.W
	} else {
		beside.H = b.H
	}
	return [2]Box{beside, below}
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
	a.pages, a.gaps, a.area = nil, nil, 0
}

func (b Box) sdl() sdl.Rect {
	return sdl.Rect{X: int32(b.X), Y: int32(b.Y), W: int32(b.W), H: int32(b.H)}
}
