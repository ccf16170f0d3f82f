package engine

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// seeded checks a property on the same cases in every run.
func seeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

// grid is a well as plain cells, floor row first. It shares no code with Field.
type grid [][Width]Tile

func (g grid) free(cell Point) bool {
	return cell.X >= 0 && cell.X < Width && cell.Y >= 0 && cell.Y < len(g) && g[cell.Y][cell.X] == Empty
}

func (g grid) fits(cells []Point) bool {
	return !slices.ContainsFunc(cells, func(cell Point) bool { return !g.free(cell) })
}

// settle adds those cells that are under row limit, removes the full rows, and returns where they stood.
func (g grid) settle(cells []Point, tile Tile, limit int) (full RowSet) {
	for _, cell := range cells {
		if cell.Y < limit {
			g[cell.Y][cell.X] = tile
		}
	}
	var kept grid
	for y, row := range g {
		if slices.Contains(row[:], Empty) {
			kept = append(kept, row)
		} else {
			full |= 1 << y
		}
	}
	clear(g[copy(g, kept):])
	return full
}

func (g grid) field() Field {
	f := NewField(len(g))
	for y, row := range g {
		for x, tile := range row {
			if tile != Empty {
				f.rows[y] |= 0x400 >> x
			}
		}
	}
	return f
}

// randomGrid has rows from empty to nearly full, up to any height.
func randomGrid(random *Random, ceiling, top int) grid {
	g, density := make(grid, ceiling), random.Below(101)
	for y := range top {
		for x := range Width {
			if random.Below(100) < density {
				g[y][x] = Garbage
			}
		}
		g[y][random.Below(Width)] = Empty
	}
	return g
}

// model is a rule set's shapes and kicks, read from the tables in testdata.
type model struct {
	system System
	shapes [Kinds][Orientations][]Point
	kicks  [Kinds][Orientations][Orientations][]Point
}

func readTable(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func newModel(t *testing.T, s System) *model {
	m := &model{system: s}
	for block := range strings.SplitSeq(readTable(t, systemNames()[s]+"-shapes"), "\n\n") {
		kind := strings.IndexByte(kindLetters, block[0])
		for row, line := range strings.Split(block[1:], "\n") {
			for facing, marks := range strings.Fields(line) {
				for column, mark := range marks {
					if mark == '#' {
						m.shapes[kind][facing] = append(m.shapes[kind][facing], Point{column, -row})
					}
				}
			}
		}
	}
	for line := range strings.Lines(readTable(t, "modern-kicks")) {
		words := strings.Fields(line)
		from, to := strings.Index("0R2L", words[1]), strings.Index("0R2L", words[2])
		for _, word := range words[3:] {
			var kick Point
			if _, err := fmt.Sscanf(word, "%d,%d", &kick.X, &kick.Y); err != nil {
				t.Fatal(err)
			}
			for _, letter := range words[0] {
				tests := &m.kicks[strings.IndexRune(kindLetters, letter)][from][to]
				*tests = append(*tests, kick)
			}
		}
	}
	return m
}

func (m *model) cells(p Piece) (cells []Point) {
	for _, offset := range m.shapes[p.Kind][p.Orientation] {
		cells = append(cells, Point{int(p.X) + offset.X, int(p.Y) + offset.Y})
	}
	return cells
}

func (m *model) turn(g grid, p Piece, quarters Orientation) (Piece, int) {
	turned := p
	turned.Orientation = (p.Orientation + quarters) % 4
	tests := []Point{{0, 0}}
	switch {
	case m.system == Modern && p.Kind != O:
		tests = m.kicks[p.Kind][p.Orientation][turned.Orientation]
	case m.system == Master && p.Kind != I && p.Kind != O:
		cells := m.cells(turned)
		first := slices.IndexFunc(cells, func(cell Point) bool { return !g.free(cell) })
		if p.Kind == S || p.Kind == Z || p.Orientation%2 == 1 || first < 0 || cells[first].X != int(p.X)+1 {
			tests = append(tests, Point{1, 0}, Point{-1, 0})
		}
	}
	for i, kick := range tests {
		if kicked := turned.Moved(kick.X, kick.Y); g.fits(m.cells(kicked)) {
			return kicked, i + 1
		}
	}
	return p, 0
}

func TestShapesAndKicksAreThoseOfTheTables(t *testing.T) {
	eachSystem(t, func(t *testing.T, s System) {
		m, geometry := newModel(t, s), NewGeometry(s, 20)
		for kind := range Kind(Kinds) {
			for from := range Orientation(Orientations) {
				if got, want := geometry.Shape(kind, from).Cells, m.shapes[kind][from]; !slices.Equal(got[:], want) {
					t.Errorf("%v facing %d is %v, want %v", kind, from, got, want)
				}
				for turn, to := range []Orientation{Clockwise: (from + 1) % 4, CounterClockwise: (from + 3) % 4} {
					got, want := geometry.Kicks(kind, from, Turn(turn)), m.kicks[kind][from][to]
					if s == Modern && kind != O && !slices.Equal(got, want) {
						t.Errorf("%v from %d to %d kicks by %v, want %v", kind, from, to, got, want)
					}
				}
			}
		}
	})
}

// Every box position is tried, from well outside each wall, the floor and the ceiling.
func TestBitsAgreeWithPlainCellsEverywhere(t *testing.T) {
	eachSystem(t, func(t *testing.T, s System) {
		m := newModel(t, s)
		seeded(t, func(t *rapid.T) {
			geometry := NewGeometry(s, rapid.IntRange(MinHeight, MaxHeight).Draw(t, "height"))
			random := Random(rapid.Uint64().Draw(t, "seed"))
			g := randomGrid(&random, geometry.ceiling, random.Below(geometry.ceiling+1))
			field, kind := g.field(), Kind(random.Below(Kinds))
			for facing := range Orientation(Orientations) {
				for x := -7; x < Width+4; x++ {
					for y := -3; y < geometry.ceiling+6; y++ {
						if err := m.compare(g, geometry, field, Piece{kind, facing, int8(x), int8(y)}); err != nil {
							t.Fatalf("%v facing %d at (%d, %d): %v", kind, facing, x, y, err)
						}
					}
				}
			}
		})
	})
}

func (m *model) compare(g grid, geometry *Geometry, field Field, p Piece) error {
	fits := g.fits(m.cells(p))
	if geometry.Fits(&field, p) != fits {
		return fmt.Errorf("fits is %v", !fits)
	}
	if !fits {
		return nil
	}
	for turn, quarters := range []Orientation{Clockwise: 1, CounterClockwise: 3} {
		got, gotTest := geometry.Turn(&field, p, Turn(turn))
		if want, wantTest := m.turn(g, p, quarters); got != want || gotTest != wantTest {
			return fmt.Errorf("turn %d gives %+v by test %d, want %+v by %d", turn, got, gotTest, want, wantTest)
		}
	}
	if below := p.Moved(0, -1); g.fits(m.cells(below)) {
		if got, want := geometry.Dropped(&field, p), geometry.Dropped(&field, below); got != want {
			return fmt.Errorf("drops to %+v, want %+v", got, want)
		}
		return nil
	}
	if got := geometry.Dropped(&field, p); got != p {
		return fmt.Errorf("drops to %+v though it rests", got)
	}
	g = slices.Clone(g)
	want := g.settle(m.cells(p), Garbage, len(g))
	field.land(geometry.Shape(p.Kind, p.Orientation), int(p.X), int(p.Y), len(g))
	if got := field.clear(int(p.Y)); got != want || field != g.field() {
		return fmt.Errorf("clears rows %b and leaves %v, want %b and %v", got, field, want, g.field())
	}
	return nil
}
