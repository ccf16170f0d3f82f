// Package outbox tells the hub who a cabinet is and how it stands, and sends it the cabinet's history.
//
// It keeps no record of what it has sent. The hub says at each Hello where to go on from, so a new hub gets everything.
package outbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// Source is a cabinet's history. Its calls may block.
type Source interface {
	// History returns the end of each of the latest wire.MaxRuns runs, newest first.
	History(ctx context.Context) ([]wire.Position, error)
	// Read returns what has changed after a change, up to so many records and about wire.MaxInline bytes of replays,
	// or one replay of any size. With nothing new, Through is after. It fails with wire.ErrGoneBack
	// unless the history includes known.
	Read(ctx context.Context, known wire.Position, after int64, limit int) (wire.Changes, error)
	// Run is the one that is being added to.
	Run() wire.RunID
	// Changed has a value when there may be more to read.
	Changed() <-chan struct{}
	// Delivered says that the hub has everything up to a change.
	Delivered(through int64)
}

// Options are the rest of what an Outbox needs.
type Options struct {
	// Status is asked every second. It must not block, and what it returns must never change.
	// The Status is sent when the pointer is another, and nil means that it is not yet known.
	Status func() *wire.Status
	// Now is the clock that dates the history.
	Now func() time.Time
	// Log may be nil.
	Log *slog.Logger
}

var errDisplaced = errors.New("another machine has connected with this cabinet's key")

// Outbox is a link.Feature and a link.Greeter.
type Outbox struct {
	source  Source
	options Options
	boot    wire.Boot

	// The rest is of the present connection.
	hello     wire.Hello
	welcome   wire.Welcome
	displaced chan struct{}
}

// New returns the outbox of a running program, which must have only one.
func New(source Source, options Options) *Outbox {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	return &Outbox{source: source, options: options, boot: wire.Boot(rand.Text())}
}

// Greet implements link.Greeter.
func (o *Outbox) Greet(ctx context.Context, conn *bus.Conn, key bus.Key) (bus.Key, error) {
	displaced := make(chan struct{}, 1)
	o.displaced = displaced
	err := errors.Join(
		bus.Hear(conn, func(r wire.RollCall) { _ = conn.Tell(wire.Here{Call: r.Call, Boot: o.boot}) }),
		bus.Hear(conn, func(w wire.Welcomed) {
			if w.Boot != o.boot {
				nudge(displaced)
			}
		}))
	if err != nil {
		return key, err
	}
	// A cabinet whose disk has failed still connects, so that the operator hears of it.
	history, err := o.history(ctx)
	spare := key.Derive(string(o.boot)).CabinetID()
	o.hello = wire.Hello{Boot: o.boot, Spare: spare, History: history, Unread: err != nil}
	if o.welcome, err = bus.Ask[wire.Welcome](ctx, conn, o.hello); err != nil || o.welcome.Become == "" {
		return key, err
	}
	o.options.Log.Warn("this card is a copy of another cabinet's, and now has a key of its own")
	return key.Derive(string(o.welcome.Become)), nil
}

func (o *Outbox) history(ctx context.Context) ([]wire.Position, error) {
	const patience = 10 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return o.source.History(ctx)
}

// Serve implements link.Feature.
func (o *Outbox) Serve(ctx context.Context, conn *bus.Conn) error {
	ctx, end := context.WithCancel(ctx)
	defer end()
	ended := make(chan error, 2)
	for _, job := range []func(context.Context, *bus.Conn) error{o.report, o.send} {
		go func() {
			ended <- job(ctx, conn)
			end()
		}()
	}
	first, _ := <-ended, <-ended // the second ended because the first did
	return first
}

// report keeps the hub's idea of the cabinet fresh.
func (o *Outbox) report(ctx context.Context, conn *bus.Conn) error {
	const look, remind = time.Second, time.Minute
	var sent *wire.Status
	var sentAt time.Time
	var sentClock int64
	looks := time.NewTicker(look)
	defer looks.Stop()
	for {
		status, clock := o.options.Status(), o.clock()
		// By the cabinet's own clock too, so that the hub hears at once when that is set.
		moved := max(clock.Unix-sentClock, sentClock-clock.Unix) > int64(remind/time.Second)
		if status != nil && (status != sent || moved || time.Since(sentAt) > remind) {
			_, err := insist[wire.Done](ctx, conn, func() wire.Message {
				return wire.Report{Status: trimmed(*status), Clock: o.clock()}
			})
			if hopeless(err) && status != sent {
				o.options.Log.Warn("the hub refused this cabinet's status", "error", err)
			} else if err != nil && !hopeless(err) {
				return err
			}
			sent, sentAt, sentClock = status, time.Now(), clock.Unix
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-o.displaced:
			return errDisplaced
		case <-looks.C:
		}
	}
}

func (o *Outbox) clock() wire.Clock {
	return wire.Clock{Unix: o.options.Now().Unix(), Run: o.source.Run()}
}

func trimmed(s wire.Status) wire.Status {
	const characters = wire.MaxStatusWord / 4
	s.Name, s.Version = fmt.Sprintf("%.*s", characters, s.Name), fmt.Sprintf("%.*s", characters, s.Version)
	s.Warnings = wire.Within(s.Warnings, wire.MaxWarnings, wire.MaxWarningBytes)
	s.Modes = wire.Within(s.Modes, wire.MaxModes, wire.MaxModeBytes)
	return s
}

// insist asks until the hub can answer. One that is choosing a leader or has a full disk can still serve the other
// features, so it is no reason to end the connection. The question is made for each try, as it may tell the time.
func insist[A any](ctx context.Context, conn *bus.Conn, question func() wire.Message) (A, error) {
	const first, longest = 250 * time.Millisecond, 10 * time.Second
	for wait := first; ; wait = min(2*wait, longest) {
		answer, err := bus.Ask[A](ctx, conn, question())
		if !wire.Refused(err, wire.Busy) && !wire.Refused(err, wire.Unavailable) &&
			!errors.Is(err, context.DeadlineExceeded) {
			return answer, err
		}
		select {
		case <-ctx.Done():
			return answer, ctx.Err()
		case <-time.After(wait):
		}
	}
}

// hopeless reports whether a message would fail again however often it was sent.
func hopeless(err error) bool {
	return wire.Refused(err, wire.Malformed) || wire.Refused(err, wire.TooLarge)
}

func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
