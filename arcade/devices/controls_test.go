package devices

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/internal/alloctest"
)

// probe is one control of a device, and the actions that a menu must see from it.
type probe struct {
	work    func(down bool)
	buttons engine.Buttons
	menu    input.Action
}

func (r *rig) probe(seat int, probes ...probe) {
	r.Helper()
	for i, p := range probes {
		p.work(true)
		r.tick()
		want := [input.Seats]input.SeatFrame{}
		want[seat] = input.SeatFrame{Buttons: p.buttons, Held: input.SetOf(p.menu), Pressed: input.SetOf(p.menu)}
		for s, got := range r.frame.Seats {
			if got.Buttons != want[s].Buttons || got.Held != want[s].Held || got.Pressed != want[s].Pressed {
				r.Errorf("control %d (%v), seat %d: got %+v, want %+v", i, p.menu, s, got, want[s])
			}
		}
		p.work(false)
		r.expectBoth(0, 0)
		r.wait(3)
	}
}

func key(code sdl.Scancode) func(bool) { return func(down bool) { virtual.Key(code, down) } }

func button(j board, index int) func(bool) {
	return func(down bool) { j.Button(index, down) }
}

func hat(j *virtual.Joystick, value uint8) func(bool) {
	return func(down bool) { j.Hat(0, map[bool]uint8{true: value}[down]) }
}

func axis(j board, index int, value int16) func(bool) {
	return func(down bool) { j.Axis(index, map[bool]int16{true: value}[down]) }
}

func TestDefaultKeys(t *testing.T) {
	r := newRig(t)
	r.on()
	r.probe(0,
		probe{key(sdl.SCANCODE_LEFT), engine.Left, input.Left}, probe{key(sdl.SCANCODE_RIGHT), engine.Right, input.Right},
		probe{key(sdl.SCANCODE_DOWN), engine.Down, input.Down}, probe{key(sdl.SCANCODE_UP), engine.CW, input.Up},
		probe{key(sdl.SCANCODE_LCTRL), engine.CCW, input.CCW}, probe{key(sdl.SCANCODE_Z), engine.CCW, input.CCW},
		probe{key(sdl.SCANCODE_LALT), engine.CW, input.CW}, probe{key(sdl.SCANCODE_X), engine.CW, input.CW},
		probe{key(sdl.SCANCODE_LSHIFT), engine.Hold, input.Hold}, probe{key(sdl.SCANCODE_C), engine.Hold, input.Hold},
		probe{key(sdl.SCANCODE_SPACE), engine.Drop, input.Drop}, probe{key(sdl.SCANCODE_5), 0, input.Coin},
		probe{key(sdl.SCANCODE_1), 0, input.Start}, probe{key(sdl.SCANCODE_RETURN), 0, input.Start})
	r.probe(1,
		probe{key(sdl.SCANCODE_D), engine.Left, input.Left}, probe{key(sdl.SCANCODE_G), engine.Right, input.Right},
		probe{key(sdl.SCANCODE_F), engine.Down, input.Down}, probe{key(sdl.SCANCODE_R), engine.CW, input.Up},
		probe{key(sdl.SCANCODE_A), engine.CCW, input.CCW}, probe{key(sdl.SCANCODE_S), engine.CW, input.CW},
		probe{key(sdl.SCANCODE_Q), engine.Drop, input.Drop}, probe{key(sdl.SCANCODE_W), engine.Hold, input.Hold},
		probe{key(sdl.SCANCODE_2), 0, input.Start}, probe{key(sdl.SCANCODE_6), 0, input.Coin})
	for code, want := range map[sdl.Scancode]string{
		sdl.SCANCODE_P: "pause", sdl.SCANCODE_ESCAPE: "pause+exit", sdl.SCANCODE_F2: "operator", sdl.SCANCODE_9: "service",
	} {
		tapKey(code)
		r.tick()
		check(r, sdl.GetScancodeName(code), r.frame.Pressed.String(), want)
	}
}

func TestKeyNamesAgreeWithSDL(t *testing.T) {
	agreed := 0
	for code := range sdl.Scancode(232) {
		name := sdl.GetScancodeName(code)
		named, err := input.ParseBinding("key " + name)
		if err == nil && sdl.GetScancodeFromName(name) == code && name != "Menu" {
			if numbered, _ := input.ParseBinding(fmt.Sprint("key code ", code)); named != numbered {
				t.Errorf("SDL's %q is scancode %d, which is %q here", name, code, numbered)
			}
			agreed++
		}
	}
	if agreed < 110 {
		t.Errorf("only %d of SDL's key names are known", agreed)
	}
}

func TestKeyRepeatDoesNothing(t *testing.T) {
	r := newRig(t)
	r.on()
	virtual.Key(sdl.SCANCODE_X, true)
	r.expect(engine.CW)
	virtual.RepeatKey(sdl.SCANCODE_X)
	virtual.RepeatKey(sdl.SCANCODE_5)
	r.expect(engine.CW, engine.CW)
	check(r, "coins", r.coins[0], 0)
}

func TestTwinDragonRisesPlayWithNoSetUp(t *testing.T) {
	r := newRig(t)
	early := r.plug(virtual.DragonRise(), "")
	r.on()
	for seat, j := range []*virtual.Joystick{early, r.plug(virtual.DragonRise(), "")} {
		check(r, "mapped by SDL", r.panel.Snapshot()[1+seat].Gamepad, false)
		r.probe(seat,
			probe{hat(j, sdl.HAT_LEFT), engine.Left, input.Left}, probe{axis(j, 0, low), engine.Left, input.Left},
			probe{hat(j, sdl.HAT_RIGHT), engine.Right, input.Right}, probe{axis(j, 0, high), engine.Right, input.Right},
			probe{hat(j, sdl.HAT_DOWN), engine.Down, input.Down}, probe{axis(j, 1, high), engine.Down, input.Down},
			probe{hat(j, sdl.HAT_UP), engine.Drop, input.Up}, probe{axis(j, 1, low), engine.Drop, input.Up},
			probe{button(j, ccwButton), engine.CCW, input.CCW}, probe{button(j, cwButton), engine.CW, input.CW},
			probe{button(j, dropButton), engine.Drop, input.Drop}, probe{button(j, holdButton), engine.Hold, input.Hold},
			probe{button(j, coinButton), 0, input.Coin}, probe{button(j, startButton), 0, input.Start})
	}
}

func TestDefaultGamepad(t *testing.T) {
	r, j := running(t, virtual.Gamepad())
	r.probe(0,
		probe{button(j, sdl.CONTROLLER_BUTTON_DPAD_LEFT), engine.Left, input.Left},
		probe{axis(j, 0, low), engine.Left, input.Left},
		probe{button(j, sdl.CONTROLLER_BUTTON_DPAD_RIGHT), engine.Right, input.Right},
		probe{axis(j, 0, high), engine.Right, input.Right},
		probe{button(j, sdl.CONTROLLER_BUTTON_DPAD_DOWN), engine.Down, input.Down},
		probe{axis(j, 1, high), engine.Down, input.Down},
		probe{button(j, sdl.CONTROLLER_BUTTON_DPAD_UP), engine.Drop, input.Up}, probe{axis(j, 1, low), 0, input.Up},
		probe{button(j, sdl.CONTROLLER_BUTTON_A), engine.CCW, input.CCW},
		probe{button(j, sdl.CONTROLLER_BUTTON_B), engine.CW, input.CW},
		probe{button(j, sdl.CONTROLLER_BUTTON_X), engine.Hold, input.Hold},
		probe{button(j, sdl.CONTROLLER_BUTTON_Y), engine.Drop, input.Drop},
		probe{button(j, sdl.CONTROLLER_BUTTON_LEFTSHOULDER), engine.Hold, input.Hold},
		probe{button(j, sdl.CONTROLLER_BUTTON_RIGHTSHOULDER), engine.Hold, input.Hold},
		probe{button(j, sdl.CONTROLLER_BUTTON_BACK), 0, input.Coin},
		probe{button(j, sdl.CONTROLLER_BUTTON_START), 0, input.Start})
	tap(j, coinButton)
	r.wait(5)
	check(r, "coins, after the button that is a raw joystick's coin", r.coins[0], 1)
}

func TestAnyControlTakesAnyAction(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	pad := r.plug(virtual.Gamepad(), "")
	r.bind(1, input.Hold, "key F7", "button 11 on player 1", "hat 0 down on dragonrise", "axis 4- on 0079:0006",
		"pad rightx+", "button 8 on gamepad")
	for _, work := range []func(bool){
		key(sdl.SCANCODE_F7), button(j, 11), hat(j, sdl.HAT_DOWN), axis(j, 4, low), axis(pad, 2, high), button(pad, 8),
	} {
		r.probe(1, probe{work, engine.Hold, input.Hold})
	}
}

func TestRawBindingsReachAGamepadWhosePlayerHasNoOthers(t *testing.T) {
	r, pad := running(t, virtual.Gamepad())
	r.settings.Players[0].Bindings = input.Bindings{}
	r.bind(0, input.Left, "button 5")
	r.probe(0, probe{button(pad, 5), engine.Left, input.Left})
}

func TestOneDeviceFeedsBothPlayersAndIsWaitedFor(t *testing.T) {
	r := newRig(t)
	r.bind(1, input.Left, "axis 2- on Xin-Mo")
	r.bind(1, input.Start, "button 21 on 16c0:05e1")
	r.on()
	check(r, "label while it is absent", r.panel.Label(1, input.Left), "")
	j := r.plug(xinMo(), "")
	j.Axis(0, high)
	j.Axis(2, low)
	tap(j, 21)
	tap(j, startButton)
	r.expectBoth(engine.Right, engine.Left)
	j.Detach()
	r.expectBoth(0, 0)
	check(r, "both seats lost", r.frame.Seats[0].Lost && r.frame.Seats[1].Lost, true)
	r.plug(xinMo(), "")
	check(r, "both seats restored", r.frame.Seats[0].Restored && r.frame.Seats[1].Restored, true)
}

func TestNoiseAndRestingTriggersDoNothing(t *testing.T) {
	r := newRig(t)
	r.bind(0, input.Hold, "axis 3+")
	j := r.plug(virtual.DragonRise(), "")
	j.Axis(3, low)
	r.on()
	for _, value := range []int16{128, 1413, 20000, -20000, 300} {
		j.Axis(2, value)
		j.Axis(0, value/4)
		r.tick()
		check(r, "frame", r.frame, input.Frame{})
	}
	j.Axis(3, high)
	r.expect(engine.Hold)
	j.Axis(3, low)
	r.expect(0)
}

func TestDeadZoneHasHysteresis(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.settings.DeadZone = 40
	r.apply()
	for _, step := range []struct {
		percent int
		want    engine.Buttons
	}{
		{39, 0}, {41, engine.Right}, {39, engine.Right}, {31, engine.Right},
		{29, 0}, {39, 0}, {-41, engine.Left}, {41, engine.Right},
	} {
		j.Axis(0, int16(high*step.percent/100))
		r.expect(step.want)
	}
}

func TestWhatIsHeldAtLaunchIsIgnoredUntilReleased(t *testing.T) {
	for _, c := range []struct {
		spec     virtual.Spec
		coin, cw int
	}{
		{virtual.DragonRise(), coinButton, cwButton},
		{virtual.Gamepad(), sdl.CONTROLLER_BUTTON_BACK, sdl.CONTROLLER_BUTTON_B},
	} {
		t.Run(c.spec.Name, func(t *testing.T) {
			r := newRig(t)
			j := r.plug(c.spec, "")
			hold := func(down bool) {
				j.Button(c.coin, down)
				j.Button(c.cw, down)
				axis(j, 0, low)(down)
			}
			hold(true)
			r.on()
			r.wait(6 * engine.TicksPerSecond)
			check(r, "frame", r.frame.Seats[0], input.SeatFrame{CoinStuck: true})
			check(r, "presses, coins and wizards", len(r.rises[0])+r.coins[0]+r.asked, 0)
			hold(false)
			r.expect(0)
			hold(true)
			r.expect(engine.Left | engine.CW)
			check(r, "coins", r.coins[0], 1)
		})
	}
}

func TestAStickHeldAtLaunchIsSeenToReturn(t *testing.T) {
	// A real stick's first reading is already at its end, and SDL keeps its return quiet.
	r := newRig(t)
	r.on()
	spec := virtual.DragonRise()
	spec.Resting = map[int]int16{0: low}
	j := r.plug(spec, "")
	check(r, "controls held", len(r.panel.Snapshot()[1].Held), 1)
	j.Axis(0, 0)
	r.expect(0)
	check(r, "controls held", len(r.panel.Snapshot()[1].Held), 0)
}

func TestReloadKeepsHeldControlsAndCoins(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	j.Hat(0, sdl.HAT_LEFT)
	j.Button(cwButton, true)
	r.expect(engine.Left | engine.CW)
	j.Button(coinButton, true)
	r.hub.Poll(r.panel)
	r.bind(0, input.Coin, "button 1")
	r.expect(engine.Left, engine.Left)
	check(r, "coins", r.coins[0], 1)
	j.Button(cwButton, false)
	j.Button(cwButton, true)
	r.tick()
	check(r, "coins", r.coins[0], 2)
}

func TestRumbleFollowsThePadInUse(t *testing.T) {
	r, pad := running(t, virtual.Gamepad())
	shakes := func() bool {
		r.hub.Rumble(1, 1, time.Minute)
		r.hub.Rumble(0, 0.5, time.Minute)
		defer r.hub.Rumble(0, 0, time.Minute)
		check(r, "CanRumble", r.frame.Seats[0].CanRumble, pad.Rumble() > 0)
		return pad.Rumble() > 0.49 && pad.Rumble() < 0.51
	}
	tapKey(sdl.SCANCODE_1)
	r.tick()
	check(r, "shakes while the keyboard is in use", shakes(), false)
	tap(pad, sdl.CONTROLLER_BUTTON_START)
	r.tick()
	check(r, "shakes", shakes(), true)
	r.settings.Rumble = false
	r.apply()
	r.tick()
	check(r, "shakes when switched off", shakes(), false)
}

func TestLabelsFollowTheDeviceInUse(t *testing.T) {
	r := newRig(t)
	r.on()
	labels := func() string {
		return fmt.Sprint(r.panel.Label(0, input.Left), ", ", r.panel.Label(0, input.Drop), ", ",
			r.panel.Label(0, input.Pause))
	}
	check(r, "keyboard", labels(), "LEFT, SPACE, P")
	stick := r.plug(virtual.DragonRise(), "")
	check(r, "raw joystick", labels(), "STICK LEFT, BUTTON 3, P")
	check(r, "player 2", r.panel.Label(1, input.Left), "D")
	stick.Detach()
	r.plug(virtual.Gamepad(), "")
	check(r, "gamepad", labels(), "D-PAD LEFT, Y, P")
	tapKey(sdl.SCANCODE_Z)
	r.tick()
	check(r, "keyboard again", labels(), "LEFT, SPACE, P")
}

func TestSnapshotShowsRawAndMapped(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	j.Hat(0, sdl.HAT_UP)
	j.Axis(2, 9000)
	tap(j, 11)
	check(r, "activity", r.tick().Held != 0 && r.frame.Activity, true)
	got := r.panel.Snapshot()[1]
	want := []input.HeldControl{{Control: "button 11"}, {Control: "hat 0 up", Does: "P1 UP, P1 HARD DROP"}}
	check(r, "held", cmp.Diff(want, got.Held), "")
	check(r, "device", fmt.Sprint(got.Name, got.Axes, got.USB()),
		"DragonRise Inc. Generic USB Joystick[0 0 9000 0 0]0079:0006")
}

func TestOtherEventsArePassedOnAndLosingFocusReleasesKeys(t *testing.T) {
	r := newRig(t)
	var passed []uint32
	r.options.OnEvent = func(e sdl.Event) { passed = append(passed, e.GetType()) }
	r.on()
	j := r.plug(virtual.Gamepad(), "")
	virtual.Key(sdl.SCANCODE_LEFT, true)
	j.Button(sdl.CONTROLLER_BUTTON_A, true)
	r.expect(engine.Left | engine.CCW)
	lost := new(struct {
		sdl.WindowEvent
		_ [56]byte // SDL copies a whole event's worth
	})
	lost.Type, lost.Event = sdl.WINDOWEVENT, sdl.WINDOWEVENT_FOCUS_LOST
	if _, err := sdl.PushEvent(&lost.WindowEvent); err != nil {
		t.Fatal(err)
	}
	r.expect(engine.CCW)
	check(r, "events passed on", fmt.Sprint(passed), fmt.Sprint([]uint32{sdl.WINDOWEVENT}))
}

func TestPlayDoesNotAllocate(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	pad := r.plug(virtual.Gamepad(), "")
	r.hub.seats.close() // its goroutine would still be saving the new seats
	var seen engine.Buttons
	allocations := alloctest.SecondRun(func() {
		for i := range 200 {
			tap(j, i%12)
			tap(pad, i%15)
			tapKey(sdl.Scancode(i + 1))
			j.Hat(0, uint8(i%16))
			pad.Axis(i%6, int16(i*9000))
			r.now += frameMillis
			r.hub.Poll(r.panel)
			seen |= r.panel.Tick().Seats[0].Buttons
			r.hub.Rumble(1, 1, time.Second)
			r.panel.Label(0, input.Drop)
		}
	})
	check(r, "allocations in 200 frames", allocations, 0)
	check(r, "buttons seen", seen, engine.Continue-1)
}
