package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

func drawStack(p ui.Pen, w *Well) {
	game, rows := w.Game, ShownRows(w.Game)
	left, length := game.Delay()
	lift := stackOffset(p, w)
	for y := range rows {
		// A full row goes from the middle outwards.
		gone := 0
		if game.ClearingRows().Has(y) {
			gone = ui.Scale(engine.Width/2+1, ui.Progress(2*(length-left), length))
		}
		dead := game.Phase() == engine.ToppedOut && w.OverAge > shatterTick(y, rows)
		for x := range engine.Width {
			tile := game.Tile(x, y)
			if tile == engine.Empty || max(x-4, 5-x) <= gone {
				continue
			}
			if dead {
				tile = engine.Garbage
			}
			cell := w.cell(x, y)
			if shown := opacity(p, w, x, y); shown > 0 {
				p.Canvas.Fade(p.Block(tile, art.Settled, w.Block), cell.X, cell.Y+lift, shown)
			}
		}
		if dead {
			p.Canvas.Fill(w.row(y), p.Colors.Well.Faded(0.45))
		}
	}
}

// stackOffset jolts the stack by a little after a hard drop, or as garbage comes up.
func stackOffset(p ui.Pen, w *Well) int {
	lock := &w.Effects.lock
	if age := w.Effects.riseAge; age < 4 && !p.Calm {
		return w.Block * (4 - age) / 10
	}
	if p.Calm || lock.age >= 4 || lock.Dropped == 0 {
		return 0
	}
	return w.Block * (2 - lock.age/2) / 20
}

func drawPiece(p ui.Pen, w *Well) {
	geometry := w.Game.Geometry()
	if ghost, shown := w.Game.Ghost(); shown {
		drawCells(p, w, geometry.Cells(ghost), ghost.Kind.Tile(), art.Ghost)
	}
	piece, inPlay := w.Game.Piece()
	if !inPlay {
		return
	}
	cells := geometry.Cells(piece)
	drawCells(p, w, cells, piece.Kind.Tile(), art.Live)
	// The piece pales as its lock delay runs out.
	if rested, limit := w.Game.LockTimer(); rested > 0 && limit > 0 {
		for _, cell := range cells {
			p.Canvas.Fill(w.cell(cell.X, cell.Y), paint.White().Faded(0.35*ui.Progress(rested, limit)))
		}
	}
}

func drawCells(p ui.Pen, w *Well, cells [4]engine.Point, tile engine.Tile, state art.BlockState) {
	sprite := p.Block(tile, state, w.Block)
	for _, cell := range cells {
		at := w.cell(cell.X, cell.Y)
		p.Canvas.Draw(sprite, at.X, at.Y)
	}
}
