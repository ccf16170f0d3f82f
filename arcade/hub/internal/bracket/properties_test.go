package bracket_test

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
)

func everySize(t *testing.T, test func(t *testing.T, players int, double bool)) {
	for players := 2; players <= contest.MaxPlayers; players++ {
		for _, double := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d,double=%v", players, double), func(t *testing.T) { test(t, players, double) })
		}
	}
}

func TestFavoritesFinishInTheOrderOfTheirSeeds(t *testing.T) {
	everySize(t, func(t *testing.T, players int, double bool) {
		n := started(t, players, bracket.Format{BestOf: 1, Double: double})
		byes := 1<<bits.Len(uint(players-1)) - players
		for _, m := range n.Matches {
			for _, from := range m.From {
				if firstRound := m.Round == n.Matches[0].Round; from.Seed > 0 && firstRound == (from.Seed <= byes) {
					t.Errorf("with %d byes, seed %d begins in %v", byes, from.Seed, m.Round)
				}
			}
		}
		n.playOut(n.betterSeed)
		for i, e := range n.Standings() {
			if place := n.Place(e.ID); place > i+1 || i < 3 && (e.Seed != i+1 || place != i+1) || !double && e.Seed != i+1 {
				t.Errorf("row %d of the standings is seed %d, in place %d", i+1, e.Seed, place)
			}
		}
	})
}

func TestEveryoneButTheChampionLosesOnceOrTwice(t *testing.T) {
	everySize(t, func(t *testing.T, players int, double bool) {
		dice := engine.Random(players)
		n := started(t, players, bracket.Format{BestOf: 1 + 2*dice.Below(3), Double: double, Shuffled: true})
		n.playOut(func(bracket.Call) engine.Side { return engine.Side(dice.Below(3) - 1) })
		lives, losses := 1, map[bracket.EntrantID]int{}
		if double {
			lives = 2
		}
		for _, m := range n.Matches {
			losses[m.Loser()]++
			if m.Known() && max(m.Wins[0], m.Wins[1]) != contest.WinsNeeded(n.BestOf) {
				t.Errorf("match %d of the best of %d ended %v", m.ID, n.BestOf, m.Wins)
			}
		}
		for i, e := range n.Standings() {
			if champion := e.ID == n.Champion(); champion != (losses[e.ID] < lives) || losses[e.ID] > lives {
				t.Errorf("%s lost %d times; champion: %v", e.Name, losses[e.ID], champion)
			}
			// A place is one more than the number who did better.
			if place := n.Place(e.ID); place != i+1 && (i == 0 || place != n.Place(n.Standings()[i-1].ID)) {
				t.Errorf("row %d of the standings has place %d", i+1, place)
			}
		}
		n.refold()
	})
}

func TestNobodyMeetsAFirstRoundOpponentAgainAtOnce(t *testing.T) {
	for players := 5; players <= contest.MaxPlayers; players++ {
		dice := engine.Random(players)
		n := started(t, players, bracket.Format{BestOf: 1, Double: true})
		n.playOut(func(bracket.Call) engine.Side { return engine.Side(dice.Below(2)) })
		met := map[[2]bracket.EntrantID]bool{}
		for _, m := range n.Matches {
			pair := [2]bracket.EntrantID{slices.Min(m.Players[:]), slices.Max(m.Players[:])}
			if m.Round.Stage == contest.Losers && m.Rows == n.Matches[0].Rows/2 && met[pair] {
				t.Errorf("%d players: match %d is a rematch", players, m.ID)
			}
			met[pair] = true
		}
	}
}

// meddle is anything that an operator, a second hub or a slow cabinet might send.
func (n *night) meddle(dice *engine.Random) bracket.Event {
	entrant, match := bracket.EntrantID(1+dice.Below(len(n.Entrants))), bracket.MatchID(1+dice.Below(len(n.Matches)+1))
	switch dice.Below(9) {
	case 0:
		return bracket.Event{Drop: entrant}
	case 1:
		return bracket.Event{Restore: entrant}
	case 2:
		return bracket.Event{Replay: match}
	case 3:
		if m := n.Match(match); m != nil {
			entrant = m.Players[dice.Below(2)]
		}
		return bracket.Event{Rule: &bracket.Rule{Match: match, Winner: entrant, Lost: dice.Below(3)}}
	case 4:
		return bracket.Event{Move: &bracket.Move{Match: match, Cabinet: n.open.Cabinets[dice.Below(3)]}}
	case 5:
		return bracket.Event{Use: &bracket.Use{Cabinets: n.open.Cabinets[dice.Below(3):]}}
	case 6:
		return bracket.Event{Retry: &bracket.Retry{Entrant: entrant, Try: 1}}
	default:
		return n.events[dice.Below(len(n.events))]
	}
}

func (n *night) checkCalls() {
	busy := map[string]bool{}
	for _, call := range n.Calls {
		keys := []string{string(call.Cabinet)}
		for _, id := range call.Players {
			keys = append(keys, n.Name(id))
			if n.Entrant(id).Dropped > 0 {
				n.tb.Fatalf("%s was dropped, and is called", n.Name(id))
			}
		}
		for _, key := range keys {
			if busy[key] {
				n.tb.Fatalf("%s is in two calls", key)
			}
			busy[key] = true
		}
		if m := n.Match(call.Match); m != nil && (!m.Open() || !slices.Equal(m.Players[:], call.Players)) {
			n.tb.Fatalf("%+v is called as %+v", m, call)
		}
	}
}

func TestAnyMeddlingStillEndsWithOneChampion(t *testing.T) {
	everySize(t, func(t *testing.T, players int, double bool) {
		dice := engine.Random(1000 + players)
		n := started(t, players, bracket.Format{BestOf: 3, Double: double, Tries: dice.Below(3)})
		for step := 0; n.Running() || step < 6*players; step++ {
			if n.assign(); step < 6*players && (len(n.Calls) == 0 || dice.Below(4) == 0) {
				before, e := n.Clone(), n.meddle(&dice)
				err := n.try(e)
				if err != nil && !reflect.DeepEqual(before, n.Clone()) || e.Report != nil && err == nil {
					t.Fatalf("%+v changed the tournament: %v", e, err)
				}
			} else if len(n.Calls) == 0 {
				t.Fatalf("nothing is called in phase %s", n.Phase)
			} else {
				n.must(result(n.Calls[dice.Below(len(n.Calls))], engine.Side(dice.Below(2)), dice.Below(9), dice.Below(9)))
			}
			n.checkCalls()
		}
		for _, e := range n.Entrants {
			if place := n.Place(e.ID); (place == 1) != (e.ID == n.Champion()) || (place == 0) != (e.Seed == 0) {
				t.Errorf("%+v has place %d", e, place)
			}
		}
		n.refold()
	})
}
