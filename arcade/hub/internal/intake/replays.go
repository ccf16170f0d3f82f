package intake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/wire"
)

const (
	replayStream, replayPrefix = "BITFALL_REPLAYS", "bitfall.replays."
	// A piece is tried until its question's time is up, which outlasts a cluster's choice of a new leader.
	pieceTimeout, piecePause = 3 * time.Second, 100 * time.Millisecond
)

// ErrNoReplay means that a game is unknown, came with no replay, or named pieces that do not make one.
// After any other error it is worth asking again.
var ErrNoReplay = errors.New("the game has no replay")

// Replay says where a replay is kept.
type Replay struct {
	Size int `json:"size"`
	// From sent the pieces, which are at these places in the stream of replays.
	From   wire.CabinetID `json:"from"`
	Pieces []uint64       `json:"pieces"`
}

// replays are kept in a stream of their own, so that a rebuild of the database need not read them. There is a
// subject for each cabinet and not for each game, as a server holds every subject in memory.
type replays struct {
	js     jetstream.JetStream
	stream jetstream.Stream
}

func (r *replays) open(ctx context.Context, beside *record.Stream) (err error) {
	var replicas int
	r.js, replicas = beside.JetStream()
	if r.stream, err = r.js.Stream(ctx, replayStream); errors.Is(err, jetstream.ErrStreamNotFound) {
		r.stream, err = r.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: replayStream, Subjects: []string{replayPrefix + "*"}, Storage: jetstream.FileStorage, Replicas: replicas,
		})
	}
	if err != nil {
		return fmt.Errorf("the stream of replays: %w", err)
	}
	return nil
}

func (r *replays) put(ctx context.Context, from wire.CabinetID, piece []byte) (uint64, error) {
	for {
		attempt, cancel := context.WithTimeout(ctx, pieceTimeout)
		ack, err := r.js.Publish(attempt, replayPrefix+string(from), piece)
		cancel()
		if err == nil {
			return ack.Sequence, nil
		}
		select {
		case <-ctx.Done():
			return 0, fmt.Errorf("storing a replay: %w", err)
		case <-time.After(piecePause):
		}
	}
}

// KeepReplay stores a replay for a game that comes from no cabinet's outbox.
func (in *Intake) KeepReplay(ctx context.Context, from wire.CabinetID, data []byte) (Replay, error) {
	kept := Replay{Size: len(data), From: from}
	for start := 0; start < len(data); start += wire.PieceSize {
		at, err := in.replays.put(ctx, from, data[start:min(start+wire.PieceSize, len(data))])
		if err != nil {
			return Replay{}, err
		}
		kept.Pieces = append(kept.Pieces, at)
	}
	return kept, nil
}

func (in *Intake) keepReplay(ctx context.Context, from wire.CabinetID, sent wire.SentGame) (Replay, error) {
	if sent.Size > 0 {
		return Replay{sent.Size, from, sent.Pieces}, nil
	} else if len(sent.Replay) == 0 {
		return Replay{}, nil
	}
	if _, known, err := find(ctx, in.house.View.DB, sent.ID); known || err != nil {
		return Replay{}, err
	}
	return in.KeepReplay(ctx, from, sent.Replay)
}

func (in *Intake) piece(ctx context.Context, from wire.CabinetID, p wire.ReplayPiece) (wire.PieceKept, error) {
	if _, known, err := find(ctx, in.house.View.DB, p.Game); known || err != nil {
		return wire.PieceKept{}, err
	}
	at, err := in.replays.put(ctx, from, p.Data)
	return wire.PieceKept{At: at}, err
}

// Replay reads a game's replay, or returns ErrNoReplay.
func (in *Intake) Replay(ctx context.Context, id wire.GameID) ([]byte, error) {
	game, _, err := find(ctx, in.house.View.DB, id)
	if err != nil {
		return nil, err
	} else if game.replay == "" {
		return nil, ErrNoReplay
	}
	var kept Replay
	if err := json.Unmarshal([]byte(game.replay), &kept); err != nil {
		return nil, err
	}
	var data []byte
	for _, at := range kept.Pieces {
		if at == 0 {
			return nil, ErrNoReplay
		}
		piece, err := in.replays.stream.GetMsg(ctx, at)
		// A cabinet names its pieces itself, and must not be able to pass another's game off as its own.
		if errors.Is(err, jetstream.ErrMsgNotFound) || err == nil && piece.Subject != replayPrefix+string(kept.From) {
			return nil, ErrNoReplay
		} else if err != nil {
			return nil, fmt.Errorf("reading the replay of game %s: %w", id, err)
		}
		data = append(data, piece.Data...)
	}
	if len(data) != kept.Size {
		return nil, ErrNoReplay
	}
	return data, nil
}
