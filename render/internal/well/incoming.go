package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// drawIncoming is the garbage meter, let into the left of the frame.
func drawIncoming(p ui.Pen, w *Well) {
	if !w.Figures.Garbage {
		return
	}
	track := box{X: w.X - Rim(p) - p.U(1), Y: w.Y, W: Rim(p) + p.U(1) - p.Hairline(), H: w.H}
	p.Canvas.Fill(track, paint.Black())
	due, ticksLeft := w.Game.IncomingDue()
	for y := range ShownRows(w.Game) {
		segment := track.CutBottom(w.Block).Inset(p.Hairline(), p.Hairline())
		switch {
		case y < due:
			p.Canvas.Fill(segment, p.Colors.Danger.Lit(0.4*p.Pulse(30)))
		case y < w.Game.Incoming():
			// A row fills up as its warning runs out, and so differs from one that is due in more than colour.
			p.Canvas.Fill(segment, p.Colors.Highlight.Faded(0.45))
			p.Canvas.Fill(segment.CutBottom(ui.Scale(segment.H, warned(w.Game, ticksLeft))), p.Colors.Highlight)
		default:
			p.Canvas.Fill(segment, p.Colors.Muted.Faded(0.14))
		}
	}
}

// warned is the share of a warning that has passed.
func warned(game *engine.Game, ticksLeft int) float32 {
	if versus := game.Rules().Versus; versus != nil {
		return 1 - ui.Progress(ticksLeft, versus.Warning)
	}
	return 1
}
