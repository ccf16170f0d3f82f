// Package viewer is the screen that shows one replay, with pause and speed, and then ends the program.
package viewer

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/debrief"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/arcade/text"
)

const (
	// The speed is a power of two, in steps per slowest ticks.
	slowest      = 4
	fastestShift = 6
	normalShift  = 2
	// resultTicks is how long the results stay up before the viewer closes, and mistakeTicks how long with a mistake.
	resultTicks  = 8 * engine.TicksPerSecond
	mistakeTicks = 16 * engine.TicksPerSecond
)

// Parts is what a viewer needs.
type Parts struct {
	In       *input.Frame
	Out      *model.Outbox
	Language *text.Language
	Reviewer *debrief.Reviewer
	Exit     func()
}

type viewer struct {
	Parts
	recorded  *replay.Replay
	runner    *runner.Runner
	announcer announcer.Announcer
	shift     int
	// owed is the progress towards the next step, out of slowest.
	owed   int
	paused bool
	// ended counts the ticks since the last step.
	ended   int
	results [engine.MaxSides]model.Results
	// debriefs has each player's, by side, once the replay has ended.
	debriefs []*debrief.Debrief
	speed    text.Line
}

// New returns a viewer at the start of a replay.
func New(parts Parts, r *replay.Replay) screen.State {
	mode := &model.Mode{
		Name: r.Info.Mode, Title: r.Info.Title, Rules: r.Setup.Rules,
		Description: parts.Language.Say("viewer.description",
			text.Word("length", engine.Stopwatch(r.Length())), text.Number("level", r.Setup.Level)),
	}
	if mode.Ranking.UnmarshalText([]byte(r.Info.Ranking)) != nil {
		mode.Ranking = ledger.ByScore
	}
	w := &viewer{Parts: parts, recorded: r, runner: runner.Replay(r), shift: normalShift}
	w.announcer = announcer.Announcer{
		Out: parts.Out, Mode: mode, Match: w.runner.Match(), Seating: runner.SeatingOf(r), Guests: r.Info.Guests,
	}
	return w
}

func (*viewer) Traits() screen.Traits { return screen.Traits{Standalone: true} }

func (w *viewer) Update() screen.State {
	_, pressed := controls.Merged(w.In)
	if w.In.Pressed.Has(input.Exit) || w.ended > w.resultsLength() {
		for _, d := range w.debriefs {
			d.Close()
		}
		w.Exit()
	}
	if controls.Confirms(pressed) || w.In.Pressed.Has(input.Pause) {
		w.paused = !w.paused
	}
	if w.ended > 0 {
		w.showResults(pressed)
		return w
	}
	faster := controls.Axis(pressed, input.Left, input.Right) + controls.Axis(pressed, input.Down, input.Up)
	w.shift = min(max(w.shift+faster, 0), fastestShift)
	if !w.paused {
		w.advance()
	}
	return w
}

func (w *viewer) resultsLength() int {
	if slices.ContainsFunc(w.debriefs, (*debrief.Debrief).HasMistake) {
		return mistakeTicks
	}
	return resultTicks
}

// showResults runs a tick after the last step. A pause holds the results up, and the stick turns their pages.
func (w *viewer) showResults(pressed input.ActionSet) {
	if !w.paused {
		w.ended++
	}
	for _, d := range w.debriefs {
		d.Update(w.resultsLength())
		if turned := d.Steer(pressed); turned {
			w.ended = min(w.ended, resultTicks/2)
		}
	}
}

func (w *viewer) advance() {
	w.owed += 1 << w.shift
	for ; w.owed >= slowest; w.owed -= slowest {
		if !w.runner.Step() {
			w.ended = 1
			for side := range w.runner.Match().Sides() {
				w.results[side] = scores.Summary(w.Language, w.runner.Match(), side, w.announcer.Mode.Ranking)
			}
			for side := range w.announcer.Seating.Players() {
				w.debriefs = append(w.debriefs, w.Reviewer.Of(w.recorded, side))
			}
			return
		}
		w.announcer.Step(announcer.Whole)
	}
}

func (w *viewer) Show(v *model.View) {
	l := w.Language
	v.Screen, v.Caption, v.Prompt, v.Credits = model.ScreenReplay, l.Say("viewer.caption"), "", l.Say("viewer.hint")
	speed := [fastestShift + 1]string{"1/4", "1/2", "1", "2", "4", "8", "16"}[w.shift]
	v.Subcaption = w.speed.Say(l, "viewer.speed", text.Word("speed", speed))
	if w.paused {
		v.Subcaption = l.Say("pause.title")
	}
	names := [model.Seats]string{l.Say("seat.cpu"), l.Say("seat.cpu")}
	for _, seat := range w.announcer.Seating {
		names[seat.Half()] = l.Say(seat.Name())
	}
	// The viewer has not opened the cabinet's scores, so it shows no table.
	w.announcer.ShowAlone(nil, names, v)
	if w.ended == 0 {
		v.Music = w.announcer.Music(0)
		v.Music.Paused = w.paused
		return
	}
	for half := range v.Stations {
		if s := &v.Stations[half]; s.Match != nil {
			s.Stage, s.Age, s.Results = model.StageResults, w.ended, w.results[s.Side]
			if int(s.Side) < len(w.debriefs) {
				w.debriefs[s.Side].Show(&s.Results)
			}
		}
	}
}
