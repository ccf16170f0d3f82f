package linked_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/linked/network"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

// settingsFor is a cabinet that takes coins, and offers one mode. The lines go on in that mode's table.
func settingsFor(tb testing.TB, mode string, lines ...string) *arcade.Settings {
	return configtest.Settings(tb, append([]string{
		"[cabinet]", fmt.Sprintf("modes = [%q]", mode), "[coins]", "free_play = false",
		"[attract]", `pages = ["title"]`, "[modes." + mode + "]", fmt.Sprintf("base = %q", mode),
	}, lines...)...)
}

// room is real cabinets on a network in memory, each ticking by a clock of its own.
type room struct {
	testing.TB
	*network.Network
	cabinets []*cabinet
}

func newRoom(tb testing.TB, seed uint64, each ...*arcade.Settings) *room {
	r := &room{TB: tb, Network: network.New(seed)}
	for i, settings := range each {
		named := *settings
		named.Cabinet.Name = string(rune('A' + i))
		c := &cabinet{settings: &named, period: arcade.TickLength, seed: seed + uint64(i)}
		c.port.Up.Carry = func(m wire.Message) (wire.Message, time.Duration) { return c.up.carry(r.Now(), m) }
		c.port.Down.Carry = func(m wire.Message) (wire.Message, time.Duration) {
			if board, ok := m.(wire.LinkBoard); ok && board.Start != nil {
				c.first = engine.Side(board.First)
			}
			return c.down.carry(r.Now(), m)
		}
		r.Plug(&c.port)
		c.boot()
		r.cabinets = append(r.cabinets, c)
	}
	r.run(time.Second / 4)
	return r
}

// until runs the room until something is true, and fails the test if that takes longer than a limit.
func (r *room) until(what string, limit time.Duration, done func() bool) time.Duration {
	r.Helper()
	began := r.Now()
	for !done() {
		if r.Now()-began > limit {
			r.Fatalf("gave up waiting for %s", what)
		}
		next := slices.MinFunc(r.cabinets, func(a, b *cabinet) int { return int(a.due - b.due) })
		r.Advance(next.due)
		next.due += next.period
		next.tick()
	}
	return r.Now() - began
}

func (r *room) run(length time.Duration) {
	end := r.Now() + length
	r.until("time to pass", 2*length+time.Second, func() bool { return r.Now() >= end })
}

func (r *room) pressStart(c *cabinet, seat int) {
	c.next.Seats[seat].Held, c.next.Seats[seat].Pressed = input.SetOf(input.Start), input.SetOf(input.Start)
	r.run(4 * arcade.TickLength)
}

func (r *room) pressCabinet(c *cabinet, action input.Action) {
	c.next.Held, c.next.Pressed = input.SetOf(action), input.SetOf(action)
	r.run(4 * arcade.TickLength)
}

// choose puts in a coin, and takes the mode that is highlighted.
func (r *room) choose(cabinets ...*cabinet) {
	for _, c := range cabinets {
		c.next.Seats[0].Coins = 1
		r.pressStart(c, 0)
		r.pressStart(c, 0)
	}
}

// sitBeside puts in a coin, and takes the right seat.
func (r *room) sitBeside(c *cabinet) {
	c.next.Seats[1].Coins = 1
	r.pressStart(c, 1)
}

// begin has the first cabinet, which must be the caller, end its call.
func (r *room) begin(players ...*cabinet) {
	r.Helper()
	r.run(2 * time.Second)
	if players[0].station().Gathering.Mode != nil {
		r.pressStart(players[0], 0)
	}
	r.until("the match", 3*time.Second, func() bool {
		return !slices.ContainsFunc(players, func(c *cabinet) bool { return !c.playing() })
	})
}

// play has every cabinet choose the mode, and begins the match.
func (r *room) play() {
	r.Helper()
	r.choose(r.cabinets...)
	r.begin(r.cabinets...)
}

// finish runs until every game has ended, and the last messages have been heard.
func (r *room) finish() {
	r.Helper()
	r.until("the games to end", 20*time.Minute, func() bool {
		return !slices.ContainsFunc(r.cabinets, func(c *cabinet) bool { return c.playing() || c.inMenu() })
	})
	r.run(3 * time.Second)
}

// cable is one way of a cabinet's connection.
type cable struct {
	random        engine.Random
	delay, jitter time.Duration
	// With stalls, it stands still for 300 ms every few seconds.
	stalls       bool
	stalledUntil time.Duration
	// Messages are lost until cutUntil, and so many in a hundred at any time.
	cutUntil time.Duration
	losses   int
	alter    func(*wire.LinkFrames)
}

// worstCable is half of a round trip of 150 ms, with 50 ms of jitter and stalls.
func worstCable(seed uint64) cable {
	return cable{random: engine.Random(seed), delay: 75 * time.Millisecond, jitter: 50 * time.Millisecond, stalls: true}
}

func (c *cable) carry(now time.Duration, message wire.Message) (wire.Message, time.Duration) {
	if now < c.cutUntil || c.random.Below(100) < c.losses {
		return nil, 0
	}
	if c.stalls && now > c.stalledUntil+time.Second && c.random.Below(120) == 0 {
		c.stalledUntil = now + 300*time.Millisecond
	}
	if frames, ok := message.(wire.LinkFrames); ok && c.alter != nil {
		c.alter(&frames)
		message = frames
	}
	if checked, ok := message.(interface{ Check() error }); !ok || checked.Check() != nil {
		panic(fmt.Sprintf("a message breaks its limits: %+v", message))
	}
	return message, max(c.stalledUntil-now, 0) + c.delay + c.jitter*time.Duration(c.random.Below(101))/100
}

// cabinet is a real one, with its players and its stored books.
type cabinet struct {
	machine  *arcade.Cabinet
	settings *arcade.Settings
	seed     uint64
	books    *ledger.Ledger
	disk     disk
	port     network.Port
	up, down cable
	// first is the hub's number for its first side.
	first engine.Side

	period, due time.Duration
	off         bool
	next        input.Frame
	view        *arcade.View
	// Each seat's hand plays for so many steps, and then only drops pieces.
	hands   [arcade.Seats]*bot.Player
	stamina [arcade.Seats]int

	events []arcade.Event
	// waited counts the ticks in which a well in play stood still, and longestWait the most in a row.
	waited, waiting, longestWait int
	told                         [arcade.Seats]arcade.CalledOff
}

type stoppedClock struct{}

func (stoppedClock) Now() time.Duration  { return 0 }
func (stoppedClock) Sleep(time.Duration) {}

// boot starts the cabinet from what is on its disk.
func (c *cabinet) boot() {
	c.books = ledger.Resume(c.disk.state(), &c.disk, func() time.Time { return time.Unix(1e9, 0) })
	c.machine = arcade.New(arcade.Parts{
		Settings: c.settings, Ledger: c.books, Log: slog.New(slog.DiscardHandler), Seed: c.seed, Line: &c.port,
	})
	arcade.NewLoop(c.machine, arcade.Machine{Clock: stoppedClock{}}) // so that no tick waits for the coach
	c.off, c.view = false, c.machine.Tick(input.Frame{})
	for seat := range c.hands {
		c.hands[seat], c.stamina[seat] = bot.New(3, c.seed*2+uint64(seat)), 1<<30
	}
}

func (c *cabinet) tick() {
	if c.off {
		return
	}
	frame, before, live := c.next, 0, false
	for seat, hand := range c.hands {
		s := &c.view.Stations[seat]
		if s.Stage != arcade.StagePlaying || s.ByCPU || hand == nil {
			continue
		}
		if before = s.Match.Steps(); before < c.stamina[seat] {
			frame.Seats[seat].Buttons |= hand.Buttons(s.Match.Game(s.Side))
		} else if before%8 < 4 {
			frame.Seats[seat].Buttons = engine.Drop
		}
		live = live || !s.Match.Over() && !s.Match.Game(s.Side).Over()
	}
	c.next, c.view = input.Frame{}, c.machine.Tick(frame)
	for _, e := range c.view.Events {
		if e.Kind == arcade.EventStart || e.Kind == arcade.EventGameOver {
			c.events = append(c.events, e)
		}
	}
	stood := false
	for seat := range c.view.Stations {
		s := &c.view.Stations[seat]
		if s.CalledOff.Why != "" {
			c.told[seat] = s.CalledOff
		}
		stood = stood || live && s.Stage == arcade.StagePlaying && s.Match.Steps() == before && !s.Match.Over()
	}
	if c.waiting++; stood {
		c.waited, c.longestWait = c.waited+1, max(c.longestWait, c.waiting)
	} else {
		c.waiting = 0
	}
}

func (c *cabinet) station() *arcade.Station { return &c.view.Stations[0] }
func (c *cabinet) playing() bool            { return !c.off && c.view.Screen == arcade.ScreenPlay }
func (c *cabinet) inMenu() bool             { return !c.off && c.view.Screen == arcade.ScreenOperator }

// linked reports whether the left seat's match has other cabinets in it.
func (c *cabinet) linked() bool { return c.station().Match.Setup().AttackDelay > 0 }

func (c *cabinet) cut(until time.Duration) { c.up.cutUntil, c.down.cutUntil = until, until }

func (c *cabinet) eventsOf(kind arcade.EventKind) []arcade.Event {
	return slices.DeleteFunc(slices.Clone(c.events), func(e arcade.Event) bool { return e.Kind != kind })
}

// replayOf is a game's replay as it is stored now, once it has verified.
func (c *cabinet) replayOf(tb testing.TB, over arcade.Event) *replay.Replay {
	tb.Helper()
	file, _ := c.books.Replay(ledger.ID(over.ID))
	recorded, err := replay.Decode(bytes.NewReader(file))
	if err == nil {
		err = recorded.Verify()
	}
	if err != nil {
		tb.Fatalf("cabinet %s, game %d: %v", c.settings.Cabinet.Name, over.ID, err)
	}
	return recorded
}

// wantBooks checks that the stored books balance, with no stake left, and so many credits spent and refunded.
func (c *cabinet) wantBooks(tb testing.TB, spent, refunded int) {
	tb.Helper()
	b := c.books.Books(ledger.Lifetime)
	if !c.disk.state().Balanced() || c.books.Staked() != 0 || b.CreditsSpent != spent || b.CreditsRefunded != refunded {
		tb.Errorf("cabinet %s: spent %d and refunded %d, want %d and %d; staked %d, balanced %v", c.settings.Cabinet.Name,
			b.CreditsSpent, b.CreditsRefunded, spent, refunded, c.books.Staked(), c.disk.state().Balanced())
	}
}

// disk is a ledger.Journal that outlasts its cabinet.
type disk struct{ entries []ledger.Entry }

func (d *disk) Record(entry ledger.Entry) { d.entries = append(d.entries, entry) }
func (*disk) WantsState() bool            { return false }

func (d *disk) Replay(id ledger.ID) ([]byte, ledger.ReplayStatus) {
	for _, entry := range slices.Backward(d.entries) {
		if change, ok := entry.Change.(ledger.Finished); ok && change.Score.ID == id {
			return change.Replay, ledger.ReplayReady
		} else if change, ok := entry.Change.(ledger.ReplayExtended); ok && change.ID == id {
			return change.Replay, ledger.ReplayReady
		}
	}
	return nil, ledger.ReplayMissing
}

func (d *disk) state() ledger.State {
	state := ledger.State{Totals: map[ledger.Account]ledger.Total{}}
	for _, entry := range d.entries {
		for _, count := range entry.Counts {
			total := state.Totals[count.Account]
			total.Period, total.Lifetime = total.Period+count.Amount, total.Lifetime+count.Amount
			state.Totals[count.Account] = total
		}
		if change, ok := entry.Change.(ledger.Finished); ok {
			state.LastID, state.Replays = change.Score.ID, append(state.Replays, change.Score.ID)
		}
	}
	return state
}
