package players

import (
	"context"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
CREATE TABLE players (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL,
  since      INTEGER NOT NULL,
  phone      TEXT UNIQUE, -- the hash of its secret; NULL once it has signed out
  move       TEXT UNIQUE, -- the hash of the code that moves the player to another phone
  move_until INTEGER NOT NULL DEFAULT 0,
  handling   TEXT NOT NULL DEFAULT '',
  up_drop    TEXT NOT NULL DEFAULT '',
  language   TEXT NOT NULL DEFAULT ''
) STRICT, WITHOUT ROWID;
CREATE TABLE deleted_players (
  id      TEXT PRIMARY KEY,
  unswept INTEGER -- a place in the stream up to which it may still have facts of the player
) STRICT, WITHOUT ROWID`

// owned makes a fact record.Erasable.
type owned struct {
	Player wire.PlayerID `json:"player"`
}

func (o owned) Owner() string { return string(o.Player) }

type created struct {
	owned
	Name  string `json:"name"`
	Phone hash   `json:"phone"`
}

func (created) Kind() record.Kind { return "player-created" }

type renamed struct {
	owned
	Name string `json:"name"`
}

func (renamed) Kind() record.Kind { return "player-renamed" }

type preferred struct {
	owned
	Changed wire.Preferences `json:"changed"`
}

func (preferred) Kind() record.Kind { return "player-preferred" }

type moveOffered struct {
	owned
	Code hash `json:"code"`
	// Until is in Unix seconds.
	Until int64 `json:"until"`
}

func (moveOffered) Kind() record.Kind { return "player-move-offered" }

// moved takes effect only if its code is still on offer, so the first of two wins.
type moved struct {
	owned
	Code  hash `json:"code"`
	Phone hash `json:"phone"`
}

func (moved) Kind() record.Kind { return "player-moved" }

type signedOut struct {
	owned
	Phone hash `json:"phone"`
}

func (signedOut) Kind() record.Kind { return "player-signed-out" }

func (p *Players) applyFacts() {
	on(p, func(tx *view.Tx, f created) error {
		return tx.Do("INSERT OR IGNORE INTO players (id, name, since, phone) VALUES (?, ?, ?, ?)",
			f.Player, f.Name, tx.Entry.At.Unix(), f.Phone)
	})
	on(p, func(tx *view.Tx, f renamed) error {
		return tx.Do("UPDATE players SET name = ? WHERE id = ?", f.Name, f.Player)
	})
	on(p, func(tx *view.Tx, f preferred) error {
		return tx.Do(`UPDATE players SET handling = coalesce(nullif(?, ''), handling),
			up_drop = coalesce(nullif(?, ''), up_drop), language = coalesce(nullif(?, ''), language) WHERE id = ?`,
			f.Changed.Handling, f.Changed.UpDrop, f.Changed.Language, f.Player)
	})
	on(p, func(tx *view.Tx, f moveOffered) error {
		return tx.Do("UPDATE OR IGNORE players SET move = ?, move_until = ? WHERE id = ?", f.Code, f.Until, f.Player)
	})
	on(p, func(tx *view.Tx, f moved) error {
		return tx.Do("UPDATE OR IGNORE players SET phone = ?, move = NULL WHERE id = ? AND move = ?",
			f.Phone, f.Player, f.Code)
	})
	on(p, func(tx *view.Tx, f signedOut) error {
		return tx.Do("UPDATE players SET phone = NULL, move = NULL WHERE id = ? AND phone = ?", f.Player, f.Phone)
	})
	view.On(p.house.View, p.applyDeleted)
	view.On(p.house.View, applySwept)
}

// on applies a player's fact. One that was on its way while the player was deleted is erased in its turn.
func on[F record.Erasable](p *Players, apply func(*view.Tx, F) error) {
	view.On(p.house.View, func(tx *view.Tx, fact F) error {
		late, err := tx.Exec("UPDATE deleted_players SET unswept = ? WHERE id = ?", tx.Entry.Seq, fact.Owner())
		if err != nil || late > 0 {
			tx.After(p.wakeSweeper)
			return err
		}
		return apply(tx, fact)
	})
}

// Exists reports whether a player is known and has not been deleted. Another part may ask while it applies a fact.
func Exists(ctx context.Context, from view.Querier, id wire.PlayerID) (bool, error) {
	found, err := view.Rows(ctx, from, view.Column[int], "SELECT 1 FROM players WHERE id = ?", id)
	return len(found) > 0, err
}
