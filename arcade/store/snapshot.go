package store

import (
	"database/sql"
	"time"

	"bitfall/arcade/ledger"
)

// Snapshot returns the books and scores kept in dir, as a ledger whose changes are never saved. It only reads, and
// works while a cabinet is running. A folder that holds none gives an empty ledger.
func Snapshot(dir string, now func() time.Time) (*ledger.Ledger, error) {
	var stored contents
	_, err := inspect(newFolder(dir), func(tx *sql.Tx) (err error) {
		stored, err = readContents(tx)
		return err
	})
	if err != nil {
		return nil, err
	}
	// No writer will fetch a replay.
	stored.Replays = nil
	return ledger.Resume(stored.State, newQueue(), now), nil
}
