package players

import (
	"context"
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const sweepRetry = 5 * time.Second

// Deleted is all that stays of a player: an id that leads to nothing. A part that keeps anything of a player forgets
// it on this fact, and puts it in the stream only as a record.Erasable fact that the player's id owns.
type Deleted struct {
	Player wire.PlayerID `json:"player"`
}

// Kind implements record.Fact.
func (Deleted) Kind() record.Kind { return "player-deleted" }

// swept says that the stream has no fact of a deleted player up to a place.
type swept struct {
	Player  wire.PlayerID `json:"player"`
	Through record.Seq    `json:"through"`
}

func (swept) Kind() record.Kind { return "player-swept" }

// Delete takes a player out of the tables and the stream. What a failure leaves in the stream is erased later.
func (p *Players) Delete(ctx context.Context, id wire.PlayerID) error {
	if err := p.house.View.Commit(ctx, Deleted{id}); err != nil {
		return err
	}
	if err := p.house.Stream.Erase(ctx, string(id)); err != nil {
		p.wakeSweeper()
	}
	return nil
}

func (p *Players) applyDeleted(tx *view.Tx, f Deleted) error {
	tx.After(p.wakeSweeper)
	if known, err := tx.Exec("DELETE FROM players WHERE id = ?", f.Player); err != nil {
		return err
	} else if known > 0 {
		tx.Scrub()
	}
	return tx.Do("INSERT OR REPLACE INTO deleted_players VALUES (?, ?)", f.Player, tx.Entry.Seq)
}

func applySwept(tx *view.Tx, f swept) error {
	return tx.Do("UPDATE deleted_players SET unswept = NULL WHERE id = ? AND unswept <= ?", f.Player, f.Through)
}

func (p *Players) wakeSweeper() {
	select {
	case p.unswept <- struct{}{}:
	default:
	}
}

// sweep finishes every deletion, even one that a power cut interrupted or that another hub began.
func (p *Players) sweep(ctx context.Context) {
	for {
		var retry <-chan time.Time
		if err := p.sweepOnce(ctx); err != nil && ctx.Err() == nil {
			p.house.Log.Info("erasing a deleted player will be tried again", "error", err)
			retry = time.After(sweepRetry)
		}
		select {
		case <-ctx.Done():
			return
		case <-p.unswept:
		case <-retry:
		}
	}
}

func (p *Players) sweepOnce(ctx context.Context) error {
	due, err := view.Rows(ctx, p.house.View.DB, func(s *swept) []any { return []any{&s.Player, &s.Through} },
		"SELECT id, unswept FROM deleted_players WHERE unswept IS NOT NULL")
	if err != nil {
		return err
	}
	for _, each := range due {
		if err := p.house.Stream.Erase(ctx, string(each.Player)); err != nil {
			return err
		}
		if err := p.house.View.Commit(ctx, each); err != nil {
			return err
		}
	}
	return nil
}
