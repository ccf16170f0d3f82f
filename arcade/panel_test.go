package arcade_test

import (
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/input"
)

// withSmallPanel returns a rig whose one joystick has two axes and eight buttons, and so no Start.
func withSmallPanel(t *testing.T, toml ...string) *rig {
	r := newRig(t, toml...)
	r.cabinet.Panel().Attach(0, input.Device{
		Identity: input.Identity{Name: "Small Panel", GUID: "03000000091200000200000001000000"},
		Buttons:  make([]bool, 8), Axes: make([]int16, 2),
	})
	r.wait(1)
	return r
}

func (r *rig) holdButtons(ticks int, buttons ...uint8) {
	for _, down := range []bool{true, false} {
		for _, button := range buttons {
			r.cabinet.Panel().Button(0, button, down)
		}
		r.wait(ticks)
		ticks = 2
	}
}

func TestEveryButtonOfAPanelWithNoStartBeginsAGame(t *testing.T) {
	for button := range uint8(8) {
		r := withSmallPanel(t)
		r.holdButtons(2, button)
		r.wantScreen(arcade.ScreenSelect)
		r.wait(second)
		r.holdButtons(2, button)
		r.wantStage(0, arcade.StagePlaying)
	}
}

func TestAPanelWithNoStartReachesTheWizardAndTheMenu(t *testing.T) {
	for _, button := range []uint8{0, 7} {
		r := withSmallPanel(t)
		r.holdButtons(6*second, button)
		r.wantScreen(arcade.ScreenWizard)
	}
	r := withSmallPanel(t)
	r.cabinet.Panel().Axis(0, 1, 32767)
	r.holdButtons(3*second+5, 0, 1)
	r.wantScreen(arcade.ScreenOperator)
}

func TestAPaidCabinetSaysHowToSetUpAPanelWithNoStart(t *testing.T) {
	for toml, want := range map[string]string{
		"cabinet.allow_exit = false":                         "PRESS F2 ON A KEYBOARD",
		"cabinet = {allow_exit = false, pin = '1234'}":       "HOLD ANY BUTTON FOR 5 SECONDS",
		"cabinet.allow_exit = true":                          "HOLD DOWN AND BOTH TURNS",
		"cabinet.allow_exit = false\ncontrols.operator = []": "IN THE CONFIG FILE",
	} {
		r := withSmallPanel(t, paid, toml)
		r.holdButtons(2, 0)
		if !strings.Contains(r.view.Notice, want) {
			t.Errorf("with %q the notice is %q, want %q in it", toml, r.view.Notice, want)
		}
		r.wait(16 * second)
		if r.view.Notice != "" {
			t.Errorf("with %q the notice %q stays", toml, r.view.Notice)
		}
	}
}

func TestHowToPlayNamesKeysAsTheyArePrinted(t *testing.T) {
	const keyA, keyQ = 4, 20
	r := newRig(t)
	r.cabinet.Panel().SetKeyboardLayout(map[int]rune{keyA: 'q', keyQ: 'a'})
	r.untilScreen(arcade.ScreenHowTo, 300*second)
	if turn := r.view.HowTo.Lessons[1].Controls[1]; turn != "Q / S" {
		t.Errorf("player 2 turns with %q, want Q / S", turn)
	}
}
