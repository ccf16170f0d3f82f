package store

import (
	"database/sql"
	"fmt"

	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// Version 1 kept no runs and no venue ids. They are made from what it recorded, so that copies of one card agree on
// them wherever and whenever each is upgraded. How they are made must never change.

// oldGame is what tells a game of version 1, as g, from any other cabinet's.
const oldGame = "format('%d %d %d %d %d %d %d', g.id, g.at, g.score, g.lines, g.level, g.ticks, g.continues)"

func oldGameID(marks string) wire.GameID { return wire.GameID(ledger.VenueIDFrom([]byte(marks))) }

func oldRunID(marks string) wire.RunID {
	return wire.RunID(ledger.VenueIDFrom([]byte("run "+marks)) + ledger.VenueIDFrom([]byte(marks+" run")))
}

// adoptOldHistory makes all that a database of version 1 holds into changes of one run. The takings of each day get
// a run of their own, so that copies which were parted before the upgrade still agree on the days before that.
func adoptOldHistory(tx *sql.Tx) error {
	var old contents
	if err := old.readAccounts(tx); err != nil {
		return err
	}
	// With no game, only the time powered tells one cabinet from another.
	var first, last string
	err := tx.QueryRow(`WITH none (marks) AS (SELECT format('%d %d', entries,
			(SELECT lifetime FROM accounts WHERE counter = 'ticks_powered')) FROM meta)
		SELECT coalesce((SELECT `+oldGame+` FROM games g ORDER BY id LIMIT 1), marks),
			coalesce((SELECT `+oldGame+` FROM games g ORDER BY id DESC LIMIT 1), marks) FROM none`).Scan(&first, &last)
	if err != nil {
		return err
	}
	lastOfDay, err := readLastOfEachDay(tx)
	if err != nil {
		return err
	}
	tallies, figures := old.Tallies(), map[ledger.Day]string{}
	all := ""
	for _, t := range tallies {
		figure := fmt.Sprintf(" %d %s %s %d", t.Day, t.Measure, t.Subject, t.Amount)
		figures[t.Day], all = figures[t.Day]+figure, ledger.VenueIDFrom([]byte(all+figure))
	}
	a := applier{tx: tx, history: &history{run: oldRunID(last + all)}}
	nearest := first
	for _, t := range tallies {
		if marks, played := lastOfDay[t.Day]; played {
			nearest = marks
		}
		run := oldRunID(nearest + figures[t.Day])
		if t.Day == ledger.Undated {
			run = oldRunID(last + figures[t.Day])
		}
		a.setTally(wire.Tally{Run: run, Tally: t})
	}
	if len(lastOfDay) > 0 {
		a.beginRun()
		a.exec("INSERT INTO changes (kind, item) SELECT ?, id FROM games ORDER BY id", gameChange)
	}
	return a.err
}

func readLastOfEachDay(tx *sql.Tx) (map[ledger.Day]string, error) {
	games := map[ledger.Day]string{}
	query := "SELECT day, " + oldGame + " FROM games g WHERE id IN (SELECT max(id) FROM games GROUP BY day)"
	return games, eachRow(tx, query, func(row *sql.Rows) error {
		var day ledger.Day
		var marks string
		err := row.Scan(&day, &marks)
		games[day] = marks
		return err
	})
}
