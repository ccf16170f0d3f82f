package games

import (
	"context"
	"errors"
	"fmt"

	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/internal/wire"
)

// MaxRows is the most rows that any page or list has.
const MaxRows = 200

// namesLookedAt is how many of the latest games to arrive RecentNames goes through.
const namesLookedAt = 5000

// Span is a part of a list. A Limit of 0 is 10, and one over MaxRows is MaxRows.
type Span struct{ Offset, Limit int }

func (s Span) bounds() (offset, limit int) {
	if s.Limit <= 0 {
		s.Limit = 10
	}
	return max(s.Offset, 0), min(s.Limit, MaxRows)
}

// Game gives one game with its Rank, even if it is hidden or refused.
func (g *Games) Game(ctx context.Context, id wire.GameID) (Game, error) {
	found, err := g.read(ctx, "WHERE g.id = ?", id)
	if err != nil {
		return Game{}, err
	} else if len(found) == 0 {
		return Game{}, ErrNotFound
	}
	g.rank(&found[0])
	return found[0], nil
}

// Recent lists the games that anyone may see, the latest first.
func (g *Games) Recent(ctx context.Context, span Span) ([]Game, error) {
	return g.list(ctx, span, "WHERE NOT g.hidden AND g.fault = '' ORDER BY g.at DESC, g.row DESC")
}

// OfPlayer lists a player's games that anyone may see, the latest first.
func (g *Games) OfPlayer(ctx context.Context, player wire.PlayerID, span Span) ([]Game, error) {
	return g.list(ctx, span, `WHERE g.player = ? AND g.player != '' AND NOT g.hidden AND g.fault = ''
		ORDER BY g.at DESC, g.row DESC`, player)
}

// Bests gives a player's best game in each table, with its Rank, by mode.
func (g *Games) Bests(ctx context.Context, player wire.PlayerID) ([]Game, error) {
	bests, err := g.list(ctx, Span{Limit: MaxRows}, `WHERE g.row IN (SELECT row FROM (
		  SELECT row, row_number() OVER (PARTITION BY score_table ORDER BY major, minor, at, row) AS place
		  FROM games WHERE player = ? AND player != '' AND ranked) WHERE place = 1)
		ORDER BY t.mode, t.id`, player)
	for i := range bests {
		g.rank(&bests[i])
	}
	return bests, err
}

// Refused lists the games that failed verification, the latest to arrive first. It is for the operator.
func (g *Games) Refused(ctx context.Context, span Span) ([]Game, error) {
	return g.list(ctx, span, "WHERE g.row IN (SELECT row FROM games WHERE fault != '') ORDER BY g.row DESC")
}

// Hidden lists the games that the operator has hidden, the latest to arrive first.
func (g *Games) Hidden(ctx context.Context, span Span) ([]Game, error) {
	return g.list(ctx, span, "WHERE g.row IN (SELECT row FROM games WHERE hidden) ORDER BY g.row DESC")
}

// rowsWithName takes the name as its first argument.
const rowsWithName = `SELECT row FROM games WHERE name = ?1 AND name != '' AND (renamed OR player = '') UNION ALL
  SELECT row FROM games WHERE player IN (SELECT id FROM players WHERE name = ?1) AND player != '' AND NOT renamed`

// WithName lists the games that were entered under a name, the latest to arrive first. It is for the operator.
func (g *Games) WithName(ctx context.Context, name string, span Span) ([]Game, error) {
	return g.list(ctx, span, "WHERE g.row IN ("+rowsWithName+") ORDER BY g.row DESC", name)
}

func (g *Games) list(ctx context.Context, span Span, rest string, args ...any) ([]Game, error) {
	offset, limit := span.bounds()
	return g.read(ctx, fmt.Sprintf("%s LIMIT %d OFFSET %d", rest, limit, offset), args...)
}

// NameInUse is a name to moderate.
type NameInUse struct {
	// Latest is the last game to arrive with the name, which is its Entered.
	Latest Game
	// Games counts the name's games, of all time.
	Games   int
	Blocked bool
}

// RecentNames lists the names on the latest games to arrive, each once, the latest first. It is for the operator.
func (g *Games) RecentNames(ctx context.Context, span Span) ([]NameInUse, error) {
	latest, err := g.list(ctx, span, `WHERE g.row IN (SELECT max(row) FROM
		  (SELECT row, iif(renamed, g.name, coalesce(p.name, g.name)) AS name
		    FROM games g LEFT JOIN players p ON p.id = g.player ORDER BY row DESC LIMIT ?)
		  WHERE name != '' GROUP BY name)
		ORDER BY g.row DESC`, namesLookedAt)
	if err != nil {
		return nil, err
	}
	names := make([]NameInUse, len(latest))
	for i, game := range latest {
		names[i] = NameInUse{Latest: game, Blocked: g.IsBlocked(game.Entered)}
		const query = "SELECT count(*) FROM (" + rowsWithName + ")"
		if err := g.house.View.DB.QueryRowContext(ctx, query, game.Entered).Scan(&names[i].Games); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// Counts is how many games the hub has, for metrics.
type Counts struct{ All, Ranked, Waiting, Refused int }

// Counts is quick however many games there are.
func (g *Games) Counts(ctx context.Context) (c Counts, err error) {
	for _, table := range g.Tables() {
		c.Ranked += table.Games
	}
	c.All = int(g.stored.Load())
	err = g.house.View.DB.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM games WHERE verdict = 'waiting'),
		(SELECT count(*) FROM games WHERE fault != '')`).Scan(&c.Waiting, &c.Refused)
	return c, err
}

// Replay gives a game's replay file, or ErrNotFound.
func (g *Games) Replay(ctx context.Context, id wire.GameID) ([]byte, error) {
	file, err := g.intake.Replay(ctx, id)
	if errors.Is(err, intake.ErrNoReplay) {
		return nil, ErrNotFound
	}
	return file, err
}
