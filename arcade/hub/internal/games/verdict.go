package games

import (
	"context"

	"bitfall/arcade/hub/internal/judge"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// judged is what came of playing a game's replay. It is in the stream so that a rebuild need not play it again.
type judged struct {
	Game wire.GameID `json:"game"`
	judge.Finding
}

func (judged) Kind() record.Kind { return "game-judged" }

// applyJudged leaves a verified game as it is. Of two copies of one game, the first to be judged is the original.
func (g *Games) applyJudged(tx *view.Tx, j judged) error {
	if j.Fault == "" {
		// A record that its cabinet has since replaced is no longer listed, and does not stand in its successor's way.
		originals, err := view.Rows(context.Background(), tx, view.Column[wire.GameID],
			"SELECT id FROM games WHERE print = ? AND id != ? AND listed LIMIT 1", j.Print, j.Game)
		if err != nil {
			return err
		} else if len(originals) > 0 {
			j.Finding = judge.Finding{Fault: judge.Copy, Detail: "it has the replay of game " + string(originals[0])}
		}
	}
	verdict := Verified
	if j.Fault != "" {
		verdict = Refused
	}
	changed, err := g.write(tx, j.Game, `UPDATE games SET verdict = ?, fault = ?, detail = ?, side = ?,
		print = nullif(?, '') WHERE id = ? AND verdict != 'verified'`, verdict, j.Fault, j.Detail, j.Side, j.Print, j.Game)
	if err != nil || !changed || j.Title == "" {
		return err
	}
	retitled, err := view.Rows(context.Background(), tx, view.Column[TableID], `UPDATE score_tables SET title = ?1
		WHERE id = (SELECT score_table FROM games WHERE id = ?2) AND title != ?1 RETURNING id`, j.Title, j.Game)
	for _, id := range retitled {
		tx.After(func() { g.edit(func() { g.tables[id].Title = j.Title }) })
	}
	return err
}
