package store

import (
	"bufio"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func versionOf(t *testing.T, path string) (version int) {
	t.Helper()
	must(t, viewAlone(path, func(tx *sql.Tx) (err error) {
		version, err = readVersion(tx)
		return err
	}))
	return version
}

// opensAsReleased starts and stops a cabinet on what is left of a fixture.
func opensAsReleased(t *testing.T, dir string, want report) {
	t.Helper()
	same(t, "the audit before a start", audit(t, dir), want)
	c := start(t, dir)
	c.replay(2)
	must(t, c.Close())
	same(t, "warning", c.Warning(), "")
	same(t, "version", versionOf(t, filepath.Join(dir, databaseName)), schemaVersion)
	must(t, viewAlone(filepath.Join(dir, databaseName), checkSchema))
	same(t, "the audit afterwards", audit(t, dir), want)
}

func TestMigrationChangesNoFigure(t *testing.T) {
	dir := copyOf(t, "testdata/v1")
	same(t, "the fixture's version", versionOf(t, filepath.Join(dir, databaseName)), 1)
	opensAsReleased(t, dir, audit(t, "testdata/v1"))
}

// The small cache spills the unfinished migration into the log.
func TestKilledInTheMigration(t *testing.T) {
	if dir := os.Getenv(childVariable); dir != "" {
		must(t, using(filepath.Join(dir, databaseName), writing+"&_pragma=cache_size(1)", func(db *sql.DB) error {
			return transact(db, func(tx *sql.Tx) error {
				must(t, migrate(tx))
				fmt.Println("migrating")
				time.Sleep(time.Minute)
				return nil
			})
		}))
	}
	dir := copyOf(t, "testdata/v1")
	cmd := child(t, dir)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "migrating" {
			must(t, cmd.Process.Kill())
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.Exited() {
		t.Fatalf("the migration ended by itself: %v", err)
	}
	same(t, "part of it was written", fileSize(filepath.Join(dir, databaseName+"-wal")) > 0, true)
	same(t, "version after the kill", versionOf(t, filepath.Join(dir, databaseName)), 1)
	opensAsReleased(t, dir, audit(t, "testdata/v1"))
}

func TestMigrationCutAtEveryPage(t *testing.T) {
	running, want := copyOf(t, "testdata/v1"), audit(t, "testdata/v1")
	start(t, running).replay(2) // the writer has now migrated
	whole, versions := fileSize(filepath.Join(running, databaseName+"-wal")), map[int]bool{}
	for size := whole; size > 0; size -= 3000 {
		dir := copyOf(t, running)
		must(t, os.Truncate(filepath.Join(dir, databaseName+"-wal"), size))
		must(t, os.Remove(filepath.Join(dir, databaseName+"-shm")))
		versions[versionOf(t, filepath.Join(dir, databaseName))] = true
		opensAsReleased(t, dir, want)
	}
	same(t, "versions that a cut left", versions, map[int]bool{1: true, schemaVersion: true})
}

func TestReleasedBackupIsMigratedWhenRestored(t *testing.T) {
	dir, want := copyOf(t, "testdata/v1"), audit(t, "testdata/v1")
	must(t, os.Rename(filepath.Join(dir, databaseName), filepath.Join(dir, backupName)))
	c := start(t, dir)
	c.ledger.Collect()
	c.stop()
	same(t, "warning", c.Warning(), warnRestored)
	same(t, "coins", audit(t, dir).Coins, want.Coins)
	same(t, "collected", start(t, dir).ledger.Collections()[0].Coins(), want.Period.Coins)
}
