package link

import (
	"context"
	"errors"
	"slices"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/internal/wire"
)

// removedRetry is how often a cabinet that was removed asks whether it still is. One hub of several may merely have
// been slow to learn that it had joined.
const removedRetry = 15 * time.Second

// searchInterval is the least time between searches for a hub that is at none of its addresses.
const searchInterval = 10 * time.Second

// member is a Link's session with one venue. Its methods run one at a time.
type member struct {
	link  *Link
	saved Saved
	// searched is when the network was last searched for the hub.
	searched time.Time
}

func (m *member) run(ctx context.Context) {
	features := append(slices.Clone(m.link.features), m)
	retry(ctx, m.link.log, func() error {
		conn, err := m.reach(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		if err = m.locate(ctx, conn); wire.Refused(err, wire.NotAdmitted) {
			conn.Close()
			m.removed(ctx)
			return nil
		} else if err != nil {
			return err
		}
		defer m.show(false)
		old := m.saved.Key
		if rekeyed, err := greet(ctx, conn, &m.saved.Key, features); err != nil {
			return err
		} else if rekeyed {
			m.saveKey(old)
			return nil
		}
		m.link.log.Info("connected to the hub", "address", conn.Address())
		return serve(ctx, conn, features)
	})
}

func (m *member) reach(ctx context.Context) (*bus.Conn, error) {
	if time.Since(m.searched) < searchInterval {
		return dialAny(ctx, m.saved.Membership(), m.saved.Addresses)
	}
	conn, err := Reach(ctx, m.saved.Membership())
	if err != nil {
		m.searched = time.Now()
	}
	return conn, err
}

// Serve implements Feature: it follows the hubs as they come, go and move.
func (m *member) Serve(ctx context.Context, conn *bus.Conn) error {
	moved := make(chan struct{}, 1)
	moved <- struct{}{} // for any move between the first question and listening
	err := bus.Hear(conn, func(wire.Moved) {
		select {
		case moved <- struct{}{}:
		default:
		}
	})
	for err == nil || wire.Refused(err, wire.Busy) {
		select {
		case <-ctx.Done():
			return nil
		case <-moved:
			err = m.locate(ctx, conn)
		}
	}
	return err
}

func (m *member) locate(ctx context.Context, conn *bus.Conn) error {
	directions, err := bus.Ask[wire.Directions](ctx, conn, wire.Locate{Dialed: conn.Address()})
	if err == nil {
		// The Link restarts a session that is not connected when the file changes.
		m.saved.learn(conn.Address(), directions)
		m.show(true)
		m.save()
	}
	return err
}

func (m *member) removed(ctx context.Context) {
	if !m.saved.Removed {
		m.link.log.Warn("this cabinet has been removed from its venue; play goes on")
		m.saved.Removed = true
		m.show(false)
		m.save()
	}
	pause(ctx, removedRetry)
}

func (m *member) show(connected bool) {
	m.link.change(func(s *status.Status) {
		if connected {
			describe(s, m.saved)
			s.State = status.Connected
		} else if s.State != status.Joining {
			describe(s, m.saved)
		}
	})
}

// saveKey may fail at little cost: the hub gives a clone the same key again.
func (m *member) saveKey(old bus.Key) {
	_, err := amend(m.link.dir, func(s *Saved) {
		if s.Key == old {
			s.Key = m.saved.Key
		}
	})
	if err != nil {
		m.link.log.Warn("this cabinet's new key was not saved", "error", err)
	}
}

// save leaves the file alone if a command has meanwhile left this venue.
func (m *member) save() {
	stored, err := Load(m.link.dir)
	if err == nil && stored.Hub == m.saved.Hub && stored.text() != m.saved.text() {
		_, err = amend(m.link.dir, func(s *Saved) {
			if s.Key == m.saved.Key && s.Hub == m.saved.Hub {
				*s = m.saved
			}
		})
	}
	if err != nil && !errors.Is(err, ErrDamaged) {
		m.link.log.Warn("the hub's addresses were not saved", "error", err)
	}
}
