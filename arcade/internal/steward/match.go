package steward

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

type phase uint8

const (
	// gathering waits for Start. ending shows the wells as a game left them, and verdict how the match came out.
	gathering phase = iota
	playing
	ending
	verdict
	calledOff
)

// match is a call as it stands at this cabinet. Its arrays go with the call's players.
type match struct {
	title string
	// call is a copy, whose Wins, Controls and Played are kept up to date.
	call   contest.Call
	choice play.Choice

	phase phase
	age   int
	// ready is the ticks for which a press of Start still counts.
	ready [model.Seats]int
	// inTurn says that two play this game one after the other, on the left seat.
	inTurn bool
	// games has one for each player in a race, and the same for both in versus. over says which are on record.
	games    [model.Seats]*play.Game
	over     [model.Seats]bool
	outcomes [model.Seats]contest.Outcome
	// turn is who plays now, if inTurn.
	turn int
	// last is the latest result, or nil.
	last *contest.Result
}

func newMatch(title string, call *contest.Call, own *model.Mode) *match {
	mode := *own
	mode.Daily = false
	if mode.Rules.Versus != nil {
		// The tournament counts the games, so each is one round.
		versus := *mode.Rules.Versus
		versus.Rounds, versus.Wells, mode.Rules.Versus = 1, 0, &versus
	}
	m := &match{title: title, call: *call, choice: play.Choice{Mode: &mode, Level: call.Mode.Level}}
	m.call.Players = slices.Clone(call.Players)
	return m
}

func (m *match) enter(p phase) { m.phase, m.age = p, 0 }

func (m *match) gather() {
	m.enter(gathering)
	m.ready = [model.Seats]int{}
}

func (m *match) clearGames() { m.games, m.over = [model.Seats]*play.Game{}, [model.Seats]bool{} }

// arrange decides how the next game is played. Whoever goes second has seen the pieces, so they take turns at that.
func (m *match) arrange(seats int) {
	if m.inTurn = m.over[0] != m.over[1] && len(m.call.Players) > 1; m.inTurn {
		m.turn = slices.Index(m.over[:], false)
	} else if m.inTurn = len(m.call.Players) > seats; m.inTurn {
		m.turn = (m.call.Players[0].Wins + m.call.Players[1].Wins) % 2
	}
}

func (m *match) takesPart(player int) bool { return !m.inTurn || player == m.turn }

func (m *match) seat(player int) model.Seat {
	if m.inTurn {
		return model.LeftSeat
	}
	return model.Seat(player)
}

func (m *match) qualifies() bool { return m.call.Round.Stage == contest.Qualifier }

func (m *match) outcome(player int) contest.Outcome {
	game := m.games[player]
	side := max(game.Seating.SideOf(model.Seat(player)), 0)
	g := scores.Outcome(game.Match, side, ledger.Table{})
	return contest.Outcome{
		Score: g.Points, Lines: g.Lines, Level: g.Level, Ticks: g.Ticks, Progress: game.Match.Game(side).Progress(),
		Completed: g.Completed, Grade: g.Grade, GradeName: g.GradeName, GradeTicks: g.GradeTicks,
		Controls: m.call.Players[player].Controls,
	}
}

// settled reports whether a race is decided for one who is still playing: the other's score has been passed, or the
// other's time can no longer be matched.
func (m *match) settled(player int) bool {
	if m.qualifies() || !m.over[1-player] {
		return false
	}
	own, other := m.games[player].Match.Total(0), &m.outcomes[1-player]
	if m.call.Mode.Ranking == ledger.ByTime {
		return other.Completed && own.Ticks >= other.Ticks
	}
	return m.call.Mode.Ranking == ledger.ByScore && own.Score > other.Score
}

// allOver reports whether every player has had this game.
func (m *match) allOver() bool { return !slices.Contains(m.over[:len(m.call.Players)], false) }

// score counts the game that has just ended, and returns its result.
func (m *match) score() contest.Result {
	m.call.Played++
	outcomes := slices.Clone(m.outcomes[:len(m.call.Players)])
	m.last = &contest.Result{Call: m.call.ID, Number: m.call.Played, Outcomes: outcomes, Winner: m.gameWinner()}
	if m.last.Winner != engine.Nobody {
		m.call.Players[m.last.Winner].Wins++
	}
	return *m.last
}

func (m *match) gameWinner() engine.Side {
	if m.qualifies() {
		return engine.Nobody
	} else if m.call.Mode.Versus {
		return m.games[0].Match.Winner()
	}
	switch order := contest.Compare(m.call.Mode.Ranking, m.outcomes[0], m.outcomes[1]); {
	case order < 0:
		return 0
	case order > 0:
		return 1
	default:
		return engine.Nobody
	}
}

// decided reports whether the call has been played out.
func (m *match) decided() bool {
	if m.qualifies() {
		return m.call.Played >= m.call.Games
	}
	return max(m.call.Players[0].Wins, m.call.Players[1].Wins) >= contest.WinsNeeded(m.call.BestOf)
}
