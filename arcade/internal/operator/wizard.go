package operator

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// farewellTicks is how long the wizard's last word stays up.
const farewellTicks = 2 * engine.TicksPerSecond

// wizard is the screen of the controls' set-up wizard.
type wizard struct {
	steps *input.Wizard
	live  *settings.Live
	leave screen.Route
	// finished counts the ticks since the last step.
	finished int
}

func newWizard(live *settings.Live, panel *input.Panel, guarded bool, leave screen.Route) screen.State {
	return &wizard{steps: input.NewWizard(panel, live.Current().Cabinet.Players, guarded), live: live, leave: leave}
}

func wizardEntry(live *settings.Live, panel *input.Panel) menu.Entry {
	return menu.Action("controls.wizard", "controls.wizard_help", func() menu.Outcome {
		return menu.Outcome{Leave: func(back screen.Route) screen.State { return newWizard(live, panel, false, back) }}
	})
}

func (*wizard) Traits() screen.Traits { return screen.Traits{Operator: true, TestsInputs: true} }

func (w *wizard) Update() screen.State {
	if w.finished == 0 {
		w.steps.Step()
		if !w.steps.Done() {
			return w
		}
		if controls, saved := w.steps.Result(); saved {
			w.live.Edit(func(s *model.Settings) { s.Controls = controls })
		}
	}
	w.finished++
	if w.finished < farewellTicks {
		return w
	}
	return w.leave()
}

func (w *wizard) Show(v *model.View) {
	l, step := v.Language, w.steps.ViewIn(v.Language)
	v.Screen = model.ScreenWizard
	v.Menu = model.Menu{
		Title: l.Say("controls.wizard_title"), Text: step.Prompt, Hint: step.Hint, Help: step.Message,
		Countdown: step.SecondsLeft, Cursor: len(step.Learned) - 1,
	}
	if step.Stage == input.WizardAsk {
		v.Menu.Title = l.Say("controls.wizard_step", text.Digits("step", step.Step), text.Digits("steps", step.Steps))
	}
	for _, learned := range step.Learned {
		label := l.Render(learned.Action.NameAt(learned.Seat))
		v.Menu.Items = append(v.Menu.Items, model.Item{Label: label, Value: learned.Label})
	}
}

// atSeat puts a seat's name before that of a control or a device, if it has a seat.
func atSeat(l *text.Language, seat int, name string) string {
	if seat == input.NoSeat {
		return name
	}
	return l.Say("controls.at_seat", text.Word("seat", l.Say(model.Seat(seat).Name())), text.Word("name", name))
}
