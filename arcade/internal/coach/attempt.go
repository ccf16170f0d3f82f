package coach

import "bitfall/arcade/engine"

// maxAttemptTicks is the most of one piece's play that is shown. Under some rules a piece can be kept up for ever.
const maxAttemptTicks = 60 * engine.TicksPerSecond

// playedButtons is what the player held until the piece locked.
func playedButtons(t *turn) (buttons []engine.Buttons) {
	game, rest := t.start, t.rest
	for len(buttons) < maxAttemptTicks {
		held, more := rest.Next()
		if !more {
			break
		}
		buttons = append(buttons, held)
		game.Step(held)
		if game.Report().Signals.Has(engine.Locked | engine.Ended) {
			break
		}
	}
	return buttons
}

// attempt plays buttons that bring a turn's piece to rest in some cells, and notes the way that it takes.
func attempt(t *turn, buttons []engine.Buttons, end cells) Attempt {
	covered := t.before.coveredBy(end)
	a := Attempt{Buttons: buttons, Holes: covered.points()}
	_, a.Cleared = t.before.after(end)
	game := t.start
	for _, held := range buttons {
		a.passPiece(&game)
		game.Step(held)
	}
	if !game.Report().Signals.Has(engine.Locked) {
		a.passPiece(&game)
	}
	a.pass(end)
	return a
}

func (a *Attempt) passPiece(game *engine.Game) {
	if piece, falling := game.Piece(); falling {
		a.pass(game.Geometry().Cells(piece))
	}
}

// pass adds a place to the path, with each row of a fall that leads to it.
func (a *Attempt) pass(at cells) {
	if len(a.Path) == 0 {
		a.Path = append(a.Path, at)
	}
	last := a.Cells()
	for above := last[0].Y - at[0].Y - 1; above > 0 && moved(at, 0, last[0].Y-at[0].Y) == last; above-- {
		a.Path = append(a.Path, moved(at, 0, above))
	}
	if at != last {
		a.Path = append(a.Path, at)
	}
}
