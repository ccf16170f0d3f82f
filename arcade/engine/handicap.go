package engine

// Handicap is help for the weaker player of a match, from 0 for none to MaxHandicap. Each step spares its side a
// quarter of the garbage and slows the rise of its level with time. Each after the first adds a row to every clear.
type Handicap uint8

// MaxHandicap is the most help.
const MaxHandicap Handicap = 3

// soften is the rows of an attack that get through. Parts of a row are carried over, in quarters.
func (h Handicap) soften(rows int, carried *int8) int {
	const whole = int(MaxHandicap) + 1
	quarters := rows*(whole-int(h)) + int(*carried)
	*carried = int8(quarters % whole)
	return quarters / whole
}

func (h Handicap) extraRows() int { return max(int(h)-1, 0) }

// slowed is the ticks that a level lasts.
func (h Handicap) slowed(ticks int) int { return ticks * (int(h) + 1) }

// Handicap is the one in force.
func (g *Game) Handicap() Handicap { return g.handicap }

// Handicapped reports whether any side has a handicap.
func (m *Match) Handicapped() bool {
	for side := range m.Sides() {
		if m.Game(side).handicap > 0 {
			return true
		}
	}
	return false
}
