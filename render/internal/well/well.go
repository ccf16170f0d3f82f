// Package well draws one game: its frame, stack, piece, queue and effects.
package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

type box = ui.Box

// Well is one game's place on the screen.
type Well struct {
	// Box is the cells, those over the rim included.
	ui.Box
	// Reach is as far as its sparks may fly, which keeps them off the other seat's piece.
	Reach ui.Box
	// Block is the side of a cell. Seat picks the frame and the colour.
	Block, Seat int
	Game        *engine.Game
	Figures     *arcade.Figures
	Effects     *Effects
	Danger      bool
	// Banner and Advice are words across the well. Watermark tells passers-by that nobody is playing.
	Banner, Advice, Watermark string
	BannerKind                arcade.BannerKind
	// Card is the controls that the player has yet to use.
	Card []arcade.CardRow
	Hint arcade.Hint
	// OverAge is the ticks since play stopped, or 0.
	OverAge int
	// Badges asks for the chain badges over the rim, when there is no room beside the well.
	Badges bool
	// Rival is who plays the well for the CPU. It may be nil.
	Rival *arcade.Rival
	// Aside is free room beside the well, where call-outs go if they fit.
	Aside ui.Box
	// Hidden shutters the well, and empties the queue and the hold.
	Hidden bool
}

// ShownRows is the visible rows, and up to two above them in which pieces enter.
func ShownRows(game *engine.Game) int { return min(game.Rules().Height+2, game.Field().Ceiling()) }

func (w *Well) cell(x, y int) box {
	return box{X: w.X + x*w.Block, Y: w.Bottom() - (y+1)*w.Block, W: w.Block, H: w.Block}
}

func (w *Well) row(y int) box {
	b := w.cell(0, y)
	b.W = w.W
	return b
}

// boundsOf is the box around a piece.
func (w *Well) boundsOf(piece engine.Piece) box {
	cells := w.Game.Geometry().Cells(piece)
	low, high := cells[0], cells[0]
	for _, cell := range cells {
		low = engine.Point{X: min(low.X, cell.X), Y: min(low.Y, cell.Y)}
		high = engine.Point{X: max(high.X, cell.X), Y: max(high.Y, cell.Y)}
	}
	b := w.cell(low.X, high.Y)
	b.W, b.H = (high.X-low.X+1)*w.Block, (high.Y-low.Y+1)*w.Block
	return b
}

// clearOfPiece moves a line out of the way of the piece in play: under it or, near the floor, over it.
func (w *Well) clearOfPiece(line box) box {
	piece, inPlay := w.Game.Piece()
	if !inPlay || w.Hidden {
		return line
	}
	switch at := w.boundsOf(piece); {
	case at.Intersect(line).Empty():
	case at.Bottom()+line.H <= w.Bottom():
		line.Y = at.Bottom()
	default:
		line.Y = at.Y - line.H
	}
	return line
}

// Rim is the thickness of a well's frame.
func Rim(p ui.Pen) int { return p.U(8) / 2 }

// BlockToFit is the largest cell with which a framed well of so many rows fits in w by h.
func BlockToFit(p ui.Pen, rows, w, h int) int {
	return max(min((w-2*Rim(p))/engine.Width, (h-2*Rim(p))/rows), 2)
}

// Draw draws the piece in play over every effect. Words keep out of its way, until play stops.
func Draw(p ui.Pen, w *Well) {
	frame := p.Theme.WellFrame(w.Seat, p.U(8), p.FrameRun())
	if w.Danger && !w.Hidden {
		frame.Edge = p.Colors.Danger
	}
	p.Frame(w.Box, frame)
	if w.Hidden {
		drawShutters(p, w)
		drawWords(p, w)
		return
	}
	drawWellBack(p, w)
	if !w.Figures.Credits.Rolling {
		drawWatermark(p, w)
		drawCard(p, w)
	}
	drawFloorLamps(p, w)
	drawIncoming(p, w)
	p.SetClip(w.Box)
	drawRival(p, w)
	drawCredits(p, w)
	drawTrail(p, w)
	drawStack(p, w)
	drawReveal(p, w)
	drawSwell(p, w)
	drawHint(p, w)
	drawLockFlash(p, w)
	drawCollapse(p, w)
	drawBarrier(p, w)
	p.SetClip(w.Reach)
	drawBursts(p, w)
	drawCallouts(p, w)
	p.SetClip(w.Box)
	drawPiece(p, w)
	drawSpeech(p, w)
	p.Unclip()
	drawWords(p, w)
	if p.WarmingUp {
		warmUp(p, *w)
		warmUpRivals(p, *w)
	}
}
