package view

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"bitfall/arcade/hub/internal/record"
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
	v.path = path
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
func (v *View) Close() error {
	err := errors.Join(v.DB.Close(), v.writer.Close())
	if v.sound.Err() != nil {
		return remove(v.path)
	}
	return err
}

func remove(path string) error {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Matches returns an error for which NeedsRebuilding holds if the tables were built from another stream.
func (v *View) Matches(ctx context.Context) error {
	var seq record.Seq
	var at int64
	var id string
	if err := v.DB.QueryRowContext(ctx, "SELECT seq, at, stream FROM position").Scan(&seq, &at, &id); err != nil {
		return err
	}
	return v.stream.Holds(ctx, id, seq, time.Unix(0, at))
}

func (v *View) resume(path string) (err error) {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if v.writer, err = connect(path, writing, 1); err != nil {
		return err
	}
	var tables string
	err = v.writer.QueryRow("SELECT seq, tables FROM position").Scan(&v.applied, &tables)
	if err == nil && tables != v.fingerprint() {
		err = errOtherTables
	} else if err == nil && info.Size() <= checkedAtOpen {
		err = check(context.Background(), v.writer)
	}
	if err != nil {
		return errors.Join(err, v.writer.Close())
	}
	return nil
}

func (v *View) begin(path string) (err error) {
	v.applied = 0
	if err := remove(path); err != nil {
		return err
	}
	if v.writer, err = connect(path, writing, 1); err != nil {
		return err
	}
	_, err = v.writer.Exec("BEGIN;\n" + v.schema())
	if err == nil {
		_, err = v.writer.Exec("INSERT INTO position VALUES (0, 0, ?, ?)", v.stream.ID(), v.fingerprint())
	}
	if err == nil {
		_, err = v.writer.Exec("COMMIT")
	}
	if err != nil {
		return errors.Join(err, v.writer.Close())
	}
	return nil
}

func (v *View) schema() string {
	return strings.Join(v.schemas, ";\n") + `;
CREATE TABLE position (seq INTEGER NOT NULL, at INTEGER NOT NULL, stream TEXT NOT NULL, tables TEXT NOT NULL) STRICT`
}

func (v *View) fingerprint() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(v.schema()))) }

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
