package devices

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/evdevtest"
)

func TestFramesGoOnAndNoCoinIsLostWhileAJoystickOpens(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	b := onEvdev(t)
	r, slow, release := b.rig, false, make(chan struct{})
	r.options.Port = func(sdl.JoystickID, string) string {
		if slow {
			<-release
		}
		return ""
	}
	// A frame waits for the reader for as long as the clock stands still.
	running := false
	r.options.Millis = func() uint32 {
		if running {
			r.now++
		}
		return r.now
	}
	first := b.connect(evdevtest.DragonRise())
	r.on()

	slow, running = true, true
	spec := evdevtest.DragonRise()
	spec.OpenTime = 20 * time.Millisecond
	second := b.connect(spec)
	r.wait(30)
	tapKey(sdl.SCANCODE_X)
	r.hub.Rumble(0, 1, time.Second)
	r.expect(engine.CW)
	check(r, "joysticks while one is still opening", len(r.panel.Snapshot())-1, 1)

	for range 5 {
		tap(first, coinButton)
	}
	r.wait(30)
	running = false
	close(release)
	r.until("the new joystick", func() bool { return len(r.panel.Snapshot())-1 == 2 })
	r.wait(2)
	check(r, "coins from a train that waited", r.coins[0], 5)
	check(r, "seat of the new joystick", r.seatOf(second), 1)
}

func TestAnEvdevJoystickComesAndGoesOffTheFrameLoop(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	b := onEvdev(t)
	b.on()
	for range 3 {
		j := b.bus.Plug(evdevtest.XinMo())
		b.tick()
		check(b.rig, "opened by the thread that polls", slices.Contains(j.Openers(), strconv.Itoa(unix.Gettid())), false)
		j.Axis(0, low)
		b.expect(engine.Left)
		j.Unplug()
		check(b.rig, "seat", b.tick(), input.SeatFrame{Unplugged: true, Lost: true})
	}
	b.tick()
	check(b.rig, "joysticks left open", len(b.hub.joysticks)+len(b.hub.unplugged)+len(b.hub.reader.toClose), 0)
}
