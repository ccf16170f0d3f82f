package games_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/judge"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/wire"
)

// verdicts lists those in the stream, in order, as JSON.
func verdicts(t *testing.T, hub *hubtest.Hub) (data []string) {
	last := must(hub.Stream.Last(t.Context()))(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	entries := make(chan record.Entry)
	go func() { _ = hub.Stream.Follow(ctx, 0, entries) }()
	for seq := record.Seq(0); seq < last; {
		entry := <-entries
		if seq = entry.Seq; entry.Kind == "game-judged" {
			data = append(data, string(entry.Data))
		}
	}
	return data
}

func received(t *testing.T, hub *hubtest.Hub, from link.Membership, all ...botgame.Played) intake.Received {
	fact := intake.Received{Cabinet: from.Key.CabinetID()}
	for _, played := range all {
		kept := must(hub.Intake.KeepReplay(t.Context(), fact.Cabinet, played.Replay))(t)
		fact.Games = append(fact.Games, intake.Game{Game: played.Game, Replay: kept, CabinetDay: played.Game.Day})
	}
	return fact
}

func TestAFalseClaimAndACopyAreKeptOffTheTablesWithTheirReasons(t *testing.T) {
	hub := hubtest.Start(t)
	bar, other := hub.Admit("Bar"), hub.Admit("Other")
	played := hubtest.BotGame(t, hubtest.Play{Name: "ANN"})
	inflated := played
	inflated.Game.ID, inflated.Game.Score = "INFLATED", played.Game.Score*10
	hub.Send(bar, inflated)
	original := hub.Send(bar, played)
	played.Game.ID, played.Game.Name = "COPY", "BOB"
	hub.Send(other, played)

	if got := names(t, hub, games.Query{Table: original.Table.ID}); got != "1 ANN" {
		t.Errorf("the table has %s", got)
	}
	refused := must(hub.Games.Refused(t.Context(), games.Span{}))(t)
	if len(refused) != 2 || refused[0].Fault != judge.Copy || !strings.Contains(refused[0].Detail, string(original.ID)) ||
		refused[1].Fault != judge.OtherFigures || !strings.Contains(refused[1].Detail, fmt.Sprint(original.Score)) {
		t.Errorf("refused: %+v", refused)
	}
	if recent := must(hub.Games.Recent(t.Context(), games.Span{}))(t); len(recent) != 1 {
		t.Errorf("the public sees %+v", recent)
	}
}

func TestARebuildGivesTheSameTablesAndPlaysNothingAgain(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	bar := hub.Admit("Bar")
	var ids []wire.GameID
	for _, name := range []string{"ANN", "BOB", "CAT", "DAN"} {
		ids = append(ids, hub.Play(bar, hubtest.Play{Name: name, Seconds: 15}).ID)
	}
	lie := hubtest.BotGame(t, hubtest.Play{Seconds: 15})
	lie.Game.Lines++
	ids = append(ids, hub.Send(bar, lie).ID)
	check(t, hub.Games.Hide(ctx, ids[0], true), hub.Games.Rename(ctx, ids[1], "rob"), hub.Games.Block(ctx, "CAT", true))
	state := func() (all []games.Game) {
		for _, id := range ids {
			all = append(all, must(hub.Games.Game(ctx, id))(t))
		}
		return all
	}
	before, tables := state(), hub.Games.Tables()

	for _, rebuild := range []bool{false, true} {
		if hub.Close(); rebuild {
			check(t, os.Remove(filepath.Join(hub.Dir, view.FileName)))
		}
		hub.Restart()
		if after := state(); !reflect.DeepEqual(after, before) || !slices.Equal(hub.Games.Tables(), tables) {
			t.Errorf("rebuilt %t: got %+v\nwant %+v", rebuild, after, before)
		}
	}
	hub.Play(bar, hubtest.Play{Mode: "ultra", Seconds: 5})
	if got := verdicts(t, hub); len(got) != len(ids)+1 {
		t.Errorf("%d games have these verdicts: %q", len(ids)+1, got)
	}
}

func TestAFreshGameGoesBeforeABacklogAndAStopLosesNoVerdict(t *testing.T) {
	const backlog = 120
	hub := hubtest.Start(t)
	var all []botgame.Played
	for i := range backlog {
		old := hubtest.Play{Seconds: 6, Seed: uint64(1 + i), At: time.Now().AddDate(0, -1, 0)}
		all = append(all, hubtest.BotGame(t, old))
	}
	fresh := hubtest.BotGame(t, hubtest.Play{Seconds: 6})
	check(t, hub.View.Commit(t.Context(), received(t, hub, hub.Admit("Bar"), slices.Insert(all, backlog/2, fresh)...)))
	hub.Restart()
	hubtest.Eventually(t, "every verdict", func() bool {
		return must(hub.Games.Counts(t.Context()))(t) == games.Counts{All: backlog + 1, Ranked: backlog + 1}
	})
	isFresh := func(verdict string) bool { return strings.Contains(verdict, string(fresh.Game.ID)) }
	if turn := slices.IndexFunc(verdicts(t, hub), isFresh); turn >= backlog/2 {
		t.Errorf("the fresh game was judged after %d others", turn)
	}
}

// refusal is a verdict as an older hub might have stored it.
type refusal struct {
	Game  wire.GameID `json:"game"`
	Fault judge.Fault `json:"fault"`
}

func (refusal) Kind() record.Kind { return "game-judged" }

func TestAReplayThatAnOlderHubCouldNotReadIsTriedAgain(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	played := hubtest.BotGame(t, hubtest.Play{})
	fact := received(t, hub, hub.Admit("Bar"), played)
	// The size is wrong until the database is mended, as if the hub were then upgraded.
	fact.Games[0].Replay.Size++
	check(t, hub.View.Commit(ctx, fact))
	if game := hub.Judged(played.Game.ID); game.Fault != judge.Unreadable {
		t.Fatalf("got %+v", game)
	}
	hub.Close()
	db := must(sql.Open("sqlite", filepath.Join(hub.Dir, view.FileName)))(t)
	must(db.Exec("UPDATE taken_games SET replay = json_set(replay, '$.size', ?)", len(played.Replay)))(t)
	check(t, db.Close())
	hub.Restart()
	hubtest.Eventually(t, "the game to be ranked", func() bool {
		return must(hub.Games.Game(ctx, played.Game.ID))(t).Rank == 1
	})

	check(t, hub.View.Commit(ctx, refusal{played.Game.ID, judge.TooSlow}))
	if game := must(hub.Games.Game(ctx, played.Game.ID))(t); game.Verdict != games.Verified || game.Rank != 1 {
		t.Errorf("a slower hub's verdict undid it: %+v", game)
	}
}
