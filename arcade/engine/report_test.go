package engine

import (
	"fmt"
	"reflect"
	"testing"
)

func TestSignals(t *testing.T) {
	s := begin(t, rulesFor(Modern, withVersus, func(r *Rules) { r.LinesPerLevel = 1 }), 1, "TIO", "#......... ######....")
	s.incoming.add(1, 1)
	for i, step := range []struct {
		held  Buttons
		ticks int
		want  Signal
	}{
		{0, 1, Entered},
		{0, 59, 0},
		{CW, 1, Turned},
		{Hold, 1, Swapped},
		{Right, 1, Shifted},
		{Right, 11, Shifted},
		{Down, 1, SoftDropped},
		{Down, 54, SoftDropped | Landed},
		{Down | Right, 3, 0},
		{Drop, 1, HardDropped | Locked | LevelRose},
		{0, 35, Collapsed},
		{0, 8, Entered},
		{Drop, 1, HardDropped | Landed | Locked | GarbageRose},
	} {
		s.hold(step.held, step.ticks)
		expect(t, fmt.Sprint("signals of step ", i+1), s.Report().Signals, step.want)
	}
}

func TestNoRowsAreClearingOnceTheyHaveGone(t *testing.T) {
	s := begin(t, rulesFor(Modern), 1, "", "")
	s.scoreLines(2)
	s.until(Collapsed, 0)
	expect(t, "clearing rows", s.ClearingRows(), 0)
}

// This fails when Stats gains a field that plus leaves out.
func TestTotalsAddEveryField(t *testing.T) {
	filled := func(n int64) (s Stats) {
		for _, field := range reflect.ValueOf(&s).Elem().Fields() {
			if field.CanInt() {
				field.SetInt(n)
				continue
			}
			for i := range field.Len() {
				field.Index(i).SetInt(n)
			}
		}
		return s
	}
	want := filled(5)
	want.BestCombo = 3
	expect(t, "sum", filled(2).plus(filled(3)), want)
}

func TestTheHashSeesBothSides(t *testing.T) {
	for what, change := range map[string]func(*Game){
		"a cell":    func(g *Game) { g.field.rows[3] ^= ColumnBit(0) },
		"the piece": func(g *Game) { g.motion.piece.Orientation++ },
		"a preview": func(g *Game) { g.queue[4] ^= 1 },
		"hold":      func(g *Game) { g.storing = true },
		"the score": func(g *Game) { g.stats.Score++ },
		"the level": func(g *Game) { g.level++ },
		"the grade": func(g *Game) { g.career.grade++ },
		"garbage":   func(g *Game) { g.incoming.add(1, 1) },
	} {
		for side := range Side(2) {
			m := newContest(Duel)
			stage{m.Game(side), t}.until(Entered, 0)
			before := m.Hash()
			if change(m.Game(side)); m.Hash() == before {
				t.Errorf("the hash misses %s on side %d", what, side)
			}
		}
	}
}
