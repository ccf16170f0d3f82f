// Package link is a cabinet's side of the venue. It keeps a connection to the hub on goroutines of its own, and
// runs each Feature over it. The frame loop meets a Feature only through calls that never wait.
package link

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

const firstRetry, longestRetry = 200 * time.Millisecond, 3 * time.Second

// Membership is all that a cabinet needs to reach its hub.
type Membership struct {
	Key bus.Key
	Hub wire.Fingerprint
	// Addresses are tried in turn. Several hubs may serve one venue.
	Addresses []string
}

// A Feature is one thing that a cabinet does with its hub.
type Feature interface {
	// Serve is called for each connection. Its context ends with the connection, and an error ends the connection.
	// It may return nil early, leaving what it has asked to bus.Hear.
	Serve(ctx context.Context, conn *bus.Conn) error
}

// A Greeter is a Feature that speaks on each connection before any is served.
type Greeter interface {
	// Greet returns the key that the cabinet is to use. A clone is given another, and must connect again with that.
	Greet(ctx context.Context, conn *bus.Conn, key bus.Key) (bus.Key, error)
}

// greet changes the key, if a Greeter says so.
func greet(ctx context.Context, conn *bus.Conn, key *bus.Key, features []Feature) (rekeyed bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-ctx.Done():
		case <-conn.Lost():
			stop()
		}
	}()
	for _, feature := range features {
		if greeter, ok := feature.(Greeter); ok {
			next, err := greeter.Greet(ctx, conn, *key)
			if err != nil {
				return false, err
			} else if next != *key {
				*key = next
				return true, nil
			}
		}
	}
	return false, nil
}

// An Attendant is a Feature that also has work while the hub is away.
type Attendant interface {
	// Attend is called by a Link when the cabinet has a venue, and again after each time that its context has ended.
	Attend(ctx context.Context)
}

// Keep stays connected until ctx ends. It is for a cabinet with no data folder; a real one has a Link.
func Keep(ctx context.Context, m Membership, log *slog.Logger, features ...Feature) {
	retry(ctx, log, func() error {
		conn, err := dialAny(ctx, m, m.Addresses)
		if err != nil {
			return err
		}
		defer conn.Close()
		if rekeyed, err := greet(ctx, conn, &m.Key, features); rekeyed || err != nil {
			return err
		}
		return serve(ctx, conn, features)
	})
}

// retry repeats an attempt until ctx ends, less often while it fails quickly. It logs one failure of a run of them.
func retry(ctx context.Context, log *slog.Logger, attempt func() error) {
	wait, said := firstRetry, false
	for ctx.Err() == nil {
		began := time.Now()
		err := attempt()
		if errors.As(err, new(ended)) && time.Since(began) > longestRetry {
			wait, said = firstRetry, false
		}
		if err != nil && !said && ctx.Err() == nil {
			log.Warn("the hub is out of reach; play goes on, and it will be tried again", "error", err)
			said = true
		}
		// The spread keeps a venue's cabinets from all coming back at once.
		pause(ctx, wait/2+rand.N(wait/2))
		wait = min(2*wait, longestRetry)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// ended is why a connection that had been made came to an end.
type ended struct{ error }

// serve returns once the connection has ended and every Feature has stopped.
func serve(ctx context.Context, conn *bus.Conn, features []Feature) error {
	ctx, end := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	for _, feature := range features {
		running.Go(func() {
			if err := feature.Serve(ctx, conn); err != nil {
				end(err)
			}
		})
	}
	select {
	case <-ctx.Done():
	case <-conn.Lost():
	}
	end(bus.ErrLost)
	conn.Close()
	running.Wait()
	return ended{context.Cause(ctx)}
}
