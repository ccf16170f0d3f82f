// Package venue joins the hub's parts, and runs them.
package venue

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/httpd"
	"bitfall/arcade/hub/internal/view"
)

// Options say how a hub runs.
type Options struct {
	Dir string
	// Listen is the host:port of the pages, and Bus that of the cabinets. Port 0 is any free one.
	Listen, Bus string
	// NATS is the URL of a cluster that holds the stream. If it is empty, the stream is kept in Dir.
	NATS string
	// URL is where phones reach the pages, if that is not one of this machine's addresses.
	URL string
	// TLSCert and TLSKey are the operator's PEM files for HTTPS. Without them the hub makes its own.
	TLSCert, TLSKey string

	Log *slog.Logger
	Now func() time.Time
}

// Hub is a running hub.
type Hub struct {
	*house.House
	Parts
	// Pages is where the pages are served.
	Pages net.Addr
	// Certificate is that of HTTPS.
	Certificate *httpd.Certificate
	// listener is bound from the start, so that the pages' address is known to every part.
	listener net.Listener
	// closers run last to first.
	closers []func()
}

// Start returns once the hub has caught up with its stream and is serving. ctx bounds only that.
func Start(ctx context.Context, options Options) (*Hub, error) {
	h, err := start(ctx, options)
	if view.NeedsRebuilding(err) {
		return start(ctx, options)
	}
	return h, err
}

func start(ctx context.Context, options Options) (*Hub, error) {
	h := &Hub{House: &house.House{Dir: options.Dir, Log: options.Log, Now: options.Now}}
	steps := []func(context.Context, Options) error{
		h.openFolder, h.openCertificate, h.openStream, h.openView, h.openGate, h.servePages,
	}
	for _, step := range steps {
		if err := step(ctx, options); err != nil {
			if view.NeedsRebuilding(err) {
				h.View.Condemn(err)
			}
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
	h.offerPasswordLinks()
	if err := h.View.Open(h.Dir); err != nil {
		return err
	}
	h.onClose(func() {
		if err := h.View.Close(); err != nil {
			h.Log.Error("closing the database", "error", err)
		}
	})
	if err := h.View.Matches(ctx); err != nil {
		return err
	}
	for _, load := range h.Loaders {
		if err := load(ctx); err != nil {
			return err
		}
	}
	h.run(h.View.Follow, h.View.Inspect)
	return h.View.CatchUp(ctx)
}
