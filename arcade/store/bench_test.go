package store

import (
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/ledger"
)

// busyFolder holds games in seven modes, at 1000 a day, with full tables and
// 100 replays of 20 KB.
func busyFolder(b *testing.B, games int) string {
	dir := b.TempDir()
	path := filepath.Join(dir, databaseName)
	must(b, create(path))
	runSQL(b, path, fmt.Sprintf(`BEGIN;
		CREATE TEMP VIEW n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %[1]d)
			SELECT i, i * 7919 %% 1000003 AS score, %[2]d - (%[1]d - i) / 1000 AS day FROM n;
		INSERT INTO score_tables SELECT i, 'mode' || i, 'a', 'score', 0 FROM n LIMIT 7;
		INSERT INTO games SELECT i, 1 + i %% 7, day * 86400, day, 'ABC', 1, score, 90, 9, 9000,
			0, '', 0, 0, 0, 0, 1, 0, -score, 0 FROM n;
		INSERT INTO play_days SELECT day, max(id) FROM games GROUP BY day ORDER BY day DESC LIMIT 3;
		INSERT INTO accounts SELECT counter, date(day * 86400, 'unixepoch'), 1000, 1000
			FROM (SELECT DISTINCT day FROM games), (SELECT 'games_by_day' AS counter UNION SELECT 'coins_by_day');
		INSERT INTO replays SELECT id, randomblob(20000) FROM games ORDER BY id DESC LIMIT 100;
		UPDATE meta SET last_id = %[1]d;
		COMMIT`, games, ledger.DayOf(noon())))
	return dir
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// benchmarkOpen times Open alone. Its CPU figure takes in Close and the writer.
func benchmarkOpen(b *testing.B, dir func() string) {
	began := cpuTime(b)
	for b.Loop() {
		s, err := Open(dir(), noon, slog.New(slog.DiscardHandler))
		must(b, err)
		b.StopTimer()
		must(b, s.Close())
		b.StartTimer()
	}
	b.ReportMetric(milliseconds(cpuTime(b)-began)/float64(b.N), "cpu-ms/op")
	before := liveHeap()
	c := start(b, dir())
	b.ReportMetric((liveHeap()-before)/1000, "heap-KB")
	must(b, c.Close())
}

// coinsUntil reports how long coins take to be committed.
func coinsUntil(b *testing.B, c *cabinet, done func() bool) {
	var waits []time.Duration
	for len(waits) == 0 || !done() {
		began := time.Now()
		c.ledger.Coin(1)
		c.awaitSaved()
		waits = append(waits, time.Since(began))
		time.Sleep(20 * time.Millisecond)
	}
	slices.Sort(waits)
	b.ReportMetric(milliseconds(waits[len(waits)/2]), "median-ms")
	b.ReportMetric(milliseconds(waits[len(waits)-1]), "worst-ms")
	b.ReportMetric(float64(len(waits)), "coins")
	b.ReportMetric(0, "ns/op")
	began := time.Now()
	must(b, c.Close())
	b.ReportMetric(milliseconds(time.Since(began)), "close-ms")
}

func BenchmarkFirstRun(b *testing.B) { benchmarkOpen(b, b.TempDir) }

func BenchmarkGames(b *testing.B) {
	for _, games := range []int{10_000, 1_000_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) { benchmarkFolder(b, busyFolder(b, games)) })
	}
}

func benchmarkFolder(b *testing.B, dir string) {
	b.Run("Open", func(b *testing.B) {
		benchmarkOpen(b, func() string { return dir })
		b.ReportMetric(float64(fileSize(filepath.Join(dir, databaseName)))/1e6, "file-MB")
	})
	b.Run("Books", func(b *testing.B) {
		c := start(b, dir)
		for b.Loop() {
			c.ledger.Books(ledger.Lifetime)
		}
	})
	b.Run("Audit", func(b *testing.B) {
		for b.Loop() {
			must(b, Audit(io.Discard, dir, JSON, noon()))
		}
	})
	b.Run("CoinsDuringBackup", func(b *testing.B) {
		pace := normalTiming()
		pace.backupDelay = 0
		c := startWith(b, dir, pace)
		before, began := modified(c.writer.folder.backup), time.Now()
		coinsUntil(b, c, func() bool {
			return modified(c.writer.folder.backup) != before && time.Since(began) > time.Second
		})
	})
}
