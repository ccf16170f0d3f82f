// Package referee is the hub's side of linked play. It gathers calls, puts everybody's buttons in one order, compares
// digests, and decides when a silent cabinet is out. It plays no game, and knows no clock or socket.
package referee

import (
	"slices"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/wire"
)

const (
	// CallLength is how long a call stays open.
	CallLength = 15 * time.Second
	// AttackDelay is the ticks that an attack takes in a linked match, and so how late a rival's buttons may come.
	// They make two journeys, each of up to 75 ms, 50 ms of jitter and a stall of 300 ms. That is 51 ticks, and the
	// rest is for the ticks in which they wait to be sent, and for cabinets that are not quite abreast.
	AttackDelay = 60
	// Patience is how long a cabinet in a call or a match may be silent.
	Patience = 1250 * time.Millisecond
	// idlePatience is the same for any other.
	idlePatience = 5 * time.Second
	// LongestTick is the most time that one Tick counts. A hub that froze must not blame its cabinets.
	LongestTick = 100 * time.Millisecond
)

// A Sender takes the referee's messages. It must not call the referee.
type Sender func(to wire.CabinetID, message wire.Message)

// Referee belongs to one goroutine.
type Referee struct {
	send  Sender
	seeds engine.Random
	now   time.Duration

	// cabinets are those heard from lately, in the order in which they came.
	cabinets []*cabinet
	byID     map[wire.CabinetID]*cabinet
	// records outlast a cabinet's absence.
	records map[wire.CabinetID]*record
	calls   []*call
	matches []*match
	// changed says that some cabinet's board may have.
	changed bool
}

// cabinet is what the referee knows of one.
type cabinet struct {
	id      wire.CabinetID
	status  wire.LinkStatus
	heardAt time.Duration
	barred  bool
	// entry is its last. call is nil if that got no match.
	entry wire.LinkEntry
	call  *call
	// told sums up its last board, and asked says that it is owed one even if nothing has changed.
	told  news
	asked bool
}

// New returns a referee whose seeds decide every match's pieces and name.
func New(send Sender, seeds engine.Random) *Referee {
	return &Referee{
		send: send, seeds: seeds, byID: map[wire.CabinetID]*cabinet{}, records: map[wire.CabinetID]*record{},
	}
}

// Status takes a cabinet's, which must have passed its Check.
func (r *Referee) Status(from wire.CabinetID, status wire.LinkStatus) {
	c := r.byID[from]
	if c == nil {
		c = &cabinet{id: from}
		r.byID[from], r.cabinets = c, append(r.cabinets, c)
	}
	c.status, c.heardAt, c.asked, r.changed = status, r.now, true, true
	c.barred = status.Revision != wire.LinkRevision || r.resting(from)
	r.enter(c, status.Entry)
}

// Buttons takes a cabinet's, which must have passed their Check.
func (r *Referee) Buttons(from wire.CabinetID, buttons *wire.LinkButtons) {
	verdict := wire.FramesHead{Match: buttons.Match, Verdict: wire.HubLost}
	for _, m := range r.matches {
		if side := m.member(from); m.id == buttons.Match && side != nil {
			r.hear(m, side, buttons)
			verdict.Verdict, verdict.Agreed = m.verdictFor(side), m.agreed
		}
	}
	if verdict.Verdict != wire.InPlay {
		r.send(from, wire.LinkFrames{FramesHead: verdict})
	}
}

// Busy reports whether Tick is due at the rate of a game. Otherwise every LongestTick will do.
func (r *Referee) Busy() bool { return len(r.calls)+len(r.matches) > 0 }

// Tick lets time pass, and sends what is due.
func (r *Referee) Tick(elapsed time.Duration) {
	elapsed = min(elapsed, LongestTick)
	r.now += elapsed
	r.cabinets = slices.DeleteFunc(r.cabinets, func(c *cabinet) bool {
		silence := r.now - c.heardAt
		if silence > Patience && c.calling() {
			r.leave(c)
		}
		if silence > idlePatience {
			delete(r.byID, c.id)
			r.changed = true
		}
		return silence > idlePatience
	})
	r.closeCalls()
	if r.changed {
		r.sendBoards()
		r.changed = false
	}
	r.matches = slices.DeleteFunc(r.matches, func(m *match) bool { return r.now-m.heardAt > matchMemory })
	for _, m := range r.matches {
		r.judge(m, elapsed)
	}
}
