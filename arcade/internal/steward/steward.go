// Package steward is a cabinet's part in a tournament: it calls the players, runs their games, and reports each result.
// It plays a match to its end whether or not the hub is in reach.
package steward

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
)

// patienceTicks is how long a cabinet that has lost its hub waits for players, before it goes back to earning.
const patienceTicks = 3 * 60 * engine.TicksPerSecond

// Desk is the way to the hub. None of its calls waits, and only Report allocates.
type Desk interface {
	// Orders are the latest, or nil. They never change: new ones are a new pointer.
	Orders() (orders *contest.Orders, connected bool)
	// Note is called when the status changes.
	Note(contest.Status)
	// Report takes a result, with the record of each of its outcomes.
	Report(contest.Result, []ledger.ID)
}

// Parts is what a steward needs.
type Parts struct {
	In       *input.Frame
	Out      *model.Outbox
	Panel    *input.Panel
	Settings settings.Source
	Ledger   *ledger.Ledger
	Tables   *scores.Tables
	// Desk is nil for a cabinet that can join no venue.
	Desk Desk
	// Leave leads back to the show.
	Leave screen.Route
}

// Steward is the state of a cabinet that a tournament has called.
type Steward struct {
	parts  Parts
	people [model.Seats]runner.Person

	// fit says whether the settings allow the orders' modes.
	orders   *contest.Orders
	settings *model.Settings
	fit      bool
	// unheard counts the ticks with no hub and no game.
	unheard int
	noted   contest.Status

	// match outlasts a visit to the operator's menu. done is the last to have been played out.
	match *match
	done  contest.CallID
	// shownAt is the last tick in which this was the cabinet's state.
	shownAt int64
	words   words
}

// New returns a steward with nothing to do.
func New(parts Parts) *Steward {
	s := &Steward{parts: parts, shownAt: -2}
	for seat := range s.people {
		s.people[seat].Controls = &parts.In.Seats[seat]
	}
	return s
}

// Watch runs on every tick, before the cabinet's state. It returns the Steward if that should take an idle cabinet
// over, and otherwise nil.
func (s *Steward) Watch(idle bool) screen.State {
	if s.parts.Desk == nil {
		return nil
	}
	orders, connected := s.parts.Desk.Orders()
	if now := s.parts.Settings(); orders != s.orders || now != s.settings {
		s.orders, s.settings = orders, now
		s.fit = orders == nil || !slices.ContainsFunc(orders.Modes, func(m contest.Mode) bool { return s.mode(m) == nil })
	}
	if s.unheard++; connected || s.match != nil && s.match.phase == playing {
		s.unheard = 0
	}
	if orders == nil {
		return nil
	}
	if status := s.status(idle); status != s.noted {
		s.noted = status
		s.parts.Desk.Note(status)
	}
	if !idle || !s.Wanted() {
		return nil
	}
	s.takeUp()
	return s
}

// mode is the cabinet's own of a tournament's mode, or nil if it has none with those rules.
func (s *Steward) mode(wanted contest.Mode) *model.Mode {
	mode := s.settings.Mode(wanted.Name)
	if mode == nil || mode.Ranking != wanted.Ranking || s.parts.Tables.Key(mode).Rules != wanted.Rules {
		return nil
	}
	return mode
}

// call is what the hub is asking for, or nil.
func (s *Steward) call() *contest.Call {
	if s.orders == nil || s.orders.Call == nil || s.orders.Call.ID == s.done {
		return nil
	}
	return s.orders.Call
}

// Wanted reports whether there is a match that this cabinet can play.
func (s *Steward) Wanted() bool {
	call := s.call()
	return call != nil && s.fit && s.unheard < patienceTicks &&
		(!call.Mode.Versus || s.settings.Cabinet.Players == model.Seats)
}

func (s *Steward) onShow() bool { return s.match != nil && s.shownAt >= s.parts.Out.Tick()-1 }

func (s *Steward) status(idle bool) contest.Status {
	status := contest.Status{Doing: contest.Occupied, Seats: s.settings.Cabinet.Players, Unfit: !s.fit}
	switch m := s.match; {
	case idle:
		status.Doing = contest.Idle
	case !s.onShow():
	case m.phase == gathering:
		status.Doing, status.Call, status.Ready = contest.Waiting, m.call.ID, [2]bool{m.ready[0] > 0, m.ready[1] > 0}
	case m.phase == verdict || m.phase == calledOff:
		status.Doing = contest.Idle
	default:
		status.Doing, status.Call = contest.Playing, m.call.ID
	}
	return status
}

// takeUp goes on with a match that the hub still wants, of which the cabinet may know more than the hub does.
func (s *Steward) takeUp() {
	if call := s.call(); s.match == nil || s.match.call.ID != call.ID {
		s.match = newMatch(s.orders.Title, call, s.mode(call.Mode))
	}
	s.match.gather()
	s.match.arrange(s.settings.Cabinet.Players)
	s.shownAt = s.parts.Out.Tick()
	s.parts.Out.Sound(model.SoundChallenger)
}

// Traits implements screen.State.
func (s *Steward) Traits() screen.Traits {
	return screen.Traits{Unstoppable: s.match != nil && (s.match.phase == playing || s.match.phase == ending)}
}

// Close puts any game in progress on record, as it stands. It is no result.
func (s *Steward) Close() {
	for _, game := range s.Abandon() {
		game.Save()
	}
}

// Abandon gives up the games in progress, which will be played again, and returns them.
func (s *Steward) Abandon() (games []*play.Game) {
	m := s.match
	if m == nil {
		return nil
	}
	for player, game := range m.games {
		if game != nil && !m.over[player] && !slices.Contains(games, game) {
			games = append(games, game)
		}
	}
	m.clearGames()
	m.gather()
	s.setUpDrops(false)
	return games
}

// Lamps are the start lamps: those given, unless the steward has the cabinet.
func (s *Steward) Lamps(lamps [model.Seats]model.Lamp) [model.Seats]model.Lamp {
	if !s.onShow() {
		return lamps
	}
	m, lamps := s.match, [model.Seats]model.Lamp{}
	for player := range m.call.Players {
		switch {
		case !m.takesPart(player) || m.phase == verdict || m.phase == calledOff:
		case m.phase == gathering && m.ready[player] == 0:
			lamps[m.seat(player)] = model.LampBlink
		default:
			lamps[m.seat(player)] = model.LampOn
		}
	}
	return lamps
}
