package engine

import (
	"math/bits"
	"strings"
	"testing"
)

func rising(pieces int, rows RisingRows) func(*Rules) {
	return func(r *Rules) { r.RisingPieces, r.RisingRows = pieces, rows }
}

func TestARowRisesAfterPiecesThatClearNothing(t *testing.T) {
	for level, every := range map[int]int{0: 13, 100: 12, 950: 4} {
		s := begin(t, rulesFor(Master, rising(13, RisePattern)), level, "", "")
		for piece := 1; piece <= 2*every; piece++ {
			expect(t, "rows risen by a clear", s.scoreLines(1).Risen, 0)
			left, _ := s.Rising()
			expect(t, "pieces to go", left, every-(piece-1)%every)
			expect(t, "a row rose", s.scoreLines(0).Risen == 1, piece%every == 0)
		}
	}
}

func TestThePatternOfRisingRows(t *testing.T) {
	want := strings.Fields(`
		.######### .######### .######### .######### #########. #########. #########. #########.
		..######## .######### .######### ########.. #########. #########.
		##.####### #..####### #.######## #######.## #######..# ########.#
		####..#### ####..#### ####.##### ###...####`)
	s := begin(t, rulesFor(Modern, rising(1, RisePattern)), 1, "", "")
	for i := range 2 * len(want) {
		s.scoreLines(0)
		expect(t, "row", s.field.rows[0].String(), want[i%len(want)])
	}
}

func TestGarbageOfTheWellsOwnLeavesThePiecesAlone(t *testing.T) {
	plain := NewGame(rulesFor(Modern), Start{Seed: 5})
	dirty := NewGame(rulesFor(Modern, rising(1, RiseMessy), goal(GoalDig, 2)), Start{Seed: 5})
	for range 5 {
		for _, s := range []stage{{plain, t}, {dirty, t}} {
			s.until(Entered, 0)
			s.until(Locked, Drop)
		}
		expect(t, "queue", dirty.queue, plain.queue)
	}
}

// plug fills the hole of a row as a piece would, and plays on to the next entry.
func (s stage) plug(y int) {
	s.until(Entered, 0)
	s.field.rows[y] = FullRow
	s.clearLines(&Lock{Piece: Piece{Y: int8(y)}})
	s.delayAfter(&Lock{Lines: 1})
	for !s.Over() && s.TicksToEntry() > 0 {
		s.Step(0)
	}
}

func TestDigShowsTenMessyRowsUntilTheyRunOut(t *testing.T) {
	for seed := range uint64(20) {
		s := stage{NewGame(rulesFor(Modern, goal(GoalDig, 18)), Start{Seed: seed}), t}
		for dug := range 18 {
			expect(t, "progress", s.Progress(), dug)
			expect(t, "rows showing", s.field.Top(), min(10, 18-dug))
			for y, row := range s.field.rows[:s.field.Top()] {
				expect(t, "cells in a row", bits.OnesCount16(uint16(row)), Width-1)
				expect(t, "a hole is over another", row == s.field.rows[y+1], false)
			}
			s.plug(s.field.Top() - 1)
		}
		expect(t, "phase", s.phase, Completed)
	}
}

func TestOnlyTheRowsToDigCount(t *testing.T) {
	s := begin(t, rulesFor(Modern, goal(GoalDig, 18)), 1, "", "####.#####")
	s.pushUp(patternRow(0))
	s.plug(11)
	s.plug(0)
	expect(t, "progress after the player's own row, and a row that rose", s.Progress(), 0)
	s.plug(4)
	rows, buried := s.ToDig()
	expect(t, "progress", s.Progress(), 1)
	expect(t, "rows to dig", rows, 1<<10-1)
	expect(t, "rows buried", buried, 7)
}

func TestAContinueDigsNothing(t *testing.T) {
	s := begin(t, rulesFor(Modern, goal(GoalDig, 12)), 1, "", "")
	for range 3 {
		s.plug(0)
	}
	s.revive()
	expect(t, "progress", s.Progress(), 3)
	expect(t, "rows showing", s.field.Top(), 9)
}

func TestHolesToComeCannotBeSeen(t *testing.T) {
	a, b := NewGame(rulesFor(Modern, goal(GoalDig, 18)), Start{Seed: 1}), NewGame(rulesFor(Modern), Start{Seed: 2})
	expect(t, "source of holes", a.Seen().ground.holes, b.Seen().ground.holes)
}
