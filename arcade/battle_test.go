package arcade_test

import (
	"bytes"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/internal/alloctest"
)

// smallBattle is quick to win: its rivals are beginners.
const smallBattle = "[modes.battle]\nwells = 3\nmax_rival_skill = 1"

// startTogether has both players agree on a mode.
func (r *rig) startTogether(mode string) {
	r.Helper()
	r.choose(0, mode)
	r.choose(1, mode)
	r.tap(r.p1.start, r.p2.start)
	r.wait(engine.ReadyTicks)
}

func (r *rig) playOut(seat int) {
	r.Helper()
	r.bots[seat] = bot.New(4, 1)
	r.until("the end", 600*second, func() bool { return r.station(seat).Stage != arcade.StagePlaying })
	r.bots[seat] = nil
}

func (r *rig) verified(id ledger.ID) *replay.Replay {
	r.Helper()
	recorded, err := replay.Decode(bytes.NewReader(r.journal.replays[id]))
	if err == nil {
		err = recorded.Verify()
	}
	if err != nil {
		r.Fatalf("replay %d: %v", id, err)
	}
	return recorded
}

func TestALonePlayerWhoIsKnockedOutGetsResultsAtOnce(t *testing.T) {
	r := newRig(t, paid, "coins.continue = true")
	r.tap(r.p1.coin, r.p1.coin)
	r.start(0, "battle")
	r.wantFormat(engine.Battle)
	names := map[string]bool{}
	for side, w := range r.view.Battle.Wells {
		names[w.Name] = true
		if w.Seated != (side == 0) || w.Seated != (w.Rival.Character == arcade.NoCharacter) {
			t.Errorf("side %d is %+v", side, w)
		}
	}
	r.lose(0)
	r.wantStage(0, arcade.StageResults)
	r.wantCredits(1)
	if s := r.station(0); len(names) != 8 || s.Results.Headline != "8TH" || s.Match.Over() || len(r.top()) > 0 {
		t.Errorf("%d names, the headline %q, and the scores %v", len(names), s.Results.Headline, r.top())
	}
	r.until("the show", 15*second, func() bool { return r.view.Screen.Attract() })
	if ends := r.count(arcade.EventGameOver, false); ends != 1 || r.verified(1).Setup.Sides != 8 {
		t.Errorf("%d games ended", ends)
	}
}

func TestTwoPlayOneBattleAndEachPaysAndEndsAlone(t *testing.T) {
	r := newRig(t, paid, smallBattle)
	r.tap(r.p1.coin, r.p1.coin, r.p1.coin)
	r.startTogether("battle")
	r.wantCredits(1)
	match := r.station(1).Match
	steps := match.Steps()
	r.wait(10)
	if r.station(0).Match != match || match.Steps() != steps+10 {
		t.Fatalf("10 ticks took %d steps", match.Steps()-steps)
	}

	r.lose(0)
	r.bots[1] = bot.New(4, 1)
	r.wantStage(0, arcade.StageResults)
	r.wait(2 * second)
	r.tap(r.p1.start)
	r.start(0, "marathon")
	r.wantCredits(0)
	r.wantStage(1, arcade.StagePlaying)

	r.playOut(1)
	top, books := r.top(), r.ledger.Books(ledger.Lifetime)
	if s := r.station(1); s.Banner != "WIN" || s.Results.Headline != "1ST" || s.Results.Rank != 1 || len(top) != 1 {
		t.Fatalf("%q, %+v, with the scores %v", s.Banner, s.Results, top)
	}
	if info := r.verified(top[0].ID).Info; !info.BothSeats || info.Seat != 1 || info.Ranking != "place" {
		t.Errorf("the replay is %+v", info)
	}
	if ends := r.count(arcade.EventGameOver, false); ends != 2 || books.Games != 3 || books.CreditsSpent != 3 {
		t.Errorf("%d ends, and %d games for %d credits", ends, books.Games, books.CreditsSpent)
	}
	if wells := r.view.Battle.Wells; wells[2].KnockedOutBy != 1 || wells[1].KnockOuts != 1 {
		t.Errorf("the wells are %+v", wells[:3])
	}
}

func TestGivingUpABattleEndsOnlyThatWell(t *testing.T) {
	for _, c := range []struct {
		wells string
		left  arcade.Stage
	}{{"3", arcade.StagePlaying}, {"2", arcade.StageResults}} {
		r := newRig(t, "[modes.battle]\nwells = "+c.wells)
		r.startTogether("battle")
		r.tap(r.p1.drop, r.p2.start)
		r.wantScreen(arcade.ScreenPause)
		r.tap(r.p2.down, r.p2.start)
		r.wantStage(1, arcade.StageResults)
		r.wantStage(0, c.left)
		if m := r.station(0).Match; m.Place(1) != int(m.Sides()) || len(r.top()) > 0 {
			t.Errorf("%s wells: the place is %d, and the scores %v", c.wells, m.Place(1), r.top())
		}
		r.verified(1)
		for _, e := range r.events {
			if e.Kind == arcade.EventGameOver && e.ID == 0 {
				t.Errorf("%s wells: seat %d's game ended without an id", c.wells, e.Seat)
			}
		}
	}
}

func TestOnlyThePlayerIsHeardInABattle(t *testing.T) {
	r := newRig(t)
	r.start(0, "battle")
	r.events = nil
	r.wait(10 * second)
	for _, e := range r.events {
		if e.Kind == arcade.EventSound {
			t.Fatalf("%s sounded while the player did nothing", e.Sound)
		}
	}
	r.tap(r.p1.drop)
	if !r.heard(arcade.SoundDrop) || r.station(0).Match.Total(1).Pieces == 0 {
		t.Error("the player was not heard, or the rivals did not play")
	}
}

func TestABattleAllocatesNothing(t *testing.T) {
	r := newRig(t)
	r.start(0, "battle")
	r.bots[0] = bot.New(3, 1)
	// The first of AllocsPerRun's two calls is not counted.
	allocations := alloctest.SecondRun(func() {
		for range 15 * second {
			r.events = r.events[:0]
			r.wait(1)
		}
	})
	if r.wantStage(0, arcade.StagePlaying); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAHandicapIsShownAndRecordedAndWinsNoPlace(t *testing.T) {
	r := newRig(t, smallBattle)
	r.choose(0, "battle")
	r.tap(r.p1.right, r.p1.right, r.p1.right)
	if got := r.station(0).Name; got != "1P +2" {
		t.Fatalf("the seat is shown as %q", got)
	}
	r.tap(r.p1.start)
	if s := r.station(0); s.Name != "1P +2" || s.Message == "" {
		t.Errorf("the game begins with %q and %q", s.Name, s.Message)
	}
	r.playOut(0)
	if s := r.station(0); s.Results.Headline != "1ST" || len(r.top()) > 0 || r.verified(1).Setup.Handicap[0] != 2 {
		t.Errorf("%q, with the scores %v", s.Results.Headline, r.top())
	}
}

func TestOnePlayersHandicapLeavesTheOtherAPlace(t *testing.T) {
	r := newRig(t, smallBattle)
	r.choose(0, "battle")
	r.choose(1, "battle")
	r.tap(r.p2.right, r.p2.right)
	r.tap(r.p1.start, r.p2.start)
	r.playOut(0)
	if handicaps := r.station(0).Match.Setup().Handicap; handicaps[0] > 0 || handicaps[1] == 0 || len(r.top()) != 1 {
		t.Errorf("with the handicaps %v, the scores are %v", handicaps, r.top())
	}
}

func TestTheLaddersOpponentsEnterReactAndLeave(t *testing.T) {
	r := newRig(t)
	r.start(0, "versus")
	greeting := r.station(1).Rival
	if r.station(1).Name != "PIP" || greeting.Character != arcade.Pip || greeting.Speech == "" {
		t.Fatalf("%s enters as %+v", r.station(1).Name, greeting)
	}
	r.bots[0] = bot.New(4, 1)
	moods := map[arcade.Mood]string{}
	r.until("the next opponent", 300*second, func() bool {
		rival := r.station(1).Rival
		if rival.Character == arcade.Pip {
			moods[rival.Mood] = rival.Speech
		}
		return rival.Character == arcade.Delve
	})
	_, hit := moods[arcade.MoodHit]
	if farewell := moods[arcade.MoodLost]; !hit || farewell == "" || farewell == greeting.Speech {
		t.Errorf("the first opponent showed %v", moods)
	}
	r.bots[0] = nil
	r.lose(0)
	if s := r.station(1); s.Name != "DELVE" || s.Rival.Mood != arcade.MoodWon || s.Rival.Speech == "" {
		t.Errorf("%s wins as %+v", s.Name, s.Rival)
	}
}

func TestAPanicInABattleRefundsThoseStillPlaying(t *testing.T) {
	for out, refunded := range []int{2, 1} {
		r := newRig(t, paid, smallBattle)
		r.tap(r.p1.coin, r.p1.coin)
		r.startTogether("battle")
		for seat := range out {
			r.lose(seat)
		}
		m := newMonitor(0)
		m.onTick = func(v *arcade.View) {
			if v.Screen == arcade.ScreenPlay {
				panic("a bug")
			}
		}
		m.run(t, m.loop(r), time.Second)
		r.wantCredits(refunded)
	}
}
