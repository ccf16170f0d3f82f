package input

// All times in this file are milliseconds.
const (
	// tickMillis is one tick, rounded up.
	tickMillis = 17
	// shortestPulse is the narrowest pulse that coin mechanisms give.
	shortestPulse = 20
)

// span is the stretch of time in which one tick's edges happened.
type span struct {
	number   int64
	from, to int64
}

// pollClock turns the times of polls into a span per tick.
type pollClock struct {
	span
	inUse, fresh bool
	began, ended uint32
	spanEnded    uint32 // the reading at which the last span ended
	overlap      int64  // how long the poll that ended it took
}

func (c *pollClock) polled(began, ended uint32) {
	c.inUse, c.fresh, c.began, c.ended = true, true, began, ended
}

// advance starts the next span.
func (c *pollClock) advance() {
	elapsed := max(int64(c.ended-c.spanEnded), tickMillis)
	c.span = span{number: c.number + 1, from: c.to - c.overlap, to: c.to + elapsed}
	c.fresh, c.spanEnded, c.overlap = false, c.ended, int64(c.ended-c.began)
}

// pulseLine counts the pulses of one coin or service switch.
//
// Edges have no times of their own, only a span. A closure after a quiet spell
// always counts. Any other counts if the span had room for it to be a real pulse
// after a real gap, with every edge put as early as it can go. So bounce does not
// fit in a punctual frame, and a whole train does fit in a stalled one.
type pulseLine struct {
	target target // what the pulses pay for
	edges  int    // not yet counted
	closed bool
	// complete is set when the last pulse could have had its full width, so that another may follow.
	complete           bool
	closedAt, openedAt int64 // the earliest they can have been
	last               span  // of the latest edge
}

func (l *pulseLine) count(now span, gap int64) (pulses int) {
	width, at := min(gap, shortestPulse), now.from
	quiet := l.last.number == 0 || now.number > l.last.number+1 && now.to-l.last.to >= gap
	onTrial := false
	for ; l.edges > 0; l.edges, quiet = l.edges-1, false {
		l.closed = !l.closed
		start, end := max(at, l.openedAt+gap), max(at, l.closedAt+width)
		switch {
		case l.closed && quiet:
			pulses++
			l.closedAt = at
		case l.closed:
			onTrial = l.complete && start <= now.to
			if onTrial {
				l.closedAt = start
			}
		case end <= now.to:
			if onTrial {
				pulses++
			}
			at, l.openedAt, l.complete, onTrial = end, end, true, false
		case onTrial:
			onTrial = false
		default:
			l.complete = false
		}
	}
	if onTrial {
		pulses++
	}
	l.closedAt, l.openedAt, l.last = min(l.closedAt, now.from), min(l.openedAt, now.from), now
	return pulses
}

// pulseEdge notes that a switch opened or closed, if it is one that pays in.
func (p *Panel) pulseEdge(c *contact) {
	if !c.target.paysIn() {
		return
	}
	if c.line.edges == 0 {
		p.pulsing = append(p.pulsing, c)
	}
	c.line.edges++
	c.line.target = c.target
}

func (p *Panel) countPulses() {
	if p.clock.inUse && !p.clock.fresh {
		return // a tick that only catches up, with no poll before it, has no span
	}
	p.clock.advance()
	for _, c := range p.pulsing {
		c.line.target.pay(&p.next, c.line.count(p.clock.span, p.settings.CoinDebounce.Milliseconds()))
	}
	clear(p.pulsing)
	p.pulsing = p.pulsing[:0]
}

// pay credits pulses to one place only, even if the switch is bound to several.
func (t target) pay(frame *Frame, pulses int) {
	for i, actions := range t.seats {
		if actions.Has(Coin) {
			frame.Seats[i].Coins += pulses
			return
		}
	}
	frame.Service += pulses
}
