package engine

// System names a rule set.
type System uint8

// The rule sets.
const (
	Original System = iota
	Modern
	Classic
	Master
)

func (s System) ruleSet() ruleSet {
	switch s {
	case Modern:
		return modern{}
	case Classic:
		return classic{}
	case Master:
		return master{}
	default:
		return original{}
	}
}

// ruleSet is what differs between rule sets. Implementations hold no state: that is all in the Game.
type ruleSet interface {
	geometry(height int) *Geometry
	traits() traits
	// idle is a tick with no piece in the well.
	idle(g *Game, in input)
	// enter is the tick in which a piece comes from the queue.
	enter(g *Game, in input)
	// control is any later tick of that piece.
	control(g *Game, in input)
	// score pays for a lock and raises the level. Stats.Lines already includes the lock's lines.
	score(g *Game, lock *Lock)
	// extraDelays lengthens the entry delay and the clear delay after a lock.
	extraDelays(g *Game, lock *Lock) (entry, clearing int)
}

// traits is the data of a rule set beyond its geometry.
type traits struct {
	// sinksOnEntry moves an entering piece down a row if that is free.
	sinksOnEntry bool
	// entersOverlapping puts off the top-out until a piece locks while overlapping.
	entersOverlapping bool
	// discardsHidden drops cells that lock above the visible rows.
	discardsHidden bool
	// locksOut ends the game when a whole piece locks above the visible rows.
	locksOut bool
	// offersHandling lets the player choose a Handling.
	offersHandling bool
	// firstPieceHang is the ticks before the first piece feels gravity.
	firstPieceHang int16
	// ghostBelowLevel hides the ghost from that level on; 0 never does.
	ghostBelowLevel int
	hardDropPoints  int
	graded          bool
}

// evenDelays is for rule sets whose delays are just what the Rules say.
type evenDelays struct{}

func (evenDelays) extraDelays(*Game, *Lock) (entry, clearing int) { return 0, 0 }

// input is one tick's buttons, and those of them that were up the tick before.
type input struct{ held, pressed Buttons }

// turn is the turn that buttons ask for. Clockwise wins a tie.
func (b Buttons) turn() (t Turn, asked bool) {
	if b.Has(CW) {
		return Clockwise, true
	}
	return CounterClockwise, b.Has(CCW)
}
