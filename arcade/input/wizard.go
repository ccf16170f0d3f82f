package input

import (
	"slices"

	"bitfall/arcade/engine"
)

// The wizard's waits, in ticks.
const (
	restTicks      = 1 * engine.TicksPerSecond
	restLimitTicks = 6 * engine.TicksPerSecond
	askTicks       = 6 * engine.TicksPerSecond
	confirmTicks   = 15 * engine.TicksPerSecond
	// trainTicks lets the rest of a coin's pulses pass before the next question.
	trainTicks = engine.TicksPerSecond / 2
	// noisyPresses of one axis, while everybody is asked to keep still, mark it as noise.
	noisyPresses = 3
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
	message   string
	refused   *contact // pressing it once more skips the question
	stirred   map[*contact]int

	// All are ticks. Presses are not heard while deaf counts down.
	left, still, deaf int
	result            Settings
}

// NewWizard starts a wizard for one player or two. A guarded one is safe to leave
// with a visitor: it asks for no coin or cabinet-wide control, takes none away,
// and moves no joystick to another seat.
func NewWizard(panel *Panel, players int, guarded bool) *Wizard {
	w := &Wizard{panel: panel, guarded: guarded, left: restLimitTicks, stirred: map[*contact]int{}}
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
		w.rest()
		return
	}
	w.forgetUnplugged()
	pressed := w.listen()
	switch {
	case pressed != nil && w.escapes(pressed):
		w.cancel("")
	case w.stage == WizardConfirm:
		w.confirm(pressed)
	case pressed != nil:
		w.answer(pressed)
	case w.left <= 0:
		w.skip()
	}
}

// rest waits until nothing has moved for a second. A button that is still down
// is waited for longer, and then taken to be stuck.
func (w *Wizard) rest() {
	w.still++
	for _, c := range w.panel.lastPressed {
		if w.stirred[c]++; !w.noisy(c) {
			w.still = 0
		}
	}
	if slices.ContainsFunc(w.panel.held, func(c *contact) bool { return !c.ignored && !c.resting && !w.noisy(c) }) {
		w.still = 0
	}
	if w.still < restTicks && w.left > 0 {
		return
	}
	for _, d := range w.panel.devices {
		for c := range d.all {
			c.resting = c.isAxis() && c.down || w.noisy(c)
		}
	}
	w.ask(0)
}

func (w *Wizard) noisy(c *contact) bool { return c.isAxis() && w.stirred[c] >= noisyPresses }

// listen returns the control that was pressed in the last tick, if any.
func (w *Wizard) listen() (heard *contact) {
	if w.deaf > 0 {
		w.deaf--
		if w.answerHeld() {
			w.deaf = max(w.deaf, bounceTicks)
		}
		return nil
	}
	for _, c := range w.panel.lastPressed {
		if !c.resting && !c.device.gone && !w.echoesPad(c) {
			w.deaf = bounceTicks
			return c
		}
	}
	return nil
}

// answerHeld reports whether a control pressed in the last two seconds is still
// down. An older one may be stuck, and must not stop the wizard.
func (w *Wizard) answerHeld() bool {
	return slices.ContainsFunc(w.panel.held, func(c *contact) bool {
		return !c.ignored && !c.resting && w.panel.tick-c.pressedAt < 2*engine.TicksPerSecond
	})
}

// echoesPad reports whether a gamepad's raw control is only the other name of a pad control.
func (w *Wizard) echoesPad(c *contact) bool {
	isPad := func(other *contact) bool {
		return other.device == c.device && other.family() == padFamily && !other.resting
	}
	return c.family() == rawFamily &&
		(slices.ContainsFunc(w.panel.lastPressed, isPad) || slices.ContainsFunc(w.panel.held, isPad))
}

// escapes reports whether a press is the exit key, at a moment when it cannot be an answer.
func (w *Wizard) escapes(c *contact) bool {
	asksCabinet := w.stage == WizardAsk && w.questions[w.asking].seat == NoSeat
	return c.target.cabinet.Has(Exit) && !asksCabinet && !w.learned(c)
}

func (w *Wizard) answer(c *contact) {
	q := w.questions[w.asking]
	taken := w.conflict(q, c)
	switch {
	case taken == "":
		w.lessons = append(w.lessons, lesson{q, c})
		if q.action == Coin || q.action == Service {
			w.deaf = trainTicks
		}
		w.ask(w.asking + 1)
	case c == w.refused && w.asking < w.optional:
		w.skip()
	default:
		w.message, w.left, w.refused = "THAT IS ALREADY "+taken, askTicks, c
		if c.target.paysIn() && !w.learned(c) || w.learnedFor(c, Coin) {
			w.refused = nil // a train of coin pulses must not skip questions
		}
	}
}

// conflict returns what a control is already needed for, or "" if it is free for the question.
func (w *Wizard) conflict(q question, c *contact) string {
	for _, l := range w.lessons {
		upAndPlay := l.seat == q.seat && l.action == Up && playButtons.Has(q.action)
		if l.contact == c && !upAndPlay {
			return title(l.seat, l.action)
		}
	}
	switch {
	case c.target.cabinet.Has(Operator) && q.action != Operator:
		return Operator.Title()
	case w.guarded && (c.target.paysIn() || c.target.cabinet != 0):
		return c.target.String()
	default:
		return ""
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
		w.cancel(title(q.seat, q.action) + " IS NEEDED")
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
	w.stage, w.left, w.message, w.refused = WizardAsk, askTicks, "", nil
	for w.asking = from; w.asking < len(w.questions); w.asking++ {
		if !slices.ContainsFunc(w.lessons, func(l lesson) bool { return l.question == w.questions[w.asking] }) {
			return
		}
	}
	if len(w.lessons) == 0 {
		w.cancel("NOTHING WAS PRESSED")
	} else if q, lacking := w.plan().lack(); lacking {
		w.questions, w.left = append(w.questions, q), confirmTicks
	} else {
		w.stage, w.left = WizardConfirm, confirmTicks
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
	w.message, w.left = "A JOYSTICK WAS UNPLUGGED. PLUG IT IN TO GO ON", confirmTicks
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
		w.cancel("")
	}
}

func (w *Wizard) cancel(why string) { w.stage, w.message = WizardCancelled, why }
