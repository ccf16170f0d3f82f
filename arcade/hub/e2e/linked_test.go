package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/evdevtest"
	"bitfall/arcade/replay"
)

// The buttons of a joystick that SDL has no mapping for.
const stickDrop, stickCoin, stickStart = 2, 8, 9

// stickCabinet is the real program, taking coins, with a mocked USB joystick.
type stickCabinet struct {
	*cabinettest.Site
	process *cabinettest.Process
	stick   *evdevtest.Device
}

func launchWithStick(t *testing.T, h *hub, name, mode string) *stickCabinet {
	c := &stickCabinet{Site: h.joinedCabinet(name, `modes = ["`+mode+`"]`, "[coins]", "free_play = false",
		"[attract]", `pages = ["title"]`, "[timers]", "select_seconds = 60")}
	c.stick = evdevtest.NewBus(t).Plug(evdevtest.Spec{Name: "Panel", Vendor: 0x1209, Product: 1, Axes: 2, Buttons: 12})
	c.process = c.Launch()
	c.AwaitScreen("title")
	return c
}

func (c *stickCabinet) tap(button int) {
	for _, down := range []bool{true, false} {
		c.stick.Button(button, down)
		time.Sleep(50 * time.Millisecond)
	}
}

func (c *stickCabinet) on(screen string) bool {
	screens := c.Events("screen")
	return screens[len(screens)-1].Screen == screen
}

// tapUntil repeats a press, since a busy cabinet can miss one.
func (c *stickCabinet) tapUntil(button int, what string, done func() bool) {
	c.Helper()
	eventually(c, what, func() bool {
		c.tap(button)
		for wait := 0; wait < 10 && !done(); wait++ {
			time.Sleep(50 * time.Millisecond)
		}
		return done()
	})
}

func (c *stickCabinet) wantCredits(spent, refunded int) {
	c.Helper()
	eventually(c, "the books to show the match", func() bool {
		var audit struct {
			Lifetime struct {
				Spent    int `json:"credits_spent"`
				Refunded int `json:"credits_refunded"`
			}
		}
		check(c, json.Unmarshal([]byte(output(c, c.Command("audit", "--json"))), &audit))
		return audit.Lifetime.Spent == spent && audit.Lifetime.Refunded == refunded
	})
}

// verifiedReplay is that of the cabinet's first game, by way of the commands.
func (c *stickCabinet) verifiedReplay() *replay.Replay {
	c.Helper()
	eventually(c, "the replay", func() bool { return c.Command("audit", "--replay", "1").Run() == nil })
	output(c, c.Command("replay", "--verify", "game-1.replay"))
	file, err := os.Open(filepath.Join(c.Dir, "game-1.replay"))
	check(c, err)
	defer func() { _ = file.Close() }()
	recorded, err := replay.Decode(file)
	check(c, err)
	return recorded
}

// beginLinked starts a hub and a cabinet for each name, and has them all pay for one match.
func beginLinked(t *testing.T, mode string, names ...string) (h *hub, cabinets []*stickCabinet) {
	h = startHub(t)
	evdevtest.Preload(t)
	for _, name := range names {
		cabinets = append(cabinets, launchWithStick(t, h, name, mode))
	}
	for _, c := range cabinets {
		awaitLog(t, c.process, "connected", 1)
		c.tapUntil(stickCoin, "a credit", func() bool { return len(c.Events("coin")) > 0 })
		c.tapUntil(stickStart, "the select screen", func() bool { return c.on("select") })
	}
	// Any button chooses, and only Start ends a call.
	for _, c := range slices.Repeat(cabinets, 2) {
		c.tap(stickDrop)
	}
	cabinets[0].tapUntil(stickStart, "the match", func() bool { return cabinets[0].on("play") })
	for _, c := range cabinets {
		c.AwaitScreen("play")
	}
	return h, cabinets
}

// untilKeptUp repeats a trial that a busy machine spoils by freezing a cabinet, which is then rightly cut off.
func untilKeptUp(t *testing.T, trial func(t *testing.T) (keptUp bool)) {
	for range 4 {
		keptUp := true
		if t.Run("trial", func(t *testing.T) { keptUp = trial(t) }); keptUp {
			return
		}
	}
	t.Error("the cabinets were never all in one match to its end")
}

func TestLinkedCabinetsAgreeOnABattleInWhichOneIsKilled(t *testing.T) {
	untilKeptUp(t, func(t *testing.T) bool {
		h, cabinets := beginLinked(t, "battle", "BAR", "DOOR", "STAIRS")
		rest, killed := cabinets[:2], cabinets[2]
		time.Sleep(3 * time.Second)
		killed.process.Stop(syscall.SIGKILL)
		time.Sleep(2 * time.Second)
		for _, c := range rest {
			eventually(t, "a game to end", func() bool {
				c.tap(stickDrop)
				return len(c.GamesEnded()) > 0
			})
		}
		last := rest[1].verifiedReplay()
		if rest[0].GamesEnded()[0].Place == 0 || rest[1].GamesEnded()[0].Place == 0 ||
			!slices.Contains(last.Info.Guests[:], "BAR") || !slices.Contains(last.Info.Guests[:], "STAIRS") {
			return false
		}
		var first *replay.Replay
		eventually(t, "the whole replay", func() bool {
			first = rest[0].verifiedReplay()
			return first.Length() == last.Length()
		})
		turn := engine.Side(slices.Index(first.Info.Guests[:], "DOOR"))
		a, b := first.Play(), last.Play()
		for a.Step() && b.Step() {
			if a.Match().HashFrom(turn) != b.Match().Hash() {
				t.Fatalf("the replays differ at tick %d", a.Position())
			}
		}
		m := a.Match()
		if m.Place(0) != rest[0].GamesEnded()[0].Place || m.Place(turn) != rest[1].GamesEnded()[0].Place ||
			m.Place(engine.Side(slices.Index(first.Info.Guests[:], "STAIRS"))) == 0 {
			t.Errorf("the ends are %v and %v, or the killed one has none", rest[0].GamesEnded(), rest[1].GamesEnded())
		}
		eventually(t, "the hub to verify and rank both games", func() bool {
			_, table := h.get("/api/v1/scores?mode=battle&period=all")
			return strings.Contains(table, `"BAR"`) && strings.Contains(table, `"DOOR"`)
		})
		rest[0].wantCredits(1, 0)
		rest[1].wantCredits(1, 0)
		for range 2 {
			process := killed.Launch()
			killed.AwaitScreen("title")
			process.Stop(syscall.SIGTERM)
			killed.wantCredits(1, 1)
		}
		return true
	})
}

func TestLinkedDuelistsAreRefundedWhenTheHubIsKilled(t *testing.T) {
	untilKeptUp(t, func(t *testing.T) bool {
		h, cabinets := beginLinked(t, "versus", "BAR", "DOOR")
		h.kill()
		for _, c := range cabinets {
			eventually(t, "a game to end", func() bool { return len(c.GamesEnded()) > 0 })
			if recorded := c.verifiedReplay(); recorded.Setup.Format != engine.Duel || c.GamesEnded()[0].Place != 0 {
				return false
			}
			c.wantCredits(1, 1)
		}
		// With the hub away, the credit buys the ladder.
		c := cabinets[0]
		c.tapUntil(stickStart, "another game", func() bool { return len(c.Events("start")) == 2 })
		c.wantCredits(2, 1)
		return true
	})
}
