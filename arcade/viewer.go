package arcade

import (
	"fmt"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

const (
	// A viewer's speed is a power of two, in steps per slowest ticks.
	slowest      = 4
	fastestShift = 6
	normalShift  = 2
	// viewerResultTicks is how long the results stay up before the viewer closes.
	viewerResultTicks = 8 * engine.TicksPerSecond
)

// viewer shows one replay, with pause and speed, and then ends the program.
type viewer struct {
	broadcast
	playback *replay.Playback
	shift    int
	// owed is the progress towards the next step, out of slowest.
	owed    int
	paused  bool
	ended   int
	results [2]Results
}

// ShowReplay makes the cabinet a viewer of one replay.
func (c *Cabinet) ShowReplay(r *replay.Replay) {
	mode := &Mode{
		Name: r.Info.Mode, Title: r.Info.Title, Rules: r.Setup.Rules,
		Description: fmt.Sprintf("A game of %s, from level %d.", engine.Stopwatch(r.Length()), r.Setup.Level),
	}
	if mode.Ranking.UnmarshalText([]byte(r.Info.Ranking)) != nil {
		mode.Ranking = ledger.ByScore
	}
	playback := r.Play()
	c.state = &viewer{broadcast: broadcast{mode: mode, match: playback.Match()}, playback: playback, shift: normalShift}
}

func (w *viewer) update(c *Cabinet) state {
	_, pressed := c.allSeats()
	if c.in.Pressed.Has(input.Exit) || w.ended > viewerResultTicks {
		c.done = true
	}
	if confirms(pressed) || c.in.Pressed.Has(input.Pause) {
		w.paused = !w.paused
	}
	faster := axis(pressed, input.Left, input.Right) + axis(pressed, input.Down, input.Up)
	w.shift = min(max(w.shift+faster, 0), fastestShift)
	switch {
	case w.paused:
	case w.ended > 0:
		w.ended++
	default:
		w.advance(c)
	}
	return w
}

func (w *viewer) advance(c *Cabinet) {
	for w.owed += 1 << w.shift; w.owed >= slowest; w.owed -= slowest {
		if !w.playback.Step() {
			w.ended = 1
			for side := range w.match.Sides() {
				w.results[side] = summarise(w.match, side, w.mode.Ranking)
			}
			return
		}
		w.announce(c)
	}
}

func (w *viewer) show(c *Cabinet, v *View) {
	v.Screen, v.Caption, v.Prompt, v.Credits = ScreenReplay, "REPLAY", "", "LEFT, RIGHT: SPEED   START: PAUSE   ESC: EXIT"
	v.Subcaption = [fastestShift + 1]string{"SPEED 1/4", "SPEED 1/2", "SPEED 1", "SPEED 2", "SPEED 4", "SPEED 8", "SPEED 16"}[w.shift]
	if w.paused {
		v.Subcaption = "PAUSED"
	}
	names := [2]string{seatName(0), seatName(1)}
	if w.match.Setup().Format == engine.Ladder {
		names[1] = "CPU"
	}
	w.showAlone(c, v, names)
	// The viewer has not opened the cabinet's scores.
	v.Stations[0].Table, v.Stations[1].Table = nil, nil
	if w.ended == 0 {
		v.Music = Music{Tune: tuneFor(w.match.Game(0)), Urgent: w.danger[0], Paused: w.paused}
		return
	}
	for side := range w.match.Sides() {
		s := &v.Stations[side]
		s.Stage, s.Age, s.Results = StageResults, w.ended, w.results[side]
	}
}
