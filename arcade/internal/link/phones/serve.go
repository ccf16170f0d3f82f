package phones

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// repeat is how often the seats are told while nothing changes.
const repeat = 2 * time.Second

// Serve implements link.Feature.
func (p *Phones) Serve(ctx context.Context, conn *bus.Conn) error {
	if err := errors.Join(bus.Hear(conn, p.scanned), bus.Hear(conn, p.signIn), bus.Hear(conn, p.signOut)); err != nil {
		return err
	}
	p.change(func() { p.connected = true })
	defer p.change(func() { p.connected = false })

	var saving sync.WaitGroup
	defer saving.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	saving.Go(func() { p.keepSaving(ctx, conn) })
	return p.keepTelling(ctx, conn)
}

// keepTelling is woken at least once a beat.
func (p *Phones) keepTelling(ctx context.Context, conn *bus.Conn) error {
	var told []wire.Seat
	var at time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-p.changed:
		}
		now := p.standing()
		if slices.Equal(now.Seats, told) && (len(told) == 0 || time.Since(at) < repeat) {
			continue
		}
		if err := conn.Tell(now); err != nil {
			return err
		}
		told, at = now.Seats, time.Now()
	}
}

func (p *Phones) standing() (all wire.Seats) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for i := range p.seats {
		switch s := &p.seats[i]; {
		case s.player != nil:
			all.Seats = append(all.Seats, wire.Seat{Number: i + 1, Code: s.code, Player: wire.PlayerID(s.player.ID)})
		case s.offers():
			all.Seats = append(all.Seats, wire.Seat{Number: i + 1, Code: s.code})
		}
	}
	return all
}

// offering is the seat at which a code works, or nil.
func (p *Phones) offering(code wire.SignInCode) *seat {
	for i := range p.seats {
		if s := &p.seats[i]; s.offers() && s.code == code {
			return s
		}
	}
	return nil
}

func (p *Phones) scanned(m wire.Scanned) {
	p.change(func() {
		s, now := p.offering(m.Code), p.parts.Now()
		if s == nil {
			return
		}
		if s.scanned.IsZero() {
			s.scanned = now
		}
		s.awaited = now.Add(min(Patience, MostPatience-now.Sub(s.scanned)))
	})
}

func (p *Phones) signIn(m wire.SignIn) {
	p.change(func() {
		if s := p.offering(m.Code); s != nil {
			p.unseat(m.Player.ID)
			// What was changed here a moment ago is newer than what the hub has.
			m.Player.Preferences = overlaid(m.Player.Preferences, p.unsaved[m.Player.ID])
			s.player, s.known = playerOf(m.Player, s.Settings), m.Player.Preferences
		}
	})
}

func (p *Phones) signOut(m wire.SignOut) { p.change(func() { p.unseat(m.Player) }) }

// unseat signs a player out. A seat that is still choosing then gets a new code.
func (p *Phones) unseat(id wire.PlayerID) {
	for i := range p.seats {
		if s := &p.seats[i]; s.player != nil && s.player.ID == string(id) {
			s.player, s.code, s.codeQR, s.awaited = nil, "", nil, time.Time{}
		}
	}
}
