// Package runner is the one way that any game is run: a match, a controller for each side, and perhaps a recorder.
package runner

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/replay"
)

// Controller plays one side.
type Controller interface {
	// Buttons is what the side holds in the match's next tick, or false if that is not known yet.
	// It is asked until it answers, and then not again for that tick.
	Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool)
}

// Runner steps a match whenever every side's buttons are known.
type Runner struct {
	match *engine.Match
	// recorder is nil for a match that is not kept.
	recorder    *replay.Recorder
	controllers []Controller
	// buttons are the answers so far for the next tick, and answered says whose they are.
	buttons  [engine.MaxSides]engine.Buttons
	answered [engine.MaxSides]bool
	// ordered is what the cabinet itself presses in the next tick.
	ordered [engine.MaxSides]engine.Buttons
}

// New begins a match. There must be a controller for each side, in order.
func New(setup engine.Setup, controllers ...Controller) *Runner {
	return &Runner{match: engine.NewMatch(setup), controllers: controllers}
}

// Record is New for a match whose replay is wanted.
func Record(setup engine.Setup, controllers ...Controller) *Runner {
	recorder := replay.Record(setup)
	return &Runner{match: recorder.Match(), recorder: recorder, controllers: controllers}
}

// Replay plays a recording again. Step reports false at its end.
func Replay(recorded *replay.Replay) *Runner {
	r := New(recorded.Setup)
	for side := range r.match.Sides() {
		r.controllers = append(r.controllers, &track{recorded.Track(side)})
	}
	return r
}

// SeatingOf is where a recording's players are shown. A lone one has the left seat.
func SeatingOf(recorded *replay.Replay) model.Seating {
	if setup := &recorded.Setup; recorded.Info.BothSeats && setup.Format == engine.Battle && setup.Sides > 1 {
		return model.BothSeats()
	}
	if recorded.Setup.Format == engine.Duel && recorded.Info.Guests[1] != "" {
		return model.Seating{model.LeftSeat}
	}
	return model.SeatingFor(recorded.Setup.Format, model.LeftSeat)
}

// Match is the match as it stands. Only the Runner may step it.
func (r *Runner) Match() *engine.Match { return r.match }

// Step plays one tick. It reports false, and the match stands still, while any controller lacks its buttons.
func (r *Runner) Step() bool {
	sides, ready := r.match.Sides(), true
	for side := range sides {
		if !r.answered[side] {
			r.buttons[side], r.answered[side] = r.controllers[side].Buttons(r.match, side)
		}
		ready = ready && r.answered[side]
	}
	if !ready {
		return false
	}
	for side := range sides {
		r.buttons[side] |= r.ordered[side]
	}
	clear(r.answered[:])
	clear(r.ordered[:])
	if r.recorder != nil {
		r.recorder.StepAll(r.buttons[:sides])
	} else {
		r.match.StepAll(r.buttons[:sides])
	}
	return true
}

// Continue revives a lost match with the next step.
func (r *Runner) Continue() { r.ordered[0] = engine.Continue }

// Resign takes a side out of a battle with the next step.
func (r *Runner) Resign(side engine.Side) { r.ordered[side] = engine.Resign }

// Encode is the replay so far, of a match begun with Record.
func (r *Runner) Encode(info replay.Info) []byte { return r.recorder.Encode(info) }
