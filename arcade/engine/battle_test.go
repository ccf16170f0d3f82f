package engine

import (
	"slices"
	"testing"

	"bitfall/internal/alloctest"
)

// newBattleOf returns a battle with its first pieces in play, in which a single sends two rows.
func newBattleOf(sides int, changes ...func(*Rules)) *Match {
	setup := *newContest(Battle, changes...).Setup()
	setup.Sides, setup.Rules.Versus.Lines[0], setup.Rules.Versus.Perfect = sides, 2, 2
	m := NewMatch(setup)
	idle(m, ReadyTicks+1)
	return m
}

func idle(m *Match, ticks int) {
	for range ticks {
		m.StepAll(nil)
	}
}

func press(m *Match, button Buttons, sides ...Side) {
	var held [MaxSides]Buttons
	for _, side := range sides {
		held[side] = button
	}
	m.StepAll(held[:])
}

// clearALine has a side clear one line in this tick.
func clearALine(m *Match, side Side) {
	g := m.Game(side)
	g.field = NewField(g.geometry.ceiling, FullRow&^(0xF*ColumnBit(6)))
	g.place(g.geometry.Spawn(I))
	press(m, Drop, side)
}

func eachSide[T any](m *Match, read func(Side) T) (values []T) {
	for side := range m.Sides() {
		values = append(values, read(side))
	}
	return values
}

func expectSides[T comparable](t *testing.T, m *Match, what string, read func(Side) T, want ...T) {
	t.Helper()
	if got := eachSide(m, read); !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAttacksTakeTheRivalsInTurnAndArriveLate(t *testing.T) {
	m := newBattleOf(4)
	incoming := func(side Side) int { return m.Game(side).Incoming() }
	expectSides(t, m, "targets", m.Target, 1, 2, 3, 0)
	clearALine(m, 2)
	idle(m, AttackTicks-1)
	expectSides(t, m, "rows waiting, a tick early", incoming, 0, 0, 0, 0)
	idle(m, 1)
	expectSides(t, m, "rows waiting", incoming, 0, 0, 0, 2)

	press(m, Resign, 0)
	expectSides(t, m, "targets, with side 0 out", m.Target, 1, 2, 1, 1)
	clearALine(m, 2)
	press(m, Resign, 1)
	idle(m, AttackTicks)
	expectSides(t, m, "rows waiting, after an attack on a side that left", incoming, 0, 0, 0, 2)
}

func TestLastOneStandingWins(t *testing.T) {
	m := newBattleOf(MaxSides)
	clearALine(m, 4)
	idle(m, AttackTicks)
	for _, loser := range []Side{5, 0} {
		for !m.Game(loser).Over() {
			press(m, Drop*Buttons(m.Steps()%2), loser)
		}
	}
	press(m, Resign, 1, 2, 4)
	expectSides(t, m, "places", m.Place, 7, 6, 6, 0, 4, 8, 0, 0)
	expectSides(t, m, "knocked out by", m.KnockedOutBy, Nobody, Nobody, Nobody, Nobody, Nobody, 4, Nobody, Nobody)
	press(m, Resign, 7)
	expect(t, "over, with two left", m.Over(), false)
	press(m, Resign, 3)
	expectSides(t, m, "places", m.Place, 7, 6, 6, 2, 4, 8, 1, 3)
	expect(t, "winner", m.Winner(), 6)
	press(m, Continue, 0)
	expect(t, "over, after asking to continue", m.Over(), true)
}

func TestAnIdleBattleIsADrawUnlessItHasOneSide(t *testing.T) {
	for sides := 1; sides <= MaxSides; sides++ {
		m := newBattleOf(sides)
		playRound(t, m)
		expectSides(t, m, "places", m.Place, slices.Repeat([]int{sides}, sides)...)
		expect(t, "a draw", m.Winner() == Nobody, sides > 1)
	}
}

func TestAGoalEndsABattle(t *testing.T) {
	for _, kind := range []GoalKind{GoalLines, GoalTicks} {
		m := newBattleOf(4, goal(kind, map[GoalKind]int{GoalLines: 1, GoalTicks: 100}[kind]))
		press(m, Drop, 3)
		clearALine(m, 1)
		playRound(t, m)
		expectSides(t, m, "places", m.Place, 4, 1, 4, 2)
	}
}

func TestPlacesInTheOtherFormats(t *testing.T) {
	for format, want := range map[Format][]int{Solo: {1}, Duel: {2, 1}, Ladder: {2, 1}} {
		m := newContest(format)
		for !m.Over() {
			expect(t, "place before the end", m.Place(0), 0)
			playRound(t, m, 0)
		}
		expectSides(t, m, "places", m.Place, want...)
	}
}

// Moving every player on by one side must give the same battle.
func TestNoSideOfABattleHasAnEdge(t *testing.T) {
	knockOuts := 0
	for sides := Side(2); sides <= MaxSides; sides++ {
		m, moved := newBattleOf(int(sides)), newBattleOf(int(sides))
		var players [MaxSides]player
		for !m.Over() {
			var held, movedHeld [MaxSides]Buttons
			for side := range sides {
				if m.Steps()%(1+int(side)) == 0 {
					held[side] = players[side].buttons(m.Game(side))
				}
				movedHeld[(side+1)%sides] = held[side]
			}
			m.StepAll(held[:])
			moved.StepAll(movedHeld[:])
		}
		for side := range sides {
			next := (side + 1) % sides
			expect(t, "totals", moved.Total(next), m.Total(side))
			expect(t, "place", moved.Place(next), m.Place(side))
			if by := m.KnockedOutBy(side); by != Nobody {
				knockOuts++
				expect(t, "knocked out by", moved.KnockedOutBy(next), (by+1)%sides)
			}
		}
	}
	if knockOuts < 10 {
		t.Errorf("the battles were too dull to prove much: %d knock-outs", knockOuts)
	}
}

func TestABattleAllocatesNothing(t *testing.T) {
	m := newBattleOf(MaxSides)
	expect(t, "allocations", alloctest.SecondRun(func() {
		clearALine(m, 0)
		idle(m, 2*AttackTicks)
	}), 0)
}
