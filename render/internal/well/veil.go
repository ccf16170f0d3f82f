package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// revealTicks is how long the light takes to climb a hidden stack once play has stopped.
const revealTicks = 24

// revealedRows is how far that light has got.
func revealedRows(p ui.Pen, w *Well) int {
	if w.OverAge > 0 && p.Calm {
		return engine.MaxRows
	}
	return min(w.OverAge, 2*revealTicks) * w.Game.Rules().Height / revealTicks
}

// opacity is how much of a settled cell can be seen.
func opacity(p ui.Pen, w *Well, x, y int) float32 {
	if y >= len(w.Figures.Veil) || w.Figures.Veil[y][x] == 0 || y < revealedRows(p, w) {
		return 1
	}
	return 1 - float32(w.Figures.Veil[y][x])/engine.Hidden
}

// drawReveal lights up the hidden cells that have just come back.
func drawReveal(p ui.Pen, w *Well) {
	const glowRows = 4
	edge := revealedRows(p, w)
	for y := max(edge-glowRows, 0); y < min(edge, len(w.Figures.Veil)); y++ {
		for x, veil := range w.Figures.Veil[y] {
			if veil > 0 {
				p.Canvas.Fill(w.cell(x, y), paint.White().Faded(0.7*ui.Progress(glowRows+1-(edge-y), glowRows)))
			}
		}
	}
}
