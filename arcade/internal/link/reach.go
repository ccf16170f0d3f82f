package link

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/discovery"
)

// headStart is how long an address is tried alone, before the next is tried beside it.
const headStart = 250 * time.Millisecond

// Reach connects to whichever of a venue's hubs answers first. If none does, DHCP may have moved them, so it searches
// the network, unless the venue has only ever been on this machine.
func Reach(ctx context.Context, m Membership) (*bus.Conn, error) {
	conn, err := dialAny(ctx, m, m.Addresses)
	if err == nil || ctx.Err() != nil || !slices.ContainsFunc(m.Addresses, isRemote) {
		return conn, err
	}
	var found []string
	for _, hub := range discovery.Search(ctx) {
		if strings.HasPrefix(string(hub.Venue), string(m.Hub)) {
			found = append(found, hub.Address.String())
		}
	}
	if len(found) == 0 {
		return nil, err
	}
	return dialAny(ctx, m, found)
}

func isRemote(address string) bool {
	parsed, err := netip.ParseAddrPort(address)
	return err == nil && !parsed.Addr().IsLoopback()
}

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
