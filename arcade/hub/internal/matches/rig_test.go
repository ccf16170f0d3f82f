package matches_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/line"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

// cabinet is a real one on a real line, without its screen.
type cabinet struct {
	*arcade.Cabinet
	member link.Membership
	line   *line.Line
	books  lastGame
	view   *arcade.View
	// next is the controls in the next tick, and play adds the left seat's buttons in a game.
	next input.Frame
	play func(*engine.Game) engine.Buttons
	// cost is the time that the last tick took.
	cost time.Duration
}

// lastGame is a ledger.Journal that keeps nothing else.
type lastGame struct{ ledger.Finished }

func (*lastGame) Replay(ledger.ID) ([]byte, ledger.ReplayStatus) { return nil, ledger.ReplayMissing }
func (*lastGame) WantsState() bool                               { return false }

func (l *lastGame) Record(entry ledger.Entry) {
	if finished, ok := entry.Change.(ledger.Finished); ok {
		l.Finished = finished
	} else if whole, ok := entry.Change.(ledger.ReplayExtended); ok {
		l.Finished.Replay = whole.Replay
	}
}

type stoppedClock struct{}

func (stoppedClock) Now() time.Duration  { return 0 }
func (stoppedClock) Sleep(time.Duration) {}

// newCabinet is a lone one that offers one mode. The lines go on in that mode's table.
func newCabinet(tb testing.TB, name, mode string, lines ...string) *cabinet {
	settings := configtest.Settings(tb, append([]string{
		"[cabinet]", fmt.Sprintf("name = %q", name), fmt.Sprintf("modes = [%q]", mode), "[attract]", `pages = ["title"]`,
		"[modes." + mode + "]", fmt.Sprintf("base = %q", mode),
	}, lines...)...)
	c := &cabinet{line: line.New()}
	c.Cabinet = arcade.New(arcade.Parts{
		Settings: settings, Ledger: ledger.Resume(ledger.State{}, &c.books, time.Now),
		Log: slog.New(slog.DiscardHandler), Line: c.line,
	})
	arcade.NewLoop(c.Cabinet, arcade.Machine{Clock: stoppedClock{}}) // so that no tick waits for the coach
	c.tick()
	return c
}

// join connects a cabinet to a hub, by way of an address if one is given.
func (c *cabinet) join(hub *hubtest.Hub, through ...string) *cabinet {
	if c.member = hub.Admit(c.view.Settings.Cabinet.Name); len(through) > 0 {
		c.member.Addresses = through
	}
	hub.Keep(c.member, c.line)
	return c
}

func (c *cabinet) tick() {
	if c.play != nil && c.playing() {
		c.next.Seats[0].Buttons = c.play(c.station().Match.Game(0))
	}
	began := time.Now()
	c.view = c.Tick(c.next)
	c.cost, c.next = time.Since(began), input.Frame{}
}

func (c *cabinet) station() *arcade.Station { return &c.view.Stations[0] }
func (c *cabinet) playing() bool            { return c.view.Screen == arcade.ScreenPlay }

// room ticks its cabinets in real time. They share a goroutine, so a busy machine holds them all up alike.
type room struct {
	testing.TB
	cabinets []*cabinet
	due      time.Time
}

func (r *room) tick() {
	if r.due = r.due.Add(arcade.TickLength); time.Since(r.due) > 4*arcade.TickLength {
		r.due = time.Now()
	}
	time.Sleep(time.Until(r.due))
	for _, c := range r.cabinets {
		c.tick()
	}
}

func (r *room) run(ticks int) {
	for range ticks {
		r.tick()
	}
}

func (r *room) until(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(hubtest.Patience); !done(); r.tick() {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *room) all(holds func(*cabinet) bool) bool {
	return !slices.ContainsFunc(r.cabinets, func(c *cabinet) bool { return !holds(c) })
}

func (r *room) pressStart(c *cabinet) {
	c.next.Seats[0].Held, c.next.Seats[0].Pressed = input.SetOf(input.Start), input.SetOf(input.Start)
	r.run(2)
}

func (r *room) choose(cabinets ...*cabinet) {
	for _, c := range cabinets {
		r.pressStart(c)
		r.pressStart(c)
	}
}

// settle waits until each cabinet has heard of the others. A status is repeated every two seconds.
func (r *room) settle() {
	r.until("the connections", func() bool { return r.all(func(c *cabinet) bool { return c.line.Connected() }) })
	r.run(3 * engine.TicksPerSecond)
}
