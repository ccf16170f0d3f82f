// Package phones is a cabinet's side of signing in: the QR codes on select and on results, and the players that
// they bring. The cabinet alone judges its codes, so one works once however many hubs serve the venue.
package phones

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/qr"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	// CodeLife is how long a code is on offer before another takes its place, unless a phone has it open.
	CodeLife = 2 * time.Minute
	// Patience is how long select waits after each sign of life from a phone.
	Patience = 45 * time.Second
	// MostPatience is how long it waits in all.
	MostPatience = 3 * time.Minute

	// beat paces all that depends on the time.
	beat = time.Second
	// backlog is the reports that may wait, which is many ticks' worth.
	backlog = 32
	// largestSide holds an address of 60 characters and any route.
	largestSide = 29 + 2*model.QuietZone
)

// Parts is what Phones needs.
type Parts struct {
	// GameID names a game on record, whether or not the hub is there. It gives "" if it cannot.
	GameID func(ledger.ID) wire.GameID
	// Pages is the address of the hub's pages as last known, or "".
	Pages func() string
	Now   func() time.Time
	Log   *slog.Logger
}

// Phones is a signin.Phones for the frame loop, and a link.Feature. It does nothing except during Attend.
type Phones struct {
	parts Parts
	// The frame loop touches only these.
	running atomic.Bool
	reports chan report
	news    [model.Seats]atomic.Pointer[signin.News]

	// changed wakes Serve.
	changed chan struct{}

	mutex sync.Mutex
	// unusable is the last address of the pages that the log has been warned of.
	pages, unusable string
	connected       bool
	seats           [model.Seats]seat
	// unsaved has what players have changed, until the hub has it.
	unsaved map[wire.PlayerID]wire.Preferences
}

type report struct {
	seat    model.Seat
	sitting signin.Sitting
}

// seat is one sitting.
type seat struct {
	signin.Sitting
	// code was made at made, and is used up once there is a player.
	code   wire.SignInCode
	codeQR *model.QR
	made   time.Time
	// Select waits until awaited. It first did so at scanned.
	scanned, awaited time.Time
	player           *signin.Player
	// known is the player's preferences, as the hub has them or soon will.
	known  wire.Preferences
	game   ledger.ID
	gameQR *model.QR
}

// New starts nothing.
func New(parts Parts) *Phones {
	return &Phones{
		parts: parts, reports: make(chan report, backlog), changed: make(chan struct{}, 1),
		unsaved: map[wire.PlayerID]wire.Preferences{},
	}
}

// Report implements signin.Phones.
func (p *Phones) Report(seat model.Seat, sitting signin.Sitting) bool {
	if !p.running.Load() {
		return false
	}
	select {
	case p.reports <- report{seat, sitting}:
		return true
	default:
		return false
	}
}

// News implements signin.Phones.
func (p *Phones) News(seat model.Seat) *signin.News { return p.news[seat].Load() }

// Attend follows the seats for as long as the cabinet belongs to a venue, with or without its hub.
func (p *Phones) Attend(ctx context.Context) {
	p.running.Store(true)
	defer p.change(func() {
		p.seats = [model.Seats]seat{}
		clear(p.unsaved)
	})
	defer p.running.Store(false)
	beats := time.NewTicker(beat)
	defer beats.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case r := <-p.reports:
			p.change(func() { p.follow(r) })
		case <-beats.C:
			p.change(func() {})
		}
	}
}

func (p *Phones) follow(r report) {
	s := &p.seats[r.seat]
	if s.Number != r.sitting.Number {
		*s = seat{}
	}
	s.Sitting = r.sitting
	if s.player != nil && s.Player == s.player {
		p.notePreferences(s)
	}
}

// change makes a change under the lock, and then tells the lobby and the hub how the seats stand.
func (p *Phones) change(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	change()
	now, before := p.parts.Now(), p.pages
	p.pages = p.parts.Pages()
	for i := range p.seats {
		s := &p.seats[i]
		if p.pages != before {
			s.codeQR, s.gameQR = nil, nil
		}
		p.renewCode(s, now)
		p.encodeGame(s)
		news := signin.News{Sitting: s.Number, Player: s.player, Game: s.game, GameCode: s.gameQR}
		if s.offers() {
			news.Awaited = now.Before(s.awaited)
		}
		if s.offers() && p.connected {
			news.Code = s.codeQR
		}
		if last := p.news[i].Load(); last == nil || *last != news {
			p.news[i].Store(new(news))
		}
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// offers reports whether the seat's code still works.
func (s *seat) offers() bool { return s.Choosing && s.code != "" && s.player == nil }

func (p *Phones) renewCode(s *seat, now time.Time) {
	if s.player != nil {
		return
	}
	if !s.Choosing || now.Sub(s.made) >= CodeLife && !now.Before(s.awaited) {
		s.code, s.codeQR = "", nil
	}
	if !s.Choosing || p.pages == "" {
		return
	}
	if s.code == "" {
		s.code, s.made = wire.SignInCode(rand.Text()[:wire.SignInCodeLength]), now
	}
	if s.codeQR == nil {
		s.codeQR = p.encode("/S/" + string(s.code))
	}
}

func (p *Phones) encodeGame(s *seat) {
	if s.game != s.Results {
		s.game, s.gameQR = s.Results, nil
	}
	if s.game == 0 || s.gameQR != nil || p.pages == "" {
		return
	}
	if id := p.parts.GameID(s.game); id != "" {
		s.gameQR = p.encode("/G/" + string(id))
	}
}

// encode gives nil if the address of the pages makes no code that fits a small screen.
func (p *Phones) encode(route string) *model.QR {
	code, err := qr.Link(p.pages, route)
	if err == nil && code.Side <= largestSide {
		return code
	}
	if p.unusable != p.pages {
		p.unusable = p.pages
		p.parts.Log.Warn("no QR codes are shown; give the hub a shorter --url", "url", p.pages, "error", err)
	}
	return nil
}
