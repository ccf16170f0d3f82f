package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// diskRetry is the time between tries of a history that cannot be read.
const diskRetry = 2 * time.Second

var errReadable = errors.New("the history can be read again")

// send uploads the history, and then each change as it is stored.
func (o *Outbox) send(ctx context.Context, conn *bus.Conn) error {
	if o.hello.Unread {
		return o.awaitDisk(ctx)
	}
	var known wire.Position
	if len(o.hello.History) > 0 {
		known = o.hello.History[0]
	}
	for after, limit := o.welcome.Has, wire.MaxChanges; ; {
		o.source.Delivered(after)
		changes, err := o.source.Read(ctx, known, after, limit)
		if errors.Is(err, wire.ErrGoneBack) {
			return err
		}
		// A failing disk ends no connection: the store warns of it, and the other features need none.
		var retry <-chan time.Time
		if err != nil {
			retry = time.After(diskRetry)
		}
		if err != nil || changes.Through <= after {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-o.source.Changed():
			case <-retry:
			}
			continue
		}
		// A record that the hub will never take is found by halving, and then passed over.
		if err = o.upload(ctx, conn, changes); hopeless(err) && limit > 1 {
			limit /= 2
			continue
		} else if hopeless(err) {
			o.options.Log.Warn("the hub cannot take a record, which stays only on this cabinet", "error", err)
			err = o.upload(ctx, conn, wire.Changes{Progress: changes.Progress, Skipped: 1})
		}
		if err != nil {
			return err
		}
		known, after, limit = changes.Head, changes.Through, min(2*limit, wire.MaxChanges)
	}
}

// awaitDisk ends the connection once there is a history to greet the hub with.
func (o *Outbox) awaitDisk(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(diskRetry):
		}
		if _, err := o.history(ctx); err == nil {
			return errReadable
		}
	}
}

func (o *Outbox) upload(ctx context.Context, conn *bus.Conn, changes wire.Changes) error {
	for i := range changes.Games {
		if err := sendAhead(ctx, conn, &changes.Games[i]); err != nil {
			return err
		}
	}
	upload := func() wire.Message { return wire.Upload{Branch: o.welcome.Branch, Clock: o.clock(), Changes: changes} }
	if _, err := wire.Encode(upload()); err != nil {
		return wire.Refuse(wire.Malformed, "%v", err)
	}
	_, err := insist[wire.Done](ctx, conn, upload)
	return err
}

// sendAhead sends a long replay in pieces. A game whose replay the hub will not take goes without.
func sendAhead(ctx context.Context, conn *bus.Conn, game *wire.SentGame) error {
	replay := game.Replay
	if len(replay) <= wire.MaxInline {
		return nil
	}
	if game.Replay = nil; len(replay) > wire.MaxReplay {
		return nil
	}
	var pieces []uint64
	for piece := range slices.Chunk(replay, wire.PieceSize) {
		kept, err := insist[wire.PieceKept](ctx, conn, func() wire.Message {
			return wire.ReplayPiece{Game: game.ID, Data: piece}
		})
		if err != nil && !hopeless(err) {
			return err
		} else if kept.At == 0 {
			return nil
		}
		pieces = append(pieces, kept.At)
	}
	game.Pieces, game.Size = pieces, len(replay)
	return nil
}
