package arcade

import (
	"fmt"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// farewellTicks is how long the wizard's last word stays up.
const farewellTicks = 2 * engine.TicksPerSecond

// wizard is the screen of the controls' set-up wizard.
type wizard struct {
	steps *input.Wizard
	// from is the menu that opened it, or nil.
	from *operator
	// finished counts the ticks since the last step.
	finished int
}

func wizardEntry(c *Cabinet) entry {
	return action("SET-UP WIZARD", "Teach the cabinet each player's controls.", func(o *operator) {
		o.next = &wizard{steps: input.NewWizard(c.panel, c.settings.Cabinet.Players, false), from: o}
	})
}

func (c *Cabinet) wantsWizard() bool { return c.in.WizardRequested && c.playersMayConfigure() }

// openWizardByHold is for anyone at the panel, so without a PIN it cannot touch the controls that give credits.
func (c *Cabinet) openWizardByHold() state {
	c.visit = nil
	return c.behindPIN(func() state {
		guarded := c.settings.Cabinet.PIN == "" && !c.settings.Coins.FreePlay
		return &wizard{steps: input.NewWizard(c.panel, c.settings.Cabinet.Players, guarded)}
	})
}

func (w *wizard) update(c *Cabinet) state {
	if w.finished == 0 {
		if w.steps.Step(); !w.steps.Done() {
			return w
		}
		if controls, saved := w.steps.Result(); saved {
			c.edit(func(s *Settings) { s.Controls = controls })
		}
	}
	if w.finished++; w.finished < farewellTicks {
		return w
	}
	if w.from != nil {
		w.from.untouched = 0
		return w.from
	}
	return c.attract()
}

func (w *wizard) show(_ *Cabinet, v *View) {
	step := w.steps.View()
	v.Screen = ScreenWizard
	v.Menu = Menu{
		Title: "CONTROL SET-UP", Text: step.Prompt, Hint: step.Hint, Help: step.Message,
		Countdown: step.SecondsLeft, Cursor: len(step.Learned) - 1,
	}
	if step.Stage == input.WizardAsk {
		v.Menu.Title += fmt.Sprintf("  %d/%d", step.Step, step.Steps)
	}
	for _, learned := range step.Learned {
		label := strings.ToUpper(learned.Action.Title())
		if learned.Seat != input.NoSeat {
			label = seatName(learned.Seat) + " " + label
		}
		v.Menu.Items = append(v.Menu.Items, Item{Label: label, Value: learned.Label})
	}
}
