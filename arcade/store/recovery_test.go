package store

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const pageSize = 4096

func garbage(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // never fails
	return data
}

func damages() map[string]func([]byte) []byte {
	return map[string]func([]byte) []byte{
		"empty":             func([]byte) []byte { return nil },
		"one byte":          func(b []byte) []byte { return b[:1] },
		"cut in the header": func(b []byte) []byte { return b[:50] },
		"cut in half":       func(b []byte) []byte { return b[:len(b)/2] },
		"last page cut":     func(b []byte) []byte { return b[:len(b)-pageSize] },
		"last bytes cut":    func(b []byte) []byte { return b[:len(b)-100] },
		"zeroed":            func(b []byte) []byte { return make([]byte, len(b)) },
		"garbage":           func(b []byte) []byte { return garbage(len(b)) },
		"garbage after the header": func(b []byte) []byte {
			return append(b[:100], garbage(len(b)-100)...)
		},
		"a page zeroed": func(b []byte) []byte {
			clear(b[len(b)-pageSize:])
			return b
		},
	}
}

func damage(t *testing.T, path string, harm func([]byte) []byte) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	data = harm(data)
	must(t, os.WriteFile(path, data, 0o644))
	return string(data)
}

func TestDamagedDatabaseIsSetAsideAndRestored(t *testing.T) {
	sound, want := used(t, 12)
	for name, harm := range damages() {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, sound)
			wreck := damage(t, filepath.Join(dir, databaseName), harm)
			same(t, "coins in an audit before the repair", audit(t, dir).Coins, 24)

			c := start(t, dir)
			same(t, "restored", c.picture(), want)
			same(t, "warning", c.Warning(), warnRestored)
			same(t, "replay", c.replay(12), replayOf(111))
			c.play(5000)
			after := c.stop()
			if kept, ok := files(t, dir)[databaseName+".damaged-1"]; !ok || kept != wreck {
				t.Error("the damaged file was not kept as it was")
			}
			c = start(t, dir)
			same(t, "at the next start", c.picture(), after)
			same(t, "warning at the next start", c.Warning(), warnRestored)
		})
	}
}

func TestNoDamagedFileIsEverOverwritten(t *testing.T) {
	dir, _ := used(t, 1)
	for _, text := range []string{"first", "second"} {
		damage(t, filepath.Join(dir, databaseName), func([]byte) []byte { return bytes.Repeat([]byte(text), 1024) })
		must(t, os.WriteFile(filepath.Join(dir, databaseName+"-wal"), []byte(text+" log"), 0o644))
		start(t, dir).stop()
	}
	all := files(t, dir)
	var kept []string
	for _, suffix := range []string{"1", "1-wal", "2", "2-wal"} {
		kept = append(kept, all[databaseName+".damaged-"+suffix])
	}
	same(t, "kept", kept,
		[]string{strings.Repeat("first", 1024), "first log", strings.Repeat("second", 1024), "second log"})
}

func TestMissingDatabaseIsRestored(t *testing.T) {
	dir, want := used(t, 2)
	must(t, os.Remove(filepath.Join(dir, databaseName)))
	same(t, "restored", start(t, dir).stop(), want)
	same(t, "audit warning", audit(t, dir).Warning, warnRestored+" (2026-03-14)")
}

func TestBothFilesDamagedStartsNewBooks(t *testing.T) {
	dir, _ := used(t, 2)
	for _, name := range []string{databaseName, backupName} {
		damage(t, filepath.Join(dir, name), damages()["cut in half"])
	}
	if err := Audit(io.Discard, dir, Text, noon()); err == nil {
		t.Error("an audit of two damaged files succeeded")
	}
	c := start(t, dir)
	same(t, "warning", c.Warning(), warnStartedNew)
	c.play(1)
	c.stop()
	same(t, "coins", audit(t, dir).Coins, 2)
	same(t, "files", slices.Sorted(maps.Keys(files(t, dir))),
		[]string{"backup.db", "backup.db.damaged-1", "bitfall.db", "bitfall.db-mark", "bitfall.db.damaged-1"})
}

func TestDamagedBackupIsReplaced(t *testing.T) {
	dir, want := used(t, 2)
	damage(t, filepath.Join(dir, backupName), damages()["garbage"])
	start(t, dir).stop()
	damage(t, filepath.Join(dir, databaseName), damages()["garbage"])
	same(t, "restored from the new backup", start(t, dir).picture(), want)
}

func TestBackupFollowsAChange(t *testing.T) {
	dir := t.TempDir()
	pace := testTiming()
	pace.backupDelay = 0
	c := startWith(t, dir, pace)
	for games := 1; games <= 3; games++ {
		c.play(games)
		c.await("a backup with the game", func() bool {
			backup, _ := readBackup(c.writer.folder)
			return int(backup.LastID) == games
		})
	}
}

func TestBackupOfManyStepsEndsWhileCoinsArrive(t *testing.T) {
	dir, _ := used(t, 1)
	runSQL(t, filepath.Join(dir, databaseName), "UPDATE replays SET data = zeroblob(3000000)")
	pace := testTiming()
	pace.backupDelay = 0
	c := startWith(t, dir, pace)
	c.await("the larger backup", func() bool {
		c.ledger.Coin(1)
		c.awaitSaved()
		return fileSize(c.writer.folder.backup) > 3000000
	})
	backup, err := readBackup(c.writer.folder)
	must(t, err)
	same(t, "games in the backup", backup.LastID, 1)
}

func TestDamageWhileRunningIsRewrittenFromMemory(t *testing.T) {
	harms := map[string]func(t *testing.T, c *cabinet){
		"removed": func(t *testing.T, c *cabinet) { must(t, os.Remove(c.writer.folder.database)) },
		"folder removed": func(t *testing.T, c *cabinet) {
			must(t, os.RemoveAll(c.writer.folder.dir))
		},
		"found by a write": func(t *testing.T, c *cabinet) {
			runSQL(t, c.writer.folder.database, "DROP TABLE accounts")
		},
		"found by the backup": func(t *testing.T, c *cabinet) {
			runSQL(t, c.writer.folder.database, `PRAGMA writable_schema = ON; UPDATE sqlite_schema
				SET sql = replace(sql, 'key1, key2', 'key2, key1') WHERE name = 'best_ever'`)
		},
	}
	for name, harm := range harms {
		t.Run(name, func(t *testing.T) {
			dir, _ := used(t, 3)
			c := start(t, dir)
			c.ledger.ClearScores() // these are in no backup
			c.play(500)
			c.awaitSaved()
			harm(t, c)
			c.play(600)
			want := c.stop()
			same(t, "warning", c.Warning(), warnRewritten)
			got := start(t, dir).picture()
			for _, p := range []picture{got, want} { // a saved replay is not kept in memory
				for i := range 2 {
					p.Top[0][i].HasReplay, p.Today[0][i].HasReplay = false, false
				}
			}
			same(t, "after the repair", got, want)
		})
	}
}

func TestNewerDatabaseIsLeftUntouched(t *testing.T) {
	closed, _ := used(t, 2)
	runSQL(t, filepath.Join(closed, databaseName), "PRAGMA user_version = 3")

	running := t.TempDir()
	c := start(t, running)
	c.play(1)
	c.awaitSaved()
	runSQL(t, filepath.Join(running, databaseName), "PRAGMA user_version = 3")

	for name, dir := range map[string]string{"closed": closed, "version only in the log": copyOf(t, running)} {
		before := files(t, dir)
		_, err := Open(dir, noon, slog.New(slog.DiscardHandler))
		if !errors.Is(err, ErrNewer) || !strings.Contains(err.Error(), "upgrade") {
			t.Errorf("%s: Open gave %v", name, err)
		}
		if !maps.Equal(files(t, dir), before) {
			t.Errorf("%s: Open changed the folder", name)
		}
		if err := Audit(io.Discard, dir, JSON, noon()); !errors.Is(err, ErrNewer) {
			t.Errorf("%s: Audit gave %v", name, err)
		}
		for _, file := range []string{databaseName, databaseName + "-wal"} {
			if files(t, dir)[file] != before[file] {
				t.Errorf("%s: Audit changed %s", name, file)
			}
		}
	}
}

func TestTornLogLosesOnlyTheLastCommit(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	for range 3 {
		c.ledger.Coin(1)
		c.awaitSaved()
	}
	dir = copyOf(t, dir)
	damage(t, filepath.Join(dir, databaseName+"-wal"), func(b []byte) []byte {
		return append(b[:len(b)-100], bytes.Repeat([]byte{0xff}, 100)...)
	})
	c = start(t, dir)
	same(t, "coins", c.picture().Lifetime.Coins, 2)
	same(t, "warning, as that commit had been saved", c.Warning(), warnBehind)
}
