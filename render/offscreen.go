package render

import (
	"fmt"
	"log/slog"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
)

// The sides that an offscreen may have, in pixels.
const (
	MinSide = 120
	MaxSide = 8192
)

// offscreen draws as a Window does, but into memory, and needs no monitor.
// The same views, observed and drawn in the same order, give the same pictures.
type offscreen struct {
	picture
	surface *sdl.Surface
}

// newOffscreen returns a display of that many pixels. It takes its settings from the views.
func newOffscreen(width, height int) (*offscreen, error) {
	if min(width, height) < MinSide || max(width, height) > MaxSide {
		return nil, fmt.Errorf("cannot draw at %dx%d; each side must be %d to %d pixels",
			width, height, MinSide, MaxSide)
	}
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(width), int32(height), 32, sdl.PIXELFORMAT_RGB888)
	if err != nil {
		return nil, fmt.Errorf("create a %dx%d picture: %w", width, height, err)
	}
	o := &offscreen{picture: newPicture(false, slog.New(slog.DiscardHandler)), surface: surface}
	o.width, o.height, o.software = width, height, true
	if o.renderer, err = sdl.CreateSoftwareRenderer(surface); err != nil {
		surface.Free()
		return nil, fmt.Errorf("create a renderer: %w", err)
	}
	return o, nil
}

// Draw renders a view, for Capture.
func (o *offscreen) Draw(v *arcade.View) error {
	o.follow(v.Settings)
	_, err := o.draw(v)
	return err
}

// Present does nothing.
func (o *offscreen) Present() {}

// Close frees the picture.
func (o *offscreen) Close() {
	o.dropRenderer()
	if o.surface != nil {
		o.surface.Free()
	}
	o.surface = nil
}
