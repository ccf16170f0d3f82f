package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
)

// Copy writes the books, scores and replays that a cabinet would start from into an empty folder, as one database
// with no log. It only reads dir, and works while a cabinet is running. A folder with no books gives empty ones.
func Copy(dir, into string) error {
	found, err := inspect(newFolder(dir), func(*sql.Tx) error { return nil })
	if err != nil {
		return err
	}
	draft := newFolder(into).database
	if found.path == "" {
		return create(draft)
	}
	err = whileLive(found.path, func(how access) error {
		discard(draft)
		return copyDatabase(context.Background(), found.path, how, draft)
	})
	if err != nil {
		return err
	}
	return CheckCopy(into)
}

// CheckCopy makes every check of a database that Copy wrote. One from a newer release is ErrNewer.
func CheckCopy(dir string) error {
	err := view(newFolder(dir).database, aloneNoLog, func(tx *sql.Tx) error {
		_, err := readContents(tx)
		return errors.Join(err, checkSchema(tx), fullCheck.run(context.Background(), tx))
	})
	if err != nil {
		return err
	}
	if h, err := readHeader(filepath.Join(dir, databaseName)); err != nil || !h.writable() {
		return fmt.Errorf("%s: %w", databaseName, errors.Join(err, errUnwritable))
	}
	return nil
}

func copyDatabase(ctx context.Context, path string, how access, draft string) error {
	return using(path, how, func(db *sql.DB) error {
		if how == aloneWithLog {
			if err := withDriver(db, keepLog); err != nil {
				return err
			}
		}
		// An open read holds one state of the database for the whole copy.
		if _, err := db.Exec("BEGIN; SELECT entries FROM meta"); err != nil {
			return err
		}
		return withDriver(db, func(conn driverConn) error { return copyPages(ctx, conn, draft) })
	})
}
