package games

import (
	"context"
	"math"

	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// A placing is a game's entry, and whether it belongs on its table now.
type placing struct {
	table TableID
	entry
	ranked bool
}

const placingColumns = "score_table, major, minor, at, day, row, ranked"

func (p *placing) fields() []any {
	return []any{&p.table, &p.major, &p.minor, &p.at, &p.day, &p.row, &p.ranked}
}

// write runs a statement that changes one game or none, and then makes its table agree.
func (g *Games) write(tx *view.Tx, id wire.GameID, statement string, args ...any) (changed bool, err error) {
	found, err := view.Rows(context.Background(), tx, (*placing).fields, statement+" RETURNING "+placingColumns, args...)
	if len(found) > 0 {
		seq := tx.Entry.Seq
		tx.After(func() { g.place(seq, id, found[0]) })
	}
	return len(found) > 0, err
}

// update makes some assignments to a game, if there is one.
func (g *Games) update(tx *view.Tx, id wire.GameID, assignments string, args ...any) error {
	_, err := g.write(tx, id, "UPDATE games SET "+assignments+" WHERE id = ?", append(args, id)...)
	return err
}

// knownPlayer is the id that it is given, unless that player is unknown or has been deleted.
const knownPlayer = "coalesce((SELECT id FROM players WHERE id = ?), '')"

func (g *Games) apply(tx *view.Tx, change intake.Change) error {
	switch game := change.Game; change.What {
	case intake.Added:
		return g.add(tx, game)
	case intake.Amended:
		return g.update(tx, game.ID,
			"cabinet = ?, name = iif(renamed, name, ?), listed = listed AND ?, player = "+knownPlayer,
			game.Cabinet, game.Name, game.Listed, game.Player)
	case intake.Withdrawn:
		if err := g.update(tx, game.ID, "listed = 0"); err != nil {
			return err
		}
		deleted, err := tx.Exec("DELETE FROM games WHERE id = ?", game.ID)
		tx.After(func() { g.stored.Add(-deleted) })
		return err
	}
	return nil
}

// adding is what only the view's goroutine uses. It spares a backlog most of its statements.
type adding struct {
	// lastRow numbers games in the order of their arrival. A transaction that fails leaves a gap.
	lastRow uint32
	// noted is the table of the last game, as one transaction has stored it for one cabinet.
	noted tableNote
}

type tableNote struct {
	tx      *view.Tx
	cabinet wire.CabinetID
	table   TableID
}

func (g *Games) add(tx *view.Tx, game intake.Game) error {
	outcome, verdict := game.Outcome(), NoReplay
	if game.Replay.Size > 0 {
		verdict = Waiting
	}
	g.adding.lastRow++
	p := placing{table: IDOf(outcome.Table), ranked: verdict == NoReplay && outcome.Ranked()}
	p.row, p.day = g.adding.lastRow, clamp32(int64(game.CabinetDay))
	if p.major, p.minor = keyOf(outcome); !game.Undated {
		p.at = uint32(min(max(game.At.Unix(), 0), math.MaxUint32))
	}
	if note := (tableNote{tx, game.Cabinet, p.table}); note != g.adding.noted {
		g.adding.noted = note
		if err := g.addTable(tx, game.Cabinet, Table{ID: p.table, Table: outcome.Table}); err != nil {
			return err
		}
	}
	added, err := tx.Exec(`INSERT OR IGNORE INTO games (row, id, cabinet, score_table, at, arrived, day, name, player,
		  listed, verdict, replay, major, minor, players, score, lines, level, ticks, grade, grade_name, grade_ticks,
		  stage, completed, continues)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, `+knownPlayer+`, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		p.row, game.ID, game.Cabinet, p.table, p.at, tx.Entry.At.Unix(), p.day, game.Name, game.Player,
		outcome.Ranked(), verdict, game.Replay.Size, p.major, p.minor, game.Players, game.Score, game.Lines, game.Level,
		game.Ticks, game.Grade, game.GradeName, game.GradeTicks, game.Stage, game.Completed, game.Continues)
	if added > 0 {
		seq, id := tx.Entry.Seq, game.ID
		tx.After(func() {
			g.stored.Add(1)
			if g.place(seq, id, p); verdict == Waiting {
				g.wakeVerifier()
			}
		})
	}
	return err
}

// addTable stores a table, as the one that a cabinet now plays for its mode.
func (g *Games) addTable(tx *view.Tx, cabinet wire.CabinetID, t Table) error {
	if err := tx.Do("REPLACE INTO tables_in_use VALUES (?, ?, ?)", t.Mode, cabinet, t.ID); err != nil {
		return err
	}
	added, err := tx.Exec("INSERT INTO score_tables VALUES (?, ?, ?, ?, '') ON CONFLICT DO NOTHING",
		t.ID, t.Mode, t.Rules, int(t.Ranking))
	if added > 0 {
		t.finish()
		tx.After(func() { g.edit(func() { g.tables[t.ID] = &standings{Table: t} }) })
	}
	return err
}
