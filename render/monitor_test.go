package render

import (
	"image"
	"log/slog"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/config/configtest"
)

func TestAWindowWaitsForItsDesktop(t *testing.T) {
	t.Setenv("SDL_VIDEODRIVER", "x11")
	t.Setenv("DISPLAY", "")
	settings := configtest.Settings(t)
	w, v := OpenOrWait(settings.Display, false, slog.New(slog.DiscardHandler)), idle(settings)()
	defer w.Close()
	run := func(frames int) {
		for range frames {
			check(t, w.Draw(v))
			w.Present()
		}
	}
	if run(30 * second); !w.Waiting() || w.VSync() {
		t.Fatalf("waiting: %v, vsync: %v", w.Waiting(), w.VSync())
	}
	onXvfb(t, "320x240")
	if run(2 * second); w.Waiting() {
		t.Fatal("the desktop was not found")
	}
	wantPicture(t, w, v, image.Pt(320, 240))
}

func TestAMissingMonitorIsAFaultUntilAnotherIsChosen(t *testing.T) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	settings := configtest.Settings(t, "display.monitor = 3")
	w := openWindow(t, settings, true)
	if faults := w.Faults(); len(faults) != 1 || !strings.HasPrefix(faults[0].String(), "Monitor 3 is not connected") {
		t.Errorf("got %v", faults)
	}
	check(t, w.Draw(idle(configtest.Settings(t))()))
	if faults := w.Faults(); len(faults) > 0 {
		t.Errorf("got %v", faults)
	}
}

func TestAFlipThatSDLOnlyLogsIsAFailure(t *testing.T) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	w, f := openWindow(t, configtest.Settings(t), true), followFlips()
	defer f.close()
	sdl.LogError(sdl.LOG_CATEGORY_VIDEO, "Could not queue pageflip: -22")
	if f.await(w.window) || !strings.Contains(f.fault().Error(), "pageflip: -22") {
		t.Errorf("the failure was missed: %v", f.fault())
	}
	if !f.await(w.window) {
		t.Error("the next flip failed too")
	}
}
