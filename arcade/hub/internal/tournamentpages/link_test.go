package tournamentpages_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/tourney"
	"bitfall/arcade/internal/wire"
)

func TestAResultOutlastsPowerCutsAtBothEndsAndCountsOnce(t *testing.T) {
	h := newHall(t, "Bar")
	h.begin("Red\nBlue", "best_of", "3")
	s := h.stands[0]
	call := s.called(anyCall)
	h.Close()
	s.Report(resultOf(call, 1, 1))
	file := filepath.Join(s.dir, tourney.FileName)
	var saved []byte
	hubtest.Eventually(t, "the result to be saved", func() bool {
		saved, _ = os.ReadFile(file)
		return saved != nil
	})
	// The second time, the cabinet has lost power before it could note that the hub had the result.
	for range 2 {
		s.stop()
		must(t, os.WriteFile(file, saved, 0o644))
		h.Restart()
		s.powerOn(h.Hub)
		again := s.called(anyCall)
		if again.ID != call.ID || again.Played != 1 || again.Players[1].Wins != 1 {
			t.Fatalf("the cabinet was called to %+v", again)
		} else if _, err := os.Stat(file); err == nil {
			t.Error("the file is still there")
		}
	}
	s.Report(resultOf(call, 2, 1))
	hubtest.Eventually(t, "a champion", func() bool { return h.latest().Champion() == 2 })

	before := h.latest()
	h.Close()
	must(t, os.Remove(filepath.Join(h.Dir, view.FileName)))
	if h.Restart(); !reflect.DeepEqual(h.latest(), before) {
		t.Errorf("a rebuilt database has %+v, not %+v", h.latest(), before)
	}
}

func TestResultsOfTheFirstFormatAreDelivered(t *testing.T) {
	h := newHall(t, "Bar")
	s := h.stands[0]
	s.Note(contest.Status{Doing: contest.Idle, Seats: 2, Unfit: true})
	h.begin("Red\nBlue")
	s.stop()
	assign := &bracket.Assign{Cabinet: s.id(), Match: 1, Players: []bracket.EntrantID{1, 2}}
	must(t, h.Tournaments.Do(t.Context(), bracket.Event{Tournament: h.latest().ID, Nonce: "FIXTURE", Assign: assign}))
	must(t, os.CopyFS(s.dir, os.DirFS("testdata/version1")))
	s.powerOn(h.Hub)
	hubtest.Eventually(t, "a champion", func() bool { return h.latest().Champion() == 2 })
	if got := h.latest().Matches[0].Games[0].Outcomes[1]; got.Score != 900 || got.Game != "BBBBBBBBBBBBBB" {
		t.Errorf("got %+v", got)
	}
}

func TestAMovedMatchGoesOnAndTheOldCabinetsResultIsIgnored(t *testing.T) {
	h := newHall(t, "Bar")
	h.begin("Red\nBlue", "best_of", "3")
	bar, door := h.stands[0], h.addStand("Door", "same")
	call := bar.called(anyCall)
	bar.Report(resultOf(call, 1, 0))
	bar.called(func(c *contest.Call) bool { return c.Played == 1 })
	h.do("", "do", "cabinets", "cabinet", string(bar.id()), "cabinet", string(door.id()))
	h.do("/matches/1", "do", "move", "cabinet", string(door.id()))
	if moved := door.called(anyCall); moved.Players[0].Wins != 1 || moved.Seed == call.Seed {
		t.Errorf("got %+v", moved)
	}
	late, _ := resultOf(call, 2, 0)
	conn := h.Dial(bar.member)
	_, err := bus.Ask[wire.Done](t.Context(), conn, wire.TournamentResult{Result: late})
	if must(t, err); h.latest().Champion() != 0 {
		t.Error("the late result counted")
	}
	late.Winner = 2
	_, err = bus.Ask[wire.Done](t.Context(), conn, wire.TournamentResult{Result: late})
	if !wire.Refused(err, wire.Malformed) {
		t.Errorf("a third player's win: %v", err)
	}
}

func TestTwoHubsRunOneTournamentAndOneFinishesIt(t *testing.T) {
	shared := hubtest.SharedNATS(t)
	first := hubtest.Start(t, shared)
	hubtest.Eventually(t, "a leader", first.Leads)
	// The operator and the cabinet are on the hub that does not lead.
	h := &hall{Hub: hubtest.Start(t, shared), t: t}
	h.operator = h.Operator()
	s := h.addStand("Bar", "same")
	h.begin("Red\nBlue\nGreen")
	call := s.called(anyCall)
	s.Report(resultOf(call, 1, 1))
	call = s.called(func(c *contest.Call) bool { return c.Round.Stage == contest.Final })
	must(t, first.View.CatchUp(t.Context()))
	if theirs, _ := first.Tournaments.Latest(t.Context()); !reflect.DeepEqual(theirs, h.latest()) {
		t.Errorf("the hubs have %+v and %+v", theirs, h.latest())
	}
	first.Close()
	h.do("/matches/2", "do", "replay")
	s.Report(resultOf(s.called(func(c *contest.Call) bool { return c.ID != call.ID }), 1, 1))
	hubtest.Eventually(t, "a champion", func() bool { return h.latest().Champion() == 3 })
}
