package devices

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/engine"
)

// background runs a program for the rest of the test, and returns its output.
func (r *rig) background(program string, args ...string) *bufio.Reader {
	r.Helper()
	if _, err := exec.LookPath(program); err != nil {
		r.Skip(program + " is not installed")
	}
	cmd := exec.Command(program, args...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended with its display
		_ = cmd.Wait()
	})
	return bufio.NewReader(out)
}

// onX11 returns a rig with an X server of its own.
func onX11(t *testing.T) *rig {
	r := newRig(t)
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("xdotool is not installed")
	}
	display, err := r.background("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
		"320x240x24").ReadString('\n')
	check(r, "starting Xvfb", err, nil)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	t.Setenv("SDL_VIDEODRIVER", "x11")
	return r
}

func (r *rig) openWindow() *sdl.Window {
	r.Helper()
	check(r, "starting video", sdl.InitSubSystem(sdl.INIT_VIDEO), nil)
	r.Cleanup(func() { sdl.QuitSubSystem(sdl.INIT_VIDEO) })
	window, err := sdl.CreateWindow("test", 0, 0, 320, 240, sdl.WINDOW_FULLSCREEN_DESKTOP)
	check(r, "opening a window", err, nil)
	return window
}

func (r *rig) xdotool(words string) {
	r.Helper()
	if out, err := exec.Command("xdotool", strings.Fields(words)...).CombinedOutput(); err != nil {
		r.Fatalf("xdotool %s: %v: %s", words, err, out)
	}
}

func TestRealKeysHeldAtLaunchAreIgnored(t *testing.T) {
	r := onX11(t)
	r.xdotool("keydown Control_L keydown x sleep 0.8") // long enough for X to repeat it
	r.openWindow()
	r.on()
	r.until("the held key to repeat", func() bool {
		return sdl.GetKeyboardState()[sdl.SCANCODE_X] != 0 && !r.hub.keys.doubtful[sdl.SCANCODE_X]
	})
	r.xdotool("keyup x keyup Control_L keydown 5")
	r.until("the coin switch to close", func() bool { return sdl.GetKeyboardState()[sdl.SCANCODE_5] != 0 })
	r.xdotool("keyup 5")
	r.until("a coin that came with the window", func() bool { return r.coins[0] == 1 })
	check(r, "buttons that rose", len(r.rises[0]), 0)

	r.wait(10)
	r.xdotool("keydown Control_L keydown x")
	r.until("both turns", func() bool { return r.frame.Seats[0].Buttons == engine.CCW|engine.CW })
}

func TestPanelChordsDoNotReachTheWindowManager(t *testing.T) {
	r := onX11(t)
	_, err := r.background("openbox", "--sm-disable", "--startup", "echo ready").ReadString('\n')
	check(r, "starting openbox", err, nil)
	disturbed := false
	r.options.OnEvent = func(event sdl.Event) {
		e, ok := event.(*sdl.WindowEvent)
		disturbed = disturbed || ok && (e.Event == sdl.WINDOWEVENT_CLOSE || e.Event == sdl.WINDOWEVENT_MINIMIZED)
	}
	window := r.openWindow()
	r.on()
	r.until("the focus", func() bool { return window.GetFlags()&sdl.WINDOW_INPUT_FOCUS != 0 })
	r.wait(10)
	r.xdotool("key alt+space alt+Tab alt+Return alt+F4 ctrl+alt+Left 5")
	r.until("the last key", func() bool { return r.coins[0] == 1 || disturbed })
	r.wait(10)
	check(r, "window closed or minimised", disturbed, false)
	check(r, "drops", r.rises[0][engine.Drop], 1)
	check(r, "moves", r.rises[0][engine.Left], 1)
}
