package station

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// leastBlock is the smallest cell, in pixels, in which a piece can still be made out.
const leastBlock = 3

// drawPreview takes room off the left of a box for a small picture of a match, and keeps at least some for words.
func drawPreview(p ui.Pen, match *engine.Match, b *box, keep int) {
	rim, gap := p.U(1), p.U(2)
	rows, wells := match.Setup().Rules.Height+1, int(match.Sides())
	fit := func() int { return min((b.H-2*rim)/rows, ((b.W-keep)/wells-2*rim-gap)/engine.Width) }
	if fit() < leastBlock {
		wells = 1
	}
	block := max(fit(), leastBlock-1)
	for side := range engine.Side(wells) {
		frame := b.CutLeft(engine.Width*block+2*rim).AtMost(b.W+engine.Width*block, rows*block+2*rim)
		b.CutLeft(gap)
		p.Outline(frame, rim, p.Accent.Lit(-0.3))
		drawSmallGame(p, match.Game(side), frame.Inset(rim, rim), block)
	}
	b.CutLeft(gap)
}

func drawSmallGame(p ui.Pen, game *engine.Game, cells box, block int) {
	p.Canvas.Fill(cells, p.Colors.Well.Opaque())
	p.WarmUpTiles(block)
	rows := min(cells.H/block, game.Field().Ceiling())
	cell := func(x, y int) box {
		return box{X: cells.X + x*block, Y: cells.Bottom() - (y+1)*block, W: block, H: block}
	}
	draw := func(x, y int, tile engine.Tile) {
		if at := cell(x, y); y < rows && tile != engine.Empty {
			p.Canvas.Draw(p.Block(tile, art.Live, block), at.X, at.Y)
		}
	}
	for y := range rows {
		for x := range engine.Width {
			draw(x, y, game.Tile(x, y))
			if game.ClearingRows().Has(y) {
				p.Canvas.Fill(cell(x, y), p.Colors.Text.Faded(0.6))
			}
		}
	}
	if ghost, shown := game.Ghost(); shown {
		for _, at := range game.Geometry().Cells(ghost) {
			if at.Y < rows {
				p.Canvas.Fill(cell(at.X, at.Y), p.TileColor(ghost.Kind.Tile()).Faded(0.3))
			}
		}
	}
	if piece, inPlay := game.Piece(); inPlay {
		for _, at := range game.Geometry().Cells(piece) {
			draw(at.X, at.Y, piece.Kind.Tile())
		}
	}
}
