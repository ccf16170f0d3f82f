package board

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

// drawPieceCounts lists how many of each piece have come, downwards or, in a wide box, across.
func drawPieceCounts(p ui.Pen, game *engine.Game, b box) {
	inside := p.Panel(b)
	across := b.W > 2*b.H
	if across {
		inside = b.Inset(p.U(1), p.U(2))
	} else if b.H >= p.HeadingHeight()+engine.Kinds*(p.Sizes.Small+p.U(3)) {
		p.Heading(p.Say("tally.pieces"), &inside)
	}
	for kind := range engine.Kind(engine.Kinds) {
		count, ink := p.Digits(game.Stats().Dealt[kind]), p.Strong(p.Sizes.Small, p.Colors.Text)
		figure := inside.Row(int(kind), engine.Kinds)
		picture := figure.CutLeft(figure.W / 2)
		if across {
			picture = inside.Column(int(kind), engine.Kinds)
			figure = picture.CutBottom(p.Sizes.Small + p.U(2))
		}
		p.Piece(game.Geometry().Shape(kind, 0), kind.Tile(), picture, max(min(picture.W/5, (picture.H-p.U(2))/2), 2))
		p.Label(count, figure, ink, ui.Centre)
	}
}

// DrawTally charts a game's clears by kind.
func DrawTally(p ui.Pen, figures *arcade.Figures, b box) {
	inside := p.Panel(b)
	p.Heading(p.Say("tally.clears"), &inside)
	inside = inside.Inset(p.U(2), p.U(1))
	clears, most := figures.Clears[:figures.ClearKinds], 4
	for _, tally := range clears {
		most = max(most, tally.Count)
	}
	nameInk, countInk := p.Strong(p.Sizes.Tiny, p.Colors.Muted), p.Strong(p.Sizes.Small, p.Colors.Text)
	for i, tally := range clears {
		row, colour := inside.Row(i, len(clears)).Inset(0, p.U(1)), p.Theme.Pieces[[...]int{3, 1, 2, 4, 5}[i]]
		p.Meter(row.CutBottom(p.U(1.4)), ui.Progress(tally.Count, most), colour)
		p.Pair(p.Text(tally.Name), p.Digits(tally.Count), row, nameInk, countInk)
	}
}
