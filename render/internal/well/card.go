package well

import (
	"bitfall/render/internal/card"
	"bitfall/render/internal/ui"
)

// drawCard writes the controls on the back of the well, where they hide nothing. The card stands under where a
// banner goes, and rises clear of the stack. Advice and call-outs take its place.
func drawCard(p ui.Pen, w *Well) {
	if len(w.Card) == 0 || w.Advice != "" || calloutsInside(p, w) {
		return
	}
	margin := p.U(2)
	width := min(w.W, p.U(116)) - 2*margin
	underBanner := w.Y + w.H*2/5 + p.U(16)
	ceiling, floor := w.Y+2*w.Block, w.row(w.Game.Field().Top()).Y
	if w.Banner != "" {
		ceiling = underBanner
	}
	// Where not all the rows fit, the later ones come up as the first are used.
	shown := min(len(w.Card), (floor-ceiling-2*margin)/card.Height(p, 1, width))
	if shown <= 0 {
		return
	}
	height := card.Height(p, shown, width) + 2*margin
	b := box{X: w.X, Y: min(underBanner, floor-height), W: w.W, H: height}
	p.Band(b, p.Colors.Well.Opaque().Mix(p.Accent, 0.1).Faded(0.85))
	card.Draw(p, w.Card[:shown], b.Centred(width, height-2*margin))
}
