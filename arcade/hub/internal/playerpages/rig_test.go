package playerpages_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/link/phones"
	"bitfall/arcade/internal/link/venuescores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
	"bitfall/config/configtest"
)

const second = engine.TicksPerSecond

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// clock is the real time, and however much a test has skipped.
type clock struct{ skipped atomic.Int64 }

func (c *clock) now() time.Time       { return time.Now().Add(time.Duration(c.skipped.Load())) }
func (c *clock) skip(d time.Duration) { c.skipped.Add(int64(d)) }

// cabinet is the real core, store and features, joined to a hub. Its ticks pass only when the test says so.
type cabinet struct {
	*arcade.Cabinet
	testing.TB
	clock
	hub    *hubtest.Hub
	member link.Membership
	books  *store.Store
	view   *arcade.View
	// disconnect ends what connect began.
	disconnect func()
	features   []link.Feature
}

func newCabinet(tb testing.TB, hub *hubtest.Hub, name string, toml ...string) *cabinet {
	tb.Helper()
	quiet := slog.New(slog.DiscardHandler)
	books, err := store.Open(tb.TempDir(), time.Now, quiet)
	check(tb, err)
	tb.Cleanup(func() { check(tb, books.Close()) })
	c := &cabinet{TB: tb, hub: hub, member: hub.Admit(name), books: books}
	pages, records := hub.URL(""), books.Ledger()
	feature := phones.New(phones.Parts{
		GameID: func(id ledger.ID) wire.GameID { return wire.GameID(records.VenueID(id)) },
		Pages:  func() string { return pages }, Now: c.now, Log: quiet,
	})
	settings := configtest.Settings(tb, append(toml, `cabinet.name = "`+name+`"`)...)
	tables := venuescores.New(func() bool { return true })
	c.Cabinet = arcade.New(arcade.Parts{
		Settings: settings, Ledger: records, Log: quiet, Seed: 1, Phones: feature, VenueScores: tables,
	})
	c.view = c.Tick(input.Frame{})
	reporter := &outbox.Reporter{Version: "test"}
	reporter.Observe(c.view)
	history := books.Outbox(func() bool { return true })
	c.features = []link.Feature{
		feature, tables, outbox.New(history, outbox.Options{Status: reporter.Status, Now: time.Now, Log: quiet}),
	}
	ctx, stop := context.WithCancel(tb.Context())
	tb.Cleanup(stop)
	go feature.Attend(ctx)
	c.connect()
	return c
}

func (c *cabinet) connect() { c.disconnect = c.hub.Keep(c.member, c.features...) }

func (c *cabinet) station(seat int) *arcade.Station { return &c.view.Stations[seat] }

func (c *cabinet) wait(ticks int) {
	for range ticks {
		c.view = c.Tick(input.Frame{})
	}
}

func (c *cabinet) press(seat int, actions ...input.Action) {
	for _, action := range actions {
		frame := input.Frame{Activity: true}
		frame.Seats[seat].Held, frame.Seats[seat].Pressed = input.SetOf(action), input.SetOf(action)
		c.Tick(frame)
		c.wait(2)
	}
}

// until lets ticks pass slowly, so that no screen's timer runs out however busy the machine is.
func (c *cabinet) until(what string, holds func() bool) {
	c.Helper()
	var next time.Time
	pause := time.Millisecond
	hubtest.Eventually(c, what, func() bool {
		if time.Now().After(next) {
			c.wait(1)
			pause = min(pause*3/2, time.Second)
			next = time.Now().Add(pause)
		}
		return holds()
	})
}

// sit takes a seat, and returns the address in its code once every hub knows it.
func (c *cabinet) sit(seat int, others ...*hubtest.Hub) string {
	c.Helper()
	c.press(seat, input.Start)
	return c.code(seat, others...)
}

func (c *cabinet) code(seat int, others ...*hubtest.Hub) string {
	c.Helper()
	c.until("a code", func() bool { return c.station(seat).SignIn.Code != nil })
	address := c.station(seat).SignIn.Code.Text
	for _, hub := range append(others, c.hub) {
		hubtest.Eventually(c, "the hub to hear of the code", func() bool { return knows(hub, address) })
	}
	return address
}

func knows(hub *hubtest.Hub, address string) bool {
	_, code, _ := strings.Cut(address, "/S/")
	_, found := hub.Seats.WithCode(wire.SignInCode(code))
	return found
}

func (c *cabinet) awaitPlayer(seat int, name string) {
	c.Helper()
	c.until("the seat to be "+name+"'s", func() bool { return c.station(seat).SignIn.Player == name })
}

// play starts the highlighted mode, plays well for some seconds, tops out, and returns the code on the results.
func (c *cabinet) play(seconds int) (address string, id wire.GameID) {
	c.Helper()
	c.press(0, input.Start)
	hand := bot.New(3, 1)
	for tick := 0; c.station(0).Stage == arcade.StagePlaying; tick++ {
		var frame input.Frame
		if tick < seconds*second {
			frame.Seats[0].Buttons = hand.Buttons(c.station(0).Match.Game(0))
		} else if tick%2 == 0 {
			frame.Seats[0].Buttons = engine.Drop
		}
		c.view = c.Tick(frame)
	}
	c.until("the game's code", func() bool { return c.station(0).Results.Code != nil })
	address = c.station(0).Results.Code.Text
	_, last, _ := strings.Cut(address, "/G/")
	return address, wire.GameID(last)
}

func (c *cabinet) leaveResults() {
	c.wait(2 * second)
	c.press(0, input.Start)
}

// option is the value on select of a row, by its name.
func (c *cabinet) option(name string) string {
	for _, row := range c.station(0).Choice.Options {
		if row.Name == name {
			return row.Value
		}
	}
	return ""
}

// phone is a browser without scripts.
type phone struct {
	testing.TB
	client *http.Client
}

// page is an answer, after any redirects.
type page struct {
	status     int
	path, body string
}

func newPhone(tb testing.TB) *phone {
	jar, err := cookiejar.New(nil)
	check(tb, err)
	return &phone{tb, &http.Client{Jar: jar}}
}

// send takes headers as names and values in turn.
func (p *phone) send(method, address string, form url.Values, headers ...string) page {
	p.Helper()
	request, err := http.NewRequestWithContext(p.Context(), method, address, strings.NewReader(form.Encode()))
	check(p, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := p.client.Do(request)
	check(p, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	check(p, err)
	return page{response.StatusCode, response.Request.URL.Path, string(body)}
}

func (p *phone) get(address string) page {
	p.Helper()
	return p.send(http.MethodGet, address, nil)
}

func (p *phone) post(address, name string) page {
	p.Helper()
	return p.send(http.MethodPost, address, url.Values{"name": {name}})
}

// signIn uses a code. The name is for a phone that has none yet.
func (p *phone) signIn(address, name string) wire.PlayerID {
	p.Helper()
	answer := p.post(address, name)
	id, own := strings.CutPrefix(answer.path, "/players/")
	if !own || answer.status != http.StatusOK {
		p.Fatalf("signing in gave %d at %s:\n%s", answer.status, answer.path, answer.body)
	}
	return wire.PlayerID(id)
}

func (p page) want(tb testing.TB, status int, words string) {
	tb.Helper()
	if p.status != status || !strings.Contains(p.body, words) {
		_, main, _ := strings.Cut(p.body, "<main")
		tb.Errorf("%s gave %d, want %d and %q:\n%s", p.path, p.status, status, words, main)
	}
}
