package engine

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"
)

func TestRowsSent(t *testing.T) {
	v := rulesFor(Modern, withVersus).Versus
	for _, c := range []struct {
		lock Lock
		want int
	}{
		{Lock{Lines: 1}, 0},
		{Lock{Lines: 2}, 1},
		{Lock{Lines: 3}, 2},
		{Lock{Lines: 4}, 4},
		{Lock{Lines: 1, Spin: FullSpin}, 2},
		{Lock{Lines: 2, Spin: FullSpin}, 4},
		{Lock{Lines: 3, Spin: FullSpin}, 6},
		{Lock{Lines: 1, Spin: MiniSpin}, 0},
		{Lock{Lines: 2, Spin: MiniSpin}, 1},
		{Lock{Spin: FullSpin}, 0},
		{Lock{Lines: 4, BackToBack: true}, 5},
		{Lock{Lines: 3, Spin: FullSpin, BackToBack: true, Combo: 2}, 8},
		{Lock{Lines: 4, BackToBack: true, Combo: 5, Perfect: true}, 10},
	} {
		what := fmt.Sprintf("rows sent by %+v", c.lock)
		NewGame(&Rules{Height: 20, Versus: v}, Start{}).tradeGarbage(&c.lock)
		expect(t, what, c.lock.Sent, c.want)
	}
	s := begin(t, rulesFor(Modern, withVersus), 1, "", "")
	for combo, want := range []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5} {
		expect(t, fmt.Sprint("rows sent by a single at combo ", combo), s.scoreLines(1).Sent, want)
	}
}

func TestAnAttackCancelsFirst(t *testing.T) {
	s := begin(t, rulesFor(Modern, withVersus), 1, "", "")
	s.incoming.add(3, 1)
	s.incoming.add(2, 1)
	lock := s.scoreLines(4)
	expect(t, "sent, risen and waiting", [3]int{lock.Sent, lock.Risen, s.Incoming()}, [3]int{0, 0, 1})
	lock = s.scoreLines(4)
	expect(t, "attack, sent and waiting", [3]int{lock.Attack, lock.Sent, s.Incoming()}, [3]int{5, 4, 0})
}

func TestGarbageRisesOnlyAfterALockThatClearsNothing(t *testing.T) {
	s := begin(t, rulesFor(Modern, withVersus), 1, "O", "")
	s.incoming.add(2, 1)
	s.incoming.add(11, 1)
	s.incoming.attacks[0].hole, s.incoming.attacks[1].hole = 0, 7
	s.hold(0, 100)
	expect(t, "rows under a moving piece", s.field.Top(), 0)
	s.Step(Drop)
	s.looks(`
		....##....
		....##....
		.#########
		.######### ` + strings.Repeat("#######.## ", 8))
	expect(t, "waiting", s.Incoming(), 3)
	expect(t, "risen after a single", s.scoreLines(1).Risen, 0)
}

func TestGarbagePushesACellOffTheTop(t *testing.T) {
	for rows, over := range map[int]bool{5: false, 6: true} {
		s := begin(t, rulesFor(Modern, withVersus), 1, "O", strings.Repeat("#......... ", 35))
		s.incoming.add(rows, 1)
		s.Step(Drop)
		expect(t, fmt.Sprint("over after ", rows, " rows"), s.Over(), over)
	}
}

func TestTheHoleMovesAsOftenAsAsked(t *testing.T) {
	const rows = 2000
	for _, percent := range []int{0, 30, 100} {
		var q garbageQueue
		q.add(rows+1, 1)
		moves, previous := 0, q.take(percent)
		for range rows {
			row := q.take(percent)
			expect(t, "gaps in a row", bits.OnesCount16(uint16(row^FullRow)), 1)
			if row != previous {
				moves++
			}
			previous = row
		}
		expect(t, "moves, to the nearest 10%", (moves*10+rows/2)/rows*10, percent)
	}
}

func TestAFullQueueLosesNoRows(t *testing.T) {
	var q garbageQueue
	for range 2000 {
		q.add(MaxAttack, 1)
	}
	expect(t, "rows", q.rows(), 2000*MaxAttack)
}
