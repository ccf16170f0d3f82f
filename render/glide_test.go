package render

import (
	"runtime"
	"testing"

	"bitfall/arcade"
	"bitfall/config/configtest"
)

// glide draws each step of a lone well's way aside.
func glide(tb testing.TB, s screen, v *arcade.View) {
	for v.Lone.Middle = arcade.GlideTicks; v.Lone.Middle >= 0; v.Lone.Middle-- {
		check(tb, s.Draw(v))
		s.Present()
	}
	v.Lone.Middle = arcade.GlideTicks
}

func TestTheWarmUpLeavesNothingToPaintWhenSomeoneJoins(t *testing.T) {
	for _, cocktail := range []string{"false", "true"} {
		t.Run("cocktail="+cocktail, func(t *testing.T) {
			w, v := smallWindow(t, "joining", `cabinet.modes = ["marathon"]`, "display.cocktail = "+cocktail)
			painted := w.canvas.LateSprites()
			glide(t, w, v)
			if late := w.canvas.LateSprites() - painted; late > 0 {
				t.Errorf("%d sprites were painted on the way", late)
			}
		})
	}
}

// BenchmarkGlide times the software renderer's heaviest frames in play: both halves move, so most tiles are drawn.
func BenchmarkGlide(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	o := openOffscreen(b, 1920, 1080)
	v := stage(b, "joining", configtest.Settings(b), o)
	glide(b, o, v)
	began := threadTime(b)
	for b.Loop() {
		glide(b, o, v)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(threadTime(b)-began)/float64(b.N*(arcade.GlideTicks+1)), "mean-ms")
}
