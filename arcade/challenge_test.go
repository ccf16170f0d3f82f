package arcade_test

import (
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
)

func (r *rig) wantFormat(format engine.Format) {
	r.Helper()
	r.wantScreen(arcade.ScreenPlay)
	if got := r.station(0).Match.Setup().Format; got != format {
		r.Fatalf("playing format %d, want %d", got, format)
	}
}

func TestTheWinnerStaysOnAndOnlyChallengersPay(t *testing.T) {
	r := newRig(t, paid)
	r.tap(r.p1.coin, r.p1.coin, r.p1.coin)
	r.choose(0, "versus")
	r.tap(r.p2.start, r.p1.start)
	r.wantScreen(arcade.ScreenSelect)
	r.tap(r.p2.start)
	r.wantFormat(engine.Duel)
	r.wantCredits(1)

	r.lose(0)
	a, b := r.station(0), r.station(1)
	if a.Banner != "LOSE" || b.Banner != "WIN" || b.Results.Headline != "2 - 0" || b.Streak != 1 {
		t.Fatalf("%q against %q, %q, streak %d", a.Banner, b.Banner, b.Results.Headline, b.Streak)
	}
	r.wait(2 * second)
	r.tap(r.p1.start, r.p1.start)
	r.wantFormat(engine.Duel)
	r.wantCredits(0)
	r.lose(0)
	if got := r.station(1).Streak; got != 2 {
		t.Errorf("streak %d, want 2", got)
	}

	r.until("the loser to leave", 13*second, func() bool { return r.station(0).Stage == arcade.StageVacant })
	r.wait(1)
	r.wantStage(1, arcade.StageChampion)
	r.tap(r.p2.start)
	r.wantFormat(engine.Ladder)
	if b := r.ledger.Books(ledger.Lifetime); b.Games != 3 || b.CreditsSpent != 3 || len(r.ledger.Tables()) > 0 {
		t.Errorf("%d games for %d credits, with tables %v", b.Games, b.CreditsSpent, r.ledger.Tables())
	}
}

func TestAnInvitationCanBeTurnedDownOrLeftToRunOut(t *testing.T) {
	invite := func() *rig {
		r := newRig(t)
		r.choose(0, "versus")
		r.tap(r.p2.start, r.p1.start)
		return r
	}
	r := invite()
	r.wait(5 * second)
	r.wantFormat(engine.Duel)

	r = invite()
	r.tap(r.p2.up, r.p2.start)
	r.wantStage(1, arcade.StagePlaying)
	if r.wantStage(0, arcade.StageChoosing); r.station(0).Choice.Decided {
		t.Error("the first player still waits for a duel")
	}
}

// hearChallenger waits out the announcement, through which the first seat's ladder must stand still and on show.
func (r *rig) hearChallenger() {
	r.Helper()
	r.wantFormat(engine.Ladder)
	ladder := r.station(0).Match
	steps, began := ladder.Steps(), r.view.Tick
	r.until("the duel", 2*second, func() bool { return r.station(0).BannerKind != arcade.BannerChallenger })
	if r.view.Tick-began < second || ladder.Steps() != steps {
		r.Errorf("announced for %d ticks, in which the ladder took %d steps", r.view.Tick-began, ladder.Steps()-steps)
	}
}

func TestAChallengerInterruptsTheLadder(t *testing.T) {
	interrupt := func() (*rig, *engine.Match) {
		r := newRig(t, paid)
		r.tap(r.p1.coin)
		r.bots[0] = bot.New(bot.Top, 1)
		r.start(0, "versus")
		ladder := r.station(0).Match
		r.until("the second opponent", 300*second, func() bool { return r.station(1).Name == "DELVE" })
		r.bots[0] = nil
		r.tap(r.p2.start)
		r.wantFormat(engine.Ladder)
		r.tap(r.p2.coin, r.p2.start)
		r.hearChallenger()
		r.wantFormat(engine.Duel)
		r.wantCredits(0)
		return r, ladder
	}

	r, ladder := interrupt()
	r.lose(1)
	r.untilScreen(arcade.ScreenPlay, 30*second)
	if r.station(0).Match != ladder {
		t.Error("beating the challenger did not resume the ladder")
	}
	r.lose(0)
	if top := r.top(); len(top) != 1 || top[0].Stage != 1 {
		t.Errorf("the ladder's table is %+v", top)
	}

	r, _ = interrupt()
	r.lose(0)
	r.until("initials for the ladder that was cut short", 13*second, func() bool {
		return r.station(0).Stage == arcade.StageNaming
	})
	if got := r.station(0).Results.Headline; got != "1/5" {
		t.Errorf("naming a score of %q", got)
	}
	if began, ended := r.count(arcade.EventStart, false), r.count(arcade.EventGameOver, false); began != ended {
		t.Errorf("%d start events and %d game overs", began, ended)
	}

	r, ladder = interrupt()
	r.wait(engine.ReadyTicks + 1)
	r.tap(r.p2.start, r.p2.down, r.p2.start)
	if got := r.station(0).Banner; got != "WIN" {
		t.Errorf("the challenger gave up, and the other is told %q", got)
	}
	if r.untilScreen(arcade.ScreenPlay, 30*second); r.station(0).Match != ladder {
		t.Error("giving up destroyed the other's ladder")
	}
}

func TestTheBooksCountALaddersLastRoundToo(t *testing.T) {
	r := newRig(t)
	r.bots[0] = bot.New(bot.Top, 1)
	r.start(0, "versus")
	ladder := r.station(0).Match
	r.until("the second opponent", 300*second, func() bool { return r.station(1).Name == "DELVE" })
	r.bots[0] = nil
	r.wait(10 * second)
	r.lose(0)
	_, lastWin := ladder.Beaten()
	played := time.Duration(ladder.Total(0).Ticks) * time.Second / second
	got := r.ledger.Books(ledger.Lifetime).Modes[0].Played
	if (got-played).Abs() > arcade.TickLength || r.top()[0].Ticks != lastWin {
		t.Errorf("the books have %v of %v; the table has %d ticks, want %d", got, played, r.top()[0].Ticks, lastWin)
	}
}

func TestAWithdrawnModeTakesNoMoreChallengers(t *testing.T) {
	r := newRig(t)
	r.start(0, "versus")
	r.reload(`cabinet.modes = ["classic"]`)
	r.tap(r.p2.start)
	r.wantFormat(engine.Ladder)
	r.wantStage(1, arcade.StagePlaying)
}

func TestADuelThatNobodyPlaysIsADraw(t *testing.T) {
	r := newRig(t, `cabinet.modes = ["versus"]`)
	r.hold(1, r.p1.start, r.p2.start)
	r.hold(1, r.p1.start, r.p2.start)
	r.wantFormat(engine.Duel)
	r.untilScreen(arcade.ScreenGameOver, 900*second)
	if r.station(0).Banner != "DRAW" || r.station(1).Banner != "DRAW" {
		t.Errorf("%q against %q", r.station(0).Banner, r.station(1).Banner)
	}
	r.untilScreen(arcade.ScreenTitle, 13*second)
}

func TestAChampionOfAWithdrawnModeGivesWayToANewcomer(t *testing.T) {
	r := newRig(t, paid)
	r.insert(3)
	r.startTogether("versus")
	r.lose(0)
	r.until("the champion", 13*second, func() bool { return r.station(1).Stage == arcade.StageChampion })
	r.reload(paid, `cabinet.modes = ["battle"]`, smallBattle)
	r.tap(r.p1.start, r.p1.start)
	r.untilScreen(arcade.ScreenPlay, 60*second)
	r.wantFormat(engine.Battle)
}

func TestALadderThatIsChallengedInItsCountInIsNotHiddenForItsInitials(t *testing.T) {
	r := newRig(t, "modes.versus.rounds = 1")
	r.bots[0] = bot.New(4, 1)
	r.start(0, "versus")
	r.until("the second opponent", 300*second, func() bool { return r.station(1).Name == "DELVE" })
	r.bots[0] = nil
	r.tap(keyPause, keyPause, r.p2.start)
	r.lose(0)
	r.until("initials", 13*second, func() bool { return r.station(0).Stage == arcade.StageNaming })
	if r.station(0).Hidden {
		t.Error("the well is still shuttered")
	}
}
