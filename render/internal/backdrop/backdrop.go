// Package backdrop draws what lies behind every screen, and the shutter that opens on it.
package backdrop

import (
	"context"
	"image"

	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/background"
	"bitfall/render/internal/ui"
)

type box = ui.Box

const (
	// sweepTicks is how long a new background takes to replace the old.
	sweepTicks = 72
	stripRows  = 32
	// prepareFrames is how many frames share the upload of a background that is not on show yet.
	prepareFrames = 6
)

// Backdrop is the background. A new one sweeps down over the old, a few rows
// each tick, so a change needs neither a second buffer nor a slow frame.
type Backdrop struct {
	// Live moves slow work to other goroutines.
	Live bool
	// Opening says that the first background is still sweeping in, over a bare sky.
	Opening bool

	begun bool
	index int
	// turned says that the present background faces the far side of a table.
	turned bool
	// painted is the rows of the present background that are on the canvas, as of tick.
	painted int
	tick    int64

	landscape art.Backdrop
	// picture stands in for the landscape. loading is not nil while it is being made, which stop ends.
	picture *image.RGBA
	loading chan *image.RGBA
	stop    context.CancelFunc
	strip   image.RGBA
	pixels  []uint8
}

// Begun reports whether Update has ever run.
func (b *Backdrop) Begun() bool { return b.begun }

// Index is the number of the present background.
func (b *Backdrop) Index() int { return b.index }

// Sweeping reports whether a background is on its way down a picture of some height.
func (b *Backdrop) Sweeping(height int) bool { return b.painted < height }

// Update paints this tick's share of a new background, or the whole of the first unless it is opening.
// A background faces as the pen does.
func (b *Backdrop) Update(p ui.Pen, tick int64, wanted int) {
	bounds := p.Canvas.Bounds()
	elapsed := int(min(max(tick-b.tick, 0), sweepTicks))
	if b.Live {
		elapsed = min(max(elapsed, 1), 2)
	}
	if !b.begun {
		elapsed = sweepTicks
	}
	if b.Opening {
		elapsed = 2
	}
	wanted %= len(p.Theme.Backgrounds)
	if !b.begun || (wanted != b.index || p.Turned() != b.turned) && b.painted == bounds.H {
		b.begin(p, wanted)
	}
	b.tick, b.begun = tick, true
	b.advance(p, (elapsed*bounds.H+sweepTicks-1)/sweepTicks)
}

// Prepare does a frame's share of the first background, for a canvas that is not on show yet.
// It reports whether that is whole. If it is shown before then, the rest sweeps in.
func (b *Backdrop) Prepare(p ui.Pen, wanted int) bool {
	bounds := p.Canvas.Bounds()
	if !b.begun {
		b.begun, b.Opening, b.index = true, true, wanted%len(p.Theme.Backgrounds)
		b.load(p, true)
	}
	b.advance(p, bounds.H/prepareFrames+1)
	return !b.Sweeping(bounds.H)
}

// Close stops the reading of a picture.
func (b *Backdrop) Close() {
	if b.stop != nil {
		b.stop()
	}
}

// advance paints some more rows, unless their picture is still being made.
func (b *Backdrop) advance(p ui.Pen, rows int) {
	select {
	case b.picture = <-b.loading:
		b.loading = nil
		b.stop()
	default:
	}
	if b.loading == nil {
		b.paintDownTo(p, min(b.painted+rows, p.Canvas.Bounds().H))
	}
}

// Draw covers the picture.
func (b *Backdrop) Draw(p ui.Pen) {
	defer p.Turn(p.Turn(b.turned))
	bounds, sky := p.Canvas.Bounds(), &p.Theme.Backgrounds[b.index].Sky
	if b.Opening {
		b.drawOpening(p, sky.High.Opaque())
	} else {
		p.Canvas.DrawBackdrop()
	}
	if glow := sky.Sun; b.Sweeping(bounds.H) && !p.Calm {
		p.Wash(box{Y: b.painted - p.U(6), W: bounds.W, H: p.U(6)}, glow, 0, 0.6)
		p.Canvas.Fill(box{Y: b.painted, W: bounds.W, H: p.Hairline()}, glow.Lit(0.6))
	}
	drawMotes(p, sky.Sun.Lit(0.4))
}

// drawOpening draws in bands, so that a frame redraws only those that the sweep has crossed.
func (b *Backdrop) drawOpening(p ui.Pen, sky paint.Color) {
	for rest := p.Canvas.Bounds(); rest.H > 0; {
		band := rest.CutTop(min(2*stripRows, rest.H))
		before := p.SetClip(band.CutTop(min(max(b.painted-band.Y, 0), band.H)))
		p.Canvas.DrawBackdrop()
		p.SetClip(before)
		p.Canvas.Fill(band, sky)
	}
}

func (b *Backdrop) begin(p ui.Pen, index int) {
	bounds, style := p.Canvas.Bounds(), p.Theme.Style
	wanted := &p.Theme.Backgrounds[index]
	b.index, b.turned, b.painted, b.picture = index, p.Turned(), 0, nil
	b.landscape.Plan(wanted.Sky, style, bounds.W, bounds.H)
	switch {
	case !wanted.HasPicture():
	case b.Live && (b.begun || b.Opening):
		b.load(p, false)
	default:
		b.picture = wanted.Cover(bounds.W, bounds.H, style)
	}
}

// load reads the present background's picture on another goroutine. With orLandscape, that paints any landscape too.
func (b *Backdrop) load(p ui.Pen, orLandscape bool) {
	bounds, style, wanted := p.Canvas.Bounds(), p.Theme.Style, &p.Theme.Backgrounds[b.index]
	ctx, stop := context.WithCancel(context.Background())
	loading := make(chan *image.RGBA, 1)
	b.loading, b.stop = loading, stop
	background.Go(func() {
		picture := wanted.Picture(ctx, bounds.W, bounds.H, style)
		if picture == nil && orLandscape && ctx.Err() == nil {
			var landscape art.Backdrop
			picture = image.NewRGBA(image.Rect(0, 0, bounds.W, bounds.H))
			landscape.Plan(wanted.Sky, style, bounds.W, bounds.H)
			landscape.Paint(picture)
		}
		loading <- picture
	})
}

// paintDownTo brings the canvas's backdrop up to date as far down as a row.
func (b *Backdrop) paintDownTo(p ui.Pen, until int) {
	defer p.Turn(p.Turn(b.turned))
	bounds := p.Canvas.Bounds()
	if b.pixels == nil {
		b.pixels = make([]uint8, 4*bounds.W*stripRows)
	}
	for b.painted < until {
		rows := image.Rect(0, b.painted, bounds.W, min(b.painted+stripRows, until))
		b.strip = image.RGBA{Pix: b.pixels, Stride: 4 * bounds.W, Rect: rows}
		if b.picture != nil {
			b.strip.Pix = b.picture.Pix[b.picture.PixOffset(0, b.painted):]
		} else {
			b.landscape.Paint(&b.strip)
		}
		p.Canvas.SetBackdrop(&b.strip)
		b.painted = rows.Max.Y
	}
	if b.painted == bounds.H {
		b.picture, b.strip, b.Opening = nil, image.RGBA{}, false
	}
}
