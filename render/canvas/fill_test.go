package canvas

import (
	"bytes"
	"image"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/assets/paint"
)

func inMemory(tb testing.TB, width, height int) (*Canvas, *sdl.Surface) {
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(width), int32(height), 32, sdl.PIXELFORMAT_RGB888)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(surface.Free)
	renderer, err := sdl.CreateSoftwareRenderer(surface)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = renderer.Destroy() })
	return New(renderer, Mapping{Width: width, Height: height, ScaleX: 1, ScaleY: 1}, true), surface
}

// slab paints a solid rectangle.
type slab struct {
	box   Box
	color paint.Color
}

func (s slab) Paint() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, s.box.W, s.box.H))
	copy(img.Pix, bytes.Repeat([]byte{s.color.R, s.color.G, s.color.B, 255}, s.box.W*s.box.H))
	return img
}

// SDL's blitters treat the last few pixels of a row apart from the rest, and some versions get them wrong.
func TestWhatIsTranslucentIsEvenToTheEndOfEachRow(t *testing.T) {
	under, over := paint.Color{R: 20, G: 120, B: 240, A: 255}, paint.Color{R: 200, G: 40, B: 10, A: 102}
	want := [3]int{148, 88, 92} // blue, green, red
	for name, lay := range map[string]func(*Canvas){
		"a fill":         func(c *Canvas) { c.Fill(c.Bounds(), over) },
		"a faded sprite": func(c *Canvas) { c.Fade(new(Shelf[slab]).Get(c, slab{c.Bounds(), over}), 0, 0, 0.4) },
	} {
		t.Run(name, func(t *testing.T) {
			for width := 1; width < 2*swatchWidth; width += 1 + width/16 {
				c, surface := inMemory(t, width, 40)
				c.Fill(c.Bounds(), under)
				lay(c)
				if _, err := c.Flush(); err != nil {
					t.Fatal(err)
				}
				for i, got := range surface.Pixels() {
					if i%4 < 3 && (int(got) < want[i%4]-3 || int(got) > want[i%4]+3) {
						t.Fatalf("%d wide: a channel in column %d is %d, want %d", width, i/4%width, got, want[i%4])
					}
				}
			}
		})
	}
}

func BenchmarkTranslucentFill(b *testing.B) {
	c, _ := inMemory(b, 1920, 1080)
	for b.Loop() {
		c.Spoil()
		c.Fill(c.Bounds(), paint.Color{R: 200, A: 102})
		if _, err := c.Flush(); err != nil {
			b.Fatal(err)
		}
	}
}
