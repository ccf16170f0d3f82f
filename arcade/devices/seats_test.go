package devices

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

const port1, port2, port3 = "usb-0000:00:14.0-1/input0", "usb-0000:00:14.0-2/input0", "usb-0000:00:14.0-3/input0"

func (r *rig) seatFile() string { return filepath.Join(r.options.DataDir, seatFileName) }

// socket is a joystick to plug in, and the seat that it must get.
type socket struct {
	spec virtual.Spec
	port string
	seat int
}

// boot switches the cabinet on with joysticks that the system finds in the given order, and off again.
func (r *rig) boot(sockets ...socket) {
	r.Helper()
	var sticks []*virtual.Joystick
	for _, s := range sockets {
		sticks = append(sticks, r.plug(s.spec, s.port))
	}
	r.on()
	for i, s := range sockets {
		check(r, "seat of "+s.spec.Name+" at "+s.port, r.seatOf(sticks[i]), s.seat)
	}
	r.off()
	for _, j := range sticks {
		j.Detach()
	}
}

func TestTwinsKeepTheirSeatsByPort(t *testing.T) {
	r, twin := newRig(t), virtual.DragonRise()
	r.boot(socket{twin, port1, 0}, socket{twin, port2, 1})
	r.boot(socket{twin, port2, 1}, socket{twin, port1, 0})
	r.boot(socket{twin, port2, 1})
	r.boot(socket{twin, port3, 1}, socket{twin, port1, 0})
	r.boot(socket{twin, port2, input.NoSeat}, socket{twin, port3, 1}, socket{twin, port1, 0})
}

func TestWithNoPortsSeatsGoByModel(t *testing.T) {
	r := newRig(t)
	r.boot(socket{xinMo(), "", 0}, socket{virtual.DragonRise(), "", 1})
	// SDL's checksum is of the name, so a new name gives the same model another checksum.
	renamed := virtual.DragonRise()
	renamed.Name = "Generic USB Joystick"
	r.boot(socket{renamed, "", 1}, socket{xinMo(), "", 0})
}

func TestAStrangerTakesAnAbsentJoysticksSeat(t *testing.T) {
	r := newRig(t)
	r.boot(socket{virtual.DragonRise(), port1, 0})
	r.boot(socket{xinMo(), port2, 1}, socket{virtual.DragonRise(), port1, 0})
	stranger := virtual.DragonRise()
	stranger.Product++
	r.boot(socket{stranger, port3, 0}, socket{xinMo(), port2, 1})
}

func TestAPinnedSeatWaitsForItsJoystick(t *testing.T) {
	r := newRig(t)
	pin := func(seat int, text string) {
		var err error
		if r.settings.Players[seat].Device, err = input.ParseDeviceName(text); err != nil {
			t.Fatal(err)
		}
		r.apply()
	}
	pin(0, "port "+port2)
	r.on()
	first := r.plug(virtual.DragonRise(), port1)
	check(r, "seat of the first", r.seatOf(first), 1)
	check(r, "swapped", r.panel.SwapSides(), false)
	second := r.plug(xinMo(), port2)
	check(r, "seat of the pinned one", r.seatOf(second), 0)
	pin(0, "")
	pin(1, "xin-mo")
	check(r, "seats after the pin moved", [2]int{r.seatOf(first), r.seatOf(second)}, [2]int{0, 1})
}

func TestSwapSidesIsRemembered(t *testing.T) {
	r, twin := newRig(t), virtual.DragonRise()
	r.on()
	check(r, "swapped with no joysticks", r.panel.SwapSides(), false)
	first, second := r.plug(twin, port1), r.plug(twin, port2)
	first.Button(cwButton, true)
	r.expectBoth(engine.CW, 0)
	check(r, "swapped", r.panel.SwapSides(), true)
	r.expectBoth(0, 0)
	check(r, "seats", [2]int{r.seatOf(first), r.seatOf(second)}, [2]int{1, 0})
	r.off()
	first.Detach()
	second.Detach()
	r.boot(socket{twin, port1, 1}, socket{twin, port2, 0})
}

func TestAHundredReplugsDuringPlay(t *testing.T) {
	for name, ports := range map[string][input.Seats]string{"with ports": {port1, port2}, "without": {}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.on()
			sticks := [...]*virtual.Joystick{r.plug(virtual.DragonRise(), ports[0]), r.plug(virtual.DragonRise(), ports[1])}
			for cycle := range 100 {
				seat, other := cycle%2, 1-cycle%2
				sticks[seat].Hat(0, sdl.HAT_LEFT)
				sticks[other].Hat(0, sdl.HAT_LEFT)
				r.expectBoth(engine.Left, engine.Left)
				undisturbed := input.SeatFrame{Buttons: engine.Left, Held: input.SetOf(input.Left)}

				sticks[seat].Detach()
				r.tick()
				check(r, "unplugged seat", r.frame.Seats[seat], input.SeatFrame{Unplugged: true, Lost: true})
				check(r, "other seat", r.frame.Seats[other], undisturbed)
				r.tick()
				check(r, "waiting seat", r.frame.Seats[seat], input.SeatFrame{Unplugged: true})

				sticks[seat] = r.plug(virtual.DragonRise(), ports[seat])
				check(r, "replugged seat", r.frame.Seats[seat], input.SeatFrame{Restored: true})
				check(r, "other seat", r.frame.Seats[other], undisturbed)
			}
			check(r, "open joysticks", len(r.hub.joysticks), 2)
			check(r, "SDL's joysticks", sdl.NumJoysticks(), 2)
		})
	}
}

func TestAReplugWithinOneFrameKeepsTheSeat(t *testing.T) {
	r, first := running(t, virtual.DragonRise())
	second := r.plug(virtual.DragonRise(), "")
	first.Detach()
	first = r.plug(virtual.DragonRise(), "")
	check(r, "seats", [2]int{r.seatOf(first), r.seatOf(second)}, [2]int{0, 1})
}

func TestOnlyTheJoystickInUseIsMissed(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.seatOf(j)
	tapKey(sdl.SCANCODE_LEFT)
	j.Detach()
	check(r, "lost while the keyboard is in use", r.tick().Lost, false)

	j = r.plug(virtual.DragonRise(), "")
	r.seatOf(j)
	j.Detach()
	check(r, "lost", r.tick().Lost, true)
	tapKey(sdl.SCANCODE_LEFT)
	check(r, "restored by the keyboard", r.tick().Restored, true)
}

func TestVersion1SeatFileOpensAndIsNotRewritten(t *testing.T) {
	r, twin := newRig(t), virtual.DragonRise()
	r.write(r.seatFile(), r.read("testdata/seats-v1.json"))
	before, _ := os.Stat(r.seatFile())
	r.boot(socket{twin, port1, 1}, socket{twin, port2, 0})

	r.on()
	r.plug(twin, port2).Button(cwButton, true)
	r.wait(6 * engine.TicksPerSecond)
	check(r, "wizards asked for by a configured model", r.asked, 0)
	r.off()
	after, _ := os.Stat(r.seatFile())
	check(r, "same file", os.SameFile(before, after), true)
}

func TestADamagedSeatFileIsReplacedAndANewerOneKept(t *testing.T) {
	for text, kept := range map[string]bool{"": false, `{"version": 1, "sea`: false,
		`{"version": 2, "seats": "other"}`: true} {
		t.Run(text, func(t *testing.T) {
			r := newRig(t)
			r.write(r.seatFile(), text)
			r.boot(socket{virtual.DragonRise(), port1, 0})
			check(r, "kept", r.read(r.seatFile()) == text, kept)
			check(r, "named in the log", strings.Contains(r.log.String(), seatFileName), true)
		})
	}
}

func TestPlayGoesOnWhenSeatsCannotBeSaved(t *testing.T) {
	r := newRig(t)
	r.options.DataDir = filepath.Join(r.options.DataDir, "file")
	r.write(r.options.DataDir, "")
	r.boot(socket{virtual.DragonRise(), port1, 0}, socket{virtual.DragonRise(), port2, 1})
	check(r, "warnings", strings.Count(r.log.String(), "cannot save"), 1)
}

func TestSurveyListsSeatsAndWritesNothing(t *testing.T) {
	r := newRig(t)
	r.write(r.seatFile(), r.read("testdata/seats-v1.json"))
	r.options.Log = nil
	r.plug(virtual.Gamepad(), port3)
	r.plug(virtual.DragonRise(), port2)
	report, err := Survey(r.options, r.settings)
	check(r, "error", err, nil)
	check(r, "joysticks", len(report.Joysticks), 2)
	pad, stick := report.Joysticks[0], report.Joysticks[1]
	check(r, "gamepad in seat 2", pad.Gamepad && pad.Seat == 1 && pad.Port == port3, true)
	check(r, "raw joystick in seat 1", !stick.Gamepad && stick.Seat == 0 && len(stick.GUID) == 32, true)

	r.options.DataDir = t.TempDir()
	_, err = Survey(r.options, r.settings)
	files, _ := os.ReadDir(r.options.DataDir)
	check(r, "ran and wrote nothing", err == nil && len(files) == 0, true)
}
