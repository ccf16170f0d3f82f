package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"bitfall/arcade"
	"bitfall/arcade/devices"
	"bitfall/arcade/hours"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/kept"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
	"bitfall/config"
)

// boot is the parts of a cabinet that keep files, started as the program starts them.
type boot struct {
	testing.TB
	books  *store.Store
	keeper *config.Keeper
	source config.Source
	news   arcade.SettingsUpdate
}

func powerOn(tb testing.TB, source config.Source) *boot {
	tb.Helper()
	b, log := &boot{TB: tb, source: source}, slog.New(slog.DiscardHandler)
	var err error
	b.books, err = store.Open(source.DataDir, time.Now, log)
	check(tb, err)
	b.keeper, b.news, err = config.Keep(source, log)
	check(tb, err)
	b.books.Ledger().SetPricing(ledger.Pricing{UnitValue: ledger.Money{Currency: "USD", Amount: coinValue}})
	if b.keeper.Recovered() {
		b.books.Ledger().NoteLoss(ledger.SettingsDamaged)
	}
	return b
}

func (b *boot) coins() int { return b.books.Ledger().Books(ledger.Lifetime).Coins }

// take returns once the coins are saved.
func (b *boot) take(coins int) {
	b.Helper()
	for i := range coins {
		b.books.Ledger().Coin(1 + i%2)
		eventually(b, "a coin to be saved", func() bool {
			b.books.Ledger().Tick()
			saved, err := auditOf(b.source.DataDir)
			return err == nil && saved.Coins == b.coins()
		})
	}
}

// change returns once the edit is saved.
func (b *boot) change(edit func(*arcade.Settings)) {
	after := *b.news.Settings
	edit(&after)
	b.keeper.Keep(b.news.Settings, &after)
	eventually(b, "the edit to be saved", func() bool { _, saved := b.keeper.Poll(); return saved })
}

func (b *boot) off() {
	b.keeper.Close()
	_ = b.books.Close() // on a busy machine it may run out of time, which is as good as a power cut
}

func auditOf(dir string) (a audit, err error) {
	var printed bytes.Buffer
	if err := store.Audit(&printed, dir, store.JSON, time.Now()); err != nil {
		return a, err
	}
	return a, json.Unmarshal(printed.Bytes(), &a)
}

const (
	coinsTaken = 12
	coinValue  = 25
)

// menuCoins is the price as the menu left it.
func menuCoins(c arcade.CoinSettings) arcade.CoinSettings {
	c.FreePlay, c.CoinsPerCredit, c.Currency, c.CoinValue = false, 4, "USD", coinValue
	c.Bonus[0] = ledger.Deal{Credits: 3, Units: 8}
	c.FreeHours = hours.WeekOf(hours.Range{Days: 1 << time.Monday, From: 17 * time.Hour, Until: 19 * time.Hour})
	return c
}

// usedFolders returns data folders that hold the same coins and price: one that was closed, and two that lost their
// power, before and after the backup of the last coins.
func usedFolders(t *testing.T, source config.Source) map[string]string {
	snapshot := func() string {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS(source.DataDir)))
		return dir
	}
	seats := "{\n  \"version\": 1,\n  \"seats\": [{\"name\": \"Left\"}, {\"name\": \"Right\"}]\n}\n"
	check(t, os.WriteFile(filepath.Join(source.DataDir, "seats.json"), []byte(seats), 0o644))
	b := powerOn(t, source)
	b.change(func(s *arcade.Settings) { s.Coins = menuCoins(s.Coins) })
	b.take(3)
	b.books.Ledger().Collect()
	b.books.Ledger().Start("marathon", 1, 1)
	b.books.Ledger().Finish(ledger.Game{Table: ledger.Table{Mode: "marathon"}, Points: 7}, []byte("replay"))
	b.off()
	awaitRelease(t, source.DataDir)
	older, err := os.ReadFile(filepath.Join(source.DataDir, "backup.db"))
	check(t, err)

	b = powerOn(t, source)
	b.take(coinsTaken - 3)
	eventually(t, "the backup", func() bool {
		newer, err := os.ReadFile(filepath.Join(source.DataDir, "backup.db"))
		return err == nil && !bytes.Equal(newer, older)
	})
	folders := map[string]string{"cut after its backup": snapshot(), "cut before its backup": snapshot()}
	check(t, os.WriteFile(filepath.Join(folders["cut before its backup"], "backup.db"), older, 0o644))
	b.off()
	awaitRelease(t, source.DataDir)
	folders["closed"] = snapshot()
	return folders
}

// awaitRelease waits for a store whose Close ran out of time.
func awaitRelease(tb testing.TB, dir string) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	eventually(tb, "the data folder", func() bool { locked, _ := lock.TryLock(); return locked })
	check(tb, lock.Close())
}

// harm damages a file in one of the ways that a card does, and says how.
func harm(tb testing.TB, path string, random *rand.Rand) string {
	const sector = 512
	data, err := os.ReadFile(path)
	check(tb, err)
	way := random.IntN(8)
	if way == 0 || len(data) == 0 {
		check(tb, os.Remove(path))
		return "deleted"
	}
	// Most of a database's page is empty, so aim at bytes that hold something, and often at the header.
	at := random.IntN(len(data))
	for tries := 0; data[at] == 0 && tries < 200; tries++ {
		at = random.IntN(len(data))
	}
	if random.IntN(4) == 0 {
		at = random.IntN(min(len(data), 100))
	}
	block := data[at/sector*sector : min(at/sector*sector+sector, len(data))]
	var how string
	switch way {
	case 1:
		data, how = data[:at], "cut"
	case 2:
		how = "sector zeroed"
		clear(block)
	case 3:
		how = "sector scrambled"
		for i := range block {
			block[i] = byte(random.Uint32())
		}
	default:
		bit := random.IntN(8)
		how = fmt.Sprint("bit ", bit, " flipped")
		data[at] ^= 1 << bit
	}
	check(tb, os.WriteFile(path, data, 0o644))
	return fmt.Sprint(how, " at ", at)
}

func filesIn(tb testing.TB, dir string) (names []string) {
	check(tb, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// BITFALL_DAMAGES is how many times each file of each folder is damaged.
func TestNoDamageToOneFileLosesMoneyInSilence(t *testing.T) {
	rounds, err := strconv.Atoi(os.Getenv("BITFALL_DAMAGES"))
	if err != nil {
		rounds = 2
	}
	headless(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defaults, err := os.ReadFile("../../cabinet.toml")
	check(t, err)
	source := config.Source{Defaults: defaults, File: filepath.Join(t.TempDir(), "cabinet.toml"), DataDir: t.TempDir()}
	check(t, os.WriteFile(source.File, []byte("coins.slot_values = [1, 2]\n"), 0o644))

	folders, seen := usedFolders(t, source), map[string]bool{}
	for i, state := range slices.Sorted(maps.Keys(folders)) {
		for j, name := range filesIn(t, folders[state]) {
			seen[name] = true
			if !kept.Claims("", filepath.Join(folders[state], name)) {
				t.Errorf("a command's output could overwrite %s", name)
			}
			times := rounds
			if name == "bitfall.db" || name == "bitfall.db-wal" {
				times *= 6
			}
			for round := range times {
				check(t, os.RemoveAll(source.DataDir))
				check(t, os.CopyFS(source.DataDir, os.DirFS(folders[state])))
				how := harm(t, filepath.Join(source.DataDir, name), rand.New(rand.NewPCG(uint64(i*100+j), uint64(round))))
				if name == "seats.json" {
					controls, err := devices.Open(devices.Options{DataDir: source.DataDir, Log: slog.New(slog.DiscardHandler)})
					check(t, err)
					controls.Close()
				}
				// Only the database and its log hold coins that a backup does not.
				mayLose := state == "cut before its backup" && (name == "bitfall.db" || name == "bitfall.db-wal")
				if fault := survive(t, source, mayLose); fault != "" {
					t.Errorf("%s, %s %s: %s", state, name, how, fault)
				}
			}
		}
	}
	if len(seen) != 10 {
		t.Errorf("the files damaged were %v", seen)
	}
}

func dollars(coins int) []ledger.Money {
	return []ledger.Money{{Currency: "USD", Amount: int64(coins) * coinValue}}
}

// survive boots twice on a damaged folder, and says what went wrong.
func survive(t *testing.T, source config.Source, mayLose bool) string {
	want := coinsTaken
	for range 2 {
		b := powerOn(t, source)
		coins, price := b.coins(), b.news.Settings.Coins
		warning, collections := b.books.Warning(), b.books.Ledger().Collections()
		money := b.books.Ledger().Books(ledger.Lifetime).Money
		b.take(1)
		b.off()
		awaitRelease(t, source.DataDir)
		saved, err := auditOf(source.DataDir)
		switch {
		case err != nil:
			return err.Error()
		case price != menuCoins(price) || price.SlotValues != [2]int{1, 2}:
			return fmt.Sprintf("the price is %+v", price)
		case !slices.Equal(money, dollars(coins)) || len(collections) != 1 ||
			!slices.Equal(collections[0].Money, dollars(3)):
			return fmt.Sprintf("%d coins are worth %v, and the collections are %+v", coins, money, collections)
		case coins != want && !mayLose:
			return fmt.Sprintf("%d coins of %d, with the warning %q", coins, want, warning)
		case coins < coinsTaken && (warning == "" || saved.Warning == ""), coins > want:
			return fmt.Sprintf("%d coins of %d, with the warnings %q and %q", coins, want, warning, saved.Warning)
		case saved.Coins != coins+1:
			return fmt.Sprintf("%d coins were saved of %d", saved.Coins, coins+1)
		}
		want, mayLose = coins+1, false
	}
	return ""
}

// The log's reader is gone, and the cabinet has damage to report.
func TestDamageIsReportedAfterEveryBoot(t *testing.T) {
	t.Parallel()
	s := newSite(t, "320x240", "coins.free_play = false")
	p := s.Launch()
	s.AwaitScreen("title")
	eventually(t, "a coin", func() bool { s.Keys("5"); return s.audit().Coins > 0 })
	p.Stop(syscall.SIGTERM)
	for _, name := range []string{"bitfall.db", "backup.db"} {
		check(t, os.WriteFile(filepath.Join(s.Dir, "data", name), make([]byte, 4096), 0o644))
	}
	for range 2 {
		reader, writer, err := os.Pipe()
		check(t, errors.Join(err, reader.Close(), os.Remove(filepath.Join(s.Dir, "events"))))
		unread := s.Command("--events", "events")
		unread.Stdout, unread.Stderr = writer, writer
		p = cabinettest.Start(t, unread)
		check(t, writer.Close())
		s.AwaitScreen("title")
		eventually(t, "the new books", func() bool { return s.Command("audit").Run() == nil })
		if status := p.Stop(syscall.SIGTERM); status != 0 {
			t.Fatalf("with nobody to read the log, the status is %d", status)
		}
	}
	report, _ := s.Command("doctor").Output() // it fails, having found a fault
	if !strings.Contains(s.audit().Warning, "books restarted") || !bytes.Contains(report, []byte("FAULT  Damaged data")) {
		t.Errorf("the audit warns %q, and the doctor says:\n%s", s.audit().Warning, report)
	}
}
