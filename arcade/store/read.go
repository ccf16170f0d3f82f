package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"bitfall/arcade/ledger"
)

// checkedAtStart is the size up to which a database is checked whole before it
// is trusted. A larger one is checked by its backups.
const checkedAtStart = 3 << 20

// contents is what a database holds, less the games that are in no table.
type contents struct {
	ledger.State
	entries int64
	// version is the schema's. Reading never migrates, so what a later version added may not be there.
	version int
}

// A viewer runs read on one consistent state of a database.
type viewer func(path string, read func(*sql.Tx) error) error

// viewAlone is the viewer of a database that nobody is writing.
func viewAlone(path string, read func(*sql.Tx) error) error { return view(path, alone(path), read) }

func readBackup(f folder) (contents, error) { return readChecked(f.backup, viewAlone, true) }

// readTally reads only the books and the count of entries, from a file with no log.
func readTally(path string) (c contents, err error) {
	err = view(path, aloneNoLog, c.readTally)
	return c, err
}

func (c *contents) readTally(tx *sql.Tx) error {
	for _, read := range []func(*sql.Tx) error{c.readMeta, c.readAccounts, c.readCollections} {
		if err := read(tx); err != nil {
			return err
		}
	}
	return nil
}

// readChecked is readContents, after a check of every page if whole is set.
func readChecked(path string, view viewer, whole bool) (c contents, err error) {
	err = view(path, func(tx *sql.Tx) (err error) {
		if whole {
			if err := quickCheck.run(context.Background(), tx); err != nil {
				return err
			}
		}
		c, err = readContents(tx)
		return err
	})
	if err != nil {
		return contents{}, err
	}
	return c, nil
}

// readContents takes time for each name and each game of the latest months, however many are stored.
func readContents(tx *sql.Tx) (contents, error) {
	var c contents
	for _, read := range []func(*sql.Tx) error{c.readTally, c.readDays, c.readScores, c.readReplays} {
		if err := read(tx); err != nil {
			return contents{}, err
		}
	}
	return c, nil
}

func (c *contents) readMeta(tx *sql.Tx) (err error) {
	if c.version, err = readVersion(tx); err != nil {
		return err
	}
	newestRecord := "newest_record"
	if c.version < 2 {
		newestRecord = "(SELECT at FROM games ORDER BY id DESC LIMIT 1)"
	}
	var books, scores, newest sql.NullInt64
	err = tx.QueryRow("SELECT entries, last_id, books_cleared, scores_cleared, "+newestRecord+" FROM meta").
		Scan(&c.entries, &c.LastID, &books, &scores, &newest)
	c.NewestRecord = timeFrom(newest)
	c.Cleared = ledger.Cleared{Books: timeFrom(books), Scores: timeFrom(scores)}
	if err != nil && sqliteCode(err) == 0 { // no row, or a value of the wrong type
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return err
}

func (c *contents) readAccounts(tx *sql.Tx) error {
	c.Totals = map[ledger.Account]ledger.Total{}
	return eachRow(tx, "SELECT counter, subject, period, lifetime FROM accounts", func(row *sql.Rows) error {
		var account ledger.Account
		var total ledger.Total
		err := row.Scan((*string)(&account.Counter), &account.Subject, &total.Period, &total.Lifetime)
		c.Totals[account] = total
		return err
	})
}

func (c *contents) readDays(tx *sql.Tx) error {
	query := fmt.Sprintf("SELECT day FROM play_days ORDER BY last_game DESC LIMIT %d", ledger.KeptDays)
	return eachRow(tx, query, func(row *sql.Rows) error {
		c.Days = slices.Insert(c.Days, 0, 0)
		return row.Scan(&c.Days[0])
	})
}

func (c *contents) readReplays(tx *sql.Tx) error {
	return eachRow(tx, "SELECT id FROM replays ORDER BY id", func(row *sql.Rows) error {
		c.Replays = append(c.Replays, 0)
		return row.Scan(&c.Replays[len(c.Replays)-1])
	})
}

// readReplay returns the replay of a game or a crash, or nil if there is none.
func readReplay(tx *sql.Tx, id ledger.ID) (data []byte, err error) {
	err = tx.QueryRow(`SELECT coalesce((SELECT data FROM replays WHERE id = ?1),
		(SELECT replay FROM crashes WHERE id = ?1))`, id).Scan(&data)
	return data, err
}

func readEntries(tx *sql.Tx) (entries int64, err error) {
	err = tx.QueryRow("SELECT entries FROM meta").Scan(&entries)
	return entries, err
}

func timeFrom(seconds sql.NullInt64) time.Time {
	if !seconds.Valid {
		return time.Time{}
	}
	return time.Unix(seconds.Int64, 0)
}

func secondsFrom(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.Unix(), Valid: !t.IsZero()}
}
