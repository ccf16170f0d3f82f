package render

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/config/configtest"
	"bitfall/render/internal/sdlversion"
)

// onXvfb points SDL at an X server of the test's own, with no window manager.
func onXvfb(tb testing.TB, size string) {
	tb.Helper()
	if _, err := exec.LookPath("Xvfb"); err != nil {
		tb.Skip("Xvfb is not installed")
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", size+"x24")
	out, err := server.StdoutPipe()
	check(tb, err)
	check(tb, server.Start())
	tb.Cleanup(func() {
		check(tb, server.Process.Signal(syscall.SIGTERM))
		_ = server.Wait()
	})
	display, err := bufio.NewReader(out).ReadString('\n')
	check(tb, err)
	tb.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	tb.Setenv("SDL_VIDEODRIVER", "x11")
}

// settle draws a view until nothing is being loaded or painted in the background.
func settle(tb testing.TB, w *Window, v *arcade.View) {
	tb.Helper()
	drawWhile(tb, w, v, func() bool { return changing(w) || w.scene.WarmingUp() })
}

// changing reports whether a window has yet to show all that it should.
func changing(w *Window) bool {
	return w.themeCache.fetched != nil || w.canvas == nil || w.next.canvas != nil ||
		w.scene.Sweeping() || w.canvas.Missing()
}

// drawWhile runs frames, at least a few, until a condition ends.
func drawWhile(tb testing.TB, w *Window, v *arcade.View, busy func() bool) {
	tb.Helper()
	for frame := 0; frame < 3 || busy(); frame++ {
		time.Sleep(time.Millisecond)
		for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
			w.HandleEvent(event)
		}
		check(tb, w.Draw(v))
		w.Present()
	}
}

// wantPicture compares a window with a new off-screen drawing of the same view.
func wantPicture(t *testing.T, w *Window, v *arcade.View, size image.Point) {
	t.Helper()
	drawWhile(t, w, v, func() bool { return changing(w) })
	got := shoot(t, w, v)
	if got.Rect.Size() != size {
		t.Fatalf("the frame is %v, want %v", got.Rect.Size(), size)
	}
	if share := unlike(got, shoot(t, openOffscreen(t, size.X, size.Y), v), 12); share > 0.001 {
		t.Errorf("%.1f%% of the window differs from the off-screen picture", 100*share)
	}
}

func TestNoDisplayIsAnError(t *testing.T) {
	if mayHaveGPU() {
		t.Skip("this machine's console could be a display")
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} {
		t.Setenv(name, "")
	}
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	_, err := Open(arcade.DisplaySettings{}, false, slog.New(slog.DiscardHandler))
	if !errors.Is(err, errNoDisplay) || sdl.WasInit(sdl.INIT_VIDEO) != 0 {
		t.Errorf("Open gave %v with video running: %v; want errNoDisplay, and video stopped",
			err, sdl.WasInit(sdl.INIT_VIDEO) != 0)
	}
	report, err := Probe(arcade.DisplaySettings{Theme: arcade.Theme{Name: "empty", Dir: t.TempDir()}})
	if !errors.Is(err, errNoDisplay) || len(report.Warnings) != 1 {
		t.Errorf("Probe gave %v and the warnings %q, want errNoDisplay and the theme's one", err, report.Warnings)
	}
}

func TestFullscreenFillsTheDesktop(t *testing.T) {
	onXvfb(t, "800x600")
	settings := configtest.Settings(t, "display.monitor = 3")
	w := openWindow(t, settings, false)
	wantPicture(t, w, idle(settings)(), image.Pt(800, 600))
	if w.window.GetFlags()&sdl.WINDOW_FULLSCREEN_DESKTOP == 0 {
		t.Error("the window is not fullscreen")
	}
	if shown, _ := sdl.ShowCursor(sdl.QUERY); shown != sdl.DISABLE || sdl.IsScreenSaverEnabled() {
		t.Errorf("cursor shown: %d, screensaver on: %v", shown, sdl.IsScreenSaverEnabled())
	}
}

func TestGoingFullscreenKeepsTheFirstPicture(t *testing.T) {
	if sdlversion.IsCompat() {
		t.Skip("sdl2-compat needs a new renderer for each surface")
	}
	onXvfb(t, "800x600")
	settings := configtest.Settings(t)
	w, v := openWindow(t, settings, false), idle(settings)()
	check(t, w.Draw(v))
	w.Present()
	first := w.canvas
	w.HandleEvent(&sdl.WindowEvent{Event: sdl.WINDOWEVENT_SIZE_CHANGED})
	wantPicture(t, w, v, image.Pt(800, 600))
	if w.canvas != first {
		t.Error("the picture was dropped and painted again")
	}
	surface, err := w.window.GetSurface()
	check(t, err)
	if !bytes.Equal(w.target.Pixels(), surface.Pixels()) {
		t.Error("the picture is not in the window's surface")
	}
}

func TestProbeChoosesSoftwareOverEmulatedOpenGL(t *testing.T) {
	onXvfb(t, "800x600")
	report, err := Probe(arcade.DisplaySettings{})
	check(t, err)
	if report.Driver != "x11" || report.Renderer != "software" || report.Accelerated ||
		len(report.Displays) != 1 || report.Displays[0].Width != 800 {
		t.Errorf("got %+v", report)
	}
}

func TestOpenGLDrawsTheSamePicture(t *testing.T) {
	onXvfb(t, "640x480")
	settings := configtest.Settings(t, "display.rotation = 90", "display.scanlines = true")
	settings.Display.Backend = arcade.GPUBackend
	w := openWindow(t, settings, false)
	if w.software {
		t.Skip("this machine has no OpenGL")
	}
	if !emulated(w.rendererName) {
		t.Errorf("%q under Xvfb was taken for a real GPU", w.rendererName)
	}
	v := stage(t, "versus", settings, watcher(func(*arcade.View) {}))
	wantPicture(t, w, v, image.Pt(640, 480))
	w.HandleEvent(&sdl.RenderEvent{Type: sdl.RENDER_DEVICE_RESET})
	wantPicture(t, w, v, image.Pt(640, 480))
}

func TestWindowSurvivesChanges(t *testing.T) {
	onXvfb(t, "600x480")
	settings := configtest.Settings(t, "display.fullscreen = false")
	w, v := openWindow(t, settings, false), idle(settings)()
	wantPicture(t, w, v, image.Pt(500, 400))
	w.window.SetSize(300, 420)
	wantPicture(t, w, v, image.Pt(300, 420))
	w.HandleEvent(&sdl.RenderEvent{Type: sdl.RENDER_TARGETS_RESET})
	wantPicture(t, w, v, image.Pt(300, 420))

	v = restyled(v, func(d *arcade.DisplaySettings) { d.Fullscreen, d.Rotation, d.Theme.Name = true, 270, "pixel" })
	wantPicture(t, w, v, image.Pt(600, 480))
	w.HandleEvent(&sdl.DisplayEvent{Type: sdl.DISPLAYEVENT})
	wantPicture(t, w, v, image.Pt(600, 480))
}

func TestPlayPaintsAndAllocatesNothing(t *testing.T) {
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	for i, mode := range configtest.Settings(t).Cabinet.Modes {
		t.Run(mode, func(t *testing.T) {
			settings := demoOf(t, mode, `cabinet.modes = ["`+mode+`"]`, fmt.Sprint("display.rotation = ", i%2*90))
			w := openWindow(t, settings, true)
			tick := idle(settings, w)
			v := tick()
			settle(t, w, v)
			painted := w.canvas.LateSprites()
			for i := range 20 * second {
				v = tick()
				if i%6 == 0 {
					check(t, w.Draw(v))
					w.Present()
				}
			}
			if late := w.canvas.LateSprites() - painted; late > 0 {
				t.Errorf("%d sprites were painted in mid-game", late)
			}
			frame := func() {
				w.Observe(v)
				check(t, w.Draw(v))
				w.Present()
			}
			if count := testing.AllocsPerRun(20, frame); count > 0 {
				t.Errorf("a frame makes %v allocations", count)
			}
		})
	}
}

func TestAFrameThatPanicsDoesNotSpoilTheNext(t *testing.T) {
	o := openOffscreen(t, 320, 240)
	v := stage(t, "select", configtest.Settings(t), watcher(func(*arcade.View) {}))
	broken := *v
	broken.Stations[0].Choice.Modes = []*arcade.Mode{nil}
	func() {
		defer func() {
			if recover() == nil {
				t.Error("a nil mode was drawn")
			}
		}()
		check(t, o.Draw(&broken))
	}()
	if share := unlike(shoot(t, o, v), shoot(t, openOffscreen(t, 320, 240), v), 0); share > 0 {
		t.Errorf("%.0f%% of the next frame is wrong", 100*share)
	}
}

func TestTexturesStayFewThroughChangesOfTheme(t *testing.T) {
	o, v := openOffscreen(t, 320, 240), idle(configtest.Settings(t))()
	check(t, o.Draw(v))
	first := o.Textures()
	for _, name := range []string{"pixel", "contrast", "modern", "pixel", "modern"} {
		check(t, o.Draw(restyled(v, func(d *arcade.DisplaySettings) { d.Theme.Name = name })))
	}
	if first == 0 || o.Textures() != first {
		t.Errorf("there were %d textures, and now there are %d", first, o.Textures())
	}
	o.Close()
	if o.Textures() != 0 {
		t.Errorf("%d textures outlive Close", o.Textures())
	}
}
