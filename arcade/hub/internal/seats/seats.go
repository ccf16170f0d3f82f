// Package seats knows which sign-in codes are on show, and who is signed in where. All of it is memory, which every
// hub fills from what the cabinets keep telling.
package seats

import (
	"context"
	"crypto/subtle"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const (
	// stale is when a cabinet that has told nothing is taken to be away. It tells every two or three seconds.
	stale = 10 * time.Second
	// A cabinet is asked to sign a player in every askAgain, for askFor in all.
	askAgain, askFor = time.Second, 8 * time.Second
)

// What can come of signing in.
var (
	ErrDead       = errors.New("the code has been used, or is no longer on show")
	ErrUnanswered = errors.New("the cabinet did not answer")
)

// Seat is one of a cabinet's.
type Seat struct {
	wire.Seat
	Cabinet wire.CabinetID
}

// Seats may be used by any goroutine.
type Seats struct {
	house   *house.House
	players *players.Players

	mutex    sync.Mutex
	cabinets map[wire.CabinetID]told
	// changed is closed, and replaced, when a seat changes.
	changed chan struct{}
}

type told struct {
	seats []wire.Seat
	at    time.Time
}

// New adds signing in to a hub.
func New(h *house.House, known *players.Players) *Seats {
	s := &Seats{house: h, players: known, cabinets: map[wire.CabinetID]told{}, changed: make(chan struct{})}
	gate.Hear(h.Gate, s.hear)
	gate.Answer(h.Gate, s.savePreferences)
	view.On(h.View, func(tx *view.Tx, gone players.Deleted) error {
		tx.After(func() { s.SignOut(gone.Player) })
		return nil
	})
	h.Workers = append(h.Workers, s.forgetStale)
	return s
}

func (s *Seats) hear(from wire.CabinetID, m wire.Seats) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !slices.Equal(s.cabinets[from].seats, m.Seats) {
		s.announce()
	}
	if s.cabinets[from] = (told{m.Seats, time.Now()}); len(m.Seats) == 0 {
		delete(s.cabinets, from)
	}
}

func (s *Seats) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Seats) forgetStale(ctx context.Context) {
	ticks := time.NewTicker(time.Second)
	defer ticks.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
		s.mutex.Lock()
		before := len(s.cabinets)
		maps.DeleteFunc(s.cabinets, func(_ wire.CabinetID, t told) bool { return time.Since(t.at) > stale })
		if len(s.cabinets) < before {
			s.announce()
		}
		s.mutex.Unlock()
	}
}

// Changed is closed when a seat next changes.
func (s *Seats) Changed() <-chan struct{} {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.changed
}

func (s *Seats) matching(matches func(wire.Seat) bool) (found []Seat) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for cabinet, t := range s.cabinets {
		for _, seat := range t.seats {
			if matches(seat) {
				found = append(found, Seat{seat, cabinet})
			}
		}
	}
	return found
}

// WithCode finds a code's seat. If the seat has a Player, the code has been used.
func (s *Seats) WithCode(code wire.SignInCode) (Seat, bool) {
	found := s.matching(func(seat wire.Seat) bool {
		return subtle.ConstantTimeCompare([]byte(seat.Code), []byte(code)) == 1
	})
	// If two cabinets claim one code, there is no telling which has copied it.
	if len(found) != 1 {
		return Seat{}, false
	}
	return found[0], true
}

// Of lists where a player is signed in.
func (s *Seats) Of(player wire.PlayerID) []Seat {
	return s.matching(func(seat wire.Seat) bool { return player != "" && seat.Player == player })
}

// Await asks a seat's select screen to wait for a phone. It does not use the code up.
func (s *Seats) Await(seat Seat) { s.house.Gate.Tell(seat.Cabinet, wire.Scanned{Code: seat.Code}) }

// SignIn returns once the cabinet has seated the player. It is not an error if it had already, by the same code.
func (s *Seats) SignIn(ctx context.Context, code wire.SignInCode, player wire.Profile) error {
	ctx, cancel := context.WithTimeout(ctx, askFor)
	defer cancel()
	again := time.NewTicker(askAgain)
	defer again.Stop()
	for ask := true; ; {
		changed := s.Changed()
		switch seat, found := s.WithCode(code); {
		case found && seat.Player == player.ID:
			return nil
		case !found || seat.Player != "":
			return ErrDead
		case ask:
			s.house.Gate.Tell(seat.Cabinet, wire.SignIn{Code: code, Player: player})
		}
		select {
		case <-ctx.Done():
			return ErrUnanswered
		case <-changed:
			ask = false
		case <-again.C:
			ask = true
		}
	}
}

// SignOut takes a player off every seat. It never blocks.
func (s *Seats) SignOut(player wire.PlayerID) {
	for _, seat := range s.Of(player) {
		s.house.Gate.Tell(seat.Cabinet, wire.SignOut{Player: player})
	}
}

func (s *Seats) savePreferences(ctx context.Context, _ wire.CabinetID, q wire.SavePreferences) (wire.Done, error) {
	// The player may have been made a moment ago, on another hub.
	if err := s.house.View.CatchUp(ctx); err != nil {
		return wire.Done{}, err
	}
	err := s.players.SavePreferences(ctx, q.Player, q.Changed)
	if errors.Is(err, players.ErrUnknown) {
		err = wire.Refuse(wire.Denied, "there is no such player")
	}
	return wire.Done{}, err
}
