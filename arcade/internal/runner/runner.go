// Package runner is the one way that any game is run: a match, a controller for each side, and perhaps a recorder.
package runner

import (
	"bitfall/arcade/engine"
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
	buttons   [engine.MaxSides]engine.Buttons
	answered  [engine.MaxSides]bool
	continued bool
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
	if r.continued {
		r.buttons[0] |= engine.Continue
	}
	r.answered, r.continued = [engine.MaxSides]bool{}, false
	if r.recorder != nil {
		r.recorder.StepAll(r.buttons[:sides])
	} else {
		r.match.StepAll(r.buttons[:sides])
	}
	return true
}

// Continue revives a lost match with the next step.
func (r *Runner) Continue() { r.continued = true }

// Encode is the replay so far, of a match begun with Record.
func (r *Runner) Encode(info replay.Info) []byte { return r.recorder.Encode(info) }
