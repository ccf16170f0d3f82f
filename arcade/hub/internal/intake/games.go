package intake

import (
	"cmp"
	"context"
	"encoding/json"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
-- What is needed to tell a game's next copy from news of it.
CREATE TABLE taken_games (
  id          TEXT PRIMARY KEY,
  cabinet     TEXT NOT NULL,
  branch      INTEGER NOT NULL,
  name        TEXT NOT NULL,
  player      TEXT NOT NULL,
  listed      INTEGER NOT NULL,
  replaced_by TEXT NOT NULL, -- or ''
  replay      TEXT NOT NULL  -- JSON, or ''
) STRICT, WITHOUT ROWID`

// What is the kind of a Change.
type What uint8

// Only an Added game has all its fields. The others have its ID, Cabinet, Name, Player and Listed, as they are now.
const (
	Added What = iota
	Amended
	// Withdrawn takes a game away for good, as it was continued.
	Withdrawn
)

// Change is news of a game.
type Change struct {
	What What
	Game Game
	// By is the record that replaces a Withdrawn one.
	By wire.GameID
}

// Watch adds to what each Change does to the tables, under the rules of view.On. Call it before the hub opens.
func (in *Intake) Watch(apply func(*view.Tx, Change) error) { in.watchers = append(in.watchers, apply) }

func (in *Intake) tell(tx *view.Tx, change Change) error {
	for _, apply := range in.watchers {
		if err := apply(tx, change); err != nil {
			return err
		}
	}
	return nil
}

// taken is a row of taken_games.
type taken struct {
	Game
	replacedBy wire.GameID
	replay     string
}

const selectTaken = "SELECT id, cabinet, name, player, listed, replaced_by, replay FROM taken_games "

func (t *taken) fields() []any {
	return []any{&t.ID, &t.Cabinet, &t.Name, &t.Player, &t.Listed, &t.replacedBy, &t.replay}
}

func find(ctx context.Context, from view.Querier, id wire.GameID) (t taken, found bool, err error) {
	rows, err := view.Rows(ctx, from, (*taken).fields, selectTaken+"WHERE id = ?", id)
	if len(rows) == 0 {
		return t, false, err
	}
	return rows[0], true, err
}

// Successor is the last record of a game that was continued, whose first record's address may be in a QR code.
// For any other game it is the same id.
func (in *Intake) Successor(ctx context.Context, id wire.GameID) (wire.GameID, error) {
	const mostContinues = 1000
	for range mostContinues {
		t, _, err := find(ctx, in.house.View.DB, id)
		if t.replacedBy == "" || err != nil {
			return id, err
		}
		id = t.replacedBy
	}
	return id, nil
}

func (in *Intake) received(tx *view.Tx, r Received) error {
	sender, err := r.Sender(tx)
	if err == nil {
		err = cabinets.Advance(tx, r.Branch, r.Progress)
	}
	if err == nil && r.Skipped > 0 {
		err = cabinets.Note(tx, sender.Cabinet, cabinets.Skipped)
	}
	for i := 0; err == nil && i < len(r.Withdrawals); i++ {
		err = in.withdraw(tx, sender, r.Withdrawals[i])
	}
	for i := 0; err == nil && i < len(r.Games); i++ {
		err = in.take(tx, sender, r.Games[i])
	}
	return err
}

func (in *Intake) take(tx *view.Tx, sender cabinets.Owner, game Game) (err error) {
	owner, replay := sender, []byte(nil)
	if game.Run != "" {
		owner, err = cabinets.OwnerOf(tx, game.Run, sender)
	}
	if err == nil && game.Replay.Size > 0 {
		replay, err = json.Marshal(game.Replay)
	}
	if err != nil {
		return err
	}
	added, err := tx.Exec("INSERT OR IGNORE INTO taken_games VALUES (?, ?, ?, ?, ?, ?, '', ?)",
		game.ID, owner.Cabinet, owner.Branch, game.Name, game.Player, game.Listed, string(replay))
	if err != nil {
		return err
	} else if added == 0 {
		return in.amend(tx, sender, game)
	}
	if game.Cabinet = owner.Cabinet; game.Undated {
		if err := cabinets.Note(tx, owner.Cabinet, cabinets.Undated); err != nil {
			return err
		}
	}
	return in.tell(tx, Change{What: Added, Game: game})
}

// amend never takes a name or a player away, and never lists a game again. So an older copy, from a backup, undoes
// neither.
func (in *Intake) amend(tx *view.Tx, sender cabinets.Owner, sent Game) error {
	was, _, err := find(context.Background(), tx, sent.ID)
	if err != nil || was.Cabinet != sender.Cabinet || was.replacedBy != "" {
		return err
	}
	now := was.Game
	now.Name, now.Player = cmp.Or(sent.Name, was.Name), cmp.Or(was.Player, sent.Player)
	if now.Listed = was.Listed && sent.Listed; now.Player != "" {
		now.Name = ""
	}
	if now.Game == was.Game.Game {
		return nil
	}
	const update = "UPDATE taken_games SET name = ?, player = ?, listed = ? WHERE id = ?"
	if err := tx.Do(update, now.Name, now.Player, now.Listed, now.ID); err != nil {
		return err
	}
	return in.tell(tx, Change{What: Amended, Game: now})
}

// withdraw remembers even a game that never came, so that a backup cannot bring it.
func (in *Intake) withdraw(tx *view.Tx, sender cabinets.Owner, w wire.Withdrawal) error {
	was, found, err := find(context.Background(), tx, w.Game)
	switch {
	case err != nil:
		return err
	case !found:
		return tx.Do("INSERT INTO taken_games VALUES (?, ?, ?, '', '', 0, ?, '')",
			w.Game, sender.Cabinet, sender.Branch, w.By)
	case was.Cabinet != sender.Cabinet || was.replacedBy != "":
		return nil
	}
	if err := tx.Do("UPDATE taken_games SET replaced_by = ? WHERE id = ?", w.By, w.Game); err != nil {
		return err
	}
	return in.tell(tx, Change{What: Withdrawn, Game: was.Game, By: w.By})
}

// move reads every game, which is worth no index: it happens once for a clone.
func (in *Intake) move(tx *view.Tx, m cabinets.Move) error {
	moved, err := view.Rows(context.Background(), tx, (*taken).fields,
		selectTaken+"WHERE branch = ? AND replaced_by = ''", m.Branch)
	for i := 0; err == nil && i < len(moved); i++ {
		moved[i].Cabinet = m.To
		err = in.tell(tx, Change{What: Amended, Game: moved[i].Game})
	}
	if err != nil {
		return err
	}
	return tx.Do("UPDATE taken_games SET cabinet = ? WHERE branch = ?", m.To, m.Branch)
}
