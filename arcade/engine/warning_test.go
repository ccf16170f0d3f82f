package engine

import "testing"

// pairOf is a duel past its countdown, in which nothing falls by itself.
func pairOf(warning int, handicap Handicap) *Match {
	rules := Rules{
		System: Modern, Gravity: Curve{{Speed: Speed{1, 600}, LockDelay: RulesDelay, EntryDelay: RulesDelay}},
		Height: 20, Randomizer: DealBag, Previews: 1, HardDrop: true, DAS: 10, LockDelay: 30, TicksPerLevel: 100,
		Versus: &Versus{Rounds: 1, LadderRounds: 1, Lines: [4]int{0, 1, 2, 4}, MaxRise: 10, Warning: warning},
	}
	m := NewMatch(Setup{Rules: rules, Format: Duel, Handicap: [MaxSides]Handicap{handicap}})
	idlePair(m, ReadyTicks+1)
	return m
}

func idlePair(m *Match, ticks int) {
	for range ticks {
		m.Step([2]Buttons{})
	}
}

func TestGarbageRisesOnlyOnceItsWarningIsOver(t *testing.T) {
	for wait, want := range map[int]int{0: 0, 33: 0, 34: 2, 43: 2, 44: 5} {
		m := pairOf(45, 0)
		g := m.Game(0)
		g.receive(2, 1)
		idlePair(m, 10)
		g.receive(3, 1)
		if rows, ticks := g.IncomingDue(); rows != 0 || ticks != 35 || g.Incoming() != 5 {
			t.Fatalf("%d of %d rows are due, and more in %d ticks", rows, g.Incoming(), ticks)
		}
		idlePair(m, wait)
		seen := g.Seen()
		seen.Step(Drop)
		m.Step([2]Buttons{Drop})
		if got := g.Stats().Risen; got != want || g.Incoming() != 5-want || seen.Stats().Risen != want {
			t.Errorf("after %d ticks %d rows rose, and %d were foreseen; want %d", wait, got, seen.Stats().Risen, want)
		}
	}
}

func TestAHandicapHelpsOnlyItsOwnSide(t *testing.T) {
	for handicap, want := range [...]struct{ rows, level, sent int }{{12, 12, 1}, {9, 6, 1}, {6, 4, 2}, {3, 3, 3}} {
		m := pairOf(0, Handicap(handicap))
		idlePair(m, 1200)
		for side, want := range [...]struct{ rows, level, sent int }{want, {12, 12, 1}} {
			g, double := m.Game(Side(side)), Lock{Lines: 2}
			g.tradeGarbage(&double)
			for range 12 {
				g.receive(1, Nobody)
			}
			if g.Incoming() != want.rows || g.Level() != want.level || double.Sent != want.sent {
				t.Errorf("handicap %d, side %d: %d rows in, level %d, %d sent; want %v",
					handicap, side, g.Incoming(), g.Level(), double.Sent, want)
			}
		}
	}
}
