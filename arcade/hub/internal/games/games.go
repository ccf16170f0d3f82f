// Package games keeps the venue's games: it verifies their replays, ranks them in tables, and moderates their names.
package games

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/judge"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const schema = `
CREATE TABLE score_tables (
  id      TEXT PRIMARY KEY,
  mode    TEXT NOT NULL,
  rules   TEXT NOT NULL,
  ranking INTEGER NOT NULL,
  title   TEXT NOT NULL -- from the latest replay to be verified
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
  row         INTEGER PRIMARY KEY,
  id          TEXT NOT NULL UNIQUE,
  cabinet     TEXT NOT NULL,
  score_table TEXT NOT NULL,
  at          INTEGER NOT NULL, -- by the hub's clock, or 0 if that cannot be told
  arrived     INTEGER NOT NULL,
  day         INTEGER NOT NULL, -- by the cabinet's clock; it chose a daily game's pieces
  name        TEXT NOT NULL,
  renamed     INTEGER NOT NULL DEFAULT 0, -- on the hub, so the cabinet's name no longer counts
  player      TEXT NOT NULL,
  listed      INTEGER NOT NULL,
  hidden      INTEGER NOT NULL DEFAULT 0,
  verdict     TEXT NOT NULL,
  fault       TEXT NOT NULL DEFAULT '',
  detail      TEXT NOT NULL DEFAULT '',
  replay      INTEGER NOT NULL, -- its size, or 0
  print       TEXT,             -- the same for two copies of one game
  side        INTEGER NOT NULL DEFAULT 0,
  major       INTEGER NOT NULL,
  minor       INTEGER NOT NULL,
  players INTEGER NOT NULL, score INTEGER NOT NULL, lines INTEGER NOT NULL, level INTEGER NOT NULL,
  ticks INTEGER NOT NULL, grade INTEGER NOT NULL, grade_name TEXT NOT NULL, grade_ticks INTEGER NOT NULL,
  stage INTEGER NOT NULL, completed INTEGER NOT NULL, continues INTEGER NOT NULL,
  ranked      INTEGER AS (listed AND NOT hidden AND verdict IN ('verified', 'no-replay'))
) STRICT;
CREATE INDEX games_by_time ON games (at);
CREATE INDEX games_by_name ON games (name) WHERE name != '';
CREATE INDEX games_by_player ON games (player, at) WHERE player != '';
CREATE INDEX games_by_print ON games (print) WHERE print IS NOT NULL;
CREATE INDEX games_waiting ON games (at) WHERE verdict = 'waiting';
CREATE INDEX games_refused ON games (fault) WHERE fault != '';
CREATE INDEX games_hidden ON games (hidden) WHERE hidden;

-- The table that each cabinet last played in each mode.
CREATE TABLE tables_in_use (
  mode        TEXT NOT NULL,
  cabinet     TEXT NOT NULL,
  score_table TEXT NOT NULL,
  PRIMARY KEY (mode, cabinet)
) STRICT, WITHOUT ROWID;

CREATE TABLE blocked_names (name TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TABLE customs (
  cabinet   TEXT PRIMARY KEY,
  day_shift INTEGER NOT NULL,
  blocked   TEXT NOT NULL -- a name on each line
) STRICT, WITHOUT ROWID`

// ErrNotFound means that there is no such game, table or replay.
var ErrNotFound = errors.New("not found")

// A Verdict is what the hub has made of a game.
type Verdict string

// Only a game that is Verified, or has NoReplay, is ranked.
const (
	Waiting  Verdict = "waiting"   // its replay has yet to be played through
	Verified Verdict = "verified"  // its replay gives every figure that the cabinet claims
	NoReplay Verdict = "no-replay" // the cabinet no longer had one, so show it with a mark
	Refused  Verdict = "refused"
)

// Game is a game as the hub has it.
type Game struct {
	// Game has the figures; give its Outcome to scores.Figures. Its Name is fit to show: the player's or the
	// initials, or scores.NoName if there is none or it is blocked.
	// Its At is by the hub's clock, and its Day is the venue's, or a daily game's own.
	wire.Game
	// Entered is the name before any blocking, and is for the operator's eyes.
	Entered string
	// Undated means that the cabinet's clock was too wrong to correct. At is then when the game arrived.
	Undated bool

	Table       Table
	Cabinet     wire.CabinetID
	CabinetName string
	Simulated   bool

	Verdict Verdict
	// Fault and Detail say why it was Refused. Detail is in English.
	Fault  judge.Fault
	Detail string
	// Hidden is by the operator. Public pages must not show such a game.
	Hidden    bool
	HasReplay bool
	// Side is the game's well in its replay, once it is Verified.
	Side int

	// Rank is from 1, or 0 if it has none. Page gives it in the page's period, Game and Bests among all time's or
	// a daily game's day's, and other lists not at all.
	Rank int

	entry  entry
	ranked bool
}

// Games may be used by any goroutine.
type Games struct {
	house  *house.House
	intake *intake.Intake

	mutex   sync.RWMutex
	tables  map[TableID]*standings
	customs customs
	records []Record
	// revision counts the changes that can touch any table.
	revision int
	// changed is closed, and replaced, whenever a table may look different.
	changed chan struct{}

	// stored counts the games, ranked or not.
	stored atomic.Int64
	adding adding
	// arrived wakes the verifier.
	arrived chan struct{}
}

// New adds games and their tables to a hub.
func New(h *house.House, in *intake.Intake) *Games {
	g := &Games{
		house: h, intake: in, tables: map[TableID]*standings{},
		changed: make(chan struct{}), arrived: make(chan struct{}, 1),
	}
	g.customs.cabinets = map[wire.CabinetID]Customs{}
	h.View.Define(schema)
	in.Watch(g.apply)
	view.On(h.View, g.applyJudged)
	view.On(h.View, g.forgetPlayer)
	view.On(h.View, g.applyRenamed)
	view.On(h.View, g.applyHidden)
	view.On(h.View, g.applyBlocked)
	view.On(h.View, g.applyCustoms)
	view.On(h.View, func(tx *view.Tx, gone roster.Removed) error { return g.dropCabinet(tx, gone.Cabinet) })
	h.Loaders = append(h.Loaders, g.loadTables, g.loadCustoms)
	h.Workers = append(h.Workers, g.verify)
	return g
}

const selectGames = `SELECT g.row, g.id, g.cabinet, coalesce(m.name, ''), coalesce(m.simulated, 0),
  t.id, t.mode, t.rules, t.ranking, t.title, g.at, g.arrived, g.day,
  iif(g.renamed, g.name, coalesce(p.name, g.name)), g.player, g.listed, g.hidden, g.ranked,
  g.verdict, g.fault, g.detail, g.replay > 0, g.side, g.major, g.minor, g.players, g.score, g.lines, g.level, g.ticks,
  g.grade, g.grade_name, g.grade_ticks, g.stage, g.completed, g.continues
FROM games g CROSS JOIN score_tables t ON t.id = g.score_table
  LEFT JOIN members m ON m.id = g.cabinet LEFT JOIN players p ON p.id = g.player `

// read gives the games that the rest of a query picks. In it, games is g.
func (g *Games) read(ctx context.Context, rest string, args ...any) ([]Game, error) {
	type row struct {
		Game
		arrived int64
	}
	rows, err := view.Rows(ctx, g.house.View.DB, func(r *row) []any {
		t, e := &r.Table, &r.entry
		return []any{
			&e.row, &r.ID, &r.Cabinet, &r.CabinetName, &r.Simulated, &t.ID, &t.Mode, &t.Rules, &t.Ranking, &t.Title,
			&e.at, &r.arrived, &e.day, &r.Entered, &r.Player, &r.Listed, &r.Hidden, &r.ranked, &r.Verdict, &r.Fault,
			&r.Detail, &r.HasReplay, &r.Side, &e.major, &e.minor, &r.Players, &r.Score, &r.Lines, &r.Level, &r.Ticks,
			&r.Grade, &r.GradeName, &r.GradeTicks, &r.Stage, &r.Completed, &r.Continues,
		}
	}, selectGames+rest, args...)
	calendar, games := g.calendar(), make([]Game, len(rows))
	for i, r := range rows {
		r.Table.finish()
		r.Mode, r.Rules, r.Ranking = r.Table.Mode, r.Table.Rules, r.Table.Ranking
		r.Name, r.Undated = g.ShownName(r.Entered), r.entry.at == 0
		if !r.Undated {
			r.arrived = int64(r.entry.at)
		}
		r.At = time.Unix(r.arrived, 0).In(calendar.zone)
		if r.Day = calendar.dayAt(r.At); r.Table.Daily {
			r.Day = ledger.Day(r.entry.day)
		}
		games[i] = r.Game
	}
	return games, err
}
