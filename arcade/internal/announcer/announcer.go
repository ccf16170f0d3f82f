// Package announcer turns a match, whoever is playing it, into events, sounds and stations.
package announcer

import (
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// dangerRows is how near the top a stack must come to raise the alarm.
const dangerRows = 5

// Announcer follows one match.
type Announcer struct {
	Out   *model.Outbox
	Mode  *model.Mode
	Match *engine.Match
	// Seating names the sides that are announced. The CPU's are only heard and seen.
	Seating model.Seating
	// Demo marks the events of a game that nobody is playing.
	Demo bool
	// Guests names, by side, the people at other cabinets.
	Guests [engine.MaxSides]string
	// Provisional says that a result may yet be called off, so that each player's end waits for EndFor.
	Provisional bool

	// steppedAt is the cabinet's tick when the match last moved.
	steppedAt int64
	// stopped says that the round or the match had ended by then.
	stopped bool
	danger  [engine.MaxSides]bool
	hinters hinters
	moods   moods
	battle  battle
	tags    [model.Seats]text.Line
}

// Speakers says where a match's sounds come from.
type Speakers uint8

const (
	// Muted plays none.
	Muted Speakers = iota
	// Whole is for a match that has the cabinet to itself. Its wells are told apart if it has several.
	Whole
	// Shared puts each well's sounds on its own side.
	Shared
)

// Start announces the beginning of the match.
func (a *Announcer) Start() {
	for _, seat := range a.Seating {
		a.Out.Emit(model.Event{Kind: model.EventStart, Seat: int(seat), Mode: a.Mode.Name, Demo: a.Demo})
	}
}

// End announces the end of a match that was cut short. Step announces any other.
func (a *Announcer) End() {
	for side := range a.Seating.Players() {
		a.EndFor(side)
	}
}

// EndFor is End for one player. In a battle each has an end of their own, and only one.
func (a *Announcer) EndFor(side engine.Side) {
	if a.battle.ended[side] {
		return
	}
	a.battle.ended[side] = a.inBattle()
	over := model.Event{Kind: model.EventGameOver, Seat: int(a.Seating[side]), Demo: a.Demo}
	over.Score = a.Match.Total(side).Score
	if a.Match.Sides() > 1 {
		over.Place = a.Match.Place(side)
	}
	a.Out.Emit(over)
}

// Stepped reports whether the match has moved in this tick of the cabinet.
func (a *Announcer) Stepped() bool { return a.steppedAt == a.Out.Tick() }

// Step follows each step of the match.
func (a *Announcer) Step(speakers Speakers) {
	a.steppedAt = a.Out.Tick()
	a.hinters.follow(a.Match, a.Seating.Players())
	a.moods.follow(a.Match, a.steppedAt)
	for side := range a.Match.Sides() {
		game := a.Match.Game(side)
		if side < a.Seating.Players() {
			a.lock(a.Seating[side], game.Report())
		}
		wasInDanger := a.danger[side]
		a.danger[side] = !game.Over() && game.Field().Top()+game.Incoming() > game.Rules().Height-dangerRows
		if speakers == Muted {
			continue
		}
		speaker := speaker{a.Out, a.pan(side, speakers)}
		if side >= a.Seating.Players() {
			// The player must hear their own well. A lone rival is heard when it clears, and a crowd not even then.
			if !a.inBattle() {
				speaker.lock(&game.Report().Lock)
			}
			continue
		}
		speaker.report(game.Report())
		if a.danger[side] && !wasInDanger {
			speaker.play(model.SoundDanger)
		}
		if side == 0 && !a.inBattle() {
			speaker.progress(a.Match, a.Seating.Players(), a.stopped)
		}
	}
	if a.inBattle() {
		a.followBattle(speakers)
	}
	a.stopped = a.Match.Over() || a.Match.Interval() > 0
	if a.Match.Over() && !a.Provisional {
		a.End()
	}
}

func (a *Announcer) lock(seat model.Seat, report *engine.Report) {
	if report.Signals.Has(engine.Locked) {
		a.Out.Emit(model.Event{Kind: model.EventLock, Seat: int(seat), Cells: report.Lock.Cells, Demo: a.Demo})
	}
	lines := report.Lock.Lines
	if lines > 0 {
		a.Out.Emit(model.Event{Kind: model.EventClear, Seat: int(seat), Lines: lines, Demo: a.Demo})
	}
	switch {
	case a.Demo:
	case report.Signals.Has(engine.Ended):
		a.Out.Shake(seat, model.Rumble{Strength: 1, Length: 500 * time.Millisecond})
	case lines > 0:
		size := lines + 1
		a.Out.Shake(seat, model.Rumble{Strength: 0.2 * float64(size), Length: time.Duration(size) * 50 * time.Millisecond})
	}
}

func (a *Announcer) pan(side engine.Side, speakers Speakers) model.Pan {
	if speakers == Whole && (a.Match.Sides() == 1 || a.inBattle() && a.Seating.Players() == 1) {
		return model.PanCentre
	}
	return [...]model.Pan{model.PanLeft, model.PanRight}[a.Seating.HalfOf(side)]
}
