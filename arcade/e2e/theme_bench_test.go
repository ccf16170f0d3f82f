package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/render"
)

// largeTheme is the exported default theme with 32 backgrounds at 3840x2160, as grainy as photographs.
func largeTheme(b *testing.B) string {
	dir := b.TempDir()
	check(b, render.ExportTheme("modern", dir))
	img, grain := image.NewRGBA(image.Rect(0, 0, 3840, 2160)), rand.New(rand.NewPCG(1, 1))
	for i := range img.Pix {
		img.Pix[i] = uint8(i/img.Stride/12 + i%4*20 + grain.IntN(16))
		if i%4 == 3 {
			img.Pix[i] = 0xFF
		}
	}
	var file bytes.Buffer
	check(b, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img))
	original := filepath.Join(b.TempDir(), "photo.png")
	check(b, os.WriteFile(original, file.Bytes(), 0o644))
	for i := range 32 {
		path := filepath.Join(dir, fmt.Sprintf("background%d.png", i+1))
		check(b, os.RemoveAll(path))
		check(b, os.Link(original, path))
	}
	return dir
}

// BenchmarkLargeTheme is BenchmarkBinary with every picture replaced.
func BenchmarkLargeTheme(b *testing.B) {
	measureBinary(b, fmt.Sprintf("display.theme = %q", largeTheme(b)))
}

// threadTime is the CPU time of the calling thread.
func threadTime(tb testing.TB) time.Duration {
	var now unix.Timespec
	check(tb, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
	return time.Duration(now.Nano())
}

// BenchmarkChange reports the worst frame while the display changes, on the title and then in a demo of versus.
// A frame is timed without its sleep, by the clock and as the frame loop's CPU time, which load distorts less.
func BenchmarkChange(b *testing.B) {
	const changes = 8
	restyle := func(m *machine, change func(*arcade.DisplaySettings)) {
		settings := *m.view.Settings
		change(&settings.Display)
		m.cabinet.Update(arcade.SettingsUpdate{Settings: &settings})
	}
	themes := []arcade.Theme{{Name: "pixel"}, {Name: "modern"}, {Name: "contrast"}, {Name: "large", Dir: largeTheme(b)}}
	for _, c := range []struct {
		name   string
		change func(m *machine, step int)
	}{
		{"nothing", func(*machine, int) {}},
		{"theme", func(m *machine, step int) {
			restyle(m, func(d *arcade.DisplaySettings) { d.Theme = themes[step%len(themes)] })
		}},
		{"rotation", func(m *machine, _ int) {
			restyle(m, func(d *arcade.DisplaySettings) { d.Rotation = (d.Rotation + 90) % 360 })
		}},
		{"size", func(m *machine, step int) {
			size := [...][2]string{{"1600", "900"}, {"1920", "1080"}}[step%2]
			check(m, exec.Command("xdotool", "search", "--name", "Bitfall", "windowsize", size[0], size[1]).Run())
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			onScreen(b)
			m := newMachine(b, fmt.Sprint("display.fullscreen = ", c.name != "size"), `attract.modes = ["versus"]`,
				`attract.pages = ["title", "demo"]`, "attract.title_seconds = 10", "attract.demo_seconds = 60")
			m.clock.realTime()
			m.run(2 * second)
			var worst, worstCPU time.Duration
			for step := range changes {
				c.change(m, step)
				for range 2 * second {
					began, used, slept := time.Now(), threadTime(b), m.clock.slept
					m.run(1)
					worst = max(worst, time.Since(began)-(m.clock.slept-slept))
					worstCPU = max(worstCPU, threadTime(b)-used)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(milliseconds(worst), "worst-frame-ms")
			b.ReportMetric(milliseconds(worstCPU), "worst-frame-cpu-ms")
		})
	}
}
