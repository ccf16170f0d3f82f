// Package render shows the cabinet through SDL: in a window, or off screen.
// Everything in it is for one thread, and a Window is for the main one.
package render

import (
	"fmt"
	"image"
	"log/slog"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/render/canvas"
	"bitfall/render/internal/glass"
	"bitfall/render/scene"
)

// picture is what a Window and an offscreen share: the way from a view to a renderer.
type picture struct {
	renderer      *sdl.Renderer
	width, height int
	// software says that the renderer draws into memory, which keeps its pixels between frames.
	software bool
	live     bool

	settings   *arcade.Settings
	display    arcade.DisplaySettings
	themeCache themeCache

	// drawing stays set if a frame panics, so that the next one starts afresh.
	drawing bool
	sceneOnCanvas
	// next is being painted to take its place.
	next    sceneOnCanvas
	effects scene.Effects
}

func newPicture(live bool, log *slog.Logger) picture {
	return picture{live: live, themeCache: themeCache{log: log}}
}

// Observe moves the effects on by a tick.
func (p *picture) Observe(v *arcade.View) { p.effects.Observe(v) }

// Warnings says which parts of the theme could not be used, in English. Callers must not change it.
func (p *picture) Warnings() []string { return p.themeCache.faults().English }

// ThemeWarnings is Warnings for the screen.
func (p *picture) ThemeWarnings() []text.Message { return p.themeCache.faults().Messages }

// Vertical reports whether the picture, as the players see it, is taller than wide.
func (p *picture) Vertical() bool {
	return p.canvas != nil && p.canvas.Bounds().H > p.canvas.Bounds().W
}

// Textures counts the live textures.
func (p *picture) Textures() int { return p.textures() + p.next.textures() }

// Capture returns the frame as the monitor gets it. Call it after Draw and before Present.
func (p *picture) Capture() (*image.RGBA, error) {
	if p.renderer == nil {
		return nil, errNoDisplay
	}
	img := image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	err := p.renderer.ReadPixels(nil, uint32(sdl.PIXELFORMAT_RGBA32), unsafe.Pointer(&img.Pix[0]), img.Stride)
	if err != nil {
		return nil, fmt.Errorf("read the frame: %w", err)
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xFF
	}
	return img, nil
}

// follow takes up new settings.
func (p *picture) follow(settings *arcade.Settings) {
	if settings != p.settings {
		p.settings, p.display = settings, settings.Display
		p.themeCache.request(p.display.Theme)
	}
	if !p.live {
		p.themeCache.await()
	}
}

// draw renders a view, and returns the parts of the output that changed.
func (p *picture) draw(v *arcade.View) ([]canvas.Box, error) {
	theme := p.themeCache.current()
	mapping := glass.Mapping(p.width, p.height, &p.display, theme.Style)
	wanted := blueprint{mapping, scene.Options{Theme: theme, Overscan: p.display.Overscan, Live: p.live}}
	if err := p.rebuild(wanted, v); err != nil {
		return nil, fmt.Errorf("draw: %w", err)
	}
	p.canvas.SetScanlines(p.scanPitch())
	p.drawing = true
	p.scene.Draw(v, &p.effects)
	p.drawing = false
	changed, err := p.canvas.Flush()
	if err != nil {
		return nil, fmt.Errorf("draw: %w", err)
	}
	return changed, nil
}

func (p *picture) dropRenderer() {
	p.dropTextures()
	if p.renderer != nil {
		_ = p.renderer.Destroy() // It fails only for a renderer that is already gone.
	}
	p.renderer = nil
}

// scanPitch is 0 on a screen with too few lines to spare any.
func (p *picture) scanPitch() int {
	if pitch := min(p.width, p.height) / glass.TubeLines; p.display.Scanlines && pitch >= 2 {
		return pitch
	}
	return 0
}
