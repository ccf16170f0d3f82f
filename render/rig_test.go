package render

import (
	"image"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

const second = 60

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// screen is a Window or an offscreen.
type screen interface {
	Draw(*arcade.View) error
	Present()
	Capture() (*image.RGBA, error)
}

func openOffscreen(tb testing.TB, w, h int) *offscreen {
	tb.Helper()
	o, err := newOffscreen(w, h)
	check(tb, err)
	tb.Cleanup(o.Close)
	return o
}

// openWindow opens a window on the video driver that the test has chosen.
func openWindow(tb testing.TB, settings *arcade.Settings, windowed bool) *Window {
	tb.Helper()
	runtime.LockOSThread()
	tb.Cleanup(runtime.UnlockOSThread)
	w, err := Open(settings.Display, windowed, slog.New(slog.DiscardHandler))
	check(tb, err)
	tb.Cleanup(w.Close)
	return w
}

func shoot(tb testing.TB, s screen, v *arcade.View) *image.RGBA {
	tb.Helper()
	check(tb, s.Draw(v))
	img, err := s.Capture()
	check(tb, err)
	s.Present()
	return img
}

// watcher makes a function into an Observer.
type watcher func(*arcade.View)

func (w watcher) Observe(v *arcade.View) { w(v) }

func stage(tb testing.TB, scene string, settings *arcade.Settings, observer arcade.Observer) *arcade.View {
	tb.Helper()
	v, err := showcase.Stage(showcase.Request{Scene: scene, Settings: settings, Seed: 1}, observer)
	check(tb, err)
	return v
}

// still is a picture of a scene, under some lines of TOML.
func still(tb testing.TB, scene string, w, h int, config ...string) *image.RGBA {
	tb.Helper()
	o := openOffscreen(tb, w, h)
	return shoot(tb, o, stage(tb, scene, configtest.Settings(tb, config...), o))
}

// idle returns a function that runs one tick of a cabinet which nobody touches.
func idle(settings *arcade.Settings, observers ...arcade.Observer) func() *arcade.View {
	now := func() time.Time { return time.Unix(0, 0) }
	cabinet := arcade.New(arcade.Parts{
		Settings: settings, Ledger: ledger.New(now), Log: slog.New(slog.DiscardHandler), Seed: 1,
	})
	return func() *arcade.View {
		v := cabinet.Tick(input.Frame{})
		for _, observer := range observers {
			observer.Observe(v)
		}
		return v
	}
}

func demoOf(tb testing.TB, mode string, config ...string) *arcade.Settings {
	tb.Helper()
	config = append(config, `attract.pages = ["demo"]`, "attract.demo_seconds = 600", `attract.modes = ["`+mode+`"]`)
	return configtest.Settings(tb, config...)
}

// restyled is a view under changed display settings.
func restyled(v *arcade.View, change func(*arcade.DisplaySettings)) *arcade.View {
	view, settings := *v, *v.Settings
	change(&settings.Display)
	view.Settings = &settings
	return &view
}

// unlike is the share of pixels in which some channel differs by more than a tolerance.
func unlike(a, b *image.RGBA, tolerance int) float64 {
	if a.Rect.Size() != b.Rect.Size() {
		return 1
	}
	count := 0
	for y := range a.Rect.Dy() {
		p, q := a.Pix[y*a.Stride:], b.Pix[y*b.Stride:]
		for i := 0; i < 4*a.Rect.Dx(); i += 4 {
			if max(gap(p[i], q[i]), gap(p[i+1], q[i+1]), gap(p[i+2], q[i+2])) > tolerance {
				count++
			}
		}
	}
	return float64(count) / float64(a.Rect.Dx()*a.Rect.Dy())
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// brightness is the mean of all channels, from 0 to 1.
func brightness(img *image.RGBA) float64 {
	sum := 0
	for i := 0; i < len(img.Pix); i += 4 {
		sum += int(img.Pix[i]) + int(img.Pix[i+1]) + int(img.Pix[i+2])
	}
	return float64(sum) / float64(len(img.Pix)/4*3*255)
}
