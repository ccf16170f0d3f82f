package input

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// WizardView is everything needed to draw the wizard.
type WizardView struct {
	Stage WizardStage
	// Seat and Action are the question, in WizardAsk. Seat is NoSeat for a cabinet-wide action.
	Seat   int
	Action Action
	// Prompt says what to do, and Hint what else can be done. Message, if any, says what went
	// wrong, or what the player would not expect.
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

// View is ViewIn English.
func (w *Wizard) View() WizardView { return w.ViewIn(text.English()) }

// ViewIn describes the wizard as it stands.
func (w *Wizard) ViewIn(language *text.Language) WizardView {
	v := WizardView{Stage: w.stage, Seat: NoSeat, Message: language.Render(w.message), Steps: len(w.questions)}
	for _, l := range w.lessons {
		label := language.Render(w.panel.nameOf(l.contact.control, l.action))
		v.Learned = append(v.Learned, Learned{Seat: l.seat, Action: l.action, Label: label})
	}
	if w.stage != WizardRest {
		v.Step = min(w.asking+1, v.Steps)
	}
	if !w.Done() {
		v.SecondsLeft = (w.left + engine.TicksPerSecond - 1) / engine.TicksPerSecond
	}
	switch w.stage {
	case WizardRest:
		v.Prompt = language.Say("controls.wizard.let_go")
	case WizardAsk:
		q := w.questions[w.asking]
		v.Seat, v.Action, v.Prompt, v.Hint = q.seat, q.action, language.Render(q.prompt()), language.Say(w.hint(q))
		if q.action == Drop && w.message.IsZero() {
			v.Message = language.Say("controls.wizard.up_may_drop")
		}
	case WizardConfirm:
		v.Prompt, v.Hint = language.Say("controls.wizard.press_to_save"), language.Say("controls.wizard.wait_to_leave")
	case WizardSaved:
		v.Prompt = language.Say("controls.wizard.saved")
	case WizardCancelled:
		v.Prompt = language.Say("controls.wizard.not_changed")
	}
	return v
}

func (q question) prompt() text.Message {
	player, action := text.Digits("player", q.seat+1), text.Phrase("action", q.action.Name())
	switch {
	case q.seat == NoSeat:
		return text.New("controls.wizard.press", action)
	case q.action == Coin:
		return text.New("controls.wizard.player_insert_coin", player)
	default:
		return text.New("controls.wizard.player_press", player, action)
	}
}

func (w *Wizard) hint(q question) text.ID {
	switch {
	case w.asking >= w.optional:
		return "controls.wizard.cannot_skip"
	case w.refused != nil:
		return "controls.wizard.again_to_skip"
	case q.action == Left:
		return "controls.wizard.wait_to_skip_player"
	default:
		return "controls.wizard.wait_to_skip"
	}
}
