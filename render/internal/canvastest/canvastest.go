// Package canvastest gives tests a canvas on SDL's software renderer.
package canvastest

import (
	"image"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/assets/paint"
	"bitfall/render/canvas"
)

// Output is a canvas whose pixels can be read.
type Output struct {
	*canvas.Canvas
	// Size is in the output's own pixels.
	Size image.Point

	tb     testing.TB
	pixels []byte
	pitch  int
}

// New returns an upright canvas, which lasts as long as the test.
func New(tb testing.TB, w, h int) *Output {
	tb.Helper()
	return Mapped(tb, canvas.Mapping{Width: w, Height: h, ScaleX: 1, ScaleY: 1})
}

// Mapped is New with any mapping.
func Mapped(tb testing.TB, m canvas.Mapping) *Output {
	tb.Helper()
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(m.Width), int32(m.Height), 32, sdl.PIXELFORMAT_RGB888)
	if err != nil {
		tb.Fatal(err)
	}
	renderer, err := sdl.CreateSoftwareRenderer(surface)
	if err != nil {
		tb.Fatal(err)
	}
	c := canvas.New(renderer, m, true)
	tb.Cleanup(func() {
		c.Close()
		_ = renderer.Destroy() // It fails only for a renderer that is already gone.
		surface.Free()
	})
	return &Output{c, image.Pt(m.Width, m.Height), tb, surface.Pixels(), int(surface.Pitch)}
}

// Show flushes the frame, and returns the parts that changed.
func (o *Output) Show() []canvas.Box {
	o.tb.Helper()
	changed, err := o.Flush()
	if err != nil {
		o.tb.Fatal(err)
	}
	return changed
}

// At is the colour of one of the output's pixels.
func (o *Output) At(x, y int) paint.Color {
	p := o.pixels[y*o.pitch+4*x:]
	return paint.Color{R: p[2], G: p[1], B: p[0], A: 255}
}
