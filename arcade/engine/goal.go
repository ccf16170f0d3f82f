package engine

// GoalKind says what finishes a game.
type GoalKind uint8

// The kinds of goal.
const (
	Endless GoalKind = iota
	GoalLines
	GoalTicks
	GoalLevel
	// GoalDig is rows of garbage to clear. Other lines do not count.
	GoalDig
	// GoalKinds is how many kinds there are.
	GoalKinds
)

// Goal finishes a game when its Progress reaches Amount.
type Goal struct {
	Kind   GoalKind
	Amount int
}

// String is the kind's name in a replay, and so never changes.
func (k GoalKind) String() string {
	return [GoalKinds]string{"endless", "lines", "ticks", "level", "dig"}[k]
}

// Races reports whether the goal can be reached sooner or later, so that games may be ranked by time.
func (k GoalKind) Races() bool { return k != Endless && k != GoalTicks }

// Progress is how far the game has got towards its goal's Amount.
func (g *Game) Progress() int {
	switch g.rules.Goal.Kind {
	case GoalLines:
		return g.stats.Lines
	case GoalTicks:
		return g.stats.Ticks
	case GoalLevel:
		return g.level
	case GoalDig:
		return g.ground.dug
	default:
		return 0
	}
}

func (g *Game) goalReached() bool {
	return g.rules.Goal.Kind != Endless && g.Progress() >= g.rules.Goal.Amount
}
