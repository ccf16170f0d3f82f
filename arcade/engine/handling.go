package engine

// Handling is how briskly a player wants held directions to act. It is no part of the Rules, so all share one table.
type Handling uint8

// The handlings.
const (
	// NormalHandling repeats and soft-drops as the Rules say.
	NormalHandling Handling = iota
	// FastHandling repeats after 7 ticks, then on every tick, and soft-drops at 40 times gravity.
	FastHandling
	// InstantHandling goes to the wall after 6 ticks, and soft-drops to the stack at once.
	InstantHandling
	// Handlings is how many there are.
	Handlings
)

// String is the handling's name on the command line and in a replay, and so never changes.
func (h Handling) String() string { return [Handlings]string{"normal", "fast", "instant"}[h] }

// OffersHandling reports whether a Handling counts under these rules. Under others every one is NormalHandling.
func (r *Rules) OffersHandling() bool { return r.System.ruleSet().traits().offersHandling }

// Handling is the one in force.
func (g *Game) Handling() Handling { return g.handling }

// AutoRepeat is the Rules' DAS and Repeat, as the handling leaves them.
func (g *Game) AutoRepeat() (delay, every int) {
	switch g.handling {
	case FastHandling:
		return 7, 1
	case InstantHandling:
		return 6, 0
	default:
		return g.das(), g.rules.Repeat
	}
}

// softDropDue is fallDue for a soft drop of factor times gravity, or whatever the handling puts in its place.
func (g *Game) softDropDue(in input, factor int64) int {
	const fastFactor = 40
	speed, piece := g.pace.Speed, g.motion.piece
	if g.handling == FastHandling {
		factor = fastFactor
	}
	due := g.fallDue(in, min(factor*speed.Rows, MaxRowsPerTick*speed.Ticks))
	if g.handling == InstantHandling && in.held.Has(Down) {
		return max(due, int(piece.Y-g.geometry.Dropped(&g.field, piece).Y))
	}
	return due
}
