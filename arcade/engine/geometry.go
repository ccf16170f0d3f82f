package engine

// Geometry is the part of a rule set that says where a piece can be: its shapes,
// where it enters and how it kicks. It never changes once built.
type Geometry struct {
	shapes [Kinds][Orientations]Shape
	spawn  [Kinds]Point
	kicks  [Kinds][Orientations][2][]Point
	// centreRule marks turns that may not kick when their first collision is in the box's middle column.
	centreRule [Kinds][Orientations]bool
	spins      bool
	ceiling    int
}

// NewGeometry builds a rule set's geometry for a well with height visible rows.
func NewGeometry(s System, height int) *Geometry { return s.ruleSet().geometry(height) }

// plainGeometry has every box enter at one place, and no kicks.
func plainGeometry(pictures [Kinds]string, spawn Point, ceiling int) *Geometry {
	g := &Geometry{ceiling: ceiling}
	inPlace := []Point{{0, 0}}
	for kind := range Kind(Kinds) {
		g.shapes[kind] = parseShapes(pictures[kind])
		g.spawn[kind] = spawn
		g.setKicks(kind, inPlace)
	}
	return g
}

func (g *Geometry) setKicks(kind Kind, tests []Point) {
	for from := range Orientations {
		g.kicks[kind][from] = [2][]Point{tests, tests}
	}
}

// Shape returns a piece's bitmap.
func (g *Geometry) Shape(k Kind, o Orientation) *Shape { return &g.shapes[k][o] }

// Spawn is a piece as it enters.
func (g *Geometry) Spawn(k Kind) Piece {
	return Piece{Kind: k, X: int8(g.spawn[k].X), Y: int8(g.spawn[k].Y)}
}

// Kicks lists the offsets that a turn tries, in order. The first is always no offset.
func (g *Geometry) Kicks(k Kind, from Orientation, t Turn) []Point { return g.kicks[k][from][t] }

// CentreRule reports whether turns out of an orientation refuse to kick when the turned
// piece's first colliding cell, in the order of Shape.Cells, is in the box's middle column.
func (g *Geometry) CentreRule(k Kind, from Orientation) bool { return g.centreRule[k][from] }

// Cells are the four cells that a piece covers.
func (g *Geometry) Cells(p Piece) [4]Point {
	cells := g.shapes[p.Kind][p.Orientation].Cells
	for i := range cells {
		cells[i].X += int(p.X)
		cells[i].Y += int(p.Y)
	}
	return cells
}

// bottom is the row of the piece's lowest cell.
func (g *Geometry) bottom(p Piece) int8 {
	return p.Y + int8(g.shapes[p.Kind][p.Orientation].Cells[3].Y)
}

// Fits reports whether a piece is inside the well and clear of the stack.
func (g *Geometry) Fits(f *Field, p Piece) bool {
	return !f.collides(&g.shapes[p.Kind][p.Orientation], int(p.X), int(p.Y))
}

// Dropped is the piece moved straight down until it rests.
func (g *Geometry) Dropped(f *Field, p Piece) Piece {
	for g.Fits(f, p.Moved(0, -1)) {
		p.Y--
	}
	return p
}

// Turn turns a piece, with kicks. test is the number of the kick that fitted, from 1, or 0 if the turn is refused.
func (g *Geometry) Turn(f *Field, p Piece, t Turn) (turned Piece, test int) {
	turned = p
	turned.Orientation = p.Orientation.Turned(t)
	for i, kick := range g.kicks[p.Kind][p.Orientation][t] {
		if kicked := turned.Moved(kick.X, kick.Y); g.Fits(f, kicked) {
			return kicked, i + 1
		}
		if i == 0 && g.centreRule[p.Kind][p.Orientation] && g.collidesFirstInCentre(f, turned) {
			break
		}
	}
	return p, 0
}

func (g *Geometry) collidesFirstInCentre(f *Field, p Piece) bool {
	for _, cell := range g.Cells(p) {
		if f.blocked(cell) {
			return cell.X == int(p.X)+1
		}
	}
	return false
}

// Spin grades a T that was turned into its place.
type Spin uint8

// The grades of spin.
const (
	NoSpin Spin = iota
	MiniSpin
	FullSpin
)

// upgradingTest is the kick that makes a mini into a full spin.
const upgradingTest = 5

// Spin judges a piece about to lock. test is the kick used by its last movement, or 0 if that was no turn.
func (g *Geometry) Spin(f *Field, p Piece, test int) Spin {
	if !g.spins || p.Kind != T || test == 0 {
		return NoSpin
	}
	// Clockwise from the top left, so that corners o and o+1 flank the point in orientation o.
	corners := [Orientations]Point{{0, 0}, {2, 0}, {2, -2}, {0, -2}}
	var front, filled int
	for i := range Orientation(Orientations) {
		corner := corners[(p.Orientation+i)%Orientations]
		if f.blocked(Point{int(p.X) + corner.X, int(p.Y) + corner.Y}) {
			filled++
			if i < 2 {
				front++
			}
		}
	}
	switch {
	case filled < 3:
		return NoSpin
	case front == 2 || test == upgradingTest:
		return FullSpin
	default:
		return MiniSpin
	}
}
