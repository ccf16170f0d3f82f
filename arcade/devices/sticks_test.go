package devices

import (
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/config/configtest"
)

// eachStick runs a test for every way that a stick can be reported. Its point function takes a hat value.
func eachStick(t *testing.T, test func(r *rig, point func(uint8))) {
	bits := [...]uint8{sdl.HAT_LEFT, sdl.HAT_RIGHT, sdl.HAT_DOWN, sdl.HAT_UP}
	switches := func(works ...func(bool)) func(uint8) {
		return func(value uint8) {
			for i, work := range works {
				work(value&bits[i] != 0)
			}
		}
	}
	axes := func(j *virtual.Joystick, value uint8) {
		j.Axis(0, map[uint8]int16{sdl.HAT_LEFT: low, sdl.HAT_RIGHT: high}[value&(sdl.HAT_LEFT|sdl.HAT_RIGHT)])
		j.Axis(1, map[uint8]int16{sdl.HAT_UP: low, sdl.HAT_DOWN: high}[value&(sdl.HAT_UP|sdl.HAT_DOWN)])
	}
	t.Run("hat", func(t *testing.T) {
		r, j := running(t, virtual.DragonRise())
		test(r, func(value uint8) { j.Hat(0, value) })
	})
	t.Run("axes", func(t *testing.T) {
		r, j := running(t, virtual.DragonRise())
		test(r, func(value uint8) { axes(j, value) })
	})
	t.Run("hat and axes at once", func(t *testing.T) {
		r, j := running(t, virtual.DragonRise())
		test(r, func(value uint8) { j.Hat(0, value); axes(j, value) })
	})
	t.Run("d-pad", func(t *testing.T) {
		r, j := running(t, virtual.Gamepad())
		test(r, switches(button(j, sdl.CONTROLLER_BUTTON_DPAD_LEFT), button(j, sdl.CONTROLLER_BUTTON_DPAD_RIGHT),
			button(j, sdl.CONTROLLER_BUTTON_DPAD_DOWN), button(j, sdl.CONTROLLER_BUTTON_DPAD_UP)))
	})
	t.Run("keyboard encoder", func(t *testing.T) {
		r := newRig(t)
		r.bind(0, input.CW, "key X")
		r.bind(0, input.Drop, "key Up")
		r.on()
		test(r, switches(key(sdl.SCANCODE_LEFT), key(sdl.SCANCODE_RIGHT), key(sdl.SCANCODE_DOWN), key(sdl.SCANCODE_UP)))
	})
}

func TestUpDropsOnlyFromCentre(t *testing.T) {
	const centre, up, left, right = sdl.HAT_CENTERED, sdl.HAT_UP, sdl.HAT_LEFT, sdl.HAT_RIGHT
	eachStick(t, func(r *rig, point func(uint8)) {
		for _, c := range []struct {
			name  string
			path  []uint8
			drops int
		}{
			{"roll", []uint8{left, left | up, up, up | right, right}, 0},
			{"fast roll", []uint8{right, up, left}, 0},
			{"straight into a corner", []uint8{left | up, up}, 0},
			{"wobble", []uint8{up, up | left, up, up | right, up}, 1},
			{"wobble off the switch", []uint8{up, up | left, left, up | left, up}, 1},
			{"by way of centre", []uint8{left, centre, up}, 1},
		} {
			for _, ticks := range []int{0, 1, 10} {
				clear(r.rises[0])
				for _, value := range c.path {
					point(value)
					r.wait(ticks)
				}
				point(centre)
				r.wait(20)
				// Within one tick, passing through centre cannot be told from a roll.
				if ticks > 0 || c.name != "by way of centre" {
					check(r, c.name, r.rises[0][engine.Drop], c.drops)
				}
			}
		}
	})
}

func TestABouncingSwitchDropsOnceAndAtOnce(t *testing.T) {
	test := func(r *rig, work func(bool)) {
		for _, ticks := range []int{0, 1} {
			clear(r.rises[0])
			work(true)
			check(r, "dropped in the first tick", r.tick().Buttons, engine.Drop)
			for _, settled := range []bool{true, false} {
				for _, down := range []bool{false, true, false, true, settled} {
					work(down)
					r.wait(ticks)
				}
				r.wait(30)
			}
			check(r, "drops", r.rises[0][engine.Drop], 1)
		}
		clear(r.rises[0])
		for range 10 {
			work(true)
			r.wait(3)
			work(false)
			r.wait(3)
		}
		check(r, "drops from ten taps in a second", r.rises[0][engine.Drop], 10)
	}
	eachStick(t, func(r *rig, point func(uint8)) {
		test(r, func(down bool) { point(map[bool]uint8{true: sdl.HAT_UP}[down]) })
	})
	r, j := running(t, virtual.DragonRise())
	test(r, button(j, dropButton))
}

func TestHammeringDropIsNotShutOutForEver(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	for range engine.TicksPerSecond / 2 {
		tap(j, dropButton)
		r.wait(2)
	}
	if drops := r.rises[0][engine.Drop]; drops < 5 || drops > 8 {
		t.Errorf("30 taps in a second dropped %d pieces, want 5 to 8", drops)
	}
}

func TestFourWayKeepsTheFirstDirection(t *testing.T) {
	eachStick(t, func(r *rig, point func(uint8)) {
		for _, step := range []struct {
			stick input.Stick
			value uint8
			want  engine.Buttons
		}{
			{input.EightWay, sdl.HAT_LEFT, engine.Left}, {input.EightWay, sdl.HAT_LEFTDOWN, engine.Left | engine.Down},
			{input.FourWay, sdl.HAT_LEFTDOWN, engine.Left}, {input.FourWay, sdl.HAT_DOWN, engine.Down},
			{input.FourWay, sdl.HAT_RIGHTDOWN, engine.Down}, {input.FourWay, sdl.HAT_RIGHT, engine.Right},
			{input.FourWay, sdl.HAT_CENTERED, 0}, {input.FourWay, sdl.HAT_UP, engine.Drop},
			{input.FourWay, sdl.HAT_LEFTUP, engine.Drop}, {input.FourWay, sdl.HAT_LEFT, engine.Left},
		} {
			r.settings.Stick = step.stick
			r.apply()
			point(step.value)
			r.expect(step.want, step.want)
		}
	})
}

func TestLeftAndRightTogether(t *testing.T) {
	for rule, both := range map[input.Opposites]engine.Buttons{input.Newest: engine.Right, input.Neutral: 0} {
		t.Run(rule.String(), func(t *testing.T) {
			r, j := running(t, virtual.Gamepad())
			r.settings.Opposites = rule
			r.apply()
			left, right := button(j, sdl.CONTROLLER_BUTTON_DPAD_LEFT), button(j, sdl.CONTROLLER_BUTTON_DPAD_RIGHT)
			left(true)
			r.expect(engine.Left)
			right(true)
			r.expect(both, both)
			right(false)
			r.expect(engine.Left)
			right(true)
			right(false)
			r.expect(both, engine.Left)
			left(false)
			r.expect(0)
			left(true)
			right(true)
			r.expect(both, both)
		})
	}
}

func TestStickAndDPadNeverCancel(t *testing.T) {
	r, j := running(t, virtual.Gamepad())
	j.Button(sdl.CONTROLLER_BUTTON_DPAD_LEFT, true)
	for _, value := range []int16{3000, low, 0} {
		j.Axis(0, value)
		r.expect(engine.Left)
	}
	j.Axis(0, low)
	j.Button(sdl.CONTROLLER_BUTTON_DPAD_LEFT, false)
	r.expect(engine.Left)
	j.Button(sdl.CONTROLLER_BUTTON_DPAD_UP, true)
	r.expect(engine.Left | engine.Drop)
}

func TestShortTapsAllCount(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	tap(j, cwButton)
	r.expect(engine.CW, 0)
	tap(j, cwButton)
	tap(j, cwButton)
	tap(j, dropButton)
	r.expect(engine.CW, 0, engine.CW|engine.Drop, 0)

	virtual.Key(sdl.SCANCODE_X, true)
	r.expect(engine.CW)
	virtual.Key(sdl.SCANCODE_UP, true)
	r.expect(0, engine.CW, engine.CW)
}

func TestABouncingButtonWorksAMenuOnce(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	tap(j, startButton)
	j.Button(startButton, true)
	check(r, "pressed", r.tick().Pressed, input.SetOf(input.Start))
	j.Button(startButton, false)
	tap(j, startButton)
	check(r, "pressed as it opens", r.tick().Pressed, 0)
}

func TestDropThenLeftLandsOnTheGhost(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	game := engine.NewGame(&configtest.Settings(t).Modes[0].Rules,
		engine.Start{Level: 1, Queue: []engine.Kind{engine.T, engine.T}})
	game.Step(0)
	straightDown := *game
	straightDown.Step(engine.Drop)

	j.Button(dropButton, true)
	j.Hat(0, sdl.HAT_LEFT)
	game.Step(r.tick().Buttons)
	check(r, "pieces locked", game.Field().Top() > 0, true)
	check(r, "field", *game.Field(), *straightDown.Field())
	r.expect(engine.Drop | engine.Left)

	j.Button(dropButton, false)
	j.Hat(0, sdl.HAT_CENTERED)
	r.wait(5)
	j.Hat(0, sdl.HAT_LEFT)
	j.Button(dropButton, true)
	r.expect(engine.Left | engine.Drop)
}
