package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// drawFloorLamps shows the garbage that waits under the well, in the foot of the frame.
func drawFloorLamps(p ui.Pen, w *Well) {
	floor := w.Figures.Floor
	if floor.Lamps == 0 {
		return
	}
	track := box{X: w.X, Y: w.Bottom() + p.Hairline(), W: w.W, H: Rim(p) + p.U(1) - p.Hairline()}
	p.Canvas.Fill(track, paint.Black())
	colour := p.Colors.Highlight
	if floor.Imminent {
		colour = p.Colors.Danger.Lit(0.4 * p.Pulse(30))
	}
	// Past two lamps a column they would run together, so each then stands for several.
	lamps := min(floor.Lamps, 2*engine.Width)
	for i := range lamps {
		lamp := track.Column(i, lamps).Inset(p.Hairline(), p.Hairline())
		if i*floor.Lamps < floor.Lit*lamps {
			p.Canvas.Fill(lamp, colour)
		} else {
			p.Canvas.Fill(lamp, p.Colors.Muted.Faded(0.2))
		}
	}
}

// drawSwell warns, over the lowest row, that the floor is about to rise.
func drawSwell(p ui.Pen, w *Well) {
	if w.Figures.Floor.Lamps == 0 {
		return
	}
	arrow := p.IconSprite(art.ArrowUp, max(w.Block*2/5, 2), p.Colors.Danger.Lit(0.3))
	if !w.Figures.Floor.Imminent {
		return
	}
	row := w.row(0)
	p.Canvas.Fill(row, p.Colors.Danger.Faded(0.15+0.2*p.Pulse(30)))
	for _, at := range [...]box{w.cell(0, 0), w.cell(3, 0), w.cell(6, 0), w.cell(9, 0)} {
		p.Canvas.Draw(arrow, at.MidX(), at.MidY()-ui.Scale(w.Block/5, p.Pulse(30)))
	}
}
