package reach

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bitfall/arcade/engine"
)

// seeded checks a property on the same cases in every run.
func seeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "1500"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// well is a random stack under a random rule set.
type well struct {
	geometry *engine.Geometry
	field    engine.Field
	board    Board
	finder   Finder
}

func drawWell(t *rapid.T) *well {
	rules := engine.Rules{
		System:  engine.System(rapid.IntRange(0, int(engine.Master)).Draw(t, "rule set")),
		Height:  rapid.IntRange(engine.MinHeight, engine.MaxHeight).Draw(t, "height"),
		Gravity: engine.Curve{{}},
	}
	random := engine.Random(rapid.Uint64().Draw(t, "seed"))
	rows := make([]engine.Row, random.Below(rules.Height+3))
	// Sparse stacks have the caves that kicks matter in.
	percent := 10 + random.Below(55)
	for y := range rows {
		for x := range engine.Width {
			if random.Below(100) < percent {
				rows[y] |= engine.ColumnBit(x)
			}
		}
		rows[y] &^= engine.ColumnBit(random.Below(engine.Width))
	}
	g := engine.NewGame(&rules, engine.Start{Board: rows})
	w := &well{geometry: g.Geometry(), field: *g.Field(), board: BoardOf(g.Field())}
	w.finder.Prepare(w.geometry, w.field.Ceiling())
	return w
}

func (w *well) String() string {
	var text strings.Builder
	for y := w.field.Top() - 1; y >= 0; y-- {
		text.WriteString("\n" + w.field.Row(y).String())
	}
	return text.String()
}

func (w *well) spot(p Placement) spot {
	box := w.finder.pieces[p.Kind].forms[p.Orientation].box
	piece := engine.Piece{Kind: p.Kind, Orientation: p.Orientation, X: p.X - box.x, Y: p.Y - box.y}
	return spot{w.geometry.Cells(piece), p.Spin}
}

func (w *well) matches(t *rapid.T, m model) {
	for kind := range engine.Kind(engine.Kinds) {
		want := m.spots(&w.field, kind)
		if got := w.finder.Count(&w.board, kind); !m.spins && got != len(want) {
			t.Fatalf("%v has %d placements, want %d%v", kind, got, len(want), w)
		}
		for _, p := range w.finder.Placements(nil, &w.board, kind, m.spins) {
			if !want[w.spot(p)] {
				t.Fatalf("%+v cannot be reached, or is listed twice%v", p, w)
			}
			delete(want, w.spot(p))
		}
		if len(want) > 0 {
			t.Fatalf("%v misses %v%v", kind, want, w)
		}
	}
}

func TestPlacementsMatchTheModel(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		w := drawWell(t)
		w.matches(t, model{geometry: w.geometry, spins: rapid.Bool().Draw(t, "spins")})
	})
}

func TestPlacementsMatchTheModelAt20G(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		w := drawWell(t)
		w.finder.SetGravity(Gravity{Instant: true})
		w.matches(t, model{geometry: w.geometry, instant: true})
	})
}

func TestPlaceClearsLikeTheEngine(t *testing.T) {
	seeded(t, func(t *rapid.T) {
		w := drawWell(t)
		found := w.finder.Placements(nil, &w.board, engine.Kind(rapid.IntRange(0, engine.Kinds-1).Draw(t, "kind")), false)
		if len(found) == 0 {
			return
		}
		p := rapid.SampledFrom(found).Draw(t, "placement")
		// Fill some of the piece's rows around it, or few placements would clear any.
		rows := make([]engine.Row, w.field.Ceiling())
		for y := range rows {
			if rows[y] = w.field.Row(y); y >= int(p.Y) && y <= w.spot(p).cells[0].Y && rapid.Bool().Draw(t, "fill") {
				rows[y] = engine.FullRow
			}
		}
		for _, cell := range w.spot(p).cells {
			rows[cell.Y] &^= engine.ColumnBit(cell.X)
		}
		before := engine.NewField(len(rows), rows...)
		left := settled(&before, w.spot(p))
		after, board := engine.NewField(len(rows), left...), BoardOf(&before)
		if lines := w.finder.Place(&board, p); lines != len(rows)-len(left) || board != BoardOf(&after) {
			t.Fatalf("%+v cleared %d lines and left %x; want %d and %x", p, lines, board, len(rows)-len(left), BoardOf(&after))
		}
	})
}

func TestFallingPieceCannotCrossAHighWall(t *testing.T) {
	board := boardOf(t, strings.Repeat(".#......../", 11)+".#........")
	var f Finder
	f.Prepare(engine.NewGeometry(engine.Classic, 20), 22)
	for perPress, want := range map[int]bool{0: true, 16: true, 24: false} {
		f.SetGravity(Gravity{PerPress: perPress})
		got := false
		for _, p := range f.Placements(nil, &board, engine.I, false) {
			got = got || p.X == 0 && p.Y == 0
		}
		if got != want {
			t.Errorf("falling %d sixteenths of a row a press, the I gets behind the wall: %v, want %v", perPress, got, want)
		}
	}
}
