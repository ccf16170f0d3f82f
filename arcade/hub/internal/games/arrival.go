package games

import (
	"context"
	"time"

	"bitfall/arcade/hub/internal/record"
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

// An arrival is a game as it reaches the hub.
type arrival struct {
	cabinet wire.CabinetID
	game    wire.Game
	// sent is what the cabinet's clock read as it sent the game.
	sent time.Time
	// replay is the place of its replay in the stream, or 0 if it has none.
	replay record.Seq
}

// arrive adds a game that is new. A game's figures never change, and only its own cabinet can change the rest.
func (g *Games) arrive(tx *view.Tx, a arrival) error {
	game, outcome := a.game, a.game.Outcome()
	table, verdict := Table{ID: IDOf(outcome.Table), Table: outcome.Table}, NoReplay
	if a.replay > 0 {
		verdict = Waiting
		tx.After(g.wakeVerifier)
	}
	if err := g.addTable(tx, table); err != nil {
		return err
	}
	major, minor := keyOf(outcome)
	added, err := g.write(tx, game.ID, `INSERT INTO games (id, cabinet, score_table, at, arrived, day, name, player,
		  listed, verdict, replay, major, minor, players, score, lines, level, ticks, grade, grade_name, grade_ticks,
		  stage, completed, continues)
		VALUES (?, ?, ?, ?, ?, ?, ?, coalesce((SELECT id FROM players WHERE id = ?), ''),
		  ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		game.ID, a.cabinet, table.ID, dated(game.At, a.sent, tx.Entry.At), tx.Entry.At.Unix(), clamp32(int64(game.Day)),
		game.Name, game.Player, outcome.Ranked(), verdict, a.replay, major, minor, game.Players, game.Score, game.Lines,
		game.Level, game.Ticks, game.Grade, game.GradeName, game.GradeTicks, game.Stage, game.Completed, game.Continues)
	if err != nil || !added {
		return err
	}
	return tx.Do("REPLACE INTO tables_in_use VALUES (?, ?, ?)", game.Mode, a.cabinet, table.ID)
}

func (g *Games) addTable(tx *view.Tx, t Table) error {
	added, err := tx.Exec("INSERT INTO score_tables VALUES (?, ?, ?, ?, '') ON CONFLICT DO NOTHING",
		t.ID, t.Mode, t.Rules, int(t.Ranking))
	if added > 0 {
		t.finish()
		tx.After(func() { g.edit(func() { g.tables[t.ID] = &standings{Table: t} }) })
	}
	return err
}
