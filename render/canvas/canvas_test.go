package canvas_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"bitfall/assets/paint"
	"bitfall/render/canvas"
	"bitfall/render/internal/canvastest"
)

func red() paint.Color { return paint.RGB(0xFF0000) }

// extent is the box that one colour fills on the output. It is empty if the colour makes any other shape.
func extent(out *canvastest.Output, colour paint.Color) canvas.Box {
	var all image.Rectangle
	count := 0
	for y := range out.Size.Y {
		for x := range out.Size.X {
			if out.At(x, y) == colour {
				all, count = all.Union(image.Rect(x, y, x+1, y+1)), count+1
			}
		}
	}
	if count != all.Dx()*all.Dy() {
		return canvas.Box{}
	}
	return canvas.Box{X: all.Min.X, Y: all.Min.Y, W: all.Dx(), H: all.Dy()}
}

func TestFillsAndSpritesLandWhereTheMappingSays(t *testing.T) {
	drawn := canvas.Box{X: 1, Y: 2, W: 6, H: 4}
	for _, c := range []struct {
		rotation int
		mirror   bool
		scaleX   float64
		want     canvas.Box
	}{
		{0, false, 1, drawn},
		{90, false, 1, canvas.Box{X: 34, Y: 1, W: 4, H: 6}},
		{180, false, 1, canvas.Box{X: 33, Y: 24, W: 6, H: 4}},
		{270, false, 1, canvas.Box{X: 2, Y: 23, W: 4, H: 6}},
		{0, true, 1, canvas.Box{X: 33, Y: 2, W: 6, H: 4}},
		{90, true, 1, canvas.Box{X: 34, Y: 23, W: 4, H: 6}},
		{0, false, 3, canvas.Box{X: 3, Y: 2, W: 18, H: 4}},
		{90, false, 2, canvas.Box{X: 34, Y: 2, W: 4, H: 12}},
	} {
		m := canvas.Mapping{Width: 40, Height: 30, Rotation: c.rotation, Mirror: c.mirror, ScaleX: c.scaleX, ScaleY: 1}
		out := canvastest.Mapped(t, m)
		out.Fill(drawn, red())
		out.Show()
		filled := extent(out, red())
		var shelf canvas.Shelf[patch]
		out.Draw(shelf.Get(out.Canvas, patch{w: drawn.W, h: drawn.H, colour: paint.White()}), drawn.X, drawn.Y)
		out.Show()
		if copied := extent(out, paint.White()); filled != c.want || copied != c.want {
			t.Errorf("%+v: a fill covers %v and a sprite %v, want %v", m, filled, copied, c.want)
		}
	}
}

func TestStretchedFillsThatTouchLeaveNoSeam(t *testing.T) {
	out := canvastest.Mapped(t, canvas.Mapping{Width: 100, Height: 10, ScaleX: 1.37, ScaleY: 1})
	for x := range out.Bounds().W {
		out.Fill(canvas.Box{X: x, W: 1, H: 10}, red())
	}
	out.Show()
	if got := extent(out, red()); got != (canvas.Box{W: 100, H: 10}) {
		t.Errorf("the fills cover %v", got)
	}
}

func TestOriginMovesTheClipAndWhatIsDrawn(t *testing.T) {
	out := canvastest.New(t, 64, 64)
	out.SetOrigin(image.Pt(3, -2))
	out.Clip(canvas.Box{X: 10, Y: 10, W: 20, H: 20})
	out.Fill(canvas.Box{X: 20, Y: -100, W: 500, H: 115}, red())
	out.Show()
	if got := extent(out, red()); got != (canvas.Box{X: 23, Y: 8, W: 10, H: 5}) {
		t.Errorf("the fill covers %v", got)
	}
}

func TestOpacityBlendsAlikeInFillsAndSprites(t *testing.T) {
	out := canvastest.New(t, 64, 64)
	var shelf canvas.Shelf[patch]
	out.Fill(out.Bounds(), paint.RGB(0x0000FF))
	out.Fill(canvas.Box{W: 4, H: 4}, red().Faded(0.5))
	out.Fill(canvas.Box{Y: 10, W: 64, H: 20}, red().Faded(0.5))
	out.Fade(shelf.Get(out.Canvas, patch{w: 8, h: 8, colour: red()}), 0, 40, 0.5)
	// A painter's colours are premultiplied.
	out.Draw(shelf.Get(out.Canvas, patch{w: 8, h: 8, colour: paint.Color{R: 128, A: 128}}), 0, 50)
	out.Show()
	for _, y := range []int{1, 20, 42, 52} {
		if c := out.At(1, y); min(c.R, c.B) < 124 || max(c.R, c.B) > 131 || c.G != 0 {
			t.Errorf("half red over blue is %v on row %d", c, y)
		}
	}
}

func TestOnlyWhatChangesIsRedrawnAndNothingGoesStale(t *testing.T) {
	const w, h = 200, 150
	thrifty, thorough, luck := canvastest.New(t, w, h), canvastest.New(t, w, h), rand.New(rand.NewPCG(1, 2))
	anywhere := func() canvas.Box {
		return canvas.Box{X: luck.IntN(w) - 10, Y: luck.IntN(h) - 10, W: 1 + luck.IntN(40), H: 1 + luck.IntN(40)}
	}
	boxes := make([]canvas.Box, 20)
	show := func(out *canvastest.Output) (area int) {
		out.Fill(out.Bounds(), paint.Black())
		for i, b := range boxes {
			out.Fill(b, paint.RGB(uint32(i)*0xABCDE).Faded(0.6))
		}
		for _, b := range out.Show() {
			area += b.W * b.H
		}
		return area
	}
	for frame := range 60 {
		boxes[luck.IntN(len(boxes))] = anywhere()
		thorough.Spoil()
		if all, some := show(thorough), show(thrifty); all != w*h || frame > 0 && some > all*2/3 {
			t.Fatalf("frame %d redrew %d pixels, and %d when spoiled", frame, some, all)
		}
		for i := range w * h {
			if thrifty.At(i%w, i/w) != thorough.At(i%w, i/w) {
				t.Fatalf("on frame %d the pixel at %d, %d is stale", frame, i%w, i/w)
			}
		}
	}
	if area := show(thrifty); area != 0 {
		t.Errorf("an unchanged frame redrew %d pixels", area)
	}
}

func TestScanlinesRunAlongTheOutputsRowsWhenTurned(t *testing.T) {
	out := canvastest.Mapped(t, canvas.Mapping{Width: 40, Height: 70, Rotation: 90, ScaleX: 1, ScaleY: 1})
	for _, pitch := range []int{3, 0} {
		out.SetScanlines(pitch)
		out.Fill(out.Bounds(), paint.White())
		out.Show()
		for y := range 70 {
			if dark := out.At(7, y) != paint.White(); dark != (pitch > 0 && y%3 == 2) {
				t.Fatalf("at a pitch of %d, row %d is %v", pitch, y, out.At(7, y))
			}
		}
	}
}
