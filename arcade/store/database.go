package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const leastPage = 512 // bytes; every page size is a multiple

var errDamaged = errors.New("the database is damaged")

// An access is a way of opening a database, as the options of its URI.
type access string

const (
	// The log is folded in at about 1 MB, which bounds the work of start-up
	// after a power cut.
	writing access = "mode=rw&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=wal_autocheckpoint(250)&_pragma=journal_size_limit(2000000)"
	// drafting is for a new file, which install syncs.
	drafting access = "mode=rwc&_pragma=synchronous(OFF)&_pragma=cache_size(32)"
	inMemory access = "mode=memory"
	// sharing reads beside a writer.
	sharing access = "mode=ro"
	// A database that nobody is writing can be read with no locks and no
	// shared-memory file, so on a full or read-only disk too.
	aloneWithLog access = "mode=ro&vfs=unix-none&_pragma=locking_mode(EXCLUSIVE)"
	aloneNoLog   access = "mode=ro&immutable=1"
)

func alone(path string) access {
	if fileSize(path+"-wal") > 0 {
		return aloneWithLog
	}
	return aloneNoLog
}

func uri(path string, how access) string {
	u := url.URL{Scheme: "file", Path: path, RawQuery: string(how) + "&_pragma=busy_timeout(250)"}
	return u.String()
}

// connect returns a pool of exactly one connection.
func connect(path string, how access) (*sql.DB, error) {
	db, err := sql.Open("sqlite", uri(path, how))
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

func using(path string, how access, work func(*sql.DB) error) error {
	db, err := connect(path, how)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// view runs read on one consistent state of a database of this version or an earlier one.
func view(path string, how access, read func(*sql.Tx) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// SQLite would take a stub for a new database and delete its log, and would
	// pad a part page, which is sound only if the log holds the whole one.
	if size := info.Size(); size < leastPage || how == aloneNoLog && size%leastPage != 0 {
		return fmt.Errorf("%w: %s is cut short", errDamaged, path)
	}
	return using(path, how, func(db *sql.DB) error {
		if how == aloneWithLog {
			if err := withDriver(db, keepLog); err != nil {
				return err
			}
		}
		return transact(db, func(tx *sql.Tx) error {
			if err := checkVersion(tx, path); err != nil {
				return err
			}
			return read(tx)
		})
	})
}

// keepLog stops even a reader from deleting a log that it finds no use for.
func keepLog(conn driverConn) error {
	_, err := conn.FileControlPersistWAL("main", 1)
	return err
}

// A driverConn is what the driver offers beyond database/sql.
type driverConn interface {
	sqlite.FileControl
	NewBackup(uri string) (*sqlite.Backup, error)
}

func withDriver(db *sql.DB, work func(driverConn) error) error {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return err
	}
	err = conn.Raw(func(driver any) error { return work(driver.(driverConn)) })
	return errors.Join(err, conn.Close())
}

func transact(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already
		return err
	}
	return tx.Commit()
}

func readVersion(tx *sql.Tx) (version int, err error) {
	err = tx.QueryRow("PRAGMA user_version").Scan(&version)
	return version, err
}

func checkVersion(tx *sql.Tx, path string) error {
	version, err := readVersion(tx)
	if err != nil {
		return err
	}
	if version > schemaVersion {
		return fmt.Errorf("%w: %s has schema version %d and this Bitfall knows %d; "+
			"it is untouched: upgrade Bitfall, or use another --data-dir", ErrNewer, path, version, schemaVersion)
	}
	if version < 1 {
		return fmt.Errorf("%w: it has no schema version", errDamaged)
	}
	return nil
}

// A check is one of SQLite's tests of a whole file.
type check string

const (
	quickCheck check = "PRAGMA quick_check(1)"     // every page and row
	fullCheck  check = "PRAGMA integrity_check(1)" // and that the indexes agree
)

func (c check) run(ctx context.Context, tx *sql.Tx) error {
	var verdict string
	if err := tx.QueryRowContext(ctx, string(c)).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", errDamaged, verdict)
	}
	return nil
}

// sqliteCode returns an error's primary result code, or 0.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}

// damaged tells a bad file, which must be replaced, from a bad disk, which
// must be waited for.
func damaged(err error) bool {
	switch sqliteCode(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR:
		return true
	}
	return errors.Is(err, errDamaged) || errors.Is(err, sql.ErrNoRows)
}

func missing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// eachRow calls scan for every row of a query.
func eachRow(tx *sql.Tx, query string, scan func(*sql.Rows) error) error {
	rows, err := tx.Query(query)
	if err != nil {
		return err
	}
	for rows.Next() {
		if err := scan(rows); err != nil {
			return errors.Join(fmt.Errorf("%w: %w", errDamaged, err), rows.Close())
		}
	}
	return rows.Err()
}
