package referee

import (
	"math"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/wire"
)

const (
	// A match's own clock stops when no cabinet at all has been heard for hubDeafness, since the fault is then
	// more likely the hub's. It is longer than a stall.
	hubDeafness = 500 * time.Millisecond
	// A cabinet that stays lagTicks behind the front for lagPatience is too slow, and would hold the others up.
	lagTicks, lagPatience = AttackDelay / 2, 5 * time.Second
	// matchMemory is how long a match is kept after the last word from any of its cabinets.
	matchMemory = 30 * time.Second
)

// match is the referee's record of one.
type match struct {
	id      wire.MatchID
	offer   wire.LinkOffer
	members []*member
	// complete counts the ticks for which everybody's buttons are known. They never change again.
	complete int32
	// digests has the first that was heard for each check, and agreed is the latest check that all have passed.
	digests map[int32]uint64
	agreed  int32
	verdict wire.Verdict

	// heardAt is by the referee's clock, and the rest by the match's own.
	heardAt, now, advancedAt time.Duration
}

// member is one cabinet in a match.
type member struct {
	id wire.CabinetID
	// It has sides from first on. held is their buttons, and after last they hold nothing.
	first, sides int
	held         [][wire.LinkSeats]engine.Buttons
	last, cutOff bool
	// latest is the head of the newest message from it.
	latest wire.ButtonsHead
	// heardAt is by the referee's clock. spokeAt and abreastAt, when it last kept up, are by the match's.
	heardAt, spokeAt, abreastAt time.Duration
}

func newMatch(c *call, now time.Duration) *match {
	m := &match{id: c.id, offer: c.offer, digests: map[int32]uint64{}, heardAt: now}
	first := 0
	for _, e := range c.entrants {
		m.members = append(m.members, &member{id: e.id, first: first, sides: len(e.players)})
		first += len(e.players)
	}
	return m
}

func (m *match) member(id wire.CabinetID) *member {
	for _, each := range m.members {
		if each.id == id {
			return each
		}
	}
	return nil
}

func (c *member) made() int32 { return int32(len(c.held)) }

func (m *match) verdictFor(c *member) wire.Verdict {
	if c.cutOff {
		return wire.CutOff
	}
	return m.verdict
}

func (r *Referee) hear(m *match, c *member, b *wire.LinkButtons) {
	m.heardAt = r.now
	// A cabinet cannot have a frame that was never made, nor leave a gap in buttons that the hub still needs.
	if m.verdictFor(c) != wire.InPlay || b.Stamp < c.latest.Stamp || b.From > m.complete {
		return
	}
	c.latest, c.heardAt, c.spokeAt = b.ButtonsHead, r.now, m.now
	if !c.last {
		c.held = append(c.held, b.Held[min(c.made()-b.From, b.Count):b.Count]...)
		c.last = b.Last
	}
	if first, known := m.digests[b.Checked]; known && first != b.Digest {
		m.verdict = wire.Disagreed
		for _, each := range m.members {
			r.recordOf(each.id).disagreedIn, r.recordOf(each.id).disagreedAt = m.offer.Mode, r.now
		}
	}
	m.digests[b.Checked] = b.Digest
}

// judge runs a tick of a match.
func (r *Referee) judge(m *match, elapsed time.Duration) {
	if m.verdict != wire.InPlay {
		return
	}
	if r.now-m.heardAt <= hubDeafness {
		m.now += elapsed
	}
	m.advance()
	front := m.front()
	for _, c := range m.members {
		if front-c.made() < lagTicks {
			c.abreastAt = m.now
		}
		holdsUp := c.made() == m.complete && m.now-m.advancedAt > Patience
		if !c.last && (holdsUp || m.now-c.spokeAt > Patience || m.now-c.abreastAt > lagPatience) {
			r.cutOff(m, c)
		}
	}
	m.advance()
	for _, c := range m.members {
		if m.verdictFor(c) == wire.InPlay && c.latest.Stamp > 0 && r.now-c.heardAt <= Patience {
			r.send(c.id, m.framesFor(c, front))
		}
	}
}

// cutOff has a cabinet's players resign in the tick after the last of their buttons that came.
func (r *Referee) cutOff(m *match, c *member) {
	switch {
	case c.made() > 0:
		r.recordOf(c.id).noteCutOff(r.now)
	case m.offer.Wells == 2:
		m.verdict = wire.NoShow
	}
	c.held = append(c.held, [...]engine.Buttons{engine.Resign, engine.Resign})
	c.last, c.cutOff = true, true
}

// advance brings complete and agreed up to date.
func (m *match) advance() {
	shortest, longest, passed := int32(math.MaxInt32), int32(0), int32(math.MaxInt32)
	for _, c := range m.members {
		longest = max(longest, c.made())
		if !c.last {
			shortest = min(shortest, c.made())
		}
		if !c.cutOff && m.now-c.spokeAt <= Patience {
			passed = min(passed, c.latest.Checked)
		}
	}
	if complete := min(shortest, longest); complete > m.complete {
		m.complete, m.advancedAt = complete, m.now
	}
	if passed != math.MaxInt32 {
		m.agreed = max(m.agreed, passed)
	}
}

// front is the tick that the foremost cabinet has reached, at least.
func (m *match) front() (front int32) {
	for _, c := range m.members {
		if !c.last {
			front = max(front, c.made()+c.latest.Travel)
		}
	}
	return front
}

func (m *match) framesFor(to *member, front int32) (f wire.LinkFrames) {
	from := to.latest.From
	f.FramesHead = wire.FramesHead{
		Match: m.id, From: from, Count: min(m.complete-from, wire.LinkWindow),
		Agreed: m.agreed, Front: front, Echo: to.latest.Stamp,
	}
	for _, c := range m.members {
		for tick := from; tick < min(from+f.Count, c.made()); tick++ {
			copy(f.Held[tick-from][c.first:], c.held[tick][:c.sides])
		}
	}
	return f
}
