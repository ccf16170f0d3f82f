package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

const (
	// togetherTicks is how long after one player's Start another's still counts as together. It is time to find
	// the mode and the button, and too little to learn much from the first player's pieces.
	togetherTicks = 10 * engine.TicksPerSecond
	// pairedTicks is how long both are told that their pieces are the same.
	pairedTicks = engine.ReadyTicks
)

// unstarted reports whether the game is in its first countdown.
func (g *Game) unstarted() bool { return g.Match.Steps() <= engine.ReadyTicks }

// Shareable reports whether a lone game of this mode, begun now, can have this game's pieces.
func (g *Game) Shareable(mode *model.Mode) bool {
	return !g.pairing.paired && g.Format() == engine.Solo && mode.Rules.Versus == nil &&
		mode.Name == g.Mode.Name && !mode.Daily && mode.Rules.Randomizer == g.Mode.Rules.Randomizer &&
		g.Match.Steps() < togetherTicks && (g.unstarted() || !g.Match.Game(0).DealsByTiming())
}

// KeepShareable takes the player's timing out of the deal, if it is in it and no piece has yet been played.
func (g *Game) KeepShareable() {
	if g.unstarted() && g.Match.Game(0).DealsByTiming() {
		g.Match.SharePieces()
	}
}

// pairing says that a game has the pieces of another, and since which of its steps.
type pairing struct {
	paired bool
	since  int
}

// Pair joins a Shareable game and one that has just begun with its seed.
func Pair(first, second *Game) {
	for _, g := range [...]*Game{first, second} {
		g.KeepShareable()
		g.pairing = pairing{true, g.Match.Steps()}
	}
}

// JustPaired reports whether the player should still be told of a pairing.
func (g *Game) JustPaired() bool {
	return g.pairing.paired && g.Match.Steps() < g.pairing.since+pairedTicks
}
