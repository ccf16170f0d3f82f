package well

import (
	"bitfall/render/internal/card"
	"bitfall/render/internal/ui"
)

// drawCard writes the controls on the back of the well, where they hide nothing: near the top, or at the foot
// while a banner is up. Advice takes their place.
func drawCard(p ui.Pen, w *Well) {
	if len(w.Card) == 0 || w.Advice != "" {
		return
	}
	room := w.Inset(p.U(1), p.U(1))
	room.CutTop(3 * w.Block)
	width := min(room.W, p.U(112)) - 2*p.U(2)
	height := card.Height(p, len(w.Card), width) + 2*p.U(2)
	if w.Banner != "" {
		room = room.CutBottom(w.H*3/5 - p.U(16))
	}
	if height > room.H {
		return
	}
	if w.Banner != "" {
		room = room.CutBottom(height)
	}
	b := room.CutTop(height).Centred(width+2*p.U(2), height)
	p.Canvas.Fill(b, p.Colors.Well.Opaque().Mix(p.Accent, 0.16).Faded(0.85))
	card.Draw(p, w.Card, b.Inset(p.U(2), p.U(2)))
}
