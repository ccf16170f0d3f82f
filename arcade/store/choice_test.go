package store

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"bitfall/arcade/ledger"
)

func (c *cabinet) coins() int { return c.picture().Lifetime.Coins }

func (c *cabinet) take(coins int) {
	for range coins {
		c.ledger.Coin(1)
		c.awaitSaved()
	}
}

// killed returns a folder that was closed with 3 coins, and then lost its power with 9 more in the log.
func killed(t *testing.T, backedUp bool) string {
	c := start(t, t.TempDir())
	c.take(3)
	c.stop()
	c = start(t, c.writer.folder.dir)
	c.take(9)
	dir := copyOf(t, c.writer.folder.dir)
	if c.stop(); backedUp {
		putFile(t, c.writer.folder.backup, filepath.Join(dir, backupName))
	}
	return dir
}

func putFile(t *testing.T, from, to string) {
	must(t, os.RemoveAll(to))
	must(t, copyFile(from, to))
}

func zeroFirstSector(b []byte) []byte {
	clear(b[:512])
	return b
}

func flip(offset, bit int) func([]byte) []byte {
	return func(b []byte) []byte {
		b[offset] ^= 1 << bit
		return b
	}
}

// wantBoot starts a cabinet, and checks what it holds and that it saves a further coin.
func wantBoot(t *testing.T, dir string, coins int, warning string) {
	t.Helper()
	c := start(t, dir)
	c.await("a repair", func() bool { c.ledger.Tick(); return c.Warning() == warning })
	same(t, "coins", c.coins(), coins)
	c.ledger.Coin(1)
	c.stop()
	after := audit(t, dir)
	same(t, "coins saved", after.Coins, coins+1)
	same(t, "the audit warns", after.Warning != "", warning != "")
}

func TestDatabaseBehindItsBackupIsRestored(t *testing.T) {
	for _, marked := range []bool{true, false} { // the first release wrote no mark
		dir := killed(t, true)
		if !marked {
			must(t, os.Remove(filepath.Join(dir, markName)))
		}
		damage(t, filepath.Join(dir, databaseName+"-wal"), zeroFirstSector)
		same(t, "coins in an audit before the repair", audit(t, dir).Coins, 12)
		wantBoot(t, dir, 12, warnRestored)
	}
}

func TestLostLogThatNoBackupHadIsReported(t *testing.T) {
	dir := killed(t, false)
	must(t, os.Remove(filepath.Join(dir, databaseName+"-wal")))
	same(t, "audit before the next start", audit(t, dir).Warning, warnBehind)
	wantBoot(t, dir, 3, warnBehind)
}

func TestBackupWithOtherTakingsIsNeverOverwritten(t *testing.T) {
	other := start(t, t.TempDir())
	other.ledger.Coin(2)
	other.stop()
	dir, _ := used(t, 2)
	putFile(t, other.writer.folder.backup, filepath.Join(dir, backupName))
	wantBoot(t, dir, 4, warnBehind)
	if files(t, dir)[backupName+".damaged-1"] != files(t, other.writer.folder.dir)[backupName] {
		t.Error("the other backup is gone")
	}
}

func TestHeaderThatForbidsWriting(t *testing.T) {
	closed, _ := used(t, 2)
	damage(t, filepath.Join(closed, databaseName), flip(writeVersionAt, 2))
	wantBoot(t, closed, 4, warnRestored)

	ahead := killed(t, false)
	damage(t, filepath.Join(ahead, databaseName), flip(writeVersionAt, 2))
	wantBoot(t, ahead, 12, warnRewritten)

	both, _ := used(t, 2)
	for _, name := range []string{databaseName, backupName} {
		damage(t, filepath.Join(both, name), flip(writeVersionAt, 2))
	}
	wantBoot(t, both, 4, warnRestored)
}

func TestFlippedVersionIsDamage(t *testing.T) {
	sound, _ := used(t, 2)
	for _, bit := range []int{0, 1, 2, 3, 4, 9, 30, 31} {
		dir := copyOf(t, sound)
		damage(t, filepath.Join(dir, databaseName), flip(userVersionAt+3-bit/8, bit%8))
		wantBoot(t, dir, 4, warnRestored)
	}
}

func TestVersionSetBySQLiteIsNewer(t *testing.T) {
	sound, _ := used(t, 2)
	for _, version := range []int{3, 4, 6, 10, 99} {
		dir := copyOf(t, sound)
		runSQL(t, filepath.Join(dir, databaseName), fmt.Sprint("PRAGMA user_version = ", version))
		before := files(t, dir)
		if _, err := Open(dir, noon, slog.New(slog.DiscardHandler)); !errors.Is(err, ErrNewer) {
			t.Errorf("version %d: Open gave %v", version, err)
		}
		same(t, "untouched", maps.Equal(files(t, dir), before), true)
	}
}

const spoilCoins = "UPDATE accounts SET lifetime = lifetime + 8 WHERE counter = 'coins_by_slot'"

func TestWrongFigureIsNotTrusted(t *testing.T) {
	sound, _ := used(t, 2)
	for _, spoil := range []string{spoilCoins, "UPDATE accounts SET period = 0 WHERE counter = 'units_by_slot'"} {
		dir := copyOf(t, sound)
		runSQL(t, filepath.Join(dir, databaseName), spoil)
		wantBoot(t, dir, 4, warnRestored)

		dir = copyOf(t, sound)
		runSQL(t, filepath.Join(dir, backupName), spoil)
		wantBoot(t, dir, 4, "")
	}
}

func TestWrongFigureInTheOnlyCopyIsReportedOnce(t *testing.T) {
	dir, _ := used(t, 2)
	runSQL(t, filepath.Join(dir, databaseName), spoilCoins)
	must(t, os.Remove(filepath.Join(dir, backupName)))
	c := start(t, dir)
	same(t, "warning", c.Warning(), warnUnbalanced)
	c.ledger.AcknowledgeLosses()
	c.stop()
	wantBoot(t, dir, 12, "")
}

func TestWrongFigureWhileRunningNeverReachesTheBackup(t *testing.T) {
	dir, _ := used(t, 2)
	c := start(t, dir)
	c.take(1)
	runSQL(t, c.writer.folder.database, spoilCoins)
	c.stop()
	wantBoot(t, dir, 5, warnRewritten)
}

func TestLossStaysUntilAcknowledged(t *testing.T) {
	dir, _ := used(t, 2)
	for _, name := range []string{databaseName, backupName} {
		damage(t, filepath.Join(dir, name), damages()["zeroed"])
	}
	const dated = warnStartedNew + " (2026-03-14)"
	for range 3 {
		c := start(t, dir)
		c.ledger.ClearPeriod()
		c.stop()
		same(t, "on screen", fmt.Sprint(c.Warnings()), "["+dated+"]")
		same(t, "in the audit", audit(t, dir).Warning, dated)
	}
	c := start(t, dir)
	c.ledger.AcknowledgeLosses()
	same(t, "warnings", c.Warnings(), nil)
	c.stop()
	wantBoot(t, dir, 0, "")

	// The same loss again, on the same day, is news.
	must(t, errors.Join(os.Remove(c.writer.folder.database), os.Remove(c.writer.folder.backup)))
	wantBoot(t, dir, 0, warnStartedNew)
}

func TestPowerCutRightAfterARebuildKeepsTheLoss(t *testing.T) {
	dir, _ := used(t, 2)
	damage(t, filepath.Join(dir, databaseName), damages()["zeroed"])
	w := newWriter(newFolder(dir), slog.New(slog.DiscardHandler), testTiming())
	_, err := w.load(noon)
	must(t, err)
	must(t, w.rebuild())
	w.folder.unlock()
	wantBoot(t, dir, 4, warnRestored)
}

func TestStartingAfreshIsNoLoss(t *testing.T) {
	dir, _ := used(t, 2)
	paths, err := filepath.Glob(filepath.Join(dir, databaseName+"*"))
	must(t, err)
	for _, path := range append(paths, filepath.Join(dir, backupName)) {
		must(t, os.Remove(path))
	}
	wantBoot(t, dir, 0, "")
}

func TestDamagedDefinitionNeverStopsSaving(t *testing.T) {
	// With this bit flipped, no new score table could be made.
	const column = "cleared INTEGER NOT NULL DEFAULT "
	spoil := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte(column+"0"), []byte(column+"1")) }
	for _, names := range [][]string{{databaseName}, {databaseName, backupName}} {
		dir, _ := used(t, 2)
		for _, name := range names {
			damage(t, filepath.Join(dir, name), spoil)
		}
		wantBoot(t, dir, 4, warnRewritten)
		c := start(t, dir)
		c.ledger.Finish(ledger.Game{Table: ledger.Table{Mode: "new"}, Points: 1}, nil)
		c.stop()
		same(t, "scores", len(audit(t, dir).Scores), 3)
	}
}
