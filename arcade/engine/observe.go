package engine

// This file is what a player can see of a game. Nothing in it changes the game.

// Rules are the rules in force. Callers must not change them.
func (g *Game) Rules() *Rules { return g.rules }

// Geometry is the shapes and kicks in force.
func (g *Game) Geometry() *Geometry { return g.geometry }

// Field is the settled cells that the rules see.
func (g *Game) Field() *Field { return &g.field }

// Tile is the texture of a settled cell. While Clearing, the full rows are still in place.
func (g *Game) Tile(x, y int) Tile { return g.tiles[y][x] }

// Phase is what the game is doing.
func (g *Game) Phase() Phase { return g.phase }

// Over reports whether the game has topped out, reached its goal or been stopped at a barrier.
func (g *Game) Over() bool { return g.phase >= ToppedOut }

// Delay is the ticks left of the Ready, Clearing or Waiting phase, and its whole length.
func (g *Game) Delay() (left, length int) { return g.delay, g.delayLength }

// ClearingRows are the rows of tiles that vanish when the Clearing phase ends.
func (g *Game) ClearingRows() RowSet { return g.cleared }

// Piece is the piece in play, if there is one.
func (g *Game) Piece() (Piece, bool) { return g.motion.piece, g.phase == Falling }

// Ghost is where the piece would land, if the rules show that.
func (g *Game) Ghost() (Piece, bool) {
	hiddenFrom := g.traits.ghostBelowLevel
	if g.phase != Falling || !g.rules.Ghost || hiddenFrom > 0 && g.level >= hiddenFrom {
		return Piece{}, false
	}
	return g.geometry.Dropped(&g.field, g.motion.piece), true
}

// LockTimer is the ticks that the piece has rested, and how many it may.
func (g *Game) LockTimer() (rested, limit int) { return int(g.motion.lockTimer), g.pace.LockDelay }

// Previews are the coming pieces that the rules show, nearest first. The slice is valid until the next Step.
func (g *Game) Previews() []Kind { return g.queue[:g.rules.Previews] }

// Stored is the piece in hold, if there is one.
func (g *Game) Stored() (Kind, bool) { return g.stored, g.storing }

// CanHold reports whether hold is available to the piece in play, or to the one about to enter.
func (g *Game) CanHold() bool { return g.rules.Hold && (g.phase != Falling || !g.motion.swapped) }

// Level is the current level.
func (g *Game) Level() int { return g.level }

// Pace is the current level's speed and delays, none of them RulesDelay.
func (g *Game) Pace() Pace {
	pace, delays := g.rules.Gravity.At(g.paceLevel()), g.Delays()
	pace.LockDelay, pace.EntryDelay = delays.Lock, delays.Entry
	return pace
}

// Combo is the combo count of the last lock: 0 until two pieces in a row have cleared.
func (g *Game) Combo() int { return max(g.run-1, 0) }

// BackToBack reports whether the next four-line clear or T-spin would continue a chain.
func (g *Game) BackToBack() bool { return g.backToBack }

// Incoming is the garbage rows waiting to rise.
func (g *Game) Incoming() int { return g.incoming.rows() }

// Stats are the running totals. Callers must not change them.
func (g *Game) Stats() *Stats { return &g.stats }

// Report is what the last Step did.
func (g *Game) Report() *Report { return &g.report }

// Held is the buttons that the last Step was given.
func (g *Game) Held() Buttons { return g.hand.held }
