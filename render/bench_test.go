package render

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/config/configtest"
)

// threadTime is the CPU time of the calling thread, which leaves out the bot and whatever else the machine is doing.
func threadTime(b *testing.B) time.Duration {
	var now unix.Timespec
	check(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
	return time.Duration(now.Nano())
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkDraw times Draw and Present over a minute of the cabinet, at 1920x1080 under Xvfb.
func BenchmarkDraw(b *testing.B) {
	cases := []struct {
		name     string
		settings *arcade.Settings
	}{
		{"demo", demoOf(b, "marathon")},
		{"versus", demoOf(b, "versus")},
		{"attract", configtest.Settings(b, "attract.demo_seconds = 10")},
		{"turned", demoOf(b, "marathon", "display.rotation = 90", "display.mirror = true")},
		{"scanlines", demoOf(b, "marathon", "display.scanlines = true")},
		{"pixel", demoOf(b, "marathon", `display.theme = "pixel"`)},
	}
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			onXvfb(b, "1920x1080")
			w := openWindow(b, c.settings, false)
			tick := idle(c.settings, w)
			settle(b, w, tick())
			frames, total := make([]time.Duration, 60*second), time.Duration(0)
			for i := range frames {
				v, began := tick(), threadTime(b)
				check(b, w.Draw(v))
				w.Present()
				frames[i] = threadTime(b) - began
				total += frames[i]
			}
			slices.Sort(frames)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(total)/float64(len(frames)), "mean-ms")
			b.ReportMetric(milliseconds(frames[len(frames)*99/100]), "p99-ms")
			b.ReportMetric(milliseconds(frames[len(frames)-1]), "worst-ms")
			b.ReportMetric(float64(w.canvas.TextureArea())*4/1e6, "texture-MB")
		})
	}
}

// BenchmarkFirstFrame times the whole title from nothing, scenery included, at 1920x1080.
func BenchmarkFirstFrame(b *testing.B) {
	v := idle(configtest.Settings(b))()
	for b.Loop() {
		o, err := newOffscreen(1920, 1080)
		check(b, err)
		check(b, o.Draw(v))
		o.Close()
	}
}
