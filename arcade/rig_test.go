package arcade_test

import (
	"bytes"
	"log/slog"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/clock"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

const second = engine.TicksPerSecond

// key is a scancode.
type key int

const (
	keyEsc     key = 41
	keyPause   key = 19
	keyTest    key = 59
	keyService key = 38
)

// controls are one player's default keys.
type controls struct{ left, right, down, up, ccw, cw, drop, start, coin key }

func keysOf(seat int) controls {
	return [...]controls{
		{left: 80, right: 79, down: 81, up: 82, ccw: 29, cw: 27, drop: 44, start: 30, coin: 34},
		{left: 7, right: 10, down: 9, up: 21, ccw: 4, cw: 22, drop: 20, start: 31, coin: 35},
	}[seat]
}

const paid = "coins.free_play = false"

// rig is a cabinet worked through its real panel.
type rig struct {
	*testing.T
	cabinet *arcade.Cabinet
	ledger  *ledger.Ledger
	keeper  *keeper
	journal *journal
	log     bytes.Buffer
	view    *arcade.View
	events  []arcade.Event
	p1, p2  controls
	// bots play for their seats, in place of the keys.
	bots   [arcade.Seats]*bot.Player
	millis uint32
	// clock stands still unless a test moves it.
	clock struct {
		*clock.Clock
		machine time.Time
		up      time.Duration
	}
}

// keeper stands in for the config file and the data folder.
type keeper struct {
	kept    *arcade.Settings
	pending *arcade.SettingsUpdate
}

func (k *keeper) Keep(_, after *arcade.Settings) { k.kept = after }

func (k *keeper) Poll() (update arcade.SettingsUpdate, ok bool) {
	if ok = k.pending != nil; ok {
		update, k.pending = *k.pending, nil
	}
	return update, ok
}

// journal is what would be written to disk.
type journal struct {
	entries int
	replays map[ledger.ID][]byte
}

func (j *journal) Record(e ledger.Entry) {
	j.entries++
	switch change := e.Change.(type) {
	case ledger.Finished:
		j.replays[change.Score.ID] = change.Replay
	case ledger.Crashed:
		j.replays[change.ID] = change.Replay
	}
}

func (j *journal) Replay(id ledger.ID) ([]byte, ledger.ReplayStatus) {
	return j.replays[id], ledger.ReplayReady
}

func (*journal) WantsState() bool { return false }

func newRig(t *testing.T, toml ...string) *rig {
	t.Helper()
	r := &rig{T: t, keeper: &keeper{}, journal: &journal{replays: map[ledger.ID][]byte{}}, p1: keysOf(0), p2: keysOf(1)}
	r.clock.machine = time.Date(2026, 6, 6, 15, 0, 0, 0, time.UTC)
	r.clock.Clock = clock.Open("", clock.Machine{
		Now: func() time.Time { return r.clock.machine }, Uptime: func() time.Duration { return r.clock.up },
		Networked: func() bool { return false }, KeepsTime: true, Built: r.clock.machine.AddDate(0, -1, 0),
		ZoneDir: clock.ThisMachine().ZoneDir,
	})
	r.ledger = ledger.Resume(ledger.State{}, r.journal, r.clock.Now)
	r.cabinet = arcade.New(arcade.Parts{
		Settings: configtest.Settings(t, toml...), Ledger: r.ledger, Keeper: r.keeper, Seed: 7, Clock: r.clock.Clock,
		Log: slog.New(slog.NewTextHandler(&r.log, nil)),
	})
	r.wait(1)
	return r
}

func (r *rig) wait(ticks int) {
	for range ticks {
		panel := r.cabinet.Panel()
		r.millis += 17
		panel.Polled(r.millis, r.millis)
		frame := panel.Tick()
		for seat, player := range r.bots {
			if s := r.station(seat); player != nil && r.view.Screen == arcade.ScreenPlay && s.Stage == arcade.StagePlaying {
				frame.Seats[seat].Buttons = player.Buttons(s.Match.Game(s.Side))
			}
		}
		r.view = r.cabinet.Tick(frame)
		r.events = append(r.events, r.view.Events...)
	}
}

func (r *rig) station(seat int) arcade.Station {
	if r.view == nil {
		return arcade.Station{}
	}
	return r.view.Stations[seat]
}

func (r *rig) set(down bool, keys ...key) {
	for _, k := range keys {
		r.cabinet.Panel().Key(int(k), down)
	}
}

// hold holds keys together, and leaves time for them to count as released.
func (r *rig) hold(ticks int, keys ...key) {
	r.set(true, keys...)
	r.wait(ticks)
	r.set(false, keys...)
	r.wait(4)
}

// tap presses keys one after another.
func (r *rig) tap(keys ...key) {
	for _, k := range keys {
		r.hold(1, k)
	}
}

func (r *rig) until(what string, limit int, done func() bool) {
	r.Helper()
	for ; !done(); limit-- {
		if limit == 0 {
			r.Fatalf("still waiting for %s, on the %s screen", what, r.view.Screen)
		}
		r.wait(1)
	}
}

func (r *rig) untilScreen(screen arcade.Screen, limit int) {
	r.Helper()
	r.until("the "+screen.String()+" screen", limit, func() bool { return r.view.Screen == screen })
}

func (r *rig) wantScreen(screen arcade.Screen) {
	r.Helper()
	if r.view.Screen != screen {
		r.Fatalf("on the %s screen, want %s", r.view.Screen, screen)
	}
}

func (r *rig) wantStage(seat int, stage arcade.Stage) {
	r.Helper()
	if got := r.station(seat).Stage; got != stage {
		r.Fatalf("seat %d is at stage %d, want %d", seat, got, stage)
	}
}

func (r *rig) wantCredits(credits int) {
	r.Helper()
	if got := r.ledger.Credits(); got != credits {
		r.Fatalf("%d credits, want %d", got, credits)
	}
}

// choose sits a player down and highlights a mode.
func (r *rig) choose(seat int, mode string) {
	r.Helper()
	keys := keysOf(seat)
	r.tap(keys.start)
	r.wantStage(seat, arcade.StageChoosing)
	for range r.station(seat).Choice.Modes {
		if r.station(seat).Mode.Name != mode {
			r.tap(keys.down)
		}
	}
	if got := r.station(seat).Mode.Name; got != mode {
		r.Fatalf("%s is not on offer", mode)
	}
}

// start begins a game and waits for its first piece.
func (r *rig) start(seat int, mode string) {
	r.Helper()
	r.choose(seat, mode)
	r.tap(keysOf(seat).start)
	r.wantStage(seat, arcade.StagePlaying)
	r.wait(engine.ReadyTicks)
}

// lose drops piece upon piece until the seat's match is over.
func (r *rig) lose(seat int) {
	r.Helper()
	for drops := 0; r.station(seat).Stage == arcade.StagePlaying; drops++ {
		if drops == 2000 {
			r.Fatal("the game will not end")
		}
		r.tap(keysOf(seat).drop)
	}
}

// score plays a short marathon, and stops at name entry.
func (r *rig) score() {
	r.Helper()
	r.start(0, "marathon")
	r.lose(0)
	r.untilScreen(arcade.ScreenName, 20*second)
}

func (r *rig) count(kind arcade.EventKind, demo bool) int {
	n := 0
	for _, e := range r.events {
		if e.Kind == kind && e.Demo == demo {
			n++
		}
	}
	return n
}

func (r *rig) heard(sound arcade.Sound) bool {
	return slices.ContainsFunc(r.events, func(e arcade.Event) bool {
		return e.Kind == arcade.EventSound && e.Sound == sound
	})
}

// screens lists the screen events so far.
func (r *rig) screens() []string {
	var names []string
	for _, e := range r.events {
		if e.Kind == arcade.EventScreen {
			names = append(names, e.Screen.String())
		}
	}
	return names
}

// top is the only score table.
func (r *rig) top() []ledger.Score {
	r.Helper()
	switch tables := r.ledger.Tables(); len(tables) {
	case 0:
		return nil
	case 1:
		return r.ledger.Top(tables[0])
	default:
		r.Fatalf("%d score tables, want one", len(tables))
		return nil
	}
}

// menu moves to each label in turn with the service switch, and chooses it with the test switch.
func (r *rig) menu(labels ...string) {
	r.Helper()
	for _, label := range labels {
		for range r.view.Menu.Items {
			if r.view.Menu.Items[r.view.Menu.Cursor].Label != label {
				r.tap(keyService)
			}
		}
		if got := r.view.Menu.Items[r.view.Menu.Cursor].Label; got != label {
			r.Fatalf("page %s has no %s: %v", r.view.Menu.Title, label, r.view.Menu.Items)
		}
		r.tap(keyTest)
	}
}

func (r *rig) reload(toml ...string) {
	r.keeper.pending = &arcade.SettingsUpdate{Settings: configtest.Settings(r.T, toml...)}
	r.wait(1)
}
