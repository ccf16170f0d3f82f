package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"bitfall/arcade/ledger"
	"bitfall/arcade/logtest"
)

const (
	warnFull       = "Not saving: the disk is full"
	warnReadOnly   = "Not saving: the data folder is read-only"
	warnBusy       = "Not saving: the database is locked"
	warnDisk       = "Not saving: disk error"
	warnUnread     = "Not saving: data unreadable, restart"
	warnRestored   = "Damaged data: restored from backup"
	warnStartedNew = "Damaged data, no backup: books restarted"
	warnRewritten  = "Damaged data: rewritten from memory"
	warnBehind     = "Damaged data: the latest changes are lost"
	warnUnbalanced = "Damaged data: the books do not add up"
)

func noon() time.Time { return time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC) }

func marathon() ledger.Table { return ledger.Table{Mode: "marathon", Rules: "a"} }

func pricing() ledger.Pricing {
	return ledger.Pricing{SlotUnits: [2]int{1, 5}, UnitsPerCredit: 2, MaxCredits: 9}
}

// testTiming backs up only at Close, and is patient with a busy machine.
func testTiming() timing {
	return timing{retry: 5 * time.Millisecond, backupDelay: time.Hour, closeBackup: time.Minute, closeLimit: time.Minute}
}

// A cabinet is an open store with a clock that the test sets.
type cabinet struct {
	*Store
	t   testing.TB
	now time.Time
	log logtest.Buffer
}

func start(t testing.TB, dir string) *cabinet { return startWith(t, dir, testTiming()) }

func startWith(t testing.TB, dir string, pace timing) *cabinet {
	t.Helper()
	c := &cabinet{t: t, now: noon()}
	var err error
	c.Store, err = open(dir, func() time.Time { return c.now }, slog.New(slog.NewTextHandler(&c.log, nil)), pace)
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	c.ledger.SetPricing(pricing())
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (c *cabinet) await(what string, done func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(200 * time.Microsecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("never saw %s; warning %q; log:\n%s", what, c.Warning(), &c.log)
		}
	}
}

func (c *cabinet) awaitSaved() {
	c.t.Helper()
	c.await("everything saved", func() bool { return len(c.writer.queue.waiting()) == 0 })
}

func (c *cabinet) awaitWarning(want string) {
	c.t.Helper()
	c.await(fmt.Sprintf("the warning %q", want), func() bool { return c.Warning() == want })
}

func (c *cabinet) replay(id ledger.ID) (data []byte) {
	c.t.Helper()
	c.await("the replay", func() bool {
		var status ledger.ReplayStatus
		data, status = c.ledger.Replay(id)
		return status != ledger.ReplayLoading
	})
	return data
}

func replayOf(points int) []byte { return bytes.Repeat(fmt.Appendf(nil, "%d;", points), 400) }

// play is one paid visit.
func (c *cabinet) play(points int) ledger.ID {
	c.ledger.Coin(1)
	c.ledger.Coin(1)
	c.ledger.Start("marathon", 1, 1)
	id := c.ledger.Finish(ledger.Game{Table: marathon(), Players: 1, Points: points, Ticks: 3600}, replayOf(points)).ID
	c.ledger.SetName(id, "ABC")
	return id
}

// act does one thing at random, of all that a ledger can do.
func (c *cabinet) act(r *rand.Rand) {
	l := c.ledger
	table := ledger.Table{Mode: fmt.Sprint("mode", r.IntN(2)), Rules: "a", Ranking: ledger.Ranking(r.IntN(4))}
	l.Tick()
	switch n := r.IntN(1000); {
	case n < 200:
		l.Coin(1 + r.IntN(2))
	case n < 220:
		l.ServiceCredit()
	case n < 400:
		l.Start(table.Mode, 1+r.IntN(2), r.IntN(3))
	case n < 420:
		l.Continue(1)
	case n < 900:
		game := ledger.Game{
			Table: table, Players: 1 + r.IntN(2), Points: r.IntN(30), Lines: r.IntN(99), Level: r.IntN(20),
			Ticks: r.IntN(30), Grade: r.IntN(4), GradeName: "S1", GradeTicks: r.IntN(9), Stage: r.IntN(5),
			Completed: r.IntN(4) > 0, Continues: r.IntN(8) / 6, Unranked: r.IntN(9) == 0,
		}
		id := l.Finish(game, replayOf(game.Points)).ID
		if r.IntN(9) == 0 {
			game.Continues = 1
			id = l.Extend(ledger.Earlier{ID: id, Ticks: game.Ticks}, game, replayOf(game.Points)).ID
		}
		l.SetName(id, fmt.Sprint("É", r.IntN(99)))
	case n < 930:
		if top := l.Top(table); len(top) > 0 {
			l.DeleteScore(top[r.IntN(len(top))].ID)
		}
	case n < 950:
		c.now = noon().Add(time.Duration(r.IntN(72)-12) * time.Hour)
	case n < 970:
		l.SetPricing(ledger.Pricing{
			SlotUnits: [2]int{1, 5}, UnitsPerCredit: 1 + r.IntN(4), MaxCredits: r.IntN(9),
			UnitValue: ledger.Money{Currency: []string{"", "EUR", "JPY"}[n%3], Amount: int64(n)},
		})
	case n < 985:
		l.Crash(table.Mode, "boom", replayOf(n))
		l.Refund(1)
	case n < 993:
		l.ClearCredits()
	case n < 998:
		l.ClearPeriod()
	case n < 999:
		l.ClearTable(table)
	default:
		l.ClearScores()
	}
}

// A picture is all that a ledger shows.
type picture struct {
	Balance          ledger.Balance
	Period, Lifetime ledger.Books
	Top, Today       [][]ledger.Score
	Collections      []ledger.Collection
}

func (c *cabinet) picture() picture {
	c.now = noon()
	l := c.ledger
	l.SetPricing(pricing())
	p := picture{Balance: l.Balance(), Period: l.Books(ledger.Period), Lifetime: l.Books(ledger.Lifetime)}
	p.Collections = l.Collections()
	for _, table := range l.Tables() {
		p.Top, p.Today = append(p.Top, l.Top(table)), append(p.Today, l.Today(table))
	}
	return p
}

// stop closes the cabinet and returns what it held.
func (c *cabinet) stop() picture {
	c.t.Helper()
	p := c.picture()
	must(c.t, c.Close())
	return p
}

// used returns a closed folder in which games were played.
func used(t testing.TB, games int) (dir string, held picture) {
	t.Helper()
	dir = t.TempDir()
	c := start(t, dir)
	for i := range games {
		c.play(100 + i)
	}
	return dir, c.stop()
}

func audit(t testing.TB, dir string) (r report) {
	t.Helper()
	must(t, json.Unmarshal([]byte(printed(t, dir, JSON)), &r))
	return r
}

func printed(t testing.TB, dir string, format Format) string {
	t.Helper()
	var out strings.Builder
	must(t, Audit(&out, dir, format, noon()))
	return out.String()
}

func runSQL(t testing.TB, path, statements string) {
	t.Helper()
	must(t, using(path, writing, func(db *sql.DB) error {
		_, err := db.Exec(statements)
		return err
	}))
}

// files returns the bytes of each file in dir.
func files(t testing.TB, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	all := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		all[entry.Name()] = string(data)
	}
	return all
}

// copyOf returns a copy of dir: of one in use, what a power cut would leave.
func copyOf(t testing.TB, dir string) string {
	t.Helper()
	target := t.TempDir()
	must(t, os.CopyFS(target, os.DirFS(dir)))
	return target
}

func TestEverythingSurvivesARestart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "odd ?#%20 é")
	r := rand.New(rand.NewPCG(1, 2))
	c := start(t, dir)
	for range 8 {
		for range 300 {
			c.act(r)
		}
		want := c.stop()
		c = start(t, dir)
		same(t, "after a restart", c.picture(), want)
		same(t, "warning", c.Warning(), "")
		for _, top := range want.Top {
			if top[0].HasReplay {
				same(t, "replay", c.replay(top[0].ID), replayOf(top[0].Points))
			}
		}
		report := audit(t, dir)
		same(t, "balanced", report.Balanced, true)
		same(t, "stored games", report.StoredGames, report.Lifetime.Finished)
	}
}

func TestCommitsAreFullySynchronous(t *testing.T) {
	c := start(t, t.TempDir())
	c.play(1)
	c.awaitSaved()
	var level int
	must(t, c.writer.db.QueryRow("PRAGMA synchronous").Scan(&level))
	same(t, "PRAGMA synchronous", level, 2)
}

func TestScoreIsStoredBeforeItsInitials(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	c.ledger.Finish(ledger.Game{Table: marathon(), Points: 7}, nil)
	c.awaitSaved()
	top := start(t, copyOf(t, dir)).ledger.Top(marathon())
	if len(top) != 1 || top[0].Points != 7 || top[0].HasReplay {
		t.Fatalf("after a power cut the table is %+v", top)
	}
}

func TestReplaysOnDiskAreBounded(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	for i := range 60 {
		c.play(1000 - i)
		c.awaitSaved()
	}
	same(t, "replays of the best twelve and the latest twenty", len(audit(t, dir).Replays), 32)
	same(t, "the record's replay", c.replay(1), replayOf(1000))
	same(t, "a pruned replay", c.replay(13), nil)
}

func TestIdleCabinetWritesNothing(t *testing.T) {
	dir, _ := used(t, 3)
	pace := testTiming()
	pace.backupDelay = 0
	c := startWith(t, dir, pace)
	c.replay(1) // the writer has now opened the database
	stamps := func() [][2]int64 {
		return [][2]int64{modified(c.writer.folder.database), modified(c.writer.folder.backup)}
	}
	before := stamps()
	for range 3600 * 60 {
		c.ledger.Tick()
	}
	c.replay(2)
	time.Sleep(50 * time.Millisecond)
	same(t, "file times", stamps(), before)
	must(t, c.Close())
	same(t, "seconds powered, saved at Close", audit(t, dir).Lifetime.PoweredSeconds, 3600)
}

func TestFrameLoopCallsDoNotAllocate(t *testing.T) {
	dir, _ := used(t, 3)
	c := start(t, dir)
	c.replay(1)
	allocations := testing.AllocsPerRun(1000, func() {
		c.ledger.Tick()
		c.ledger.Replay(1)
		c.Warning()
	})
	same(t, "allocations", allocations, 0)
}

func TestSecondCabinetIsRefused(t *testing.T) {
	dir := t.TempDir()
	first := start(t, dir)
	_, err := Open(dir, noon, slog.New(slog.DiscardHandler))
	if !errors.Is(err, errInUse) || !strings.Contains(err.Error(), dir) {
		t.Fatalf("a second Open gave %v", err)
	}
	first.play(5)
	want := first.stop()
	same(t, "once the first has closed", start(t, dir).picture(), want)
}

func TestCommitThatSeemedToFailIsNotRepeated(t *testing.T) {
	dir, _ := used(t, 1)
	w := newWriter(newFolder(dir), slog.New(slog.DiscardHandler), testTiming())
	l, err := w.load(noon)
	must(t, err)
	l.Coin(1)
	entries, waiting := w.entries, w.queue.waiting()
	must(t, w.save())
	w.entries, w.queue.entries = entries, waiting // as if the commit had returned an error
	l.Coin(1)
	must(t, w.finish())
	same(t, "coins", audit(t, dir).Coins, 4)
}

func TestDefaultDir(t *testing.T) {
	t.Setenv("STATE_DIRECTORY", "/var/lib/bitfall:/var/lib/other")
	same(t, "under systemd", DefaultDir(), "/var/lib/bitfall")
	t.Setenv("STATE_DIRECTORY", "")
	if dir := DefaultDir(); !filepath.IsAbs(dir) || filepath.Base(dir) != "bitfall" {
		t.Errorf("DefaultDir() = %q", dir)
	}
}
