package link

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// ErrLone means that a cabinet belongs to no venue.
var ErrLone = errors.New("this cabinet has not joined a venue")

// Join makes the cabinet of a data folder a member, by an invitation. If it fails, the cabinet stands as it did.
func Join(ctx context.Context, dir string, invitation wire.Invitation, name string) (Saved, error) {
	// The key is saved first, so that a ticket is never spent on one that a power cut then loses.
	saved, err := amend(dir, func(*Saved) {})
	if err != nil {
		return saved, err
	}
	m := Membership{Key: saved.Key, Hub: invitation.Hub}
	for _, address := range invitation.Addresses {
		m.Addresses = append(m.Addresses, address.String())
	}
	conn, err := Reach(ctx, m)
	if err != nil {
		return saved, fmt.Errorf("the hub is out of reach; check that it runs, and is on this network: %w", err)
	}
	defer conn.Close()
	_, err = bus.Ask[wire.Done](ctx, conn, wire.Redeem{Ticket: invitation.Ticket, Name: wire.JoinName(name)})
	if refusal, ok := errors.AsType[*wire.Refusal](err); ok {
		return saved, errors.New("the hub refused: " + refusal.Detail)
	} else if err != nil {
		return saved, err
	}
	return settle(ctx, dir, conn)
}

// settle saves the membership of a cabinet that the hub has just admitted.
func settle(ctx context.Context, dir string, conn *bus.Conn) (Saved, error) {
	// The cabinet asks again on each connection, so it can do without.
	directions, _ := bus.Ask[wire.Directions](ctx, conn, wire.Locate{Dialed: conn.Address()})
	return amend(dir, func(s *Saved) {
		*s = Saved{Version: s.Version, Key: s.Key, Hub: conn.Hub()}
		s.learn(conn.Address(), directions)
	})
}

// learn puts the address that works first, then those that the hub gives, then the older ones: a hub that is down
// now may be the one that is up after the next power cut.
func (s *Saved) learn(working string, d wire.Directions) {
	var addresses []string
	for _, address := range slices.Concat([]string{working}, d.Addresses, s.Addresses) {
		if !slices.Contains(addresses, address) && len(addresses) < wire.MaxAddresses {
			addresses = append(addresses, address)
		}
	}
	s.Addresses, s.Name, s.Pages, s.Removed = addresses, d.Name, d.Pages, false
}

// Leave makes the cabinet of a data folder a lone one, and reports whether the hub could be told.
func Leave(ctx context.Context, dir string) (told bool, err error) {
	was, err := forget(dir)
	return err == nil && resign(ctx, was), err
}

func forget(dir string) (was Saved, err error) {
	if was, err = Load(dir); err == nil && was.Hub == "" {
		return was, ErrLone
	}
	_, err = amend(dir, func(s *Saved) { *s = Saved{Version: s.Version, Key: s.Key} })
	return was, err
}

// resign reports whether the hub knows that the cabinet has left.
func resign(ctx context.Context, was Saved) bool {
	conn, err := dialAny(ctx, was.Membership(), was.Addresses)
	if err != nil {
		return was.Removed
	}
	defer conn.Close()
	// The hub cuts a cabinet off as it removes it, which may be before the answer has gone out.
	if _, err = bus.Ask[wire.Done](ctx, conn, wire.Leave{}); errors.Is(err, bus.ErrLost) {
		return true
	}
	return err == nil || wire.Refused(err, wire.NotAdmitted)
}
