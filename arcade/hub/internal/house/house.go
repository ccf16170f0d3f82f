// Package house is what every part of the hub is given.
package house

import (
	"context"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
)

// House reaches a part before the View and the Gate are open, so that it can add its tables, facts and messages.
type House struct {
	Dir    string
	Log    *slog.Logger
	Now    func() time.Time
	Stream *record.Stream
	View   *view.View
	Gate   *gate.Gate
	// Key is the venue's, by which cabinets know each of its hubs.
	Key bus.Key
	// URL is where phones reach the pages, with no slash at its end. Call it only from a worker, a page or an answer.
	URL func() string
	// Backbone reaches the venue's other hubs, on subjects under "bitfall.hubs.".
	Backbone *nats.Conn
	// Leads reports whether this is the one hub that does what only one may, such as judging a match. It never blocks.
	Leads func() bool

	// Loaders read the tables into memory. They run once the database is open, before any new entry is applied.
	Loaders []func(context.Context) error
	// Workers each get a goroutine, from when the View has caught up and the Gate is open until the context ends.
	Workers []func(context.Context)
}

// Ready reports whether the database is following the stream.
func (h *House) Ready() bool { return h.View.Fault() == nil && h.Backbone.IsConnected() }
