package games

import (
	"context"

	"bitfall/arcade/internal/wire"
)

// Totals sums up a player's games that anyone may see.
type Totals struct{ Games, Lines, Ticks int }

// TotalsOf covers all that OfPlayer lists.
func (g *Games) TotalsOf(ctx context.Context, player wire.PlayerID) (t Totals, err error) {
	err = g.house.View.DB.QueryRowContext(ctx, `SELECT count(*), coalesce(sum(lines), 0), coalesce(sum(ticks), 0)
		FROM games WHERE player = ? AND player != '' AND NOT hidden AND fault = ''`, player,
	).Scan(&t.Games, &t.Lines, &t.Ticks)
	return t, err
}
