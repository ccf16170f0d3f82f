package books_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const day = 24 * time.Hour

func pounds(pence int64) []ledger.Money { return []ledger.Money{{Currency: "GBP", Amount: pence}} }

func takings(t *testing.T, hub *hubtest.Hub, q books.Query) []books.Row {
	t.Helper()
	rows, err := hub.Books.Takings(t.Context(), q)
	must(t, err)
	return rows
}

func TestTakingsByCabinetDayAndMode(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	a, b := newCard(t, hub, "A"), newCard(t, hub, "B")
	a.ahead.Store(int64(-3 * day))
	a.play(100)
	then := a.CurrentDay()
	a.ahead.Store(0)
	today := a.CurrentDay()
	a.coins(2).Start("versus", 2, 2)
	a.Start("versus", 2, 0)
	a.ServiceCredit()
	collected := a.Collect()
	a.sync()
	b.on().SetPricing(ledger.Pricing{UnitValue: ledger.Money{Currency: "EUR", Amount: 50}})
	b.coins(1).sync()

	both := append([]ledger.Money{{Currency: "EUR", Amount: 50}}, pounds(60)...)
	same(t, "lifetime", total(t, hub),
		books.Figures{Coins: 4, Money: both, Games: 3, Paid: 2, Credits: 3, ServiceCredits: 1})
	days := takings(t, hub, books.Query{Cabinet: a.id(), From: then, To: today, By: books.ByDay})
	same(t, "A's days", days, []books.Row{
		{Day: then, Figures: books.Figures{Coins: 1, Money: pounds(20), Games: 1, Paid: 1, Credits: 1}},
		{Day: today, Figures: books.Figures{Coins: 2, Money: pounds(40), Games: 2, Paid: 1, Credits: 2}},
	})
	same(t, "modes", takings(t, hub, books.Query{From: today, To: today, By: books.ByMode | books.ByCabinet}),
		[]books.Row{{Cabinet: a.id(), Mode: "versus", Figures: books.Figures{Games: 2, Paid: 1, Credits: 2}}})
	collections, err := hub.Books.Collections(t.Context(), "")
	must(t, err)
	same(t, "collections", collections, []books.Collection{{Cabinet: a.id(), Collection: collected}})
	same(t, "notices", a.notices(), nil)
}

func TestLaterChangesToAGameFollowIt(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c := newCard(t, hub, "A")
	named, deleted, signedIn, continued := c.play(1), c.play(2), c.play(3), c.play(4)
	other := ledger.Table{Mode: "sprint", Rules: "a"}
	cleared := c.Finish(ledger.Game{Table: other, Players: 1}, nil).ID
	c.sync()
	same(t, "games at first", len(gamesAt(t, hub)), 5)

	c.SetName(named, "ABC")
	c.DeleteScore(deleted)
	c.SetPlayer(signedIn, "P1")
	c.SetName(signedIn, "ANN")
	c.ClearTable(other)
	c.unplug()
	unsent := c.Extend(ledger.Earlier{ID: continued}, ledger.Game{Table: marathon(), Continues: 1}, nil).ID
	last := c.Extend(ledger.Earlier{ID: unsent}, ledger.Game{Table: marathon(), Continues: 2}, nil).ID
	c.sync()
	same(t, "games", gamesAt(t, hub), map[wire.GameID]heldGame{
		c.gameID(named):    {Cabinet: c.id(), Name: "ABC", Listed: true},
		c.gameID(deleted):  {Cabinet: c.id()},
		c.gameID(signedIn): {Cabinet: c.id(), Player: "P1", Listed: true},
		c.gameID(cleared):  {Cabinet: c.id()},
		c.gameID(last):     {Cabinet: c.id(), Listed: true},
	})
	successor, err := hub.Intake.Successor(t.Context(), c.gameID(continued))
	must(t, err)
	same(t, "where the first QR code leads", successor, c.gameID(last))

	c.ClearScores()
	c.sync()
	for id, game := range gamesAt(t, hub) {
		same(t, string(id)+" is listed", game.Listed, false)
	}
}

func TestAMonthAwayArrivesWithEveryReplay(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, scores := newCard(t, hub, "A"), map[wire.GameID]int{}
	for game := range 300 {
		if game%10 == 0 {
			c.off()
			c.ahead.Store(int64(time.Duration(game/10-30) * day))
		}
		scores[c.gameID(c.play(1000-game))] = 1000 - game
	}
	c.off()
	c.ahead.Store(0)
	c.sync()
	same(t, "games", total(t, hub).Games, 300)
	same(t, "days", len(takings(t, hub, books.Query{By: books.ByDay})), 30)
	for id, points := range scores {
		replay, err := hub.Intake.Replay(t.Context(), id)
		must(t, err)
		same(t, "replay", replay, replayOf(points))
	}
	same(t, "notices", c.notices(), nil)
}

func TestTheLongestReplayGoesInPieces(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, long := newCard(t, hub, "A").on(), make([]byte, wire.MaxReplay+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(long)
	fits := c.Finish(ledger.Game{Table: marathon()}, long[1:]).ID
	tooLong := c.Finish(ledger.Game{Table: marathon()}, long).ID
	c.sync()
	got, err := hub.Intake.Replay(t.Context(), c.gameID(fits))
	must(t, err)
	same(t, "the replay is whole", bytes.Equal(got, long[1:]), true)
	_, err = hub.Intake.Replay(t.Context(), c.gameID(tooLong))
	same(t, "a longer one is left out", errors.Is(err, intake.ErrNoReplay), true)
	same(t, "games", len(gamesAt(t, hub)), 2)
}

func released(t *testing.T, hub *hubtest.Hub) *card {
	c := blankCard(t, hub, "OLD")
	data, err := os.ReadFile("../../../store/testdata/v1/bitfall.db")
	must(t, err)
	must(t, os.WriteFile(filepath.Join(c.dir, "bitfall.db"), data, 0o644))
	return c.join(hub)
}

func TestAReleasedDatabaseArrivesWholeAndOnce(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c := released(t, hub).sync()
	own, finished := c.Books(ledger.Lifetime), 0
	var modes []books.Row
	for _, m := range own.Modes {
		modes = append(modes, books.Row{Mode: m.Mode, Figures: books.Figures{Games: int64(m.Games), Paid: int64(m.Paid)}})
		finished += m.Finished
	}
	if own.Coins == 0 || finished == 0 {
		t.Fatal("the fixture is empty")
	}
	twin := released(t, hub).coins(2).sync() // a copy of the card, which is upgraded and joins by itself
	same(t, "coins", coinsByCabinet(t, hub), map[wire.CabinetID]int64{c.id(): int64(own.Coins), twin.id(): 2})
	same(t, "games started", total(t, hub).Games, int64(own.Games))
	same(t, "games on record", len(gamesAt(t, hub)), finished)
	same(t, "modes", takings(t, hub, books.Query{By: books.ByMode}), modes)
	same(t, "the twin's notices", twin.notices(), []cabinets.NoticeKind{cabinets.Copy})
}

func TestANewHubIsSentEverything(t *testing.T) {
	t.Parallel()
	first, second := hubtest.Start(t), hubtest.Start(t)
	c := newCard(t, first, "A")
	c.play(1)
	c.sync().off()
	c.play(2)
	c.sync().off()
	c.join(second).sync()
	same(t, "takings", total(t, second), total(t, first))
	same(t, "games", len(gamesAt(t, second)), 2)
}

func entries(t *testing.T, hub *hubtest.Hub) (facts []record.Entry) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	last, err := hub.Stream.Last(ctx)
	must(t, err)
	all := make(chan record.Entry)
	go func() { _ = hub.Stream.Follow(ctx, 0, all) }()
	for len(facts) == 0 || facts[len(facts)-1].Seq < last {
		facts = append(facts, <-all)
	}
	return facts
}

// again is an entry as a fact to store a second time.
type again struct{ entry record.Entry }

func (a again) Kind() record.Kind            { return a.entry.Kind }
func (a again) MarshalJSON() ([]byte, error) { return a.entry.Data, nil }

func TestRepeatsAndARebuildChangeNothing(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	a := newCard(t, hub, "A")
	id := a.gameID(a.play(7))
	a.Collect()
	b := a.sync().clone()
	b.play(8)
	b.sync().off()
	a.off()
	state := func() []any {
		collections, err := hub.Books.Collections(t.Context(), "")
		must(t, err)
		replay, err := hub.Intake.Replay(t.Context(), id)
		must(t, err)
		rows := takings(t, hub, books.Query{By: books.ByCabinet | books.ByDay})
		return []any{rows, coinsByCabinet(t, hub), gamesAt(t, hub), collections, replay, a.notices(), b.notices()}
	}
	want := state()
	for _, entry := range entries(t, hub) {
		must(t, hub.View.Commit(t.Context(), again{entry}))
	}
	same(t, "after every fact came again", state(), want)

	hub.Close()
	must(t, os.Remove(filepath.Join(hub.Dir, view.FileName)))
	_, err := books.Audit(t.Context(), hub.Dir)
	same(t, "audit says what to do", strings.Contains(err.Error(), "start the hub to rebuild"), true)
	hub.Restart()
	same(t, "after a rebuild", state(), want)
	a.sync()
	b.sync()
	same(t, "after both came back", state(), want)
}

func TestWrongDatesPoisonNoDay(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	today := ledger.DayOf(time.Now())
	for _, years := range []time.Duration{-56, -3, 11} {
		c := newCard(t, hub, "A")
		c.ahead.Store(int64(years * 365 * day))
		c.coins(2).off()
		c.play(1)
		c.sync()
		rows := takings(t, hub, books.Query{Cabinet: c.id(), By: books.ByDay})
		same(t, "days", len(rows), 2)
		same(t, "an earlier run", []int64{int64(rows[0].Day), rows[0].Coins}, []int64{int64(ledger.Undated), 2})
		same(t, "this run is within midnight of today", max(rows[1].Day-today, today-rows[1].Day) <= 1, true)
		same(t, "its coins", rows[1].Coins, 1)
		hubtest.Eventually(t, "both notices", func() bool { return len(c.notices()) == 2 })
		same(t, "notices", c.notices(), []cabinets.NoticeKind{cabinets.WrongClock, cabinets.Undated})

		c.ahead.Store(0)
		must(t, hub.Cabinets.Dismiss(t.Context(), c.id()))
		hubtest.Eventually(t, "the notices to go", func() bool { return len(c.notices()) == 0 })
	}
	same(t, "coins", total(t, hub).Coins, 9)
}

func TestABadRecordHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	box, m := outbox.NewMemory(), hub.Admit("A")
	good := wire.Game{Mode: "marathon", At: time.Now(), Day: ledger.DayOf(time.Now())}
	for _, spoil := range []func(*wire.Game){
		func(g *wire.Game) { g.ID = "../x.>" },
		func(g *wire.Game) { g.Ranking = 99 },
		func(g *wire.Game) { g.Name = strings.Repeat("x", wire.MaxMessage) },
		func(g *wire.Game) { g.At = g.At.AddDate(10000, 0, 0) },
	} {
		bad := good
		spoil(&bad)
		box.Finish(bad, nil)
		box.Finish(good, nil)
		box.Coin(good.Day, ledger.Money{})
	}
	hub.Keep(m, outbox.New(box, outbox.Options{Status: func() *wire.Status { return nil }, Now: time.Now}))
	hubtest.Eventually(t, "the outbox to empty", func() bool { return box.Waiting() == 0 })
	same(t, "games", len(gamesAt(t, hub)), 4)
	same(t, "coins", total(t, hub).Coins, 4)
	found, err := hub.Cabinets.Find(t.Context(), m.Key.CabinetID())
	must(t, err)
	same(t, "notice", found.Notices[0].Kind, cabinets.Skipped)
}

func TestACabinetSpeaksOnlyForItself(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	honest := newCard(t, hub, "A").on()
	id := honest.gameID(honest.Finish(ledger.Game{Table: marathon()}, make([]byte, wire.MaxInline+1)).ID)
	honest.sync()
	before, conn := gamesAt(t, hub)[id], hub.Dial(hub.Admit("B"))
	welcome, err := bus.Ask[wire.Welcome](t.Context(), conn, wire.Hello{Boot: "B", Spare: "S"})
	must(t, err)
	game := wire.Game{ID: id, Mode: "marathon", Name: "BAD"}
	borrowed := wire.SentGame{Game: wire.Game{ID: "MINE", Mode: "a"}, Pieces: []uint64{1}, Size: wire.MaxInline + 1}
	upload := wire.Upload{Branch: welcome.Branch, Changes: wire.Changes{
		Progress: wire.Progress{Head: wire.Position{Run: "R", Change: 1}, Through: 1},
		Games:    []wire.SentGame{{Game: game}, borrowed}, Withdrawals: []wire.Withdrawal{{Game: id, By: "X"}},
	}}
	_, err = bus.Ask[wire.Done](t.Context(), conn, upload)
	must(t, err)
	same(t, "the other's game", gamesAt(t, hub)[id], before)
	_, err = hub.Intake.Replay(t.Context(), "MINE")
	same(t, "the other's replay is not to be had", errors.Is(err, intake.ErrNoReplay), true)

	branches, err := view.Rows(t.Context(), hub.View.DB, view.Column[wire.Branch], "SELECT min(id) FROM branches")
	must(t, err)
	upload.Branch = branches[0]
	_, err = bus.Ask[wire.Done](t.Context(), conn, upload)
	same(t, "the other's branch is denied", wire.Refused(err, wire.Denied), true)
}

func TestStatusAndPresence(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c := newCard(t, hub, "A").sync()
	warning := text.New("storage.loss.dated",
		text.Phrase("loss", text.New("storage.loss.restored")), text.Phrase("date", text.Date(2026, 3, 14)))
	modes := []wire.Mode{{Name: "kids", Title: "KIDS", Titles: text.Translations{"de": "KINDER"}}, {OffMenu: true}}
	c.status.Store(&wire.Status{
		Name: "<b>.*", Version: "2", Modes: modes,
		Warnings: []wire.Warning{wire.WarningOf(warning), {Message: text.New("from.the.future"), English: "New"}},
	})
	var found books.Audited
	audit := func() books.Audited {
		all, err := books.Audit(t.Context(), hub.Dir)
		must(t, err)
		found = all[0]
		return found
	}
	hubtest.Eventually(t, "the report", func() bool { return audit().Name == "<b>.*" && found.Online })
	german := text.NewLibrary().Load([]string{"de"})[0]
	same(t, "warnings", []string{found.Warnings[0].In(german), found.Warnings[1].In(german)},
		[]string{german.Render(warning), "New"})
	offered, err := hub.Cabinets.Modes(t.Context())
	must(t, err)
	same(t, "modes", offered, modes[:1])
	same(t, "title", offered[0].TitleIn(german), "KINDER")

	c.unplug()
	hubtest.Eventually(t, "it to go offline", func() bool { return !audit().Online && !hub.Cabinets.Online(c.id()) })
	c.sync()
	hubtest.Eventually(t, "it to come back", func() bool { return audit().Online })
	hub.Close()
	same(t, "online with no hub", audit().Online, false)
}
