package games_test

import (
	"bytes"
	"testing"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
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
