package bracket

import (
	"slices"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
)

// Queue is the matches that wait only for a cabinet, the next first.
func (t *Tournament) Queue() (queue []*Match) {
	for i := range t.Matches {
		if m := &t.Matches[i]; t.Phase == Playing && m.Open() && t.CallFor(m.ID) == nil {
			queue = append(queue, m)
		}
	}
	return queue
}

// Waiting is the entrants who have tries left and no cabinet, the next first.
func (t *Tournament) Waiting() (waiting []EntrantID) {
	for i := range t.Entrants {
		if e := &t.Entrants[i]; t.Phase == Qualifying && t.TriesLeft(e) > 0 && t.CallOf(e.ID) == nil {
			waiting = append(waiting, e.ID)
		}
	}
	return waiting
}

// Next is what a cabinet with so many seats should play now, or nil. The caller gives it a Seed.
func (t *Tournament) Next(cabinet wire.CabinetID, seats int) *Assign {
	if !t.free(cabinet) {
		return nil
	}
	if waiting := t.Waiting(); len(waiting) > 0 {
		return &Assign{Cabinet: cabinet, Players: waiting[:min(len(waiting), max(seats, 1), 2)]}
	}
	if t.Mode.Versus && seats < 2 {
		return nil
	}
	queue := t.Queue()
	for _, keptFor := range []wire.CabinetID{cabinet, ""} {
		if i := slices.IndexFunc(queue, func(m *Match) bool { return m.KeptFor == keptFor }); i >= 0 {
			return &Assign{Cabinet: cabinet, Match: queue[i].ID, Players: slices.Clone(queue[i].Players[:])}
		}
	}
	return nil
}

func (t *Tournament) free(cabinet wire.CabinetID) bool {
	return slices.Contains(t.Cabinets, cabinet) && t.CallAt(cabinet) == nil
}

// assign checks all that Next did, since two hubs may for a moment both believe that they lead.
func (t *Tournament) assign(id contest.CallID, a Assign, at time.Time) error {
	call := Call{ID: id, Cabinet: a.Cabinet, Match: a.Match, Players: a.Players, Seed: a.Seed, At: at}
	if !t.free(a.Cabinet) || len(a.Players) == 0 {
		return ErrStale
	}
	if m := t.Match(a.Match); a.Match != 0 {
		if !slices.Contains(t.Queue(), m) || !slices.Equal(m.Players[:], a.Players) ||
			m.KeptFor != "" && m.KeptFor != a.Cabinet {
			return ErrStale
		}
	} else {
		call.Seed, call.Games = t.seed, t.Tries
		for _, player := range a.Players {
			if !slices.Contains(t.Waiting(), player) {
				return ErrStale
			}
			call.Games = min(call.Games, t.TriesLeft(t.Entrant(player)))
		}
	}
	t.Calls = append(t.Calls, call)
	return nil
}

// report counts a result only if it is the next of a call that still stands. So one that comes twice counts once, and
// one that comes after a correction does not count.
func (t *Tournament) report(r Report) error {
	call, result := t.CallAt(r.Cabinet), r.Result
	if call == nil || call.ID != result.Call || result.Number != call.Played+1 ||
		len(result.Outcomes) != len(call.Players) || result.Winner < engine.Nobody || result.Winner > 1 {
		return ErrStale
	}
	call.Played++
	for side, id := range call.Players {
		entrant := t.Entrant(id)
		entrant.Controls = result.Outcomes[side].Controls
		if call.Match == 0 {
			entrant.Tries = with(entrant.Tries, result.Outcomes[side])
		}
	}
	if m := t.Match(call.Match); m != nil {
		m.Games = with(m.Games, Game{r.Cabinet, [2]contest.Outcome(result.Outcomes), result.Winner})
		if result.Winner != engine.Nobody {
			m.Wins[result.Winner]++
		}
	} else if call.Played == call.Games {
		t.withdraw(func(c Call) bool { return c.ID == result.Call })
	}
	return nil
}

// Orders is what the tournament wants of a cabinet.
func (t *Tournament) Orders(cabinet wire.CabinetID) contest.Orders {
	if !t.Running() || !slices.Contains(t.Cabinets, cabinet) {
		return contest.Orders{}
	}
	orders := contest.Orders{Title: t.Title, Modes: []contest.Mode{t.Mode}}
	if t.Tries > 0 && t.TakesEntries() {
		orders.Modes = append(orders.Modes, t.Qualifier)
	}
	if call := t.CallAt(cabinet); call != nil {
		orders.Call = t.Describe(call)
	}
	return orders
}

// Describe is a call as its cabinet is told of it.
func (t *Tournament) Describe(call *Call) *contest.Call {
	told, m := &contest.Call{ID: call.ID, Seed: call.Seed, Played: call.Played}, t.Match(call.Match)
	if m != nil {
		told.Round, told.Mode, told.BestOf = m.Round, t.Mode, t.BestOf
	} else {
		told.Round.Stage, told.Mode, told.Games, told.Tries = contest.Qualifier, t.Qualifier, call.Games, t.Tries
	}
	for side, id := range call.Players {
		entrant := t.Entrant(id)
		player := contest.Player{Name: entrant.Name, ID: string(entrant.Player), Controls: entrant.Controls}
		if m != nil {
			player.Wins = m.Wins[side]
		} else {
			player.Tried = max(len(entrant.Tries)-call.Played, 0)
		}
		told.Players = append(told.Players, player)
	}
	return told
}
