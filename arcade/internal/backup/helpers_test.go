package backup

import (
	"bytes"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/store"
	"bitfall/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noon() time.Time { return time.Date(2026, 6, 6, 12, 0, 0, 0, time.UTC) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

// card is one machine's config and data folder.
type card struct {
	*testing.T
	config.Source
}

// newCard with no text has the stock config, which says free_play = true.
func newCard(t *testing.T, toml string) card {
	dir, stock := t.TempDir(), read(t, "../../../cabinet.toml")
	c := card{t, config.Source{Defaults: []byte(stock), File: dir + "/etc/cabinet.toml", DataDir: dir + "/data"}}
	if toml == "" {
		toml = stock
	}
	write(t, c.File, toml)
	return c
}

func (c card) beside(name string) string { return filepath.Join(filepath.Dir(c.File), name) }

// run switches the cabinet on, does some work and switches it off. It fails on any sign of damage.
func (c card) run(work func(*store.Store, *config.Keeper, *arcade.Settings)) {
	c.Helper()
	log := slog.New(slog.DiscardHandler)
	_, err := Finish(c.Source, noon())
	must(c.T, err)
	books, err := store.Open(c.DataDir, noon, log)
	must(c.T, err)
	keeper, first, err := config.Keep(c.Source, log)
	must(c.T, err)
	if keeper.Recovered() || first.LastGood || len(first.Problems) > 0 || books.Warning() != "" {
		c.Errorf("the cabinet warns of %q and %q", first.Problems, books.Warning())
	}
	work(books, keeper, first.Settings)
	// Closing gives a slow disk under a second, so all is seen to be saved first.
	keeper.Keep(first.Settings, first.Settings)
	c.eventually("the settings", func() bool { _, saved := keeper.Poll(); return saved })
	keeper.Close()
	_ = books.Close()
	AwaitFree(c.DataDir)
}

func (c card) eventually(what string, done func() bool) {
	c.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatalf("still waiting for %s", what)
		}
	}
}

func (c card) take(books *store.Store, coins int) {
	want := c.coins() + coins
	for range coins {
		books.Ledger().Coin(1)
	}
	c.eventually("the coins", func() bool { books.Ledger().Tick(); return c.coins() == want })
}

func (c card) coins() int {
	books, err := store.Snapshot(c.DataDir, noon)
	must(c.T, err)
	return books.Credits()
}

// started is the settings that the cabinet starts on.
func (c card) started() (settings *arcade.Settings) {
	c.Helper()
	c.run(func(_ *store.Store, _ *config.Keeper, s *arcade.Settings) { settings = s })
	return settings
}

// state is all that audit and check show.
func (c card) state() string {
	c.Helper()
	var out bytes.Buffer
	must(c.T, store.Audit(&out, c.DataDir, store.JSON, noon()))
	loaded, err := config.Load(c.Source)
	must(c.T, err)
	must(c.T, loaded.WriteJSON(&out))
	return out.String()
}

func (c card) backUp() string {
	c.Helper()
	var out bytes.Buffer
	_, err := Write(&out, c.Source, noon())
	must(c.T, err)
	path := filepath.Join(c.TempDir(), "backup")
	write(c.T, path, out.String())
	return path
}

func (c card) tryRestore(path string, scope Scope) (saved string, err error) {
	file, err := Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return file.Restore(c.Source, scope, noon())
}

func (c card) restore(path string, scope Scope) (saved string) {
	c.Helper()
	saved, err := c.tryRestore(path, scope)
	must(c.T, err)
	return saved
}

// files is everything on the card.
func (c card) files() map[string]string {
	files := map[string]string{}
	must(c.T, filepath.WalkDir(filepath.Dir(c.DataDir), func(path string, entry fs.DirEntry, err error) error {
		if files[path] = ""; err == nil && !entry.IsDir() {
			files[path] = read(c.T, path)
		}
		return err
	}))
	return files
}
