package hubtest

import (
	"cmp"
	"crypto/rand"
	"testing"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// Play says what game the bot plays. The zero Play is half a minute of marathon, with new pieces.
type Play struct {
	Mode, Name string
	Player     wire.PlayerID
	Seed       uint64
	// Seconds is when the bot gives up. It ends a sprint in about 60.
	Seconds int
	// At is when the game ended. The zero time is now.
	At time.Time
}

// BotGame has the bot play a game, which gets a new ID. It can be changed before it is sent.
func BotGame(tb testing.TB, p Play) botgame.Played {
	tb.Helper()
	mode, err := botgame.Mode(cmp.Or(p.Mode, "marathon"))
	if err != nil {
		tb.Fatal(err)
	}
	if p.At.IsZero() {
		p.At = time.Now()
	}
	played := botgame.Begin(botgame.Plan{
		Mode: mode, Seed: cmp.Or(p.Seed, uint64(time.Now().UnixNano())), Skill: 3,
		Ticks: cmp.Or(p.Seconds, 30) * engine.TicksPerSecond, Day: ledger.DayOf(p.At),
	}).Finish(p.At)
	played.Game.ID, played.Game.Name, played.Game.Player = wire.GameID(rand.Text()[:14]), p.Name, p.Player
	return played
}

// Play sends a BotGame from a cabinet, and returns it once it has its verdict.
func (h *Hub) Play(from link.Membership, p Play) games.Game {
	h.tb.Helper()
	return h.Send(from, BotGame(h.tb, p))
}

// Send puts a game on the hub as a cabinet's, and returns it once it has its verdict. The replay may be nil.
func (h *Hub) Send(from link.Membership, played botgame.Played) games.Game {
	h.tb.Helper()
	id := from.Key.CabinetID()
	kept, err := h.Intake.KeepReplay(h.tb.Context(), id, played.Replay)
	if err != nil {
		h.tb.Fatal(err)
	}
	sent := intake.Game{Game: played.Game, Replay: kept, CabinetDay: played.Game.Day}
	if sent.Player != "" {
		sent.Name = ""
	}
	fact := intake.Received{Cabinet: id, Games: []intake.Game{sent}}
	if err := h.View.Commit(h.tb.Context(), fact); err != nil {
		h.tb.Fatal(err)
	}
	return h.Judged(played.Game.ID)
}

// Judged waits for a game to arrive and to have its verdict.
func (h *Hub) Judged(id wire.GameID) games.Game {
	h.tb.Helper()
	Eventually(h.tb, "the verdict on game "+string(id), func() bool {
		game, err := h.Games.Game(h.tb.Context(), id)
		return err == nil && game.Verdict != games.Waiting
	})
	// The tables in memory follow the database by a moment.
	if err := h.View.CatchUp(h.tb.Context()); err != nil {
		h.tb.Fatal(err)
	}
	game, err := h.Games.Game(h.tb.Context(), id)
	if err != nil {
		h.tb.Fatal(err)
	}
	return game
}
