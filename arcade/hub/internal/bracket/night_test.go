package bracket_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

// night is a tournament, with the events that made it.
type night struct {
	*bracket.Tournament
	tb     testing.TB
	open   bracket.Open
	events []bracket.Event
}

func newNight(tb testing.TB, players int, format bracket.Format) *night {
	open := bracket.Open{Format: format, Cabinets: []wire.CabinetID{"a", "b", "c"}, Seed: 7}
	n := &night{Tournament: bracket.New("t", open, time.Time{}), tb: tb, open: open}
	for i := range players {
		n.must(bracket.Event{Enter: &bracket.Enter{Name: fmt.Sprint("P", i+1)}})
	}
	return n
}

func started(tb testing.TB, players int, format bracket.Format) *night {
	n := newNight(tb, players, format)
	n.must(bracket.Event{Start: true})
	return n
}

func (n *night) try(e bracket.Event) error {
	e.Tournament, e.Nonce = n.ID, fmt.Sprint("n", len(n.events))
	n.events = append(n.events, e)
	return n.Apply(e, time.Time{})
}

func (n *night) must(e bracket.Event) {
	n.tb.Helper()
	if err := n.try(e); err != nil {
		n.tb.Fatalf("%+v: %v", e, err)
	}
}

func (n *night) assign() {
	for _, cabinet := range n.Cabinets {
		if next := n.Next(cabinet, 2); next != nil {
			n.must(bracket.Event{Assign: next})
		}
	}
}

// result is the next game of a call. Scores go with its players, and may be left out.
func result(call bracket.Call, winner engine.Side, scores ...int) bracket.Event {
	r := contest.Result{Call: call.ID, Number: call.Played + 1, Winner: winner}
	r.Outcomes = make([]contest.Outcome, len(call.Players))
	for side := range min(len(scores), len(r.Outcomes)) {
		r.Outcomes[side].Score = scores[side]
	}
	return bracket.Event{Report: &bracket.Report{Cabinet: call.Cabinet, Result: r}}
}

// playOut plays every match, and asks who wins each game.
func (n *night) playOut(winner func(bracket.Call) engine.Side) {
	for n.assign(); len(n.Calls) > 0; n.assign() {
		n.must(result(n.Calls[0], winner(n.Calls[0])))
	}
	if n.Phase != bracket.Finished {
		n.tb.Fatalf("nothing is left to play, but the phase is %s", n.Phase)
	}
}

func (n *night) betterSeed(call bracket.Call) engine.Side {
	if n.Entrant(call.Players[0]).Seed < n.Entrant(call.Players[1]).Seed {
		return 0
	}
	return 1
}

// refold checks that the events alone give the same tournament.
func (n *night) refold() {
	again := bracket.New("t", n.open, time.Time{})
	for _, e := range n.events {
		again = again.Clone()
		_ = again.Apply(e, time.Time{})
	}
	if !reflect.DeepEqual(again.Matches, n.Matches) || !reflect.DeepEqual(again.Entrants, n.Entrants) {
		n.tb.Error("the same events gave another tournament")
	}
}
