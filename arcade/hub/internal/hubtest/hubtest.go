// Package hubtest runs a real hub on loopback for a test.
package hubtest

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
)

// Patience bounds every wait. It is long, so that a busy machine fails no test.
const Patience = 2 * time.Minute

// Hub is a hub that stops with its test.
type Hub struct {
	*venue.Hub
	tb      testing.TB
	options venue.Options
}

// Start starts a hub in a new folder, after any changes to its options.
func Start(tb testing.TB, changes ...func(*venue.Options)) *Hub {
	tb.Helper()
	h := &Hub{tb: tb, options: venue.Options{
		Dir: tb.TempDir(), Listen: "127.0.0.1:0", Bus: "127.0.0.1:0", Now: time.Now,
		Log: slog.New(slog.NewTextHandler(tb.Output(), nil)),
	}}
	for _, change := range changes {
		change(&h.options)
	}
	h.Restart()
	tb.Cleanup(func() { h.Close() })
	return h
}

// Restart starts the hub again at the same addresses, whether or not it has been closed.
func (h *Hub) Restart() {
	h.tb.Helper()
	if h.Hub != nil {
		h.Close()
	}
	ctx, cancel := context.WithTimeout(h.tb.Context(), Patience)
	defer cancel()
	started, err := venue.Start(ctx, h.options)
	if err != nil {
		h.tb.Fatal(err)
	}
	h.Hub = started
	h.options.Listen, h.options.Bus = h.Pages.String(), h.Gate.Address().String()
}

// URL is that of a page, such as "/tv".
func (h *Hub) URL(path string) string { return "http://" + h.Pages.String() + path }

// Admit makes a new cabinet a member.
func (h *Hub) Admit(name string) link.Membership {
	h.tb.Helper()
	m := link.Membership{Key: bus.NewKey(), Hub: h.Key.Fingerprint(), Addresses: []string{h.options.Bus}}
	if err := h.View.Commit(h.tb.Context(), roster.Admitted{Cabinet: m.Key.CabinetID(), Name: name}); err != nil {
		h.tb.Fatal(err)
	}
	return m
}

// Dial connects as a cabinet, until the test ends.
func (h *Hub) Dial(m link.Membership) *bus.Conn {
	h.tb.Helper()
	conn, err := bus.Dial(h.options.Bus, m.Key, m.Hub)
	if err != nil {
		h.tb.Fatal(err)
	}
	h.tb.Cleanup(conn.Close)
	return conn
}

// Keep runs a cabinet's features, through restarts of the hub, until stop is called or the test ends.
func (h *Hub) Keep(m link.Membership, features ...link.Feature) (stop func()) {
	ctx, cancel := context.WithCancel(h.tb.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		link.Keep(ctx, m, slog.New(slog.DiscardHandler), features...)
	}()
	stop = func() {
		cancel()
		<-done
	}
	h.tb.Cleanup(stop)
	return stop
}

// Eventually waits for something to come true, and fails the test if it does not.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}
