package arcade_test

import (
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

// record puts a finished game in a mode's table, as if played so many days ago.
func (r *rig) record(mode, name string, points, daysAgo int) {
	game := ledger.Game{Table: scores.KeyOf(r.view.Settings.Mode(mode)), Players: 1, Points: points, Completed: true}
	r.ledger.SetName(r.ledger.ExtendOn(r.ledger.CurrentDay()-ledger.Day(daysAgo), ledger.Earlier{}, game, nil).ID, name)
}

func (r *rig) wantTable(title, period string, names ...string) {
	r.Helper()
	table := r.view.Scores
	var got []string
	for _, row := range table.Rows {
		got = append(got, row.Name)
	}
	if table.Title != title || table.Period != period || !slices.Equal(got, names) {
		r.Errorf("showing %s, %s: %q; want %s, %s: %q", table.Title, table.Period, got, title, period, names)
	}
}

func (r *rig) last(kind arcade.EventKind, seat int) (event arcade.Event) {
	for _, e := range r.events {
		if e.Kind == kind && e.Seat == seat {
			event = e
		}
	}
	return event
}

func TestTheStickPagesThroughEveryTable(t *testing.T) {
	r := newRig(t)
	r.clock.machine = time.Date(2026, 6, 10, 15, 0, 0, 0, time.UTC) // a Wednesday
	r.record("marathon", "MAY", 400, 10)
	r.record("marathon", "SUN", 300, 3)
	r.record("marathon", "MON", 200, 2)
	r.record("marathon", "WED", 100, 0)
	r.record("ultra", "ULT", 100, 0)
	r.tap(r.p2.right)
	r.wantTable("Marathon", "ALL TIME", "MAY", "SUN", "MON", "WED")
	r.tap(r.p2.down)
	r.wantTable("Marathon", "TODAY", "WED")
	r.tap(r.p2.down)
	r.wantTable("Marathon", "THIS WEEK", "MON", "WED")
	r.tap(r.p2.down)
	r.wantTable("Marathon", "THIS MONTH", "SUN", "MON", "WED")
	r.tap(r.p1.left)
	r.wantTable("Ultra", "ALL TIME", "ULT")
	r.untilScreen(arcade.ScreenDemo, 10*second)
}

func TestATableCanHaveOneRowForEachName(t *testing.T) {
	r := newRig(t, "cabinet.one_row_per_name = true")
	r.record("marathon", "LOW", 1, 0)
	for points := range 2 * ledger.Depth {
		r.record("marathon", "TOP", 100+points, 0)
	}
	r.record("marathon", "NEW", 2, 0)
	r.tap(r.p1.right)
	r.wantTable("Marathon", "ALL TIME", "TOP", "NEW", "LOW")
}

func TestBlockingSeesLookAlikesAndNamesAlreadyEntered(t *testing.T) {
	r := newRig(t)
	for i, name := range []string{"A55", "4S5", "D1K", "FVK", "TLT", "BOB"} {
		r.record("marathon", name, 100-i, 0)
	}
	r.tap(r.p1.right)
	r.wantTable("Marathon", "ALL TIME", "---", "---", "---", "---", "TLT", "BOB")

	r.tap(keyTest)
	r.menu("SCORES", "MARATHON", "6  BOB", "BLOCK THE NAME", "5  TLT", "BLANK THE NAME", "1  A55", "CHANGE THE NAME")
	r.tap(r.p1.right, r.p1.right)
	r.menu("SAVE", "BACK", "BACK", "CLOSE MENU")
	r.tap(r.p1.right)
	r.wantTable("Marathon", "ALL TIME", "C55", "---", "---", "---", "---", "---")
}

func TestOneTableIsClearedAlone(t *testing.T) {
	r := newRig(t)
	r.record("marathon", "ONE", 1, 0)
	r.record("ultra", "TWO", 1, 0)
	r.tap(keyTest)
	r.menu("SCORES", "MARATHON", "CLEAR THIS TABLE", "YES")
	if top := r.top(); top[0].Name != "TWO" {
		t.Errorf("left %+v", top)
	}
}

func TestBeatingAPersonalBestEarnsInitials(t *testing.T) {
	r := newRig(t)
	r.score()
	r.tap(r.p1.down, r.p1.start)
	first := r.top()[0]
	for range ledger.Depth + 1 {
		r.record("marathon", "TOP", 1e6, 0)
	}
	r.start(0, "marathon")
	r.bots[0] = bot.New(3, 1)
	r.wait(40 * second)
	r.bots[0] = nil
	r.lose(0)
	results := r.station(0).Results
	if !results.NewBest || results.Best.Label != "B'S OLD BEST" || results.Rank+results.TodayRank > 0 {
		t.Fatalf("the results are %+v", results)
	}
	r.untilScreen(arcade.ScreenName, 20*second)
	r.wait(2 * second)
	r.tap(r.p1.start)
	if best, _ := r.ledger.BestOf(first.Table, "B"); best.Points <= first.Points {
		t.Errorf("B's best is still %d", best.Points)
	}
}

func TestEventsCarryTheResults(t *testing.T) {
	r := newRig(t)
	r.score()
	r.tap(r.p1.down, r.p1.start)
	id, over, named := int64(r.top()[0].ID), r.last(arcade.EventGameOver, 0), r.last(arcade.EventNamed, 0)
	if over.ID != id || over.Place != 0 || named.ID != id || named.Name != "B" || named.Rank != 1 {
		t.Errorf("game %d gave %+v and %+v", id, over, named)
	}

	for name, end := range map[string]func(*rig){
		"lost":     func(r *rig) { r.lose(0) },
		"given up": func(r *rig) { r.tap(keyPause, r.p1.down, r.p1.start) },
	} {
		r = newRig(t, `cabinet.modes = ["versus"]`)
		r.hold(1, r.p1.start, r.p2.start)
		r.hold(1, r.p1.start, r.p2.start)
		r.wait(engine.ReadyTicks)
		end(r)
		loser, winner := r.last(arcade.EventGameOver, 0), r.last(arcade.EventGameOver, 1)
		if loser.Place != 2 || winner.Place != 1 || winner.ID == 0 || loser.ID != winner.ID {
			t.Errorf("a duel %s gave %+v and %+v", name, loser, winner)
		}
	}
}

func TestDailyDealsOneDaysPiecesEverywhere(t *testing.T) {
	r := newRig(t, `cabinet.day_starts_at = "04:00"`, `cabinet.modes = ["daily"]`)
	playAt := func(day, hour int) (seed uint64) {
		r.clock.machine = time.Date(2026, 6, day, hour, 0, 0, 0, time.UTC)
		r.start(0, "daily")
		seed = r.station(0).Match.Setup().Seed
		// The game ends after the day has turned over.
		r.clock.machine = r.clock.machine.Add(2 * time.Hour)
		r.lose(0)
		r.untilScreen(arcade.ScreenScores, 60*second)
		return seed
	}
	// Other releases must deal this day the same pieces.
	if first, late := playAt(6, 15), playAt(7, 3); first != 0xDA11<<48+20_610 || late != first {
		t.Errorf("the seeds of one day are %#x and %#x", first, late)
	}
	r.wantTable("Daily", "TODAY")
	if playAt(7, 15) == 0xDA11<<48+20_610 {
		t.Error("the next day has the same pieces")
	}
	r.wantTable("Daily", "TODAY", "---")
	r.tap(r.p1.down)
	r.wantTable("Daily", "YESTERDAY", "---", "---")
}

func TestTheShowNeverGivesAwayTodaysPieces(t *testing.T) {
	r := newRig(t, `cabinet.modes = ["daily"]`, `attract.pages = ["demo"]`, "attract.demo_seconds = 2",
		"attract.skill = 1")
	r.start(0, "daily")
	todays := r.station(0).Match.Setup().Seed
	r.lose(0)
	r.untilScreen(arcade.ScreenDemo, 60*second)
	shown := func() (seen bool) {
		for range 30 * second {
			r.wait(1)
			seen = seen || r.station(0).Match.Setup().Seed == todays
		}
		return seen
	}
	if shown() {
		t.Error("a demo has today's pieces")
	}
	if r.clock.machine = r.clock.machine.AddDate(0, 0, 1); !shown() {
		t.Error("yesterday's record is not shown")
	}
}
