package engine

// Hash sums up what can be seen of a match. Replays store it, so what goes into it never changes.
func (m *Match) Hash() uint32 { return m.HashFrom(0) }

// HashFrom is Hash with the sides counted on from another. No rule favors a side for its number, so a match plays
// the same with its sides turned, and this compares two that are.
func (m *Match) HashFrom(first Side) uint32 {
	h, sides := fnvOffset, m.Sides()
	number := func(side Side) int {
		if side == Nobody {
			return int(Nobody)
		}
		return int((side - first + sides) % sides)
	}
	for offset := range sides {
		side := (first + offset) % sides
		h.add(m.Wins(side))
		h.addGame(m.Game(side))
		if m.battle != nil {
			h.add(m.Place(side), number(m.Target(side)), number(m.KnockedOutBy(side)))
		}
	}
	return uint32(h)
}

// hash is FNV-1a, taking a word at a time.
type hash uint32

const (
	fnvOffset hash = 2166136261
	fnvPrime  hash = 16777619
)

func (h *hash) add(values ...int) {
	for _, v := range values {
		*h = (*h ^ hash(v)) * fnvPrime
		// Multiplying only carries upward; this lets high bits reach the low ones.
		*h ^= *h >> 15
	}
}

func (h *hash) addGame(g *Game) {
	h.add(int(g.phase), g.stats.Ticks, g.stats.Score, g.stats.Lines, g.level, int(g.career.grade), g.Incoming())
	if g.rules.Grading == GradeByPoints {
		h.add(g.GradePoints())
	}
	if g.roll.Begun {
		h.add(g.roll.Ticks, g.roll.Lines)
	}
	for _, row := range g.field.rows[:g.field.Top()] {
		h.add(int(row))
	}
	for _, kind := range g.Previews() {
		h.add(int(kind))
	}
	if kind, ok := g.Stored(); ok {
		h.add(int(kind))
	}
	if p, ok := g.Piece(); ok {
		h.add(int(p.Kind), int(p.Orientation), int(p.X), int(p.Y))
	}
}
