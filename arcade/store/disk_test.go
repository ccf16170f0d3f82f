package store

import (
	"bufio"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/ledger"
)

const childVariable = "BITFALL_TEST_CHILD"

func child(t *testing.T, value string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childVariable+"="+value)
	return cmd
}

// inChild reruns a test that changes the whole process in one of its own, and
// reports whether this is that process.
func inChild(t *testing.T) bool {
	t.Helper()
	if os.Getenv(childVariable) != "" {
		return true
	}
	out, err := child(t, "1").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if strings.Contains(string(out), "--- SKIP") {
		t.Skipf("%s", out)
	}
	return false
}

// limitFiles makes the kernel refuse writes beyond size, until lift.
func limitFiles(t *testing.T, size uint64) (lift func()) {
	var before syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: before.Max}))
	return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before)) }
}

// dropRoot makes file permissions apply.
func dropRoot(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		return
	}
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skip("cannot give up root:", err)
	}
	probe, err := os.MkdirTemp("", "")
	if err != nil {
		t.Skip("no temporary folder without root:", err)
	}
	must(t, os.Remove(probe))
	t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
}

func protect(t *testing.T, dir string) (lift func()) {
	set := func(file, folder os.FileMode) {
		paths, err := filepath.Glob(filepath.Join(dir, "*"))
		must(t, err)
		for _, path := range paths {
			must(t, os.Chmod(path, file))
		}
		must(t, os.Chmod(dir, folder))
	}
	set(0o444, 0o555)
	return func() { set(0o644, 0o755) }
}

// rideOut plays through an outage, ends it, and checks that all was saved once.
func rideOut(t *testing.T, c *cabinet, warning string, end func()) {
	t.Helper()
	before := c.picture()
	var last ledger.ID
	for i := range 40 {
		last = c.play(9000 + i)
		time.Sleep(time.Millisecond) // so that there are many retries
	}
	c.awaitWarning(warning)
	same(t, "an unsaved replay", c.replay(last), replayOf(9039))
	if log := c.log.String(); strings.Count(log, "cannot save") > 1+strings.Count(log, "resumed") {
		t.Errorf("retries were logged:\n%s", log)
	}
	if during := audit(t, c.writer.folder.dir); during.Coins < before.Lifetime.Coins || !during.Balanced {
		t.Errorf("during the outage the audit is %+v", during)
	}
	end()
	c.awaitSaved()
	c.await("the warning gone", func() bool { return c.Warning() != warning })
	want := c.stop()
	same(t, "coins", want.Lifetime.Coins, before.Lifetime.Coins+80)
	c = start(t, c.writer.folder.dir)
	same(t, "after the outage", c.picture(), want)
	same(t, "the replay, now saved", c.replay(last), replayOf(9039))
	c.stop()
}

// folders returns, with what they hold, a folder that was closed, one that lost
// its power, and an empty one.
func folders(t *testing.T) map[string]picture {
	closed, held := used(t, 3)
	running := start(t, t.TempDir())
	running.play(100)
	running.awaitSaved()
	empty := start(t, t.TempDir()).stop()
	return map[string]picture{closed: held, copyOf(t, running.writer.folder.dir): running.stop(), t.TempDir(): empty}
}

func TestDiskFillsUp(t *testing.T) {
	if !inChild(t) {
		return
	}
	for _, room := range []uint64{0, 40_000, 70_000} {
		dir, _ := used(t, 3)
		c := start(t, dir)
		c.play(1)
		c.awaitSaved()
		rideOut(t, c, warnDisk, limitFiles(t, room))
	}
}

func TestDiskFullAtStart(t *testing.T) {
	if !inChild(t) {
		return
	}
	for dir, held := range folders(t) {
		lift := limitFiles(t, 0)
		c := start(t, dir)
		same(t, "loaded", c.picture(), held)
		rideOut(t, c, warnDisk, lift)
	}
}

// BITFALL_SMALL_DISK names a folder on a file system of a few MB, which this
// test fills, such as one from `mount -t tmpfs -o size=4m`.
func TestRealFullDisk(t *testing.T) {
	disk := os.Getenv("BITFALL_SMALL_DISK")
	if disk == "" {
		t.Skip("BITFALL_SMALL_DISK is not set")
	}
	dir, err := os.MkdirTemp(disk, "")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	fill := func() (free func()) {
		ballast := filepath.Join(dir, "ballast")
		if err := os.WriteFile(ballast, make([]byte, 16<<20), 0o644); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("16 MB did not fill %s: %v", disk, err)
		}
		return func() { must(t, os.Remove(ballast)) }
	}
	for range 2 { // at the first start, and at a later one
		free := fill()
		rideOut(t, start(t, dir), warnFull, free)
	}
	c := start(t, dir)
	c.play(1)
	c.awaitSaved()
	rideOut(t, c, warnFull, fill())
}

func TestReadOnlyAtStart(t *testing.T) {
	if !inChild(t) {
		return
	}
	dropRoot(t)
	for dir, held := range folders(t) {
		lift := protect(t, dir)
		c := start(t, dir)
		same(t, "loaded", c.picture(), held)
		c.awaitWarning(warnReadOnly)
		if len(held.Top) > 0 {
			same(t, "a stored replay", c.replay(1), replayOf(100))
		}
		rideOut(t, c, warnReadOnly, lift)
	}
}

func TestDamagedAndReadOnly(t *testing.T) {
	if !inChild(t) {
		return
	}
	dropRoot(t)
	dir, held := used(t, 3)
	damage(t, filepath.Join(dir, databaseName), damages()["zeroed"])
	lift := protect(t, dir)
	c := start(t, dir)
	same(t, "loaded from the backup", c.picture(), held)
	same(t, "a replay from the backup", c.replay(1), replayOf(100))
	rideOut(t, c, warnReadOnly, lift)
}

func TestFolderThatCannotBeMadeYet(t *testing.T) {
	if !inChild(t) {
		return
	}
	dropRoot(t)
	parent := t.TempDir()
	lift := protect(t, parent)
	rideOut(t, start(t, filepath.Join(parent, "bitfall")), warnReadOnly, lift)
}

func TestUnreadDataIsNeverOverwritten(t *testing.T) {
	if !inChild(t) {
		return
	}
	dropRoot(t)
	for _, hidden := range []string{databaseName, "."} {
		dir, _ := used(t, 3)
		before := files(t, dir)
		must(t, os.Chmod(filepath.Join(dir, hidden), 0))
		c := start(t, dir)
		must(t, os.Chmod(filepath.Join(dir, hidden), 0o755))
		c.play(1)
		c.awaitWarning(warnUnread)
		if err := c.Close(); err == nil || !strings.Contains(err.Error(), "could not save") {
			t.Errorf("Close gave %v", err)
		}
		if !maps.Equal(files(t, dir), before) {
			t.Error("the folder changed")
		}
	}
}

func TestDatabaseLockedByAnotherProgram(t *testing.T) {
	dir, _ := used(t, 1)
	c := start(t, dir)
	db, err := connect(c.writer.folder.database, writing)
	must(t, err)
	tx, err := db.Begin()
	must(t, err)
	rideOut(t, c, warnBusy, func() {
		must(t, tx.Rollback())
		must(t, db.Close())
	})
}

// runUntilKilled acts at random, with backups all the while, and prints the
// coins and finished games that are known to be saved.
func runUntilKilled(t *testing.T, dir string) {
	pace := testTiming()
	pace.backupDelay = 0
	c := startWith(t, dir, pace)
	c.take(1) // so that the database is made, and an audit has no cause to warn
	books := c.ledger.Books(ledger.Lifetime)
	r := rand.New(rand.NewPCG(uint64(books.Coins), 7))
	for {
		finished := 0
		for _, mode := range books.Modes {
			finished += mode.Finished
		}
		fmt.Println("saved", books.Coins, finished)
		for range 1 + r.IntN(5) {
			c.act(r)
		}
		c.awaitSaved()
		books = c.ledger.Books(ledger.Lifetime)
	}
}

func TestKilledAtRandomTheBooksBalance(t *testing.T) {
	if dir := os.Getenv(childVariable); dir != "" {
		runUntilKilled(t, dir)
	}
	kills, err := strconv.Atoi(os.Getenv("BITFALL_KILLS"))
	if err != nil {
		kills = 30
	}
	dir, r := t.TempDir(), rand.New(rand.NewPCG(3, 4))
	var last report
	for kill := range kills {
		coins, finished := killOnce(t, dir, time.Duration(r.IntN(60_000))*time.Microsecond)
		now := audit(t, dir)
		if !now.Balanced || now.Warning != "" || now.StoredGames != now.Lifetime.Finished {
			t.Fatalf("kill %d: the books are out: %+v", kill, now)
		}
		if now.Coins < max(coins, last.Coins) || now.StoredGames < max(finished, last.StoredGames) {
			t.Fatalf("kill %d: %d coins and %d games were saved; %d and %d are left",
				kill, coins, finished, now.Coins, now.StoredGames)
		}
		last = now
	}
	s, err := Open(dir, noon, slog.New(slog.DiscardHandler))
	must(t, err)
	must(t, s.Close())
	if wrecks, _ := filepath.Glob(filepath.Join(dir, "*damaged*")); len(wrecks) > 0 || last.Coins == 0 {
		t.Errorf("%d coins were saved, and %v found damaged", last.Coins, wrecks)
	}
}

// killOnce kills a cabinet some time after it has opened, and returns what it
// last knew to be saved.
func killOnce(t *testing.T, dir string, after time.Duration) (coins, finished int) {
	cmd := child(t, dir)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	var killer *time.Timer
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if _, err := fmt.Sscanf(lines.Text(), "saved %d %d", &coins, &finished); err == nil && killer == nil {
			killer = time.AfterFunc(after, func() { _ = cmd.Process.Kill() })
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.Exited() {
		t.Fatalf("the cabinet ended by itself: %v", err)
	}
	return coins, finished
}
