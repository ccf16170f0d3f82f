package link

import (
	"context"
	"errors"
	"time"

	"bitfall/arcade/internal/link/bus"
)

// headStart is how long an address is tried alone, before the next is tried beside it.
const headStart = 250 * time.Millisecond

// Reach connects to whichever of a venue's hubs answers first.
func Reach(ctx context.Context, m Membership) (*bus.Conn, error) { return dialAny(ctx, m, m.Addresses) }

type dialed struct {
	conn *bus.Conn
	err  error
}

// dialAny does not let an address that is silent hold up those after it.
func dialAny(ctx context.Context, m Membership, addresses []string) (*bus.Conn, error) {
	if len(addresses) == 0 {
		return nil, errors.New("no address is known")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make(chan dialed)
	dial := func(address string) {
		conn, err := bus.DialContext(ctx, address, m.Key, m.Hub)
		select {
		case results <- dialed{conn, err}:
		case <-ctx.Done():
			if err == nil {
				conn.Close()
			}
		}
	}
	var failures []error
	for begun := 0; len(failures) < len(addresses); {
		var next <-chan time.Time
		if begun < len(addresses) {
			go dial(addresses[begun])
			begun, next = begun+1, time.After(headStart)
		}
		select {
		case result := <-results:
			if result.err == nil {
				return result.conn, nil
			}
			failures = append(failures, result.err)
		case <-next:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, errors.Join(failures...)
}
