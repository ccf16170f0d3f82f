package wire

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
)

const (
	// TournamentStatusInterval is the longest that a cabinet with orders stays silent.
	TournamentStatusInterval = 2 * time.Second
	// maxContestWord bounds an id, a grade's name and the like, in bytes.
	maxContestWord  = 64
	maxContestLevel = 9999
)

// TournamentChanged tells a cabinet to AskOrders.
type TournamentChanged struct{}

// Verb implements Message.
func (TournamentChanged) Verb() Verb { return "tournament-changed" }

// AskOrders is answered with TournamentOrders. A cabinet first reports every result that it holds.
type AskOrders struct{}

// Verb implements Message.
func (AskOrders) Verb() Verb { return "ask-orders" }

// TournamentOrders is what a tournament wants of the cabinet that asked.
type TournamentOrders struct{ contest.Orders }

// Check refuses what a cabinet could not play or show.
func (o TournamentOrders) Check() error {
	call := o.Call
	switch {
	case utf8.RuneCountInString(o.Title) > contest.MaxTitle || len(o.Modes) > 2:
		return fmt.Errorf("a tournament has a title of up to %d characters, and up to 2 modes", contest.MaxTitle)
	case call == nil:
		return nil
	case call.ID == "" || len(call.ID) > maxContestWord || !slices.Contains(o.Modes, call.Mode) ||
		call.Mode.Level < 0 || call.Mode.Level > maxContestLevel:
		return fmt.Errorf("a call has an id, one of its tournament's modes, and a level up to %d", maxContestLevel)
	case call.Round.Stage == contest.Qualifier && (len(call.Players) < 1 || len(call.Players) > 2 || call.Mode.Versus):
		return errors.New("a qualifier is played alone, by one or two players")
	case call.Round.Stage != contest.Qualifier && (len(call.Players) != 2 || call.BestOf > contest.MaxBestOf):
		return fmt.Errorf("a match has two players, and is the best of up to %d", contest.MaxBestOf)
	}
	for _, player := range call.Players {
		if utf8.RuneCountInString(player.Name) > contest.MaxName || len(player.ID) > maxPlayerID ||
			!player.Controls.Valid() {
			return fmt.Errorf("a player has a name of up to %d characters, and controls that exist", contest.MaxName)
		}
	}
	return nil
}

// TournamentResult reports a game. The answer is Done, also if the result is one that no longer counts.
type TournamentResult struct{ contest.Result }

// Verb implements Message.
func (TournamentResult) Verb() Verb { return "tournament-result" }

// Check holds a result to its limits.
func (r TournamentResult) Check() error {
	if len(r.Call) > maxContestWord || len(r.Outcomes) < 1 || len(r.Outcomes) > 2 ||
		r.Winner < engine.Nobody || int(r.Winner) >= len(r.Outcomes) {
		return errors.New("a result has one or two outcomes, and one of them or nobody as its winner")
	}
	for _, o := range r.Outcomes {
		if max(len(o.Game), len(o.GradeName)) > maxContestWord || !o.Controls.Valid() ||
			min(o.Score, o.Lines, o.Level, o.Ticks, o.Progress, o.Grade, o.GradeTicks) < 0 {
			return fmt.Errorf("an outcome has no negative figure, and no word of over %d bytes", maxContestWord)
		}
	}
	return nil
}

// TournamentStatus is told after each change and every few seconds, by a cabinet that has orders.
type TournamentStatus struct{ contest.Status }

// Verb implements Message.
func (TournamentStatus) Verb() Verb { return "tournament-status" }

// Check holds a status to its limits.
func (s TournamentStatus) Check() error {
	if s.Seats < 1 || s.Seats > 2 || max(len(s.Call), len(s.Doing)) > maxContestWord {
		return fmt.Errorf("a status has 1 or 2 seats, and no word of over %d bytes", maxContestWord)
	}
	return nil
}
