package books_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

var seeds = flag.Int("seeds", 4, "how many random histories of clones, backups and cuts to try")

type (
	coins   = map[wire.CabinetID]int64
	notices = []cabinets.NoticeKind
)

func wantClones(t *testing.T, original, clone *card, want coins) {
	t.Helper()
	same(t, "coins", coinsByCabinet(t, original.hub), want)
	same(t, "the original's notices", original.notices(), notices{cabinets.Copied})
	same(t, "the clone's notices", clone.notices(), notices{cabinets.Copy})
}

func TestClonesThatRunAtOnce(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	a := newCard(t, hub, "A")
	shared := a.gameID(a.play(1))
	id, b := a.id(), a.clone() // before the hub has heard of any of it
	a.coins(10).sync()
	ownA, ownB := a.play(2), b.play(2)
	same(t, "both use one local id", ownA, ownB)
	b.coins(100).sync()
	b.SetName(1, "BBB")
	b.sync()
	a.sync()
	wantClones(t, a, b, coins{id: 12, b.id(): 101})
	same(t, "games", gamesAt(t, hub), map[wire.GameID]heldGame{
		shared: {Cabinet: id, Listed: true}, a.gameID(ownA): {Cabinet: id, Listed: true},
		b.gameID(ownB): {Cabinet: b.id(), Listed: true},
	})
	hubtest.Eventually(t, "both online", func() bool { return hub.Cabinets.Online(id) && hub.Cabinets.Online(b.id()) })
}

func TestClonesThatRunInTurn(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	a := newCard(t, hub, "A").coins(1).sync()
	id, b := a.id(), a.clone()
	a.coins(10).sync().off()
	game := b.gameID(b.play(5))
	b.coins(99).sync().off()
	same(t, "at first it looks like a backup", a.notices(), notices{cabinets.Restored})
	a.sync().off()
	same(t, "cabinets once the first is back", len(coinsByCabinet(t, hub)), 2)
	b.coins(1000).sync()
	wantClones(t, a, b, coins{id: 11, b.id(): 1100})
	same(t, "the clone's game went with it", gamesAt(t, hub)[game].Cabinet, b.id())
}

func TestCardsClonedBeforeTheirFirstBoot(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	first := newCard(t, hub, "A")
	cards, want := []*card{first, first.clone(), first.clone()}, coins{}
	for _, c := range cards {
		c.plug() // all come on with the venue's lights
	}
	hubtest.Eventually(t, "three keys", func() bool {
		return len(coins{cards[0].id(): 0, cards[1].id(): 0, cards[2].id(): 0}) == 3
	})
	for i, c := range cards {
		want[c.coins(i+1).sync().id()] = int64(i + 1)
	}
	same(t, "coins", coinsByCabinet(t, hub), want)
}

func TestACardClonedBeforeItJoined(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	a := blankCard(t, hub, "A").coins(1)
	b := a.clone()
	a.coins(10).join(hub).sync()
	b.coins(100).join(hub).sync()
	wantClones(t, a, b, coins{a.id(): 11, b.id(): 100})
}

func TestARestoredBackup(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c := newCard(t, hub, "A")
	early := c.play(1)
	earlyID, backup := c.gameID(early), c.clone()
	c.SetName(early, "ABC")
	lost := c.gameID(c.play(2))
	c.coins(10).sync().off()
	again := backup.gameID(backup.play(2))
	backup.coins(100).sync().off()
	backup.sync()
	same(t, "coins", coinsByCabinet(t, hub), coins{c.id(): 113})
	same(t, "notices", backup.notices(), notices{cabinets.Restored})
	same(t, "games", gamesAt(t, hub), map[wire.GameID]heldGame{
		earlyID: {Cabinet: c.id(), Name: "ABC", Listed: true},
		lost:    {Cabinet: c.id(), Listed: true}, again: {Cabinet: c.id(), Listed: true},
	})
}

func TestADatabaseThatIsMendedWhileItRuns(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c := newCard(t, hub, "A")
	c.play(1)
	c.sync().off()
	c.play(2)
	c.Collect()
	c.sync().unplug()
	c.play(3)
	c.saved()
	c.plug()
	must(t, os.Remove(filepath.Join(c.dir, "bitfall.db")))
	c.play(4)
	hubtest.Eventually(t, "the repair", func() bool {
		c.Tick()
		return total(t, hub).Coins >= 4 && len(gamesAt(t, hub)) >= 4
	})
	c.sync()
	same(t, "coins", coinsByCabinet(t, hub), coins{c.id(): 4})
	same(t, "games", len(gamesAt(t, hub)), 4)
	collections, err := hub.Books.Collections(t.Context(), "")
	must(t, err)
	same(t, "collections", len(collections), 1)
}

func TestAMovedCardIsNoAlarm(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	old := newCard(t, hub, "A").coins(1).sync()
	old.unplug()
	moved := old.coins(10).clone()
	old.off()
	moved.coins(100).sync().off()
	same(t, "coins", coinsByCabinet(t, hub), coins{old.id(): 111})
	same(t, "notices", moved.notices(), nil)

	must(t, hub.Roster.Remove(t.Context(), old.id()))
	must(t, os.Remove(filepath.Join(moved.dir, link.FileName)))
	moved.join(hub).sync()
	same(t, "coins under a new key", coinsByCabinet(t, hub), coins{old.id(): 0, moved.id(): 111})
	same(t, "notices under a new key", moved.notices(), nil)
}

// Whatever is copied, restored, cut or restarted, the venue has each coin and game of every card that reaches it, once.
func TestRandomHistories(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			randomHistory(t, rand.New(rand.NewPCG(uint64(seed), 1)))
		})
	}
}

func randomHistory(t *testing.T, r *rand.Rand) {
	hub := hubtest.Start(t)
	cards := []*card{newCard(t, hub, "A"), newCard(t, hub, "B")}
	var backups []*card
	var taken, started, collected int64
	games := map[wire.GameID]int{}
	for step := range 80 {
		i := r.IntN(len(cards))
		switch c, n := cards[i], r.IntN(100); {
		case n < 20:
			c.coins(1)
			taken++
		case n < 45:
			id := c.play(step)
			if r.IntN(4) == 0 {
				id = c.Extend(ledger.Earlier{ID: id}, ledger.Game{Table: marathon(), Continues: 1}, replayOf(step)).ID
			}
			games[c.gameID(id)], taken, started = step, taken+1, started+1
		case n < 48:
			c.on().Collect()
			collected++
		case n < 60:
			c.plug()
		case n < 66:
			c.sync()
		case n < 72:
			c.unplug()
		case n < 78:
			c.off()
		case n < 82:
			hub.Gate.Disconnect(c.id())
		case n < 84:
			hub.Restart()
		case n < 89 && len(cards) < 5:
			cards = append(cards, c.clone())
		case n < 95:
			backups = append(backups, c.clone())
		case len(backups) > 0: // what a card holds alone is lost with it, so it is emptied first
			c.sync().off()
			cards[i] = backups[r.IntN(len(backups))].clone()
		}
	}
	for _, c := range cards {
		c.sync()
	}
	all := total(t, hub)
	same(t, "coins, games and pence", []int64{all.Coins, all.Games, all.Money[0].Amount},
		[]int64{taken, started, 20 * taken})
	same(t, "games", slices.Sorted(maps.Keys(gamesAt(t, hub))), slices.Sorted(maps.Keys(games)))
	for id, step := range games {
		replay, err := hub.Intake.Replay(t.Context(), id)
		must(t, err)
		same(t, "replay", replay, replayOf(step))
	}
	collections, err := hub.Books.Collections(t.Context(), "")
	must(t, err)
	same(t, "collections", int64(len(collections)), collected)
	hubtest.Eventually(t, "each card to have a key of its own", func() bool {
		ids := coins{}
		for _, c := range cards {
			if hub.Cabinets.Online(c.id()) {
				ids[c.id()] = 0
			}
		}
		return len(ids) == len(cards)
	})
}
