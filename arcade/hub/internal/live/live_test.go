package live_test

import (
	"bufio"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/camera"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

// Scancodes of the first player's keys.
const keyStart, keyDrop, keyPause = 30, 44, 19

// cabinet is a real one, whose frames the test runs.
type cabinet struct {
	*arcade.Cabinet
	camera *camera.Camera
	view   *arcade.View
	millis uint32
}

func newCabinet(tb testing.TB, toml ...string) *cabinet {
	c := &cabinet{camera: camera.New(), Cabinet: arcade.New(arcade.Parts{
		Settings: configtest.Settings(tb, toml...), Ledger: ledger.New(time.Now), Seed: 7,
		Log: slog.New(slog.DiscardHandler),
	})}
	c.run(1)
	return c
}

func (c *cabinet) run(ticks int) {
	for range ticks {
		c.millis += 17
		c.Panel().Polled(c.millis, c.millis)
		c.view = c.Tick(c.Panel().Tick())
		c.camera.Observe(c.view)
	}
}

func (c *cabinet) tap(key int) {
	c.Panel().Key(key, true)
	c.run(2)
	c.Panel().Key(key, false)
	c.run(30)
}

// begin starts a game, and drops two pieces.
func (c *cabinet) begin(tb testing.TB) {
	for tries := 0; c.view.Screen != arcade.ScreenPlay; tries++ {
		if c.tap(keyStart); tries == 10 {
			tb.Fatal("no game begins")
		}
	}
	c.run(engine.ReadyTicks)
	c.tap(keyDrop)
	c.tap(keyDrop)
}

// page is what a browser that watches one cabinet was last sent.
type page struct{ latest atomic.Pointer[wire.Live] }

func watch(tb testing.TB, hub *hubtest.Hub, id wire.CabinetID) *page {
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, hub.URL("/live?cabinets="+string(id)), nil)
	if err != nil {
		tb.Fatal(err)
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		tb.Fatal(err)
	}
	p := &page{}
	p.latest.Store(&wire.Live{})
	go func() {
		defer func() { _ = answer.Body.Close() }()
		for lines, last := bufio.NewScanner(answer.Body), ""; lines.Scan(); last = lines.Text() {
			var live wire.Live
			if last == "event: live" && json.Unmarshal(lines.Bytes()[len("data: "):], &live) == nil {
				p.latest.Store(&live)
			}
		}
	}()
	return p
}

// sees holds the cabinet at this tick until the page has a game that satisfies a test.
func (p *page) sees(tb testing.TB, c *cabinet, what string, is func([]wire.Well) bool) (seen []wire.Well) {
	tb.Helper()
	hubtest.Eventually(tb, what, func() bool {
		c.camera.Observe(c.view)
		if games := p.latest.Load().Games; len(games) == 1 {
			seen = games[0].Wells
		}
		return seen != nil && is(seen)
	})
	return seen
}

// count is how many of a well's cells have a letter in a range.
func count(w wire.Well, first, last byte) (n int) {
	for _, letter := range w.Cells {
		if first <= letter && letter <= last {
			n++
		}
	}
	return n
}

func TestAPageSeesWhatThePlayerSeesAndNoMore(t *testing.T) {
	hub := hubtest.Start(t)
	for _, c := range []struct {
		name, toml     string
		wells, settled int
	}{
		{"marathon", "", 1, 8},
		{"marathon", `modes.marathon.stack = "invisible"`, 1, 0},
		{"versus", "", 2, 8},
		{"battle", "", engine.MaxSides, 8},
	} {
		member, cabinet := hub.Admit("Bar"), newCabinet(t, `cabinet.modes = ["`+c.name+`"]`, c.toml)
		hub.Keep(member, cabinet.camera)
		page := watch(t, hub, member.Key.CabinetID())
		cabinet.begin(t)
		game := cabinet.view.Stations[0].Match.Game(0)
		seen := page.sees(t, cabinet, "the game", func(w []wire.Well) bool { return w[0].Score == game.Stats().Score })
		if w := seen[0]; len(seen) != c.wells || w.Name != "1P" || w.Seat != 1 || w.Score == 0 || w.Next[0] == 0 ||
			count(w, 'A', 'P') != c.settled || count(w, 'a', 'h') != 4 {
			t.Errorf("%+v: of %d wells the first is %+v", c, len(seen), w)
		}
		for _, rival := range seen[1:] {
			if rival.Name == "" || rival.Seat != 0 {
				t.Errorf("%+v: a rival is %q, at seat %d", c, rival.Name, rival.Seat)
			}
		}

		cabinet.tap(keyPause)
		for _, w := range page.sees(t, cabinet, "the pause", func(w []wire.Well) bool { return w[0].Banner == "paused" }) {
			if count(w, 1, 255) > 0 || w.Next[0] != 0 || w.Hold != 0 {
				t.Errorf("%+v: a pause shows %+v", c, w)
			}
		}
	}
}

// listener is a Feature that says when its cabinet is connected, and counts the requests for pictures.
type listener struct {
	connected atomic.Bool
	watches   atomic.Int32
}

func (l *listener) Serve(_ context.Context, conn *bus.Conn) error {
	defer l.connected.Store(true)
	return bus.Hear(conn, func(wire.Watch) { l.watches.Add(1) })
}

func TestNothingIsSentUnaskedOrOfTheAttractShow(t *testing.T) {
	hub := hubtest.Start(t)
	busy, idle, ears := newCabinet(t), newCabinet(t), &listener{}
	member := hub.Admit("Bar")
	hub.Keep(member, busy.camera, ears)
	hub.Keep(hub.Admit("Door"), idle.camera)
	hubtest.Eventually(t, "the cabinet to connect", ears.connected.Load)
	busy.begin(t)
	for ticks := 0; idle.view.Screen != arcade.ScreenDemo || idle.view.Stations[0].Match == nil; ticks++ {
		if idle.run(1); ticks > 120*engine.TicksPerSecond {
			t.Fatal("the show has no demo")
		}
	}
	for range 20 {
		busy.camera.Observe(busy.view)
		time.Sleep(wire.CloseInterval / 5)
	}
	if watches, playing := ears.watches.Load(), hub.Live.Playing(); watches > 0 || len(playing) > 0 {
		t.Errorf("with nobody watching, there were %d requests and %d games", watches, len(playing))
	}
	// Until the busy one has reported twice, so that the idle one has had its chance.
	for range 2 {
		ticks := busy.view.Stations[0].Match.Game(0).Stats().Ticks
		hubtest.Eventually(t, "the game to be listed", func() bool {
			busy.camera.Observe(busy.view)
			idle.camera.Observe(idle.view)
			playing := hub.Live.Playing()
			if len(playing) > 1 || len(playing) == 1 && playing[0].Cabinet != member.Key.CabinetID() {
				t.Fatalf("on show: %+v", playing)
			}
			return len(playing) == 1 && playing[0].Wells[0].Ticks == ticks
		})
		busy.run(5)
	}
}

func TestBadPicturesAndBlockedNamesReachNoPage(t *testing.T) {
	hub := hubtest.Start(t)
	if err := hub.Games.Block(t.Context(), "BAD", true); err != nil {
		t.Fatal(err)
	}
	conn := hub.Dial(hub.Admit("Bar"))
	one := func(w wire.Well) wire.LiveGame { return wire.LiveGame{Title: "Marathon", Wells: []wire.Well{w}} }
	good, page := one(wire.Well{Name: "BAD", Rows: 20}), watch(t, hub, conn.ID())
	for _, games := range [][]wire.LiveGame{
		{good, good, good}, {{}}, {one(wire.Well{Rows: 1e6})}, {one(wire.Well{Rows: 20, Name: strings.Repeat("A", 97)})},
	} {
		encoded, _ := wire.Encode(wire.Live{Games: games})
		if _, err := wire.Decode[wire.Live](encoded); !wire.Refused(err, wire.Malformed) {
			t.Errorf("%.80s: %v", encoded, err)
		}
	}
	hubtest.Eventually(t, "the picture", func() bool {
		return conn.Tell(wire.Live{Games: []wire.LiveGame{good}}) == nil && len(page.latest.Load().Games) > 0
	})
	if name := page.latest.Load().Games[0].Wells[0].Name; name != "---" {
		t.Errorf("a blocked name is shown as %q", name)
	}
	for _, cabinets := range []string{"*", "a.b", strings.Repeat(string(conn.ID())+"+", 9)} {
		if status, _ := hub.Get("/live?cabinets=" + cabinets); status != http.StatusBadRequest {
			t.Errorf("watching %s gets %d", cabinets, status)
		}
	}
}
