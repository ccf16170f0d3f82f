package link

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/discovery"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/internal/wire"
)

const (
	// approvalTimeout is how long a cabinet shows its code, and approvalInterval how often it asks.
	approvalTimeout, approvalInterval = 15 * time.Minute, 500 * time.Millisecond
	redialPause                       = 2 * time.Second
)

// The methods in this file are the operator menu's. None waits: each shows its progress in the Status.

// Search looks for hubs on the network.
func (l *Link) Search() {
	if l.Status().Searching {
		return
	}
	l.change(func(s *status.Status) { s.Searching = true })
	l.jobs.Go(func() {
		if own := discovery.Own(); len(own) > 0 {
			l.change(func(s *status.Status) { s.Own = own[0].As4() })
		}
		var found []status.Hub
		for _, hub := range discovery.Search(l.ctx) {
			found = append(found, status.Hub{Name: hub.Name, Address: hub.Address.String()})
		}
		l.change(func(s *status.Status) { s.Found, s.Searching = found, false })
	})
}

// An application is one request to join, from the panel.
type application struct {
	cancel context.CancelFunc
	// before is how the cabinet stood.
	before *status.Status
}

// Join asks a hub to admit the cabinet under a name, and shows a code until the operator has decided.
// It does nothing for a cabinet that is a member, or is joining.
func (l *Link) Join(hub status.Hub, name string) {
	before := l.Status()
	if before.Member() || before.State == status.Joining {
		return
	}
	ctx, cancel := context.WithTimeout(l.ctx, approvalTimeout)
	a := &application{cancel, before}
	l.application.Store(a)
	l.change(func(s *status.Status) { s.State, s.Hub, s.Trouble = status.Joining, hub, status.NoTrouble })
	l.jobs.Go(func() {
		defer cancel()
		trouble, err := l.apply(ctx, a, hub.Address, wire.JoinName(name))
		if err != nil && !errors.Is(ctx.Err(), context.Canceled) {
			l.log.Warn("this cabinet did not join the hub", "address", hub.Address, "error", err)
		}
		if trouble == status.NoTrouble {
			l.refresh()
		}
		l.withdraw(a, trouble)
	})
}

// Cancel gives up joining.
func (l *Link) Cancel() {
	if a := l.application.Load(); a != nil {
		l.withdraw(a, status.NoTrouble)
	}
}

func (l *Link) withdraw(a *application, trouble status.Trouble) {
	if !l.application.CompareAndSwap(a, nil) {
		return
	}
	a.cancel()
	l.change(func(s *status.Status) {
		if s.State == status.Joining {
			s.State, s.Hub, s.Code, s.Trouble = a.before.State, a.before.Hub, "", trouble
		}
	})
}

// Leave makes the cabinet a lone one, and tells the hub if it is in reach.
func (l *Link) Leave() {
	l.jobs.Go(func() {
		was, err := forget(l.dir)
		if err != nil && !errors.Is(err, ErrLone) {
			l.log.Error("this cabinet could not leave its venue", "error", err)
			l.change(func(s *status.Status) { s.Trouble = status.NotSaved })
			return
		}
		l.refresh()
		resign(l.ctx, was)
	})
}

func (l *Link) apply(ctx context.Context, a *application, address, name string) (status.Trouble, error) {
	saved, err := amend(l.dir, func(*Saved) {})
	if err != nil {
		return status.NotSaved, err
	}
	conn, err := bus.DialContext(ctx, address, saved.Key, "")
	if err != nil {
		return status.Unreachable, err
	}
	defer func() { conn.Close() }()
	wait := wire.Wait{Name: name}
	_, _ = rand.Read(wait.Nonce[:]) // never fails
	hubs, err := bus.Ask[wire.Nonce](ctx, conn, wire.Knock{Seal: wait.Nonce.Seal()})
	if wire.Refused(err, wire.Busy) {
		return status.Crowded, err
	} else if err != nil {
		return status.Unreachable, err
	}
	code := wire.ShortCodeOf(conn.ID(), conn.Hub(), wait.Nonce, hubs)
	for ; ctx.Err() == nil && l.Status().State == status.Joining; pause(ctx, approvalInterval) {
		switch decision, err := bus.Ask[wire.Decision](ctx, conn, wait); {
		case wire.Refused(err, wire.Busy):
			return status.Crowded, err
		case err != nil:
			// The hub ends a stranger's connection after a while. The code holds only for the same key.
			if again, err := bus.DialContext(ctx, address, saved.Key, conn.Hub()); err == nil {
				conn.Close()
				conn = again
			} else {
				pause(ctx, redialPause)
			}
		case decision == wire.Declined:
			return status.Declined, errors.New("the operator refused it")
		case decision == wire.Approved:
			if _, err := settle(ctx, l.dir, conn); err != nil {
				return status.NotSaved, err
			}
			return status.NoTrouble, nil
		case l.Status().Code != code:
			l.change(func(s *status.Status) {
				if s.State == status.Joining && l.application.Load() == a {
					s.Code = code
				}
			})
		}
	}
	return status.Unanswered, ctx.Err()
}
