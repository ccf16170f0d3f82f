package model

import (
	"slices"
	"time"
)

// Outbox collects what happens in a tick, for its View and for the controllers' motors.
type Outbox struct {
	tick   int64
	events []Event
	// sent is how many of the events have gone out with a View.
	sent    int
	rumbles [Seats]Rumble
}

// Rumble is a shake of a seat's controller. Strength runs from 0 to 1.
type Rumble struct {
	Strength float64
	Length   time.Duration
}

// NewOutbox has room for the busiest tick.
func NewOutbox() *Outbox { return &Outbox{events: make([]Event, 0, 64)} }

// Begin starts a tick. Events raised since the last one go out with it.
func (o *Outbox) Begin() {
	o.tick++
	o.events, o.sent = slices.Delete(o.events, 0, o.sent), 0
	o.rumbles = [Seats]Rumble{}
}

// Tick counts from power-on.
func (o *Outbox) Tick() int64 { return o.tick }

// Emit adds an event.
func (o *Outbox) Emit(e Event) { o.events = append(o.events, e) }

// EmitFirst puts an event before the others of this tick.
func (o *Outbox) EmitFirst(e Event) { o.events = slices.Insert(o.events, 0, e) }

// GameOver is the last such event that a seat has had in this tick, so that its result can be added. It may be nil.
func (o *Outbox) GameOver(seat Seat) *Event {
	for i := len(o.events) - 1; i >= o.sent; i-- {
		if e := &o.events[i]; e.Kind == EventGameOver && e.Seat == int(seat) {
			return e
		}
	}
	return nil
}

// Sound plays an effect from the middle.
func (o *Outbox) Sound(s Sound) { o.Emit(Event{Kind: EventSound, Sound: s}) }

// Shake asks for a rumble.
func (o *Outbox) Shake(seat Seat, r Rumble) { o.rumbles[seat] = r }

// Rumble is what Shake asked for in this tick.
func (o *Outbox) Rumble(seat Seat) Rumble { return o.rumbles[seat] }

// Send returns the tick's events, which are good until the next Begin.
func (o *Outbox) Send() []Event {
	o.sent = len(o.events)
	return o.events
}
