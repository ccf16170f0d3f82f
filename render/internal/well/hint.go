package well

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// drawHint marks the suggested place with a solid diamond in each cell, joined into the piece's shape.
// A ghost is hollow squares, so the two differ in shape as well as colour, and both show when one lies on the other.
func drawHint(p ui.Pen, w *Well) {
	if w.Hidden || w.Hint.Strength == 0 && !p.WarmingUp {
		return
	}
	colour, cells := p.Colors.Highlight, w.Hint.Cells[:]
	diamond := p.IconSprite(art.Diamond, max(w.Block*2/5, 2), colour)
	opacity := float32(w.Hint.Strength) / 100 * (0.8 + 0.2*p.Pulse(engine.TicksPerSecond))
	line := max(w.Block/10, 1)
	for _, cell := range cells {
		b := w.cell(cell.X, cell.Y)
		middle := b.Centred(line, line)
		if slices.Contains(cells, engine.Point{X: cell.X + 1, Y: cell.Y}) {
			p.Canvas.Fill(box{X: middle.X, Y: middle.Y, W: w.Block, H: line}, colour.Faded(0.6*opacity))
		}
		if slices.Contains(cells, engine.Point{X: cell.X, Y: cell.Y - 1}) {
			p.Canvas.Fill(box{X: middle.X, Y: middle.Y, W: line, H: w.Block}, colour.Faded(0.6*opacity))
		}
		p.Canvas.Fade(diamond, b.MidX(), b.MidY(), opacity)
	}
}
