package e2e

import (
	"image"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices"
	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/host"
	"bitfall/arcade/store"
	"bitfall/audio"
	"bitfall/config/configtest"
	"bitfall/render"
)

const second = engine.TicksPerSecond

// machine is a cabinet on the real devices, window, mixer and database, run a frame at a time.
type machine struct {
	testing.TB
	*render.Window
	clock *clock
	books *store.Store
	loop  *arcade.Loop
	view  *arcade.View
	// dir is the data folder, and date the calendar of the books.
	dir     string
	date    func() time.Time
	cabinet *arcade.Cabinet
	// screens are those shown so far.
	screens []string
	// beforePresent and afterPresent may be nil. blind skips the drawing, to save time.
	beforePresent, afterPresent func()
	blind                       bool
}

// clock is real time, to which the waits are added without being waited unless it is set to.
type clock struct {
	host.Clock
	skipped time.Duration
	waits   bool
	// slept is the time really spent waiting.
	slept time.Duration
}

func (c *clock) Now() time.Duration {
	if c.waits {
		return c.Clock.Now() + c.skipped
	}
	return c.skipped
}

func (c *clock) Sleep(d time.Duration) {
	if c.waits {
		began := time.Now()
		c.Clock.Sleep(d)
		c.slept += time.Since(began)
	} else {
		c.skipped += d
	}
}

// realTime switches from skipping to waiting, without a jump.
func (c *clock) realTime() {
	now := c.Now()
	c.waits = true
	c.skipped += now - c.Now()
}

// headless has SDL draw to no screen, and mix to a file, whose name it returns.
func headless(tb testing.TB) string {
	mix := filepath.Join(tb.TempDir(), "mix.raw")
	tb.Setenv("SDL_VIDEODRIVER", "dummy")
	tb.Setenv("SDL_AUDIODRIVER", "disk")
	tb.Setenv("SDL_DISKAUDIOFILE", mix)
	return mix
}

func newMachine(tb testing.TB, toml ...string) *machine {
	tb.Helper()
	runtime.LockOSThread()
	tb.Cleanup(runtime.UnlockOSThread)
	tb.Cleanup(sdl.Quit)
	settings, dir := configtest.Settings(tb, toml...), tb.TempDir()
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	// SDL's millisecond counter wraps half a minute in.
	m := &machine{TB: tb, clock: &clock{Clock: host.NewClock(), skipped: 1<<32*time.Millisecond - 30*time.Second}}

	var err error
	m.dir, m.date = dir, time.Now
	m.books, err = store.Open(dir, func() time.Time { return m.date() }, log)
	check(tb, err)
	tb.Cleanup(func() { check(tb, m.books.Close()) })
	m.Window, err = render.Open(settings.Display, false, log)
	check(tb, err)
	tb.Cleanup(m.Close)
	mixer := audio.Open(settings, log)
	tb.Cleanup(mixer.Close)
	hub, err := devices.Open(devices.Options{
		DataDir: dir, Log: log, Millis: func() uint32 { return uint32(m.clock.Now().Milliseconds()) },
		OnEvent: func(event sdl.Event) { m.HandleEvent(event); mixer.HandleEvent(event) },
	})
	check(tb, err)
	tb.Cleanup(hub.Close)

	m.cabinet = arcade.New(arcade.Parts{
		Settings: settings, Ledger: m.books.Ledger(), Log: log, Seed: 1,
		Health: []func() []string{m.Warnings, mixer.Warnings}, StorageFault: m.books.Warning, ControlsFault: hub.Warning,
	})
	m.loop = arcade.NewLoop(m.cabinet, arcade.Machine{
		Clock: m.clock, Devices: hub, Display: m, Observers: []arcade.Observer{mixer},
	})
	m.run(1)
	return m
}

func (m *machine) Observe(v *arcade.View) {
	m.view = v
	if len(v.Events) > 0 && v.Events[0].Kind == arcade.EventScreen && len(m.screens) < 100 {
		m.screens = append(m.screens, v.Screen.String())
	}
	m.Window.Observe(v)
}

func (m *machine) Draw(v *arcade.View) error {
	if m.blind {
		return nil
	}
	return m.Window.Draw(v)
}

func (m *machine) Present() {
	if m.blind {
		return
	}
	if m.beforePresent != nil {
		m.beforePresent()
	}
	m.Window.Present()
	if m.afterPresent != nil {
		m.afterPresent()
	}
}

func (m *machine) run(frames int) {
	for range frames {
		if err := m.loop.Frame(); err != nil {
			m.Fatal(err)
		}
	}
}

func (m *machine) until(screen arcade.Screen, limit int, meanwhile func()) {
	m.Helper()
	for began := m.view.Tick; m.view.Screen != screen; meanwhile() {
		if m.view.Tick-began > int64(limit) {
			m.Fatalf("still on the %s screen, waiting for %s", m.view.Screen, screen)
		}
	}
}

func (m *machine) idle() { m.run(1) }

// picture runs one frame, and returns what it drew.
func (m *machine) picture() (picture *image.RGBA) {
	blind := m.blind
	m.blind, m.beforePresent = false, func() {
		var err error
		picture, err = m.Capture()
		check(m, err)
	}
	m.run(1)
	m.blind, m.beforePresent = blind, nil
	return picture
}

// The buttons of a joystick that SDL has no mapping for.
const (
	buttonCCW   = 0
	buttonDrop  = 2
	buttonCoin  = 8
	buttonStart = 9
)

func (m *machine) plugIn(spec virtual.Spec) *virtual.Joystick {
	stick, err := virtual.Attach(spec)
	check(m, err)
	m.run(2)
	return stick
}

func (m *machine) tap(stick *virtual.Joystick, buttons ...int) {
	for _, button := range buttons {
		stick.Button(button, true)
		m.run(2)
		stick.Button(button, false)
		m.run(4)
	}
}
