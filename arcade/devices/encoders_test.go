package devices

import (
	"fmt"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/evdevtest"
)

// Where the published mappings put the controls that matter.
const (
	atariStickLayout = "a:b1,b:b2,x:b0,y:b3,back:b9,start:b8,dpleft:-a0,dpright:+a0,dpup:-a1,dpdown:+a1,rightshoulder:b4"
	dualArcadeLayout = "a:b4,b:b3,x:b1,y:b0,back:b6,start:b7,leftshoulder:b2,rightshoulder:b5,dpup:b11,leftx:a0,lefty:a1"
	usbGamepadLayout = "a:b2,b:b1,x:b3,y:b0,back:b8,start:b9,rightshoulder:b5,dpup:h0.1,leftx:a0,lefty:a1"
)

func otherEncoder() evdevtest.Spec {
	return evdevtest.Spec{Name: "Two Player Board", Vendor: 0x1209, Product: 0x0002, Version: 1, Axes: 2, Buttons: 12}
}

// eachEncoder runs a test on each well-known board that SDL takes for a gamepad.
func eachEncoder(t *testing.T, test func(r *rig, j board)) {
	run := func(b backend, spec evdevtest.Spec) {
		b.on()
		j := b.connect(spec)
		check(b.rig, "SDL takes it for a gamepad", sdl.IsGameController(0), true)
		test(b.rig, j)
	}
	mapped := func(name string, spec evdevtest.Spec, layout string) {
		eachBackend(t, name, func(b backend) {
			b.mapAs(spec, layout)
			run(b, spec)
		})
	}
	t.Run("Xin-Mo, by SDL", func(t *testing.T) { run(onEvdev(t), evdevtest.XinMo()) })
	older := evdevtest.XinMo()
	older.Version = 0x0101
	mapped("older Xin-Mo, by the database", older, dualArcadeLayout)
	mapped("Xin-Mo, by the database", evdevtest.XinMo(), atariStickLayout)
	mapped("DragonRise, by the database", evdevtest.DragonRise(), usbGamepadLayout)
}

// asksForWizard holds a button for six seconds.
func (r *rig) asksForWizard(j board, index int) bool {
	r.asked = 0
	j.Button(index, true)
	r.wait(6 * second)
	j.Button(index, false)
	r.wait(5)
	return r.asked == 1
}

func TestAMappedEncoderIsWiredAsTheManualSays(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	eachEncoder(t, func(r *rig, j board) {
		r.probe(0, probe{button(j, startButton), 0, input.Start},
			probe{button(j, ccwButton), engine.CCW, input.CCW}, probe{button(j, cwButton), engine.CW, input.CW},
			probe{button(j, dropButton), engine.Drop, input.Drop}, probe{button(j, holdButton), engine.Hold, input.Hold},
			probe{axis(j, 0, low), engine.Left, input.Left}, probe{axis(j, 1, low), engine.Drop, input.Up})
		for index := range 12 {
			tap(j, index)
			r.wait(3)
			check(r, fmt.Sprint("a coin by button ", index, " has come"), r.coins[0] == 1, index >= coinButton)
		}

		r.bind(0, input.Coin, "button 5")
		r.probe(0, probe{button(j, 5), 0, input.Coin})
		r.bind(0, input.Coin, "key 5", "button 4", "pad back")
		r.probe(0, probe{button(j, 4), 0, input.Coin}, probe{button(j, startButton), 0, input.Start})
		check(r, "coins", r.coins[0], 3)
		check(r, "a jammed coin switch opens the wizard", r.asksForWizard(j, 4), false)
		check(r, "a held button opens the wizard", r.asksForWizard(j, cwButton), true)

		r.openWizard(false)
		r.answer(axis(j, 0, low), axis(j, 0, high), axis(j, 1, high), axis(j, 1, low))
		r.answer(buttons(j, 3, 2, 1, 0, 8, 9)...)
		r.save(button(j, 3))
		r.probe(0, probe{button(j, 3), engine.CCW, input.CCW}, probe{button(j, 0), engine.Hold, input.Hold},
			probe{button(j, 8), 0, input.Start}, probe{button(j, 9), 0, input.Coin})
	})
}

func TestPadBindingsThatWereLearnedOnAnEncoderStillWork(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	b := onEvdev(t)
	b.bind(0, input.CCW, "pad a", "key Z", "button 0")
	b.bind(0, input.CW, "pad b", "key X", "button 1")
	b.bind(0, input.Start, "pad start", "key 1", "button 9")
	b.bind(0, input.Coin, "pad back", "key 5", "button 8")
	j := b.connect(evdevtest.XinMo())
	b.on()
	b.probe(0, probe{button(j, 1), engine.CCW, input.CCW}, probe{button(j, 2), engine.CW, input.CW},
		probe{button(j, 8), 0, input.Start}, probe{button(j, 9), 0, input.Coin})
}

func TestAnUnknownMappedBoardNeverPaysForEitherStart(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	eachBackend(t, "Start and Back swapped", func(b backend) {
		b.mapAs(otherEncoder(), atariStickLayout)
		b.on()
		r, j := b.rig, b.connect(otherEncoder())
		r.probe(0, probe{button(j, 8), 0, input.Start}, probe{button(j, 9), 0, input.Start},
			probe{button(j, 1), engine.CCW, input.CCW})
		check(r, "coins", r.coins[0], 0)
		// Button 4 is a shoulder, which the defaults use to hold.
		for _, list := range [][]string{{"button 4"}, {"key 5", "button 4", "pad back"}} {
			r.bind(0, input.Coin, list...)
			r.probe(0, probe{button(j, 4), 0, input.Coin}, probe{button(j, 9), 0, input.Start})
		}
		check(r, "a jammed coin switch opens the wizard", r.asksForWizard(j, 4), false)
		check(r, "a held button opens the wizard", r.asksForWizard(j, 0), true)
		r.openWizard(true)
		r.answer(button(j, 4))
		check(r, "a visitor's wizard says", r.wizard.View().Message, "THAT IS ALREADY P1 COIN")
	})
}

func TestAGamepadTakesOnlyRawBindingsThatAreMeantForIt(t *testing.T) {
	r, pad := running(t, virtual.Gamepad())
	r.bind(0, input.Coin, "button 9")
	r.probe(0, probe{button(pad, sdl.CONTROLLER_BUTTON_LEFTSHOULDER), 0, input.Coin})
	for _, list := range [][]string{{"button 6"}, {"button 7", "key 5", "pad back"}, {"key 5", "button 8"}} {
		r.bind(0, input.Coin, list...)
		for index := sdl.CONTROLLER_BUTTON_START; index <= 8; index++ {
			tap(pad, index)
			r.wait(3)
		}
		check(r, fmt.Sprint("coins with ", list), r.coins[0], 1)
	}
}

func TestAPanelWithNoStartCanStillStart(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	eachBackend(t, "eight buttons", func(b backend) {
		small := otherEncoder()
		small.Buttons = 8
		b.on()
		r, j := b.rig, b.connect(small)
		for index := range small.Buttons {
			tap(j, index)
			seat := r.tick()
			check(r, "tapped", seat.TappedWithoutStart, true)
			check(r, fmt.Sprint("button ", index, " is Start"), seat.Pressed.Has(input.Start), index > holdButton)
		}
		check(r, "label", r.panel.Label(0, input.Start), "BUTTON 5")

		r.openWizard(true)
		r.answer(axis(j, 0, low), axis(j, 0, high), axis(j, 1, high), axis(j, 1, low))
		r.answer(buttons(j, 0, 1, 2, 3, 7)...)
		r.save(button(j, 7))
		tap(j, 4)
		check(r, "a spare button, once Start is learned", r.tick(), input.SeatFrame{})
	})
}
