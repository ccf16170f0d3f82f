package input

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// The wizard's waits, in ticks.
const (
	restTicks      = 1 * engine.TicksPerSecond
	restLimitTicks = 6 * engine.TicksPerSecond
	askTicks       = 6 * engine.TicksPerSecond
	confirmTicks   = 15 * engine.TicksPerSecond
	// trainTicks lets the rest of a coin's pulses pass before the next question.
	trainTicks = engine.TicksPerSecond / 2
)

// WizardStage is how far the wizard has got.
type WizardStage uint8

// The stages, in order. The last two are ends.
const (
	// WizardRest waits for stillness, to learn what the controls read when untouched.
	WizardRest WizardStage = iota
	// WizardAsk waits for the control for one action.
	WizardAsk
	// WizardConfirm waits for a learned control to be pressed, to save.
	WizardConfirm
	WizardSaved
	WizardCancelled
)

// question is one action of one player, or of the cabinet.
type question struct {
	seat   int
	action Action
}

// lesson is an answered question.
type lesson struct {
	question
	contact *contact
}

func answered(lessons []lesson, q question) bool {
	return slices.ContainsFunc(lessons, func(l lesson) bool { return l.question == q })
}

// Wizard learns the bindings by asking for each control in turn. It needs
// nothing but the panel that it is setting up. Every stage times out, and
// only a press saves, so one that is abandoned ends with nothing changed.
type Wizard struct {
	panel   *Panel
	guarded bool
	stage   WizardStage
	// questions grows when a skip has left a player without a needed control.
	questions []question
	optional  int // how many of the questions may be skipped
	asking    int
	lessons   []lesson
	message   text.Message
	refused   *contact // pressing it once more skips the question
	listener  listener

	left   int // ticks until the stage times out
	result Settings
}

// NewWizard starts a wizard for one player or two. A guarded one is safe to leave
// with a visitor: it asks for no coin or cabinet-wide control, takes none away,
// and moves no joystick to another seat.
func NewWizard(panel *Panel, players int, guarded bool) *Wizard {
	w := &Wizard{panel: panel, guarded: guarded, left: restLimitTicks, listener: newListener(panel)}
	for seat := range players {
		for _, a := range PlayerActions() {
			if a != Coin || !guarded {
				w.questions = append(w.questions, question{seat, a})
			}
		}
	}
	if !guarded {
		w.questions = append(w.questions, question{NoSeat, Pause}, question{NoSeat, Operator}, question{NoSeat, Service})
	}
	w.optional = len(w.questions)
	return w
}

// Done reports whether the wizard has ended, saved or not.
func (w *Wizard) Done() bool { return w.stage >= WizardSaved }

// Result returns the new settings, if the wizard ended by saving. The panel
// already has them; the caller stores them.
func (w *Wizard) Result() (Settings, bool) { return w.result, w.stage == WizardSaved }

// Step advances the wizard by a tick. Call it after Panel.Tick.
func (w *Wizard) Step() {
	if w.Done() {
		return
	}
	w.left--
	if w.stage == WizardRest {
		if w.listener.awaitStillness() || w.left <= 0 {
			w.listener.noteRest()
			w.ask(0)
		}
		return
	}
	w.forgetUnplugged()
	w.turnRestingAnswers()
	pressed := w.listener.listen()
	switch {
	case pressed != nil && w.escapes(pressed):
		w.cancel(text.Message{})
	case w.stage == WizardConfirm:
		w.confirm(pressed)
	case pressed != nil:
		w.answer(pressed)
	case w.left <= 0:
		w.skip()
	}
}

// escapes reports whether a press is the exit key, at a moment when it cannot be an answer.
func (w *Wizard) escapes(c *contact) bool {
	asksCabinet := w.stage == WizardAsk && w.questions[w.asking].seat == NoSeat
	return c.switchTarget().cabinet.Has(Exit) && !asksCabinet && !w.learned(c)
}

func (w *Wizard) answer(c *contact) {
	q := w.questions[w.asking]
	taken := w.conflict(q, c)
	switch {
	case taken.IsZero():
		w.lessons = append(w.lessons, lesson{q, c})
		if q.action == Coin || q.action == Service {
			w.listener.deaf = trainTicks
		}
		w.ask(w.asking + 1)
	case c == w.refused && w.asking < w.optional:
		w.skip()
	default:
		w.message, w.left, w.refused = text.New("controls.wizard.taken", text.Phrase("action", taken)), askTicks, c
		if c.switchTarget().paysIn() && !w.learned(c) || w.learnedFor(c, Coin) {
			w.refused = nil // a train of coin pulses must not skip questions
		}
	}
}

// conflict returns what a control is already needed for, or nothing if it is free for the question.
func (w *Wizard) conflict(q question, c *contact) text.Message {
	for _, l := range w.lessons {
		upAndPlay := l.seat == q.seat && l.action == Up && playButtons.Has(q.action)
		if l.contact == c && !upAndPlay {
			return l.action.NameAt(l.seat)
		}
	}
	switch does := c.switchTarget(); {
	case does.cabinet.Has(Operator) && q.action != Operator:
		return Operator.Name()
	case w.guarded && (does.paysIn() || does.cabinet != 0):
		return does.name()
	default:
		return text.Message{}
	}
}

func (w *Wizard) learned(c *contact) bool {
	return slices.ContainsFunc(w.lessons, func(l lesson) bool { return l.contact == c })
}

func (w *Wizard) learnedFor(c *contact, a Action) bool {
	return slices.ContainsFunc(w.lessons, func(l lesson) bool { return l.contact == c && l.action == a })
}

// skip passes over a question. Skipping a player's first passes over that player.
func (w *Wizard) skip() {
	q, next := w.questions[w.asking], w.asking+1
	if w.asking >= w.optional {
		w.cancel(text.New("controls.wizard.needed", text.Phrase("action", q.action.NameAt(q.seat))))
		return
	}
	for q.action == Left && next < w.optional && w.questions[next].seat == q.seat {
		next++
	}
	w.ask(next)
}

// ask moves to the first unanswered question from the given one on. After the
// last, it asks for whatever a player would be left without.
func (w *Wizard) ask(from int) {
	w.stage, w.left, w.message, w.refused = WizardAsk, askTicks, text.Message{}, nil
	w.listener.unsure = nil
	for w.asking = from; w.asking < len(w.questions); w.asking++ {
		if !answered(w.lessons, w.questions[w.asking]) {
			return
		}
	}
	if len(w.lessons) == 0 {
		w.cancel(text.New("controls.wizard.nothing_pressed"))
		return
	}
	plan := w.plan()
	if q, lacking := plan.lack(); lacking {
		w.questions, w.left = append(w.questions, q), confirmTicks
	} else {
		w.stage, w.left, w.message = WizardConfirm, confirmTicks, plan.noteOnUp()
	}
}

// forgetUnplugged goes back to the first question that was answered on a joystick that has gone.
func (w *Wizard) forgetUnplugged() {
	gone := func(l lesson) bool { return l.contact.device.gone }
	first := slices.IndexFunc(w.lessons, gone)
	if first < 0 {
		return
	}
	from := slices.Index(w.questions, w.lessons[first].question)
	w.lessons, w.questions = slices.DeleteFunc(w.lessons, gone), w.questions[:w.optional]
	w.ask(from)
	w.message, w.left = text.New("controls.wizard.unplugged"), confirmTicks
}

// turnRestingAnswers mends an answer that has proved to be where its axis rests, as on a trigger that reads backwards.
func (w *Wizard) turnRestingAnswers() {
	for i := range w.lessons {
		if pulled := w.listener.pulledEnd(w.lessons[i].contact); pulled != nil && !w.learned(pulled) {
			w.lessons[i].contact.resting, pulled.resting = true, false
			w.lessons[i].contact = pulled
		}
	}
}

func (w *Wizard) confirm(pressed *contact) {
	switch {
	case pressed != nil && w.learned(pressed):
		plan := w.plan()
		if _, lacking := plan.lack(); lacking { // the settings or the joysticks changed meanwhile
			w.ask(len(w.questions))
			return
		}
		plan.install()
		w.stage, w.result = WizardSaved, plan.settings
	case w.left <= 0:
		w.cancel(text.Message{})
	}
}

func (w *Wizard) cancel(why text.Message) { w.stage, w.message = WizardCancelled, why }
