package view

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

const (
	// FileName is the database's, in the data folder.
	FileName = "hub.db"
	readers  = 4

	// A power cut may lose the last transactions, which the stream still has.
	writing = "mode=rwc&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=cache_size(-16000)" +
		"&_pragma=journal_size_limit(16000000)&_pragma=secure_delete(FAST)"
	reading = "mode=ro&_pragma=cache_size(-4000)"
)

var errOtherTables = errors.New("it has the tables of another release")

// Open opens the database in a folder, or begins it again if it is missing, damaged or from another release.
func (v *View) Open(dir string) (err error) {
	path := filepath.Join(dir, FileName)
	if err := v.resume(path); err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			v.log.Warn("the database is being rebuilt from the stream", "reason", err)
		}
		if err := v.begin(path); err != nil {
			return fmt.Errorf("making %s: %w", path, err)
		}
	}
	v.DB, err = connect(path, reading, readers)
	return err
}

// OpenReader opens the database of a hub that may be running, to read it.
func OpenReader(dir string) (*sql.DB, error) {
	path := filepath.Join(dir, FileName)
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return connect(path, reading, 1)
}

// Close follows the end of Follow.
func (v *View) Close() error { return errors.Join(v.DB.Close(), v.writer.Close()) }

func (v *View) resume(path string) (err error) {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	if v.writer, err = connect(path, writing, 1); err != nil {
		return err
	}
	var tables string
	if err = v.writer.QueryRow("SELECT seq, tables FROM position").Scan(&v.applied, &tables); err == nil {
		if tables == v.fingerprint() {
			return nil
		}
		err = errOtherTables
	}
	return errors.Join(err, v.writer.Close())
}

func (v *View) begin(path string) (err error) {
	v.applied = 0
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if v.writer, err = connect(path, writing, 1); err != nil {
		return err
	}
	_, err = v.writer.Exec("BEGIN;\n" + strings.Join(v.schemas, ";\n") + `;
		CREATE TABLE position (seq INTEGER NOT NULL, at INTEGER NOT NULL, tables TEXT NOT NULL) STRICT;
		INSERT INTO position VALUES (0, 0, '` + v.fingerprint() + `');
		COMMIT`)
	if err != nil {
		return errors.Join(err, v.writer.Close())
	}
	return nil
}

func (v *View) fingerprint() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(v.schemas, "\n"))))
}

func connect(path, access string, connections int) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: absolute, RawQuery: "_pragma=busy_timeout(5000)&" + access}
	db, err := sql.Open("sqlite", uri.String())
	if err == nil {
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
	}
	return db, err
}
