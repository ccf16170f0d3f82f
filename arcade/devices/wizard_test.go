package devices

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/evdevtest"
	"bitfall/arcade/text"
)

const second = engine.TicksPerSecond

func (r *rig) openWizard(guarded bool) {
	r.Helper()
	r.wizard = input.NewWizard(r.panel, input.Seats, guarded)
	r.waitFor("PLAYER 1: PRESS LEFT")
}

// waitFor presses nothing until the wizard shows a prompt.
func (r *rig) waitFor(prompt string) {
	r.Helper()
	for range 90 * second {
		if r.wizard.View().Prompt == prompt {
			return
		}
		r.tick()
	}
	r.Fatalf("waiting for %q, got %+v", prompt, r.wizard.View())
}

// answer presses and releases each control in turn.
func (r *rig) answer(works ...func(bool)) {
	for _, work := range works {
		work(true)
		r.wait(5)
		work(false)
		r.wait(40)
	}
}

func buttons(j board, indexes ...int) (works []func(bool)) {
	for _, index := range indexes {
		works = append(works, button(j, index))
	}
	return works
}

func hatSides(j *virtual.Joystick) []func(bool) {
	return []func(bool){hat(j, sdl.HAT_LEFT), hat(j, sdl.HAT_RIGHT), hat(j, sdl.HAT_DOWN), hat(j, sdl.HAT_UP)}
}

// save confirms, and keeps the result as the cabinet's settings.
func (r *rig) save(work func(bool)) {
	r.Helper()
	r.waitFor("PRESS ANY OF THESE TO SAVE")
	r.answer(work)
	var saved bool
	r.settings, saved = r.wizard.Result()
	check(r, "saved", saved, true)
	r.wizard = nil
}

func (r *rig) bound(seat int, action input.Action) string {
	return fmt.Sprint(r.settings.Players[seat].Bindings[action])
}

func TestHoldingAButtonAsksForTheWizard(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	hold := func(work func(bool), ticks int) int {
		r.asked = 0
		work(true)
		r.wait(ticks)
		work(false)
		r.tick()
		return r.asked
	}
	check(r, "after 4.9 s", hold(button(j, 11), 5*second-6), 0)
	check(r, "after 12 s", hold(button(j, 11), 12*second), 1)
	check(r, "by a stick", hold(hat(j, sdl.HAT_LEFT), 6*second), 0)
	check(r, "by a key", hold(key(sdl.SCANCODE_X), 6*second), 0)
	check(r, "by a gamepad", hold(button(r.plug(virtual.Gamepad(), ""), 0), 6*second), 0)
	r.settings.WizardByHold = false
	r.apply()
	check(r, "when switched off", hold(button(j, 11), 6*second), 0)
}

func TestWizardSetsUpTwinsThatWereTheWrongWayRound(t *testing.T) {
	r := newRig(t)
	right, left := r.plug(virtual.DragonRise(), port2), r.plug(virtual.DragonRise(), port1)
	r.on()
	r.openWizard(false)
	r.answer(hatSides(left)...)
	r.answer(buttons(left, 4, 5, 6, 7, 0, 10)...)
	r.answer(hatSides(right)...)
	r.answer(buttons(right, 3, 2, 1, 0, 4)...)
	r.answer(button(left, 11)) // both coin switches are wired to one board
	r.waitFor("PRESS OPERATOR MENU")
	r.answer(button(right, 11))
	r.save(button(left, 0))
	check(r, "player 1's turn", r.bound(0, input.CCW), "[button 4 key Left Ctrl key Z pad a]")
	check(r, "player 2's coin", r.bound(1, input.Coin), "[button 11 on player 1 key 6 pad back]")

	for range 2 {
		r.probe(0, probe{button(left, 4), engine.CCW, input.CCW}, probe{button(left, 0), 0, input.Start},
			probe{hat(left, sdl.HAT_UP), 0, input.Up})
		r.probe(1, probe{button(right, 3), engine.CCW, input.CCW}, probe{button(left, 11), 0, input.Coin})
		check(r, "the left board's button 11 opens the menu", r.frame.Pressed, 0)
		right.Button(11, true)
		r.tick()
		check(r, "the right board's button 11", r.frame.Pressed, input.SetOf(input.Operator))
		r.wait(6 * second)
		check(r, "wizards asked for", r.asked, 0)
		right.Button(11, false)
		r.on()
	}
}

func TestWizardSharesOneBoardBetweenBothPlayers(t *testing.T) {
	r, j := running(t, xinMo())
	r.openWizard(true)
	r.answer(axis(j, 0, low), axis(j, 0, high), axis(j, 1, high), axis(j, 1, low))
	r.answer(buttons(j, 12, 13, 14, 15, 16)...)
	r.answer(axis(j, 2, low), axis(j, 2, high), axis(j, 3, high), axis(j, 3, low))
	r.answer(buttons(j, 0, 1, 2, 3, 9)...)
	r.save(button(j, 9))
	check(r, "player 2's left", r.bound(1, input.Left), "[axis 2- on 16c0:05e1 key D pad dpleft pad leftx-]")
	r.probe(0, probe{axis(j, 0, low), engine.Left, input.Left}, probe{button(j, 16), 0, input.Start},
		probe{button(j, coinButton), 0, input.Coin})
	r.probe(1, probe{axis(j, 3, low), 0, input.Up}, probe{button(j, 9), 0, input.Start})
	check(r, "label", r.panel.Label(1, input.Left), "STICK LEFT")
}

func TestWizardLearnsRestingValuesAndNoise(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	j.Axis(3, low)
	j.Button(11, true) // stuck
	r.wizard = input.NewWizard(r.panel, input.Seats, true)
	noise := func() {
		for _, value := range []int16{20000, 0} {
			j.Axis(2, value)
			r.wait(5)
		}
	}
	for r.wizard.View().Stage == input.WizardRest {
		noise()
	}
	noise()
	r.answer(hatSides(j)...)
	r.answer(func(down bool) { j.Axis(3, map[bool]int16{true: high, false: low}[down]) })
	noise()
	view := r.wizard.View()
	check(r, "prompt", view.Prompt, "PLAYER 1: PRESS TURN RIGHT")
	check(r, "learned", view.Learned[4], input.Learned{Action: input.CCW, Label: "AXIS 3+"})
}

func TestWizardNamesAGamepadsControlsAsAGamepads(t *testing.T) {
	r, pad := running(t, virtual.Gamepad())
	r.openWizard(true)
	r.answer(buttons(pad, sdl.CONTROLLER_BUTTON_DPAD_LEFT, sdl.CONTROLLER_BUTTON_DPAD_RIGHT,
		sdl.CONTROLLER_BUTTON_DPAD_DOWN,
		sdl.CONTROLLER_BUTTON_DPAD_UP, sdl.CONTROLLER_BUTTON_B, sdl.CONTROLLER_BUTTON_A)...)
	trigger := func(down bool) {
		for _, value := range []int16{0, map[bool]int16{true: high, false: low}[down]} {
			pad.Axis(sdl.CONTROLLER_AXIS_TRIGGERRIGHT, value)
		}
	}
	r.answer(trigger)
	check(r, "last learned", r.wizard.View().Learned[6].Label, "RT")
	check(r, "prompt", r.wizard.View().Prompt, "PLAYER 1: PRESS HOLD")
	r.save(button(pad, sdl.CONTROLLER_BUTTON_A))
	check(r, "turn", r.bound(0, input.CW), "[pad a key Left Alt key X key Up button 1]")
	r.probe(0, probe{trigger, engine.Drop, input.Drop}, probe{axis(pad, 0, low), engine.Left, input.Left},
		probe{button(pad, sdl.CONTROLLER_BUTTON_START), 0, input.Start})
}

func TestWizardRefusesConflictsAndSkipsOnASecondPress(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.openWizard(false)
	r.answer(hatSides(j)...)
	r.answer(button(j, 4), button(j, 4))
	view := r.wizard.View()
	check(r, "refusal", view.Prompt+". "+view.Message+". "+view.Hint,
		"PLAYER 1: PRESS TURN RIGHT. THAT IS ALREADY P1 TURN LEFT. PRESS IT AGAIN TO SKIP")
	r.answer(key(sdl.SCANCODE_F2))
	check(r, "refusal", r.wizard.View().Message, "THAT IS ALREADY OPERATOR MENU")
	r.answer(button(j, 4), button(j, 4))
	check(r, "prompt", r.wizard.View().Prompt, "PLAYER 1: PRESS HARD DROP")
	r.save(button(j, 4))
	r.probe(0, probe{button(j, 4), engine.CCW, input.CCW}, probe{button(j, cwButton), engine.CW, input.CW})
}

func TestWizardLetsAKeyboardEncodersUpDrop(t *testing.T) {
	r := newRig(t)
	r.on()
	r.openWizard(true)
	r.answer(key(sdl.SCANCODE_LEFT), key(sdl.SCANCODE_RIGHT), key(sdl.SCANCODE_DOWN), key(sdl.SCANCODE_UP),
		key(sdl.SCANCODE_LCTRL), key(sdl.SCANCODE_LALT), key(sdl.SCANCODE_UP))
	r.save(key(sdl.SCANCODE_LEFT))
	r.probe(0, probe{key(sdl.SCANCODE_UP), engine.Drop, input.Up})
}

func TestWizardInsistsOnWhatAPlayerWouldLack(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.openWizard(true)
	r.answer(hatSides(j)...)
	r.answer(button(j, startButton))
	r.waitFor("PLAYER 2: PRESS LEFT")
	r.waitFor("PLAYER 1: PRESS START")
	r.answer(button(j, startButton), button(j, startButton))
	check(r, "hint", r.wizard.View().Hint, "THIS ONE CANNOT BE SKIPPED")
	r.answer(button(j, 10))
	r.save(button(j, 10))

	r.openWizard(true)
	r.answer(key(sdl.SCANCODE_D)) // player 2's left
	r.waitFor("PLAYER 1: PRESS START")
	r.answer(key(sdl.SCANCODE_1))
	r.waitFor("CONTROLS NOT CHANGED")
	check(r, "reason", r.wizard.View().Message, "P2 LEFT IS NEEDED")
}

func TestAGuardedWizardLeavesCoinsAlone(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	before := r.settings
	r.openWizard(true)
	r.answer(button(j, coinButton), button(j, coinButton), key(sdl.SCANCODE_5), key(sdl.SCANCODE_9))
	check(r, "coins", r.coins[0], 3)
	check(r, "progress", len(r.wizard.View().Learned)+r.wizard.View().Step, 1)
	r.answer(hatSides(j)...)
	r.answer(buttons(j, 4, 5, 6, 7, 10)...)
	for view := r.wizard.View(); view.Stage == input.WizardAsk; view = r.wizard.View() {
		check(r, "asks for "+view.Prompt, view.Seat == 1 && view.Action != input.Coin, true)
		r.tick()
	}
	r.save(button(j, 4))
	check(r, "cabinet bindings", cmp.Diff(before.Cabinet, r.settings.Cabinet), "")
	check(r, "coin", r.bound(0, input.Coin), fmt.Sprint(before.Players[0].Bindings[input.Coin]))
}

func TestAGuardedWizardCannotTakeTheOtherPlayersJoystick(t *testing.T) {
	r, _ := running(t, virtual.DragonRise())
	other := r.plug(virtual.DragonRise(), "")
	r.openWizard(true)
	r.answer(hatSides(other)...)
	r.answer(buttons(other, 0, 1, 2, 3, 9)...)
	r.waitFor("CONTROLS NOT CHANGED")
	check(r, "seat", r.seatOf(other), 1)
}

func TestAnAbandonedWizardChangesNothing(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	for _, answers := range [][]func(bool){nil, buttons(j, 4, 5, 6, 7), {button(j, 4), key(sdl.SCANCODE_ESCAPE)}} {
		r.openWizard(false)
		r.answer(answers...)
		r.waitFor("CONTROLS NOT CHANGED")
		_, saved := r.wizard.Result()
		check(r, "done without saving", r.wizard.Done() && !saved, true)
		r.probe(0, probe{hat(j, sdl.HAT_LEFT), engine.Left, input.Left})
	}
}

func TestWizardSurvivesAnUnplug(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.openWizard(false)
	r.answer(hatSides(j)...)
	j.Button(4, true)
	j.Detach()
	r.wait(second)
	view := r.wizard.View()
	check(r, "starts again, saying why",
		view.Step == 1 && len(view.Learned) == 0 && strings.Contains(view.Message, "UNPLUGGED"), true)
	j = r.plug(virtual.DragonRise(), "")
	r.answer(buttons(j, 4, 5, 6, 7)...)
	r.save(button(j, 4))
	r.probe(0, probe{button(j, 4), engine.Left, input.Left})
}

func TestOnePullOfAnUntouchedTriggerIsOneAnswer(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	for _, c := range []struct {
		name  string
		path  []int16
		ticks int // at each value
		want  string
	}{
		{"switch", []int16{high, low}, 10, "AXIS 2+"},
		{"switch held long", []int16{high, low}, 150, "AXIS 2+"},
		{"quick", []int16{low, high, low}, 0, "AXIS 2+"},
		{"slow", []int16{-30000, -16000, 0, 16000, high, 16000, 0, -16000, low}, 8, "AXIS 2+"},
		{"pausing on the way back", []int16{high, 0, low}, 40, "AXIS 2+"},
		{"backwards", []int16{low, high}, 10, "AXIS 2-"},
		{"a second stick", []int16{low, 0}, 10, "AXIS 2-"},
	} {
		eachBackend(t, c.name, func(b backend) {
			b.on()
			r, j := b.rig, b.connect(evdevtest.DragonRise())
			r.openWizard(false)
			r.answer(axis(j, 0, low), axis(j, 0, high), axis(j, 1, high), axis(j, 1, low))
			for _, value := range c.path {
				j.Axis(2, value)
				r.wait(c.ticks)
			}
			r.wait(20)
			r.answer(button(j, 1))
			r.wait(3 * second)
			learned := r.wizard.View().Learned[4:]
			want := []input.Learned{{Action: input.CCW, Label: c.want}, {Action: input.CW, Label: "BUTTON 2"}}
			check(r, "answers", cmp.Diff(want, learned), "")
		})
	}
}

func TestWizardSaysWhetherStickUpDrops(t *testing.T) {
	for name, c := range map[string]struct {
		answer  func(j *virtual.Joystick) []func(bool)
		up      engine.Buttons
		message string
	}{
		"its old button": {
			func(j *virtual.Joystick) []func(bool) { return buttons(j, dropButton) }, 0, "STICK UP NO LONGER DROPS THE PIECE",
		},
		"a new button": {
			func(j *virtual.Joystick) []func(bool) { return buttons(j, 6) }, 0, "STICK UP NO LONGER DROPS THE PIECE",
		},
		"up": {func(j *virtual.Joystick) []func(bool) { return hatSides(j)[3:] }, engine.Drop,
			"STICK UP DROPS THE PIECE"},
		"skipped": {func(*virtual.Joystick) []func(bool) { return nil }, engine.Drop, "STICK UP DROPS THE PIECE"},
	} {
		t.Run(name, func(t *testing.T) {
			r, j := running(t, virtual.DragonRise())
			r.openWizard(true)
			r.answer(hatSides(j)...)
			r.answer(buttons(j, 0, 1)...)
			check(r, "advice", r.wizard.View().Message, "TO DROP WITH THE STICK, PUSH IT UP")
			r.answer(c.answer(j)...)
			r.waitFor("PRESS ANY OF THESE TO SAVE")
			check(r, "message", r.wizard.View().Message, c.message)
			r.save(button(j, 0))
			r.probe(0, probe{hat(j, sdl.HAT_UP), c.up, input.Up})
			if c.up == 0 {
				r.probe(0, probe{axis(j, 1, low), 0, input.Up})
			}
		})
	}
}

func TestTheWizardAndTheLabelsSpeakAnotherLanguage(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	r.plug(virtual.Gamepad(), "")
	pseudo, english := text.Pseudo(), regexp.MustCompile("[A-Za-z]{2}")
	translated := func(words ...string) {
		check(r, "English in "+fmt.Sprint(words), english.MatchString(strings.Join(words, " ")), false)
	}
	for seat := range input.Seats {
		for _, action := range append(input.PlayerActions(), input.CabinetActions()...) {
			translated(pseudo.Render(r.panel.ControlName(seat, action)), pseudo.Render(action.NameAt(seat)))
		}
	}
	j.Hat(0, sdl.HAT_UP)
	r.tick()
	snapshot := r.panel.SnapshotIn(pseudo)
	translated(snapshot[0].Name, snapshot[1].Held[0].Does)
	j.Hat(0, sdl.HAT_CENTERED)

	r.wizard = input.NewWizard(r.panel, 1, false)
	for step := 0; !r.wizard.Done(); step++ {
		r.answer(button(j, step/2%12)) // each twice, to be refused as well
		view := r.wizard.ViewIn(pseudo)
		translated(view.Prompt, view.Hint, view.Message)
		for _, learned := range view.Learned {
			translated(learned.Label)
		}
	}
}
