package games_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func TestAGameIsVerifiedRankedAndListed(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	cabinet := hub.Admit("Bar")
	short := hub.Play(cabinet, hubtest.Play{Name: "AAA", Seed: 1, Seconds: 15})
	played := hubtest.BotGame(t, hubtest.Play{Name: "BBB", Seed: 2, Seconds: 60})
	long := hub.Send(cabinet, played)
	if long.Verdict != games.Verified || long.Rank != 1 || long.CabinetName != "Bar" || long.Table.Title != "Marathon" {
		t.Fatalf("got %+v", long)
	}
	table := must(hub.Games.TableOf(ctx, "marathon"))(t)
	for _, period := range []games.Period{games.AllTime, games.Month, games.Week, games.Today} {
		page := must(hub.Games.Page(ctx, games.Query{Table: table.ID, Period: period, Day: long.Day}))(t)
		if page.Total < 1 || page.Rows[0].ID != long.ID || period == games.AllTime && page.Rows[1].ID != short.ID {
			t.Errorf("%s: got %+v", period, page)
		}
	}
	if !bytes.Equal(must(hub.Games.Replay(ctx, long.ID))(t), played.Replay) {
		t.Error("the replay differs")
	}
	if recent := must(hub.Games.Recent(ctx, games.Span{}))(t); len(recent) != 2 || recent[0].ID != long.ID {
		t.Errorf("recent games: %+v", recent)
	}
	names := must(hub.Games.RecentNames(ctx, games.Span{}))(t)
	if len(names) != 2 || names[0].Latest.Name != "BBB" || names[0].Games != 1 {
		t.Errorf("recent names: %+v", names)
	}
	if counts := must(hub.Games.Counts(ctx))(t); counts != (games.Counts{All: 2, Ranked: 2}) {
		t.Errorf("counts: %+v", counts)
	}
}

func check(tb testing.TB, errs ...error) {
	tb.Helper()
	if err := errors.Join(errs...); err != nil {
		tb.Fatal(err)
	}
}

// names writes a page as its ranks and names.
func names(t *testing.T, hub *hubtest.Hub, q games.Query) string {
	t.Helper()
	var rows []string
	for _, game := range must(hub.Games.Page(t.Context(), q))(t).Rows {
		rows = append(rows, fmt.Sprint(game.Rank, " ", game.Name))
	}
	return strings.Join(rows, ", ")
}

// old is a game with no replay.
func old(name string, score int, at time.Time) botgame.Played {
	return botgame.Played{Game: wire.Game{
		ID: wire.GameID(rand.Text()), Mode: "marathon", Rules: "one", At: at, Day: ledger.DayOf(at), Name: name,
		Listed: true, Score: score,
	}}
}

// wednesday is the hub's time in tests of periods.
func wednesday() time.Time { return time.Date(2026, 6, 10, 12, 0, 0, 0, time.FixedZone("", -7*60*60)) }

func onWednesday(o *venue.Options) { o.Now = wednesday }

func TestPeriodsFollowTheVenuesDayAndPagesKeepTheirRanks(t *testing.T) {
	hub := hubtest.Start(t, onWednesday)
	bar, midnight := hub.Admit("Bar"), wednesday().Add(-12*time.Hour)
	hub.Send(bar, old("MAY", 60, midnight.AddDate(0, 0, -9).Add(-time.Second)))
	hub.Send(bar, old("JUN", 50, midnight.AddDate(0, 0, -9)))
	hub.Send(bar, old("SUN", 40, midnight.AddDate(0, 0, -2).Add(-time.Second)))
	hub.Send(bar, old("WED", 20, midnight))
	tuesday := hub.Send(bar, old("TUE", 20, midnight.Add(-time.Second)))
	continued := old("CON", 99, wednesday())
	continued.Game.Continues = 1
	hub.Send(bar, continued)

	for want, q := range map[string]games.Query{
		"1 MAY, 2 JUN, 3 SUN, 4 TUE, 5 WED, 6 CON": {Period: games.AllTime},
		"1 JUN, 2 SUN, 3 TUE, 4 WED, 5 CON":        {Period: games.Month},
		"1 TUE, 2 WED, 3 CON":                      {Period: games.Week},
		"1 WED, 2 CON":                             {Period: games.Today},
		"1 TUE":                                    {Period: games.Today, Day: hub.Games.Today() - 1},
		"3 TUE, 4 WED":                             {Period: games.Month, Span: games.Span{Offset: 2, Limit: 2}},
		"":                                         {Span: games.Span{Offset: 6}},
	} {
		q.Table = tuesday.Table.ID
		if got := names(t, hub, q); got != want {
			t.Errorf("%+v: got %q, want %q", q, got, want)
		}
	}
	if got := hub.Games.RanksOf(tuesday); got != (games.Ranks{AllTime: 4, Month: 3, Week: 1, Day: 1}) ||
		tuesday.Verdict != games.NoReplay {
		t.Errorf("got %+v for %+v", got, tuesday)
	}
}

// upload runs a cabinet whose clock reads a time, until it has sent some games.
func upload(t *testing.T, hub *hubtest.Hub, clock time.Time, all ...botgame.Played) {
	box := outbox.NewMemory()
	for _, played := range all {
		box.Finish(played.Game, played.Replay)
	}
	options := outbox.Options{Status: func() *wire.Status { return nil }, Now: func() time.Time { return clock }}
	defer hub.Keep(hub.Admit("Bar"), outbox.New(box, options))()
	for _, played := range all {
		hub.Judged(played.Game.ID)
	}
	check(t, hub.View.CatchUp(t.Context()))
}

func TestAWrongClockPutsNoGameInTheWrongPeriod(t *testing.T) {
	hub, now := hubtest.Start(t, onWednesday), wednesday()
	past, future, slow := now.AddDate(-55, 0, 0), now.AddDate(30, 0, 0), now.Add(-20*time.Hour)
	upload(t, hub, past, old("PAS", 6, past), old("YES", 5, past.AddDate(0, 0, -1)))
	upload(t, hub, future, old("FUT", 4, future))
	upload(t, hub, slow, old("SLO", 3, slow))
	lost := old("LOS", 2, future)
	upload(t, hub, now, lost)
	table := must(hub.Games.TableOf(t.Context(), "marathon"))(t).ID
	for period, want := range map[games.Period]string{
		games.Today: "1 PAS, 2 FUT, 3 SLO", games.Month: "1 PAS, 2 YES, 3 FUT, 4 SLO",
		games.AllTime: "1 PAS, 2 YES, 3 FUT, 4 SLO, 5 LOS",
	} {
		if got := names(t, hub, games.Query{Table: table, Period: period}); got != want {
			t.Errorf("%s: got %q, want %q", period, got, want)
		}
	}
	if !hub.Judged(lost.Game.ID).Undated {
		t.Error("a game of the future has a date")
	}

	// A cabinet in the wrong year deals that year's pieces, so its game is true, and not today's.
	daily := func(name string, at time.Time) botgame.Played {
		return hubtest.BotGame(t, hubtest.Play{Mode: "daily", Name: name, At: at, Seconds: 10})
	}
	right, wrong := daily("NOW", now), daily("PAS", past)
	upload(t, hub, now, right)
	upload(t, hub, past, wrong)
	game := hub.Judged(wrong.Game.ID)
	if got := names(t, hub, games.Query{Table: game.Table.ID, Period: games.Today}); got != "1 NOW" ||
		game.Verdict != games.Verified || game.Rank != 1 {
		t.Errorf("today's daily table has %q, and the other game is %+v", got, game)
	}
}

func TestAModeMeansTheRulesThatMostCabinetsPlay(t *testing.T) {
	hub := hubtest.Start(t)
	bar, upstairs := hub.Admit("Bar"), hub.Admit("Upstairs")
	play := func(from link.Membership, rules, want string) {
		t.Helper()
		game := old("ANN", 1, time.Now())
		game.Game.Rules = rules
		hub.Send(from, game)
		if got := must(hub.Games.TableOf(t.Context(), "Marathon"))(t); got.Rules != want {
			t.Errorf("got %+v, want the rules %s", got, want)
		}
	}
	for _, cabinet := range []link.Membership{bar, upstairs, bar} {
		play(cabinet, "first", "first")
	}
	play(bar, "second", "first")
	play(upstairs, "second", "second")
	if tables, modes := hub.Games.Tables(), must(hub.Games.Modes(t.Context()))(t); len(tables) != 2 || len(modes) != 1 {
		t.Errorf("tables %+v, modes %+v", tables, modes)
	}
	if _, err := hub.Games.TableOf(t.Context(), "sprint"); !errors.Is(err, games.ErrNotFound) {
		t.Errorf("a mode that nobody has played: %v", err)
	}
}

func TestTheOperatorsWordOutlastsTheCabinets(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	bar, now := hub.Admit("Bar"), time.Now()
	first, second, third := old("", 3, now), old("B0B", 2, now), old("B.O", 1, now)
	q := games.Query{Table: hub.Send(bar, first).Table.ID}
	hub.Send(bar, second)
	hub.Send(bar, third)
	expect := func(want string, errs ...error) {
		t.Helper()
		check(t, errs...)
		if got := names(t, hub, q); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	resend := func(name string) {
		first.Game.Name = name
		hub.Send(bar, first)
	}
	resend("ANN")
	expect("1 ANN, 2 B0B, 3 B.O")
	expect("1 ANN, 2 ---, 3 ---", hub.Games.Block(ctx, " bob", true), hub.Games.Block(ctx, "B.O", true))
	expect("1 ANN, 2 B0B, 3 ---", hub.Games.Block(ctx, "BOB", false))
	expect("1 ---, 2 B0B, 3 ---", hub.Games.Rename(ctx, first.Game.ID, ""))
	resend("EVE")
	expect("1 ---, 2 B0B, 3 ---")
	expect("1 AB, 2 ---", hub.Games.Rename(ctx, first.Game.ID, "ab"), hub.Games.Hide(ctx, second.Game.ID, true))
	if hidden := must(hub.Games.Hidden(ctx, games.Span{}))(t); len(hidden) != 1 || hidden[0].ID != second.Game.ID {
		t.Errorf("hidden: %+v", hidden)
	}
	expect("1 AB, 2 B0B, 3 ---", hub.Games.Hide(ctx, second.Game.ID, false))

	// The cabinet's operator deletes one score, and another game is continued.
	second.Game.Listed = false
	hub.Send(bar, second)
	withdrawal := []wire.Withdrawal{{Game: third.Game.ID, By: "NEXT"}}
	expect("1 AB", hub.View.Commit(ctx, intake.Received{Cabinet: bar.Key.CabinetID(), Withdrawals: withdrawal}))
	if counts := must(hub.Games.Counts(ctx))(t); counts != (games.Counts{All: 2, Ranked: 1}) {
		t.Errorf("counts: %+v", counts)
	}

	if !errors.Is(hub.Games.Rename(ctx, first.Game.ID, strings.Repeat("A", 13)), games.ErrBadName) ||
		!errors.Is(hub.Games.Block(ctx, "...", true), games.ErrBadName) ||
		!errors.Is(hub.Games.Hide(ctx, "NOSUCH", true), games.ErrNotFound) {
		t.Error("a mistake was taken")
	}
}

func TestAPlayerHasTheirNameOnTheirGamesUntilTheyAreDeleted(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	bar := hub.Admit("Bar")
	form := httptest.NewRequest(http.MethodPost, "/", nil)
	player := must(hub.Players.OfOrCreate(httptest.NewRecorder(), form, "Night Owl"))(t)
	send := func(rules string, score int) games.Game {
		game := old("NIG", score, time.Now())
		game.Game.Rules, game.Game.Player = rules, player.ID
		return hub.Send(bar, game)
	}
	hub.Send(bar, old("ANN", 9, time.Now()))
	send("one", 3)
	best := send("one", 5)
	send("two", 1)
	bests := must(hub.Games.Bests(ctx, player.ID))(t)
	isBest := func(g games.Game) bool { return g.ID == best.ID && g.Rank == 2 && g.Name == "Night Owl" }
	if len(bests) != 2 || !slices.ContainsFunc(bests, isBest) {
		t.Errorf("bests: %+v", bests)
	}
	if used := must(hub.Games.RecentNames(ctx, games.Span{}))(t); len(used) != 2 || used[0].Games != 3 ||
		len(must(hub.Games.OfPlayer(ctx, player.ID, games.Span{}))(t)) != 3 ||
		len(must(hub.Games.WithName(ctx, "Night Owl", games.Span{}))(t)) != 3 {
		t.Errorf("names: %+v", used)
	}
	check(t, hub.Games.Block(ctx, "night owl", true))
	if name := hub.Judged(best.ID).Name; name != "---" {
		t.Errorf("once blocked, the name is %q", name)
	}
	check(t, hub.Players.Delete(ctx, player.ID))
	for _, game := range []games.Game{hub.Judged(best.ID), send("one", 4)} {
		if game.Player != "" || game.Entered != "" || game.Rank == 0 {
			t.Errorf("after the deletion: %+v", game)
		}
	}
}

func TestOnlyAFreshGameInATopTenIsARecord(t *testing.T) {
	hub := hubtest.Start(t, onWednesday)
	bar, yesterday := hub.Admit("Bar"), wednesday().AddDate(0, 0, -1)
	_, changed := hub.Games.Watch(0)
	for range 10 {
		hub.Send(bar, old("OLD", 50, yesterday))
	}
	<-changed
	best, low := hub.Send(bar, old("TOP", 99, wednesday())), hub.Send(bar, old("LOW", 1, wednesday()))
	records, _ := hub.Games.Watch(0)
	if len(records) != 2 || records[0].Game != best.ID || records[0].Ranks.AllTime != 1 ||
		records[1].Game != low.ID || records[1].Ranks != (games.Ranks{Day: 2}) {
		t.Fatalf("got %+v", records)
	}
	check(t, hub.Games.Hide(t.Context(), low.ID, true))
	if later, _ := hub.Games.Watch(records[0].Seq); len(later) > 0 {
		t.Errorf("a hidden game is still a record: %+v", later)
	}
}
