package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// lastSecond ends the year 9999, after which a time cannot be sent.
const lastSecond = 253402300799

// readRuns returns the ends of the latest runs that made changes.
func readRuns(tx *sql.Tx, limit int) (ends []wire.Position, err error) {
	var last int64
	if err := tx.QueryRow("SELECT coalesce(max(number), 0) FROM changes").Scan(&last); err != nil {
		return nil, err
	}
	rows, err := tx.Query("SELECT id, first_change FROM runs WHERE first_change NOT NULL ORDER BY number DESC")
	if err != nil {
		return nil, err
	}
	for len(ends) < limit && err == nil && rows.Next() {
		var run wire.RunID
		var first int64
		if err = rows.Scan(&run, &first); first <= last {
			ends, last = append(ends, wire.Position{Run: run, Change: last}), first-1
		}
	}
	return ends, errors.Join(err, rows.Err(), rows.Close())
}

type change struct {
	number, item int64
	kind         changeKind
}

func readChanges(tx *sql.Tx, known wire.Position, after int64, limit int) (c wire.Changes, err error) {
	// A process adds a run, and one more for each repair.
	ends, err := readRuns(tx, maxRepairs+2)
	if err != nil {
		return c, err
	}
	includesKnown := func(end wire.Position) bool { return end.Run == known.Run && end.Change >= known.Change }
	if known.Run != "" && !slices.ContainsFunc(ends, includesKnown) {
		return c, wire.ErrGoneBack
	}
	if c.Through = after; len(ends) == 0 {
		return c, nil
	}
	c.Head = ends[0]
	var changes []change
	query := fmt.Sprintf("SELECT number, item, kind FROM changes WHERE number > %d ORDER BY 1 LIMIT %d", after, limit)
	err = eachRow(tx, query, func(row *sql.Rows) error {
		var each change
		err := row.Scan(&each.number, &each.item, &each.kind)
		changes = append(changes, each)
		return err
	})
	page := page{tx: tx, Changes: c}
	for i := 0; err == nil && i < len(changes) && page.replayBytes < wire.MaxInline; i++ {
		page.Through, err = changes[i].number, page.add(changes[i])
	}
	return page.Changes, err
}

// A page is changes as they are being read.
type page struct {
	wire.Changes
	tx          *sql.Tx
	replayBytes int
}

// add passes over a record that has gone or is damaged, and fails only if the disk does.
func (p *page) add(c change) (err error) {
	switch c.kind {
	case gameChange:
		err = p.addGame(c.item)
	case tallyChange:
		err = p.addTally(c.item)
	case collectionChange:
		err = p.addCollection(c)
	}
	switch {
	case err == nil, errors.Is(err, sql.ErrNoRows):
	case damaged(err), sqliteCode(err) == 0:
		p.Skipped++
	default:
		return err
	}
	return nil
}

func (p *page) addTally(id int64) error {
	var t wire.Tally
	err := p.tx.QueryRow(`SELECT runs.id, day, measure, subject, amount FROM tallies JOIN runs ON number = run
		WHERE tallies.id = ?`, id).Scan(&t.Run, &t.Day, &t.Measure, &t.Subject, &t.Amount)
	if err == nil {
		p.Tallies = append(p.Tallies, t)
	}
	return err
}

func (p *page) addCollection(c change) error {
	kept := wire.Collection{Number: int(c.item), Money: map[string]int64{}}
	err := p.tx.QueryRow(`SELECT (SELECT id FROM runs WHERE first_change <= ? ORDER BY number DESC LIMIT 1),
		coalesce(opened, 0), closed, coins_slot_1, coins_slot_2, valued_coins, games, service_credits
		FROM closed_periods WHERE number = ?`, c.number, c.item).Scan(&kept.Run, &kept.From, &kept.To,
		&kept.CoinsBySlot[0], &kept.CoinsBySlot[1], &kept.ValuedCoins, &kept.Games, &kept.ServiceCredits)
	if err != nil {
		return err
	}
	query := fmt.Sprintf("SELECT currency, amount FROM closed_takings WHERE number = %d", c.item)
	err = eachRow(p.tx, query, func(row *sql.Rows) error {
		var taken ledger.Money
		err := row.Scan(&taken.Currency, &taken.Amount)
		kept.Money[taken.Currency] = taken.Amount
		return err
	})
	if err == nil {
		p.Collections = append(p.Collections, kept)
	}
	return err
}

func (p *page) addGame(id int64) error {
	var g wire.SentGame
	var by wire.GameID
	err := p.tx.QueryRow(`SELECT venue_id, runs.id, player, replaced_by FROM venue_games v JOIN runs ON number = run
		WHERE v.id = ?`, id).Scan(&g.ID, &g.Run, &g.Player, &by)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	} else if by != "" {
		p.Withdrawals = append(p.Withdrawals, wire.Withdrawal{Game: g.ID, By: by})
		return nil
	}
	// A game of a later version with no venue id has lost it in a repair. Under a new one, a hub might get it twice.
	var at int64
	var marks string
	var ranking []byte
	err = p.tx.QueryRow(`SELECT t.mode, t.rules, t.ranking, g.at, g.day, g.name, g.listed AND NOT t.cleared, g.players,
		g.score, g.lines, g.level, g.ticks, g.grade, g.grade_name, g.grade_ticks, g.stage, g.completed, g.continues,
		`+oldGame+`, coalesce((SELECT data FROM replays WHERE id = ?1), (SELECT data FROM held_replays WHERE id = ?1))
		FROM games g JOIN score_tables t ON t.id = g.table_id
		WHERE g.id = ?1 AND (?2 OR g.id <= (SELECT last_old_id FROM meta))`, id, g.ID != "").Scan(
		&g.Mode, &g.Rules, &ranking, &at, &g.Day, &g.Name, &g.Listed, &g.Players, &g.Score, &g.Lines, &g.Level, &g.Ticks,
		&g.Grade, &g.GradeName, &g.GradeTicks, &g.Stage, &g.Completed, &g.Continues, &marks, &g.Replay)
	if err == nil {
		err = g.Ranking.UnmarshalText(ranking)
	}
	if err != nil {
		return err
	}
	if g.At = time.Unix(min(max(at, 0), lastSecond), 0).UTC(); g.ID == "" {
		g.ID = oldGameID(marks)
	}
	p.Games, p.replayBytes = append(p.Games, g), p.replayBytes+len(g.Replay)
	return nil
}
