package books_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func same[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		tb.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func marathon() ledger.Table { return ledger.Table{Mode: "marathon", Rules: "a"} }

// A card is a cabinet's data folder, with a real store and a real link when it is switched on.
type card struct {
	tb  testing.TB
	hub *hubtest.Hub
	dir string
	// ahead is how far its clock is out.
	ahead  atomic.Int64
	status atomic.Pointer[wire.Status]

	store   *store.Store
	history *watched
	link    *link.Link
	*ledger.Ledger
}

// watched notes how far the hub has confirmed.
type watched struct {
	*store.Outbox
	delivered atomic.Int64
}

func (w *watched) Delivered(through int64) {
	w.Outbox.Delivered(through)
	w.delivered.Store(through)
}

func blankCard(tb testing.TB, hub *hubtest.Hub, name string) *card {
	c := &card{tb: tb, hub: hub, dir: tb.TempDir()}
	c.status.Store(&wire.Status{Name: name, Version: "test"})
	tb.Cleanup(c.off)
	return c
}

// newCard has joined, and is switched off.
func newCard(tb testing.TB, hub *hubtest.Hub, name string) *card {
	return blankCard(tb, hub, name).join(hub)
}

func (c *card) join(hub *hubtest.Hub) *card {
	m := hub.Admit(c.status.Load().Name)
	data, err := json.Marshal(link.Saved{Version: 1, Key: m.Key, Hub: m.Hub, Addresses: m.Addresses})
	must(c.tb, err)
	must(c.tb, os.WriteFile(filepath.Join(c.dir, link.FileName), data, 0o600))
	c.hub = hub
	return c
}

func (c *card) id() wire.CabinetID {
	saved, err := link.Load(c.dir)
	must(c.tb, err)
	return saved.Key.CabinetID()
}

func (c *card) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }

// on switches the cabinet on, with its network unplugged.
func (c *card) on() *card {
	c.tb.Helper()
	if c.store != nil {
		return c
	}
	var err error
	c.store, err = store.Open(c.dir, c.now, slog.New(slog.DiscardHandler))
	must(c.tb, err)
	c.Ledger, c.history = c.store.Ledger(), &watched{Outbox: c.store.Outbox(func() bool { return true })}
	c.SetPricing(ledger.Pricing{UnitValue: ledger.Money{Currency: "GBP", Amount: 20}})
	return c
}

// plug connects the cabinet. Each time counts as a new boot, as far as the hub can tell.
func (c *card) plug() *card {
	if c.on().link == nil {
		c.history.delivered.Store(-1)
		c.link = link.Open(c.dir, slog.New(slog.DiscardHandler))
		c.link.Start(outbox.New(c.history, outbox.Options{Status: c.status.Load, Now: c.now}))
	}
	return c
}

func (c *card) unplug() {
	if c.link != nil {
		c.link.Close()
		c.link = nil
	}
}

func (c *card) off() {
	if c.unplug(); c.store != nil {
		c.saved()
		_ = c.store.Close() // a busy machine may take too long over the time powered
		hubtest.Eventually(c.tb, "the folder to be free", func() bool { return free(c.dir) })
		c.store = nil
	}
}

// saved waits until the database has all that the ledger does, by the time powered, which a hub is not told of.
func (c *card) saved() {
	c.tb.Helper()
	c.Tick()
	c.Flush()
	want := c.Books(ledger.Lifetime).Powered
	hubtest.Eventually(c.tb, "the ledger to be saved", func() bool {
		stored, err := store.Snapshot(c.dir, c.now)
		return err == nil && stored.Books(ledger.Lifetime).Powered == want
	})
}

// sync returns once the hub has everything.
func (c *card) sync() *card {
	c.tb.Helper()
	c.plug().saved()
	hubtest.Eventually(c.tb, "the outbox to empty", func() bool {
		ends, err := c.history.History(c.tb.Context())
		return err == nil && c.history.delivered.Load() == append(ends, wire.Position{})[0].Change
	})
	return c
}

func (c *card) coins(n int) *card {
	for range n {
		c.on().Coin(1)
	}
	return c
}

// play is a coin and a game.
func (c *card) play(points int) ledger.ID {
	c.coins(1).Start("marathon", 1, 1)
	return c.Finish(ledger.Game{Table: marathon(), Players: 1, Points: points, Ticks: 600}, replayOf(points)).ID
}

func replayOf(points int) []byte { return fmt.Appendf(nil, "the replay of %d", points) }

func (c *card) gameID(id ledger.ID) wire.GameID { return wire.GameID(c.VenueID(id)) }

// clone copies the card as it is now, running or not.
func (c *card) clone() *card {
	c.tb.Helper()
	if c.store != nil {
		c.saved()
	}
	copied := blankCard(c.tb, c.hub, c.status.Load().Name)
	must(c.tb, store.Copy(c.dir, copied.dir))
	if key, err := os.ReadFile(filepath.Join(c.dir, link.FileName)); err == nil {
		must(c.tb, os.WriteFile(filepath.Join(copied.dir, link.FileName), key, 0o600))
	}
	return copied
}

func coinsByCabinet(tb testing.TB, hub *hubtest.Hub) map[wire.CabinetID]int64 {
	tb.Helper()
	all, err := books.Audit(tb.Context(), hub.Dir)
	must(tb, err)
	coins := map[wire.CabinetID]int64{}
	for _, c := range all {
		coins[c.ID] = c.Coins
	}
	return coins
}

func total(tb testing.TB, hub *hubtest.Hub) books.Figures {
	tb.Helper()
	rows, err := hub.Books.Takings(tb.Context(), books.Query{})
	must(tb, err)
	return append(rows, books.Row{})[0].Figures
}

func (c *card) notices() (kinds []cabinets.NoticeKind) {
	c.tb.Helper()
	found, err := c.hub.Cabinets.Find(c.tb.Context(), c.id())
	must(c.tb, err)
	for _, notice := range found.Notices {
		kinds = append(kinds, notice.Kind)
	}
	slices.Sort(kinds)
	return kinds
}

// heldGame is a game as the intake has it.
type heldGame struct {
	Cabinet wire.CabinetID
	Name    string
	Player  wire.PlayerID
	Listed  bool
}

func gamesAt(tb testing.TB, hub *hubtest.Hub) map[wire.GameID]heldGame {
	tb.Helper()
	type row struct {
		id wire.GameID
		heldGame
	}
	rows, err := view.Rows(tb.Context(), hub.View.DB, func(r *row) []any {
		return []any{&r.id, &r.Cabinet, &r.Name, &r.Player, &r.Listed}
	}, "SELECT id, cabinet, name, player, listed FROM taken_games WHERE replaced_by = ''")
	must(tb, err)
	games := map[wire.GameID]heldGame{}
	for _, r := range rows {
		games[r.id] = r.heldGame
	}
	return games
}

func free(dir string) bool {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }()
	locked, _ := lock.TryLock()
	return locked
}
