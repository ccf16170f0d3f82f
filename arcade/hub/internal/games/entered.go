package games

import (
	"context"
	"encoding/json"
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// Entered is a game with its replay, if it has one.
type Entered struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	Game    wire.Game      `json:"game"`
	Sent    time.Time      `json:"sent"`
	Replay  []byte         `json:"replay,omitempty"`
}

// Kind implements record.Fact.
func (Entered) Kind() record.Kind { return "game-entered" }

func (g *Games) applyEntered(tx *view.Tx, e Entered) error {
	a := arrival{cabinet: e.Cabinet, game: e.Game, sent: e.Sent}
	if len(e.Replay) > 0 {
		a.replay = tx.Entry.Seq
	}
	return g.arrive(tx, a)
}

// Replay gives a game's replay file, or ErrNotFound.
func (g *Games) Replay(ctx context.Context, id wire.GameID) ([]byte, error) {
	found, err := view.Rows(ctx, g.house.View.DB, view.Column[uint64], "SELECT replay FROM games WHERE id = ?", id)
	if err != nil {
		return nil, err
	} else if len(found) == 0 || found[0] == 0 {
		return nil, ErrNotFound
	}
	js, _ := g.house.Stream.JetStream()
	stream, err := js.Stream(ctx, "BITFALL")
	if err != nil {
		return nil, err
	}
	message, err := stream.GetMsg(ctx, found[0])
	if err != nil {
		return nil, err
	}
	var e Entered
	err = json.Unmarshal(message.Data, &e)
	return e.Replay, err
}
