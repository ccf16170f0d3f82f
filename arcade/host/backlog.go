package host

import (
	"sync"

	"bitfall/arcade"
)

// laneSize is how many events of one class may wait to be written.
const laneSize = 2048

// class is what an event is worth. Each class waits in a lane of its own, so that no number of
// demos can push out a coin.
type class uint8

const (
	classAttract class = iota
	classPlay
	classMoney
	classes
)

func classOf(event *arcade.Event) class {
	switch event.Kind {
	case arcade.EventCoin, arcade.EventService, arcade.EventMeter, arcade.EventLockout:
		return classMoney
	case arcade.EventScreen:
		if event.Screen.Attract() {
			return classAttract
		}
	default:
		if event.Demo {
			return classAttract
		}
	}
	return classPlay
}

type entry struct {
	serial uint64
	tick   int64
	event  arcade.Event
}

// lane is a ring of entries, oldest first.
type lane struct {
	entries     [laneSize]entry
	first, size int
}

func (l *lane) oldest() *entry { return &l.entries[l.first] }

func (l *lane) removeOldest() {
	l.first = (l.first + 1) % laneSize
	l.size--
}

func (l *lane) add(e entry) {
	l.entries[(l.first+l.size)%laneSize] = e
	l.size++
}

// backlog holds events between the frame loop and the writer. Its lock is never held across a system call.
type backlog struct {
	mutex  sync.Mutex
	lanes  [classes]lane
	serial uint64
	// tick, lamps and lockout are as of the newest event.
	tick    int64
	lamps   [arcade.Seats]arcade.Lamp
	lockout bool
	// dropped counts the events lost since the reader was last told, and lost all of them.
	dropped, lost int
	// stale says that the reader may not know the lamps and the lockout.
	stale bool
	// taken says that what take last gave out was an event.
	taken bool
}

// add queues an event, at the cost of the oldest in its lane if that is full.
func (b *backlog) add(tick int64, event *arcade.Event) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.tick = tick
	switch event.Kind {
	case arcade.EventLamp:
		b.lamps[event.Seat] = event.Lamp
	case arcade.EventLockout:
		b.lockout = event.On
	default:
	}
	lane := &b.lanes[classOf(event)]
	if lane.size == laneSize {
		lane.removeOldest()
		b.dropped++
		b.lost++
		b.stale = true
	}
	b.serial++
	lane.add(entry{serial: b.serial, tick: tick, event: *event})
}

// restate asks for the lamps and the lockout to be told again, after what is already waiting.
func (b *backlog) restate() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stale = true
}

// take removes what should be written next and appends it to text, as whole lines.
// It appends nothing if nothing waits.
func (b *backlog) take(text []byte) []byte {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	lane := b.earliest()
	b.taken = lane != nil
	if lane == nil {
		return b.takeStates(text)
	}
	next := lane.oldest()
	if b.dropped > 0 {
		text = appendDropped(text, next.tick, b.dropped)
		b.dropped = 0
	}
	text = appendEvent(text, next.tick, &next.event)
	lane.removeOldest()
	return text
}

func (b *backlog) takeStates(text []byte) []byte {
	if !b.stale {
		return text
	}
	b.stale = false
	for seat, lamp := range b.lamps {
		text = appendEvent(text, b.tick, &arcade.Event{Kind: arcade.EventLamp, Seat: seat, Lamp: lamp})
	}
	return appendEvent(text, b.tick, &arcade.Event{Kind: arcade.EventLockout, On: b.lockout})
}

func (b *backlog) earliest() *lane {
	var earliest *lane
	for i := range b.lanes {
		lane := &b.lanes[i]
		if lane.size > 0 && (earliest == nil || lane.oldest().serial < earliest.oldest().serial) {
			earliest = lane
		}
	}
	return earliest
}

// unwritten counts the events that were dropped, still wait, or are in the writer's hands.
func (b *backlog) unwritten() int {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	count := b.lost
	if b.taken {
		count++
	}
	for i := range b.lanes {
		count += b.lanes[i].size
	}
	return count
}
