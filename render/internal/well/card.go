package well

import (
	"bitfall/render/internal/card"
	"bitfall/render/internal/ui"
)

// drawCard writes the controls on the back of the well, where they hide nothing. The card stands under where a
// banner goes, and rises clear of the stack. Advice takes its place.
func drawCard(p ui.Pen, w *Well) {
	if len(w.Card) == 0 || w.Advice != "" {
		return
	}
	margin := p.U(2)
	width := min(w.W, p.U(116)) - 2*margin
	height := card.Height(p, len(w.Card), width) + 2*margin
	top := w.Y + w.H*2/5 + p.U(16)
	if w.Banner == "" {
		top = min(top, w.row(w.Game.Field().Top()).Y-height)
	}
	if top < w.Y+2*w.Block || top+height > w.Bottom() {
		return
	}
	b := box{X: w.X, Y: top, W: w.W, H: height}
	p.Band(b, p.Colors.Well.Opaque().Mix(p.Accent, 0.1).Faded(0.85))
	card.Draw(p, w.Card, b.Centred(width, height-2*margin))
}
