package bracket_test

import (
	"errors"
	"slices"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
)

func TestTheGrandFinalIsResetOnlyIfTheUnbeatenPlayerLoses(t *testing.T) {
	n := started(t, 4, bracket.Format{BestOf: 1, Double: true})
	n.playOut(n.betterSeed)
	final, reset := &n.Matches[5], &n.Matches[6]
	if final.Round.Stage != contest.GrandFinal || reset.Known() || n.Champion() != 1 {
		t.Fatalf("final %+v, reset %+v", final, reset)
	}
	n.must(bracket.Event{Rule: &bracket.Rule{Match: final.ID, Winner: 2}})
	if !reset.Open() || n.Phase != bracket.Playing || n.Place(1) != 0 {
		t.Fatalf("after the favorite's first loss the phase is %s, and the reset %+v", n.Phase, reset)
	}
	n.playOut(func(bracket.Call) engine.Side { return 1 })
	if n.Champion() != 2 || n.Place(1) != 2 || n.Place(3) != 3 {
		t.Errorf("champion %d; seed 1 in place %d", n.Champion(), n.Place(1))
	}
}

func TestACorrectionUndoesOnlyWhatFollowsFromIt(t *testing.T) {
	n := started(t, 8, bracket.Format{BestOf: 3})
	n.playOut(n.betterSeed)
	score := bracket.Event{Tournament: n.ID, Rule: &bracket.Rule{Match: 1, Winner: 1, Lost: 1}}
	if undone := n.Undone(score); undone != nil {
		t.Errorf("a change of score alone undoes %+v", undone)
	}
	correction := bracket.Event{Tournament: n.ID, Rule: &bracket.Rule{Match: 1, Winner: 8, Lost: 1}}
	if undone := n.Undone(correction); len(undone) != 2 || undone[0].ID != 5 || undone[1].ID != 7 {
		t.Errorf("undoes %+v", undone)
	}
	n.must(correction)
	if m := n.Match(5); m.Players != [2]bracket.EntrantID{8, 4} || !m.Open() || len(m.Games) > 0 {
		t.Errorf("the semifinal is %+v", m)
	}
	if n.Match(1).Wins != [2]int{1, 2} || n.Match(6).Winner != 2 || n.Match(7).Known() || !n.Running() {
		t.Errorf("the bracket is %+v", n.Matches)
	}
}

func TestAResultCountsOnceAndNotAfterTheOperatorHasActed(t *testing.T) {
	for name, action := range map[string]bracket.Event{
		"replay": {Replay: 1}, "correct": {Rule: &bracket.Rule{Match: 1, Winner: 2}}, "drop": {Drop: 1},
		"move": {Move: &bracket.Move{Match: 1, Cabinet: "b"}}, "cancel": {Close: true},
	} {
		n := started(t, 2, bracket.Format{BestOf: 3})
		n.assign()
		first := result(n.Calls[0], 0)
		n.must(first)
		if err := n.try(first); !errors.Is(err, bracket.ErrStale) || n.Match(1).Wins != [2]int{1, 0} {
			t.Fatalf("the same result again: %v, %v", err, n.Match(1).Wins)
		}
		late := result(n.Calls[0], 0)
		n.must(action)
		n.assign()
		if err := n.try(late); !errors.Is(err, bracket.ErrStale) || n.Champion() == 1 {
			t.Errorf("%s: the late result counted", name)
		}
		if name == "move" && (n.Calls[0].Cabinet != "b" || n.Orders("b").Call.Players[0].Wins != 1) {
			t.Errorf("the moved match is %+v", n.Calls)
		}
	}
}

func TestOnlyTheCalledCabinetCanReport(t *testing.T) {
	n := started(t, 2, bracket.Format{BestOf: 1})
	n.assign()
	report := result(n.Calls[0], 0)
	report.Report.Cabinet = "b"
	if err := n.try(report); !errors.Is(err, bracket.ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestAWalkoverStandsWhenItsWinnerLeavesToo(t *testing.T) {
	n := started(t, 4, bracket.Format{BestOf: 1})
	n.must(bracket.Event{Drop: 1})
	n.must(bracket.Event{Drop: 4})
	if m := n.Match(1); m.Winner != 4 || !m.Walkover {
		t.Errorf("got %+v", m)
	}
	n.must(bracket.Event{Restore: 1})
	n.playOut(n.betterSeed)
	if n.Champion() != 1 {
		t.Errorf("champion %d", n.Champion())
	}
}

func TestTheQualifierSeedsByBestTryAndThenByNextBest(t *testing.T) {
	n := started(t, 4, bracket.Format{BestOf: 1, Tries: 2})
	n.must(bracket.Event{Enter: &bracket.Enter{Name: "Late"}})
	n.must(bracket.Event{Drop: 4})
	tries := map[bracket.EntrantID][]int{1: {10, 50}, 2: {50, 20}, 3: {5, 5}, 5: {0, 90}}
	seeds := map[uint64]bool{}
	for n.assign(); n.Phase == bracket.Qualifying; n.assign() {
		call := n.Calls[0]
		var scores []int
		for _, id := range call.Players {
			scores = append(scores, tries[id][len(n.Entrant(id).Tries)])
		}
		seeds[n.Describe(&call).SeedOf(call.Played+1)] = true
		n.must(result(call, engine.Nobody, scores...))
	}
	var got []int
	for _, e := range n.Entrants {
		got = append(got, e.Seed)
	}
	if want := []int{3, 2, 4, 0, 1}; !slices.Equal(got, want) || len(seeds) != 1 {
		t.Errorf("seeds %v, want %v; %d sets of pieces", got, want, len(seeds))
	}
	n.must(bracket.Event{Retry: &bracket.Retry{Entrant: 5, Try: 2}})
	n.assign()
	n.must(result(n.Calls[0], engine.Nobody, 1))
	if n.Phase != bracket.Playing || n.Entrant(5).Seed != 4 {
		t.Errorf("after a try was played again: %s, %+v", n.Phase, n.Entrant(5))
	}
}

func TestSignUpRefusals(t *testing.T) {
	n := newNight(t, 0, bracket.Format{BestOf: 1})
	n.must(bracket.Event{Enter: &bracket.Enter{Name: "Éa", Player: "x"}})
	refused := func(want error, e bracket.Event) {
		t.Helper()
		if err := n.try(e); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	refused(bracket.ErrTooFew, bracket.Event{Start: true})
	refused(bracket.ErrNameTaken, bracket.Event{Enter: &bracket.Enter{Name: "éＡ"}})
	refused(bracket.ErrEntered, bracket.Event{Enter: &bracket.Enter{Name: "B", Player: "x"}})
	n = newNight(t, contest.MaxPlayers, bracket.Format{BestOf: 1})
	refused(bracket.ErrFull, bracket.Event{Enter: &bracket.Enter{Name: "B"}})
	refused(bracket.ErrNameTaken, bracket.Event{Rename: &bracket.Rename{Entrant: 1, Name: "p2"}})
	n.must(bracket.Event{Drop: 3})
	n.must(bracket.Event{Start: true})
	refused(bracket.ErrClosed, bracket.Event{Enter: &bracket.Enter{Name: "B"}})
}

func TestACabinetWithOneSeatGetsNoVersusMatch(t *testing.T) {
	if next := started(t, 2, bracket.Format{BestOf: 1, Mode: contest.Mode{Versus: true}}).Next("a", 1); next != nil {
		t.Errorf("got %+v", next)
	}
	if next := started(t, 2, bracket.Format{BestOf: 1}).Next("a", 1); len(next.Players) != 2 {
		t.Errorf("a race got %+v", next)
	}
	if next := started(t, 2, bracket.Format{BestOf: 1, Tries: 1}).Next("a", 1); len(next.Players) != 1 {
		t.Errorf("a qualifier got %+v", next)
	}
}
