package input

import (
	"fmt"

	"bitfall/arcade/engine"
)

// WizardView is everything needed to draw the wizard.
type WizardView struct {
	Stage WizardStage
	// Seat and Action are the question, in WizardAsk. Seat is NoSeat for a cabinet-wide action.
	Seat   int
	Action Action
	// Prompt says what to do, and Hint what else can be done. Message, if any, says what went wrong.
	Prompt, Hint, Message string
	SecondsLeft           int
	// Step counts the questions from 1 to Steps.
	Step, Steps int
	Learned     []Learned
}

// Learned is a control that the wizard has been shown.
type Learned struct {
	Seat   int
	Action Action
	Label  string
}

// View describes the wizard as it stands.
func (w *Wizard) View() WizardView {
	v := WizardView{Stage: w.stage, Seat: NoSeat, Message: w.message, Steps: len(w.questions)}
	for _, l := range w.lessons {
		v.Learned = append(v.Learned, Learned{Seat: l.seat, Action: l.action, Label: l.contact.labelFor(l.action)})
	}
	if w.stage != WizardRest {
		v.Step = min(w.asking+1, v.Steps)
	}
	if !w.Done() {
		v.SecondsLeft = (w.left + engine.TicksPerSecond - 1) / engine.TicksPerSecond
	}
	switch w.stage {
	case WizardRest:
		v.Prompt = "LET GO OF ALL THE CONTROLS"
	case WizardAsk:
		q := w.questions[w.asking]
		v.Seat, v.Action, v.Prompt, v.Hint = q.seat, q.action, q.prompt(), w.hint(q)
	case WizardConfirm:
		v.Prompt, v.Hint = "PRESS ANY OF THESE TO SAVE", "WAIT TO LEAVE WITHOUT SAVING"
	case WizardSaved:
		v.Prompt = "CONTROLS SAVED"
	case WizardCancelled:
		v.Prompt = "CONTROLS NOT CHANGED"
	}
	return v
}

func (q question) prompt() string {
	ask := "PRESS " + q.action.Title()
	if q.action == Coin {
		ask = "INSERT A COIN"
	}
	if q.seat == NoSeat {
		return ask
	}
	return fmt.Sprintf("PLAYER %d: %s", q.seat+1, ask)
}

func (w *Wizard) hint(q question) string {
	switch {
	case w.asking >= w.optional:
		return "THIS ONE CANNOT BE SKIPPED"
	case w.refused != nil:
		return "PRESS IT AGAIN TO SKIP"
	case q.action == Left:
		return "WAIT TO SKIP THIS PLAYER"
	default:
		return "WAIT TO SKIP"
	}
}
