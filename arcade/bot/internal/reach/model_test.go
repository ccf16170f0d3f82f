package reach

import "bitfall/arcade/engine"

// model is the plain search that the Finder must agree with: one position at a time, by the engine's own moves.
type model struct {
	geometry *engine.Geometry
	spins    bool
	instant  bool
}

// spot is a placement, as the cells that it covers.
type spot struct {
	cells [4]engine.Point
	spin  engine.Spin
}

// walk is one search of the model.
type walk struct {
	model
	field   *engine.Field
	visited [engine.Orientations][engine.Width + 4][engine.MaxRows + 4]bool
	queue   []engine.Piece
	spots   map[spot]bool
}

func (m model) spots(field *engine.Field, kind engine.Kind) map[spot]bool {
	w := walk{model: m, field: field, spots: map[spot]bool{}}
	entry := m.geometry.Spawn(kind)
	w.arrive(entry, 0)
	if m.instant && m.geometry.Fits(field, entry) {
		w.turn(entry)
	}
	for len(w.queue) > 0 {
		p := w.queue[0]
		w.queue = w.queue[1:]
		w.arrive(p.Moved(-1, 0), 0)
		w.arrive(p.Moved(+1, 0), 0)
		w.arrive(p.Moved(0, -1), 0)
		w.turn(p)
	}
	return w.spots
}

func (w *walk) turn(p engine.Piece) {
	for _, way := range []engine.Turn{engine.Clockwise, engine.CounterClockwise} {
		if turned, kick := w.geometry.Turn(w.field, p, way); kick > 0 {
			w.arrive(turned, kick)
		}
	}
}

func (w *walk) arrive(p engine.Piece, kick int) {
	if !w.geometry.Fits(w.field, p) {
		return
	}
	if w.instant {
		p = w.geometry.Dropped(w.field, p)
	}
	if !w.geometry.Fits(w.field, p.Moved(0, -1)) {
		s := spot{cells: w.geometry.Cells(p)}
		if w.spins {
			s.spin = w.geometry.Spin(w.field, p, kick)
		}
		w.spots[s] = true
	}
	if visited := &w.visited[p.Orientation][p.X+2][p.Y]; !*visited {
		*visited = true
		w.queue = append(w.queue, p)
	}
}

// settled is the rows of a field after a placement, without those that it fills.
func settled(field *engine.Field, s spot) (rows []engine.Row) {
	for y := range field.Ceiling() {
		row := field.Row(y)
		for _, cell := range s.cells {
			if cell.Y == y {
				row |= engine.ColumnBit(cell.X)
			}
		}
		if row != engine.FullRow {
			rows = append(rows, row)
		}
	}
	return rows
}

func (m model) perft(field *engine.Field, queue []engine.Kind) (leaves uint64) {
	spots := m.spots(field, queue[0])
	if len(queue) == 1 {
		return uint64(len(spots))
	}
	for s := range spots {
		after := engine.NewField(field.Ceiling(), settled(field, s)...)
		leaves += m.perft(&after, queue[1:])
	}
	return leaves
}
