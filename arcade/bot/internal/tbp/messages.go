package tbp

import (
	"fmt"
	"slices"

	"bitfall/arcade/engine"
)

// boardRows is the height of every board that is sent.
const boardRows = 40

// order is a message to a program, of any type but start.
type order struct {
	Type       string `json:"type"`
	Randomizer string `json:"randomizer,omitempty"`
	Move       *move  `json:"move,omitempty"`
	Piece      string `json:"piece,omitempty"`
}

type start struct {
	Type       string                           `json:"type"`
	Hold       *string                          `json:"hold"`
	Queue      []string                         `json:"queue"`
	Combo      int                              `json:"combo"`
	BackToBack bool                             `json:"back_to_back"`
	Board      [boardRows][engine.Width]*string `json:"board"`
	Randomizer randomizer                       `json:"randomizer"`
}

type randomizer struct {
	Type string `json:"type"`
	// Bag is what may come after the queue's last piece.
	Bag []string `json:"bag_state,omitempty"`
}

// answer is any message that a program is asked for.
type answer struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Reason  string `json:"reason"`
	Moves   []move `json:"moves"`
}

type move struct {
	Location struct {
		Type        string `json:"type"`
		Orientation string `json:"orientation"`
		X           int    `json:"x"`
		Y           int    `json:"y"`
	} `json:"location"`
	Spin string `json:"spin"`
}

func (m *move) String() string {
	at := &m.Location
	return fmt.Sprintf("%.8q facing %.8q at x %d, y %d", at.Type, at.Orientation, at.X, at.Y)
}

// place is a move in the engine's terms.
type place struct {
	kind  engine.Kind
	cells [4]engine.Point
	spin  engine.Spin
}

// place reports false if the move names no piece or orientation, or is off the board.
func (m *move) place() (p place, ok bool) {
	at := &m.Location
	kinds, err := engine.ParseKinds(at.Type)
	turns := slices.Index([]string{"north", "east", "south", "west"}, at.Orientation)
	if err != nil || len(kinds) != 1 || turns < 0 || at.X < 0 || at.X >= engine.Width || at.Y < 0 || at.Y >= boardRows {
		return p, false
	}
	p.kind = kinds[0]
	for i, cell := range northCells(p.kind) {
		for range turns {
			cell = engine.Point{X: cell.Y, Y: -cell.X}
		}
		p.cells[i] = engine.Point{X: at.X + cell.X, Y: at.Y + cell.Y}
	}
	switch {
	case p.kind != engine.T:
	case m.Spin == "mini":
		p.spin = engine.MiniSpin
	case m.Spin == "full":
		p.spin = engine.FullSpin
	}
	return p, true
}

// northCells are a piece's cells as it enters, from the one that the protocol calls its centre.
func northCells(kind engine.Kind) [4]engine.Point {
	return [engine.Kinds][4]engine.Point{
		engine.I: {{}, {X: -1}, {X: 1}, {X: 2}},
		engine.O: {{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}},
		engine.T: {{}, {X: -1}, {X: 1}, {Y: 1}},
		engine.L: {{}, {X: -1}, {X: 1}, {X: 1, Y: 1}},
		engine.J: {{}, {X: -1}, {X: 1}, {X: -1, Y: 1}},
		engine.S: {{}, {X: -1}, {Y: 1}, {X: 1, Y: 1}},
		engine.Z: {{}, {X: 1}, {Y: 1}, {X: -1, Y: 1}},
	}[kind]
}

func randomizerName(rules *engine.Rules) string {
	switch rules.Randomizer {
	case engine.DealBag:
		return "seven_bag"
	case engine.DealUniform:
		return "uniform"
	default:
		return "unknown"
	}
}

// startOf describes a game that has a piece in play.
func startOf(g *engine.Game) *start {
	s := &start{Type: "start", Queue: queueOf(g), Combo: g.Run(), BackToBack: g.BackToBack()}
	if kind, storing := g.Stored(); storing {
		s.Hold = new(kind.String())
	}
	for y := range min(g.Field().Top(), boardRows) {
		for x := range engine.Width {
			if g.Field().Row(y)&engine.ColumnBit(x) != 0 {
				s.Board[y][x] = new(letterOf(g.Tile(x, y)))
			}
		}
	}
	s.Randomizer.Type = randomizerName(g.Rules())
	if g.Rules().Randomizer == engine.DealBag {
		counts := shown(g)
		for kind, count := range counts {
			if count == slices.Min(counts[:]) {
				s.Randomizer.Bag = append(s.Randomizer.Bag, engine.Kind(kind).String())
			}
		}
	}
	return s
}

func letterOf(tile engine.Tile) string {
	for kind := range engine.Kind(engine.Kinds) {
		if kind.Tile() == tile {
			return kind.String()
		}
	}
	return "G"
}

// queueOf is the piece in play and the previews.
func queueOf(g *engine.Game) []string {
	piece, _ := g.Piece()
	queue := []string{piece.Kind.String()}
	for _, kind := range g.Previews() {
		queue = append(queue, kind.String())
	}
	return queue
}

// shown counts the pieces of each kind that have come into view.
func shown(g *engine.Game) [engine.Kinds]int {
	counts := g.Stats().Dealt
	for _, kind := range g.Previews() {
		counts[kind]++
	}
	return counts
}
