package linked

import (
	"math"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/wire"
)

const (
	// A tick is added every gentleGap ticks at most, which makes up for two monitors that are 5% apart.
	gentleGap = 20
	// A cabinet that is farBehind, as after a freeze, adds one every briskGap.
	farBehind, briskGap = 10, 4
)

// pace keeps a cabinet abreast of the foremost one. It only ever adds a tick, so that no player's frame goes without.
//
// It allows for the quickest journey that a message has made, and so never takes another cabinet to be further on
// than it is. Otherwise two would chase each other, faster and faster.
type pace struct {
	// quickest is the shortest round trip so far, owed the ticks to add, and since the ticks since one was.
	quickest, owed, since int
}

func newPace() pace { return pace{quickest: math.MaxInt} }

func (p *pace) travel() int {
	if p.quickest == math.MaxInt {
		return 0
	}
	return min(p.quickest/2, wire.MaxLinkTravel)
}

// hear takes a round trip, and how far ahead the front was when the hub spoke.
func (p *pace) hear(roundTrip, lead int) {
	p.quickest = min(p.quickest, max(roundTrip, 0))
	p.owed = max(p.owed, lead+p.travel()-1)
}

// addsTick is asked once in each tick, after its step. It picks a moment at which there is nothing to see or hear.
func (p *pace) addsTick(m *engine.Match, own engine.Side) bool {
	p.since++
	gap := gentleGap
	switch {
	case p.owed <= 0:
		return false
	case m.Interval() > 0 || m.Game(0).Phase() == engine.Ready:
		gap = 1
	case p.owed > farBehind:
		gap = briskGap
	}
	for side := range own {
		game := m.Game(side)
		if left, _ := game.Delay(); game.Report().Signals != 0 || game.Phase() == engine.Ready && announcer.OnBeat(left) {
			return false
		}
	}
	if p.since < gap {
		return false
	}
	p.owed, p.since = p.owed-1, 0
	return true
}
