package canvas_test

import (
	"image"
	"image/draw"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"bitfall/assets/paint"
	"bitfall/render/canvas"
	"bitfall/render/internal/canvastest"
)

// patch is a sprite of one colour, with a transparent margin around it. It counts its paintings.
type patch struct {
	w, h    int
	colour  paint.Color
	painted *atomic.Int32
}

func (p patch) Paint() *image.RGBA {
	if p.painted != nil {
		p.painted.Add(1)
	}
	img := image.NewRGBA(image.Rect(-3, -3, p.w+3, p.h+3))
	for i := range p.w * p.h {
		copy(img.Pix[img.PixOffset(i%p.w, i/p.w):], []uint8{p.colour.R, p.colour.G, p.colour.B, p.colour.A})
	}
	return img
}

func TestPackedSpritesKeepTheirPixels(t *testing.T) {
	out, luck := canvastest.New(t, 256, 256), rand.New(rand.NewPCG(1, 2))
	var shelf canvas.Shelf[patch]
	var patches []patch
	for i := range 300 {
		p := patch{w: 1 + luck.IntN(60), h: 1 + luck.IntN(60), colour: paint.RGB(uint32(1+i) * 0xABCD)}
		if i%50 == 0 {
			p.w = 230
		}
		patches = append(patches, p)
		shelf.Get(out.Canvas, p)
	}
	for _, p := range patches {
		out.Fill(out.Bounds(), paint.Black())
		out.Draw(shelf.Get(out.Canvas, p), 5, 5)
		out.Show()
		if got, want := extent(out, p.colour), (canvas.Box{X: 5, Y: 5, W: p.w, H: p.h}); got != want {
			t.Fatalf("a sprite covers %v, want %v", got, want)
		}
	}
	// Six large sprites, the backdrop and the fills have a texture each. The rest cover 2.1 pages.
	if out.Textures() > 8+3 {
		t.Errorf("%d textures", out.Textures())
	}
	out.Close()
	if out.Textures() != 0 || out.TextureArea() != 0 {
		t.Errorf("%d textures of %d pixels outlive Close", out.Textures(), out.TextureArea())
	}
}

func TestWarmUpShowsNothingAndSparesALaterFrame(t *testing.T) {
	out := canvastest.New(t, 64, 64)
	var shelf canvas.Shelf[patch]
	early, late := patch{8, 8, red(), new(atomic.Int32)}, patch{9, 9, red(), new(atomic.Int32)}
	out.WarmUp(func() {
		out.Fill(out.Bounds(), red())
		out.Draw(shelf.Get(out.Canvas, early), 0, 0)
	})
	for out.WarmingUp() {
		out.Show()
		runtime.Gosched()
	}
	if got := extent(out, red()); !got.Empty() {
		t.Errorf("the warm-up drew on %v", got)
	}
	for range 2 {
		out.Draw(shelf.Get(out.Canvas, early), 0, 0)
		shelf.Get(out.Canvas, late)
		out.Show()
	}
	if early.painted.Load() != 1 || late.painted.Load() != 1 || out.LateSprites() != 1 || extent(out, red()).W != 8 {
		t.Errorf("painted %d and %d times, %d late, over %v",
			early.painted.Load(), late.painted.Load(), out.LateSprites(), extent(out, red()))
	}
}

func TestOverlapHasTheSpritesReadyWhenItReturns(t *testing.T) {
	out, worked := canvastest.New(t, 64, 64), false
	var shelf canvas.Shelf[patch]
	frame := func() { out.Draw(shelf.Get(out.Canvas, patch{w: 8, h: 8, colour: red()}), 0, 0) }
	out.Overlap(func() { worked = true }, frame)
	frame()
	out.Show()
	if !worked || out.LateSprites() != 0 || extent(out, red()).W != 8 {
		t.Errorf("worked: %v; %d late sprites; drawn on %v", worked, out.LateSprites(), extent(out, red()))
	}
}

func TestANewStripOfBackdropIsShown(t *testing.T) {
	out := canvastest.New(t, 100, 100)
	set := func(rows image.Rectangle, colour image.Image) {
		strip := image.NewRGBA(rows)
		draw.Draw(strip, rows, colour, image.Point{}, draw.Src)
		out.SetBackdrop(strip)
		out.DrawBackdrop()
		out.Show()
	}
	set(image.Rect(0, 0, 100, 100), image.Black)
	set(image.Rect(0, 40, 100, 50), image.White)
	if got := extent(out, paint.White()); got != (canvas.Box{Y: 40, W: 100, H: 10}) {
		t.Errorf("the strip covers %v", got)
	}
}
