package render

// #cgo pkg-config: sdl2
// #include <SDL_surface.h>
import "C"

import (
	"fmt"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/render/internal/sdlversion"
)

// followSurface points the software renderer at the window's surface. SDL replaces that at every size event, even when
// going fullscreen leaves the size as it was. A surface of the same shape keeps the renderer, and so the textures.
func (w *Window) followSurface() error {
	surface, err := w.window.GetSurface()
	if err != nil {
		w.dropRenderer()
		return fmt.Errorf("get the window's surface: %w", err)
	}
	// The renderer of sdl2-compat would go on drawing into the old pixels.
	if w.target != nil && sameShape(w.target, surface) && !sdlversion.IsCompat() {
		(*C.SDL_Surface)(unsafe.Pointer(w.target)).pixels = surface.Data()
		if w.canvas != nil {
			w.canvas.Spoil()
		}
		return nil
	}
	w.dropRenderer()
	w.target, err = sdl.CreateRGBSurfaceWithFormatFrom(
		surface.Data(), surface.W, surface.H, int32(surface.Format.BitsPerPixel), surface.Pitch, surface.Format.Format)
	if err == nil {
		w.renderer, err = sdl.CreateSoftwareRenderer(w.target)
	}
	if err != nil {
		w.dropRenderer()
		return fmt.Errorf("create a renderer: %w", err)
	}
	return nil
}

func sameShape(a, b *sdl.Surface) bool {
	return a.W == b.W && a.H == b.H && a.Pitch == b.Pitch && a.Format.Format == b.Format.Format
}

func (w *Window) dropRenderer() {
	w.picture.dropRenderer()
	if w.target != nil {
		w.target.Free() // Its pixels are the window's, and stay.
	}
	w.target = nil
}
