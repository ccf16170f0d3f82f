package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/cabinettest"
)

var kills = flag.Int("kills", 8, "how often to kill a cabinet or its hub")

// takings are one cabinet's, by its own audit or by the hub's.
type takings struct {
	Coins, Games int
	StoredGames  int `json:"stored_games"`
}

// auditedCabinet is a cabinet in the hub's audit.
type auditedCabinet struct {
	ID, Name     string
	Coins, Games int
	Online       bool
	Notices      []struct{ Kind string }
}

func (h *hub) audited() []auditedCabinet {
	h.Helper()
	var audit struct{ Cabinets []auditedCabinet }
	check(h, json.Unmarshal([]byte(output(h, h.command("audit", "--json"))), &audit))
	return audit.Cabinets
}

// takingsByName fails the test if the hub has taken any cabinet for a clone or a backup.
// It counts as stored only the games whose replays have been played through. With one seed, some are alike.
func (h *hub) takingsByName() map[string]takings {
	h.Helper()
	db, err := view.OpenReader(h.dir)
	check(h, err)
	defer func() { _ = db.Close() }()
	all := map[string]takings{}
	for _, c := range h.audited() {
		if _, twice := all[c.Name]; twice || len(c.Notices) > 0 {
			h.Fatalf("a false alarm: %+v", c)
		}
		counted := takings{Coins: c.Coins, Games: c.Games}
		const count = "SELECT count(*) FROM games WHERE cabinet = ? AND (verdict = 'verified' OR fault = 'copy')"
		check(h, db.QueryRow(count, c.ID).Scan(&counted.StoredGames))
		all[c.Name] = counted
	}
	return all
}

// awaitTakings waits until the hub's figures are the cabinets' own.
func (h *hub) awaitTakings(want func() map[string]takings) map[string]takings {
	h.Helper()
	for deadline := time.Now().Add(2 * cabinettest.Patience); ; time.Sleep(200 * time.Millisecond) {
		if got, want := h.takingsByName(), want(); maps.Equal(got, want) {
			return got
		} else if time.Now().After(deadline) {
			h.Fatalf("the hub has %v, and the cabinets %v", got, want)
		}
	}
}

func ownTakings(site *cabinettest.Site) (own takings) {
	site.Helper()
	check(site, json.Unmarshal([]byte(output(site, site.Command("audit", "--json"))), &own))
	return own
}

// visit starts a visitor who never stops feeding coins, starting games and dropping pieces.
func visit(site *cabinettest.Site) *cabinettest.Process {
	return cabinettest.Start(site, site.Xdotool("key", "--delay", "40", "--repeat", "100000", "5", "1", "space", "6", "2"))
}

func TestEveryCoinAndGameArrivesOnceThroughKills(t *testing.T) {
	h, random := startHub(t), rand.New(rand.NewPCG(20, 0))
	names := []string{"A", "B"}
	var sites []*cabinettest.Site
	var running, visitors []*cabinettest.Process
	for _, name := range names {
		site := h.joinedCabinet(name, "allow_exit = false", "[coins]", "free_play = false", "coins_per_credit = 2",
			"[timers]", "pause_seconds = 1", "[modes.marathon]", "goal = '1 second'")
		sites, running, visitors = append(sites, site), append(running, site.Launch()), append(visitors, visit(site))
	}
	for kill := range *kills {
		// The kills fall during start-up, among the coins, and around a game being stored and sent.
		i := random.IntN(len(sites))
		switch site := sites[i]; kill % 4 {
		case 0:
			time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		case 1, 2:
			awaitLog(t, running[i], "connected to the hub", 1)
			time.Sleep(time.Duration(random.IntN(700)) * time.Millisecond)
		default:
			ended := len(site.GamesEnded())
			eventually(t, "a game to end", func() bool { return len(site.GamesEnded()) > ended })
			time.Sleep(time.Duration(random.IntN(1<<random.IntN(7))) * time.Millisecond)
		}
		// A power cut may take both.
		victims := random.IntN(5)
		if victims <= 2 {
			running[i].Stop(syscall.SIGKILL)
		}
		if victims >= 2 {
			h.kill()
			h.Process = cabinettest.Start(t, h.command("--listen", h.listen, "--bus", h.bus))
		}
		if victims <= 2 {
			running[i] = sites[i].Launch()
		}
	}
	// Starting once more leaves no game under way, so the books then stand still.
	for i, site := range sites {
		eventually(t, "a game on record", func() bool {
			return len(site.GamesEnded()) > 0 && ownTakings(site).StoredGames > 0
		})
		visitors[i].Stop(syscall.SIGKILL)
		check(t, site.Xdotool("keyup", "5", "1", "space", "6", "2").Run())
		running[i].Stop(syscall.SIGKILL)
		running[i] = site.Launch()
		awaitLog(t, running[i], "connected to the hub", 1)
	}
	own := func() map[string]takings {
		return map[string]takings{"A": ownTakings(sites[0]), "B": ownTakings(sites[1])}
	}
	got := h.awaitTakings(own)
	t.Logf("after %d kills: %+v", *kills, got)
	eventually(t, "both to be online", func() bool {
		return !slices.ContainsFunc(h.audited(), func(c auditedCabinet) bool { return !c.Online })
	})

	// With the cabinets gone, only the stream can fill a new database.
	for _, p := range running {
		p.Stop(syscall.SIGKILL)
	}
	h.kill()
	if stopped := h.audited(); len(stopped) != 2 || stopped[0].Online || stopped[0].Coins != got["A"].Coins {
		t.Errorf("with no hub running, the audit has %+v", stopped)
	}
	check(t, os.Remove(filepath.Join(h.dir, view.FileName)))
	h.start()
	if rebuilt := h.takingsByName(); !maps.Equal(rebuilt, got) {
		t.Errorf("rebuilt as %v, and was %v", rebuilt, got)
	}
}

// feed puts coins in a cabinet that has just been launched.
func feed(site *cabinettest.Site, coins int) {
	site.AwaitScreen("title")
	site.Keys(slices.Repeat([]string{"5"}, coins)...)
	eventually(site, "the coins", func() bool { return len(site.Events("coin")) == coins })
}

func TestOnlyARestoreThatLosesSomethingIsNoticed(t *testing.T) {
	h := startHub(t)
	old, spare := h.joinedCabinet("Bar"), newCabinet(t, "Spare")
	backup := filepath.Join(t.TempDir(), "bar.bitfall")
	run := func(site *cabinettest.Site, coins, total int, notices string) {
		p := site.Launch()
		feed(site, coins)
		eventually(t, "the coins to arrive", func() bool { return h.audited()[0].Coins >= total })
		p.Stop(syscall.SIGTERM)
		if all := h.audited(); len(all) != 1 || all[0].Coins != total || fmt.Sprint(all[0].Notices) != notices {
			t.Fatalf("want %d coins and the notices %s: %+v", total, notices, all)
		}
	}
	run(old, 1, 1, "[]")
	output(t, old.Command("backup", backup))
	output(t, spare.Command("restore", backup))
	run(spare, 2, 3, "[]")
	output(t, spare.Command("restore", backup))
	run(spare, 4, 7, "[{restored}]")
}

func TestAClonedCardBecomesACabinetOfItsOwn(t *testing.T) {
	h := startHub(t)
	original, clone := h.joinedCabinet("Bar"), newCabinet(t, "Bar")
	first := original.Launch()
	feed(original, 1)
	first.Stop(syscall.SIGTERM)
	check(t, os.CopyFS(clone.DataDir(), os.DirFS(original.DataDir())))

	awaitLog(t, original.Launch(), "connected to the hub", 1)
	clone.Launch()
	feed(original, 2)
	feed(clone, 4)
	var all []auditedCabinet
	eventually(t, "seven coins at two cabinets", func() bool {
		all = h.audited()
		return len(all) == 2 && all[0].Coins+all[1].Coins >= 7 && all[0].Online && all[1].Online
	})
	slices.SortFunc(all, func(a, b auditedCabinet) int { return a.Coins - b.Coins })
	if got := fmt.Sprint(all[0].Coins, all[0].Notices, all[1].Coins, all[1].Notices); got != "3 [{copied}] 4 [{copy}]" {
		t.Errorf("the coins and notices are %s", got)
	}
	if table := output(t, h.command("audit")); !strings.Contains(table, "card was copied to Bar ("+all[1].ID[:6]) {
		t.Errorf("the audit does not say which is the copy:\n%s", table)
	}
}
