package devices

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/config/configtest"
)

// The DragonRise's buttons, as the default bindings use them.
const (
	ccwButton   = 0
	cwButton    = 1
	dropButton  = 2
	holdButton  = 3
	coinButton  = 8
	startButton = 9
)

const (
	low  = -32768
	high = 32767

	frameMillis = 17
)

// rig is a Hub and a Panel on real SDL, with the default controls and a clock that the test moves.
type rig struct {
	*testing.T
	options  Options
	system   system
	settings input.Settings
	hub      *Hub
	panel    *input.Panel
	wizard   *input.Wizard
	ports    map[sdl.JoystickID]string
	now      uint32
	log      strings.Builder

	// frame is the last tick's. The rest add up over all ticks.
	frame   input.Frame
	rises   [input.Seats]map[engine.Buttons]int
	coins   [input.Seats]int
	service int
	asked   int // how often the wizard was requested
}

// newRig returns a rig that is not switched on yet.
func newRig(t *testing.T) *rig {
	runtime.LockOSThread()
	// Joysticks that belong to this machine must not take the seats.
	t.Setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0079/0x0006,0x1209/0x0001,0x16c0/0x05e1")
	r := &rig{T: t, settings: configtest.Settings(t).Controls, ports: map[sdl.JoystickID]string{},
		system: system{root: t.TempDir()}}
	r.options = Options{
		ConfigDir: t.TempDir(), DataDir: t.TempDir(),
		Log:    slog.New(slog.NewTextHandler(&r.log, nil)),
		Port:   func(id sdl.JoystickID, _ string) string { return r.ports[id] },
		Millis: func() uint32 { return r.now },
	}
	r.rises = [input.Seats]map[engine.Buttons]int{{}, {}}
	t.Cleanup(func() {
		r.off()
		if still := sdl.WasInit(0); still != 0 {
			t.Errorf("SDL subsystems %#x were left running", still)
		}
		runtime.UnlockOSThread()
	})
	return r
}

// running returns a rig that is switched on, with one joystick plugged in.
func running(t *testing.T, spec virtual.Spec) (*rig, *virtual.Joystick) {
	r := newRig(t)
	r.on()
	return r, r.plug(spec, "")
}

// on starts the cabinet, or restarts it.
func (r *rig) on() {
	r.Helper()
	r.off()
	var err error
	if r.hub, err = open(r.options, r.system); err != nil {
		r.Fatal(err)
	}
	r.panel = input.NewPanel(r.settings)
	r.tick()
}

func (r *rig) off() {
	if r.hub != nil {
		r.hub.Close()
		r.hub = nil
	}
}

func (r *rig) plug(spec virtual.Spec, port string) *virtual.Joystick {
	r.Helper()
	j, err := virtual.Attach(spec)
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(j.Detach)
	r.ports[j.ID()] = port
	if r.hub != nil {
		r.tick()
	}
	return j
}

// tick runs one frame, and returns player 1's part of it.
func (r *rig) tick() input.SeatFrame {
	r.now += frameMillis
	r.hub.Poll(r.panel)
	before := r.frame
	r.frame = r.panel.Tick()
	for i, seat := range r.frame.Seats {
		for b := engine.Left; b <= engine.Hold; b <<= 1 {
			if (seat.Buttons &^ before.Seats[i].Buttons).Has(b) {
				r.rises[i][b]++
			}
		}
		r.coins[i] += seat.Coins
	}
	r.service += r.frame.Service
	if r.frame.WizardRequested {
		r.asked++
	}
	if r.wizard != nil {
		r.wizard.Step()
	}
	return r.frame.Seats[0]
}

func (r *rig) wait(ticks int) {
	for range ticks {
		r.tick()
	}
}

// until polls, with the rig's clock stopped, until something has happened.
func (r *rig) until(what string, happened func() bool) {
	r.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(2 * time.Millisecond) {
		check(r, "gave up waiting for "+what, time.Now().After(deadline), false)
		r.now -= frameMillis
		r.tick()
	}
}

// expect runs a frame for each of the given values, which player 1's buttons must equal.
func (r *rig) expect(frames ...engine.Buttons) {
	r.Helper()
	for i, want := range frames {
		if got := r.tick().Buttons; got != want {
			r.Fatalf("frame %d of %d: buttons are %07b, want %07b", i+1, len(frames), got, want)
		}
	}
}

// expectBoth runs a frame and checks both players' buttons.
func (r *rig) expectBoth(first, second engine.Buttons) {
	r.Helper()
	r.expect(first)
	if got := r.frame.Seats[1].Buttons; got != second {
		r.Fatalf("player 2's buttons are %07b, want %07b", got, second)
	}
}

// seatOf presses a raw joystick's start button, and returns the seat that it starts.
func (r *rig) seatOf(j board) int {
	tap(j, startButton)
	r.tick()
	for i, seat := range r.frame.Seats {
		if seat.Pressed.Has(input.Start) {
			return i
		}
	}
	return input.NoSeat
}

// bind replaces the bindings of a player's action, or of the cabinet's.
func (r *rig) bind(seat int, action input.Action, texts ...string) {
	r.Helper()
	list := make([]input.Binding, len(texts))
	for i, text := range texts {
		var err error
		if list[i], err = input.ParseBinding(text); err != nil {
			r.Fatal(err)
		}
	}
	if seat == input.NoSeat {
		r.settings.Cabinet[action] = list
	} else {
		r.settings.Players[seat].Bindings[action] = list
	}
	r.apply()
}

func (r *rig) apply() {
	if r.panel != nil {
		r.panel.Apply(r.settings)
	}
}

func tap(j board, button int) {
	j.Button(button, true)
	j.Button(button, false)
}

func tapKey(key sdl.Scancode) {
	virtual.Key(key, true)
	virtual.Key(key, false)
}

// xinMo is one joystick that carries both players' sticks and buttons.
func xinMo() virtual.Spec {
	return virtual.Spec{Name: "Xin-Mo Dual Arcade", Vendor: 0x16c0, Product: 0x05e1, Axes: 4, Buttons: 24}
}

func check[T comparable](r *rig, what string, got, want T) {
	r.Helper()
	if got != want {
		r.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) write(path, text string) {
	r.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) read(path string) string {
	r.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		r.Fatal(err)
	}
	return string(data)
}
