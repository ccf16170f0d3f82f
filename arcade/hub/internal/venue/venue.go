// Package venue joins the hub's parts, and runs them.
package venue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
)

// Options say how a hub runs.
type Options struct {
	Dir string
	// Listen is the host:port of the pages, and Bus that of the cabinets. Port 0 is any free one.
	Listen, Bus string
	// NATS is the URL of a cluster that holds the stream. If it is empty, the stream is kept in Dir.
	NATS string
	Log  *slog.Logger
	Now  func() time.Time
}

// Hub is a running hub.
type Hub struct {
	*house.House
	Parts
	// Key is the venue's, by which cabinets know each of its hubs.
	Key bus.Key
	// Pages is where the pages are served.
	Pages net.Addr
	// closers run last to first.
	closers []func()
}

// Start returns once the hub has caught up with its stream and is serving. ctx bounds only that.
func Start(ctx context.Context, options Options) (*Hub, error) {
	if err := os.MkdirAll(options.Dir, 0o700); err != nil {
		return nil, err
	}
	h := &Hub{House: &house.House{Dir: options.Dir, Log: options.Log, Now: options.Now}}
	for _, step := range []func(context.Context, Options) error{h.openStream, h.openView, h.openGate, h.servePages} {
		if err := step(ctx, options); err != nil {
			h.Close()
			return nil, err
		}
	}
	h.run(h.Workers...)
	return h, nil
}

// Close stops the hub. A second call does nothing.
func (h *Hub) Close() {
	for _, closer := range slices.Backward(h.closers) {
		closer()
	}
	h.closers = nil
}

func (h *Hub) onClose(closer func()) { h.closers = append(h.closers, closer) }

// run gives each worker a goroutine until Close.
func (h *Hub) run(workers ...func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, work := range workers {
		running.Go(func() { work(ctx) })
	}
	h.onClose(func() {
		stop()
		running.Wait()
	})
}

func (h *Hub) openView(ctx context.Context, _ Options) error {
	h.View, h.Gate = view.New(h.Stream, h.Log), gate.New(h.Backbone, h.Log)
	h.Parts = newParts(h.House)
	if err := h.View.Open(h.Dir); err != nil {
		return err
	}
	h.onClose(func() {
		if err := h.View.Close(); err != nil {
			h.Log.Error("closing the database", "error", err)
		}
	})
	for _, load := range h.Loaders {
		if err := load(ctx); err != nil {
			return err
		}
	}
	h.run(h.View.Follow)
	return h.View.CatchUp(ctx)
}

func (h *Hub) openGate(_ context.Context, options Options) error {
	h.onClose(h.Gate.Close)
	return h.Gate.Open(options.Bus, h.Key, h.Roster.Has)
}

func (h *Hub) servePages(_ context.Context, options Options) error {
	listener, err := net.Listen("tcp", options.Listen)
	if err != nil {
		return fmt.Errorf("serving the pages: %w", err)
	}
	h.Pages = listener.Addr()
	server := &http.Server{Handler: h.routes(), ReadHeaderTimeout: 10 * time.Second}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			h.Log.Error("the pages have stopped", "error", err)
		}
	}()
	h.onClose(func() { _ = server.Close() })
	return nil
}
