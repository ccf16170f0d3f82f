package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

// drawWords writes the banner and, under it, the advice.
func drawWords(p ui.Pen, w *Well) {
	lost := w.Game.Phase() == engine.ToppedOut || w.Figures.Stop.Stopped
	drawAdvice(p, w, drawBanner(p, w, p.Text(w.Banner), w.BannerKind, lost))
}

// drawBanner lays large words across a well. A count, or a word over a piece in play, has no band behind it.
// It returns the foot of its place.
func drawBanner(p ui.Pen, w *Well, words ui.Text, kind arcade.BannerKind, lost bool) (foot int) {
	band := box{X: w.X, Y: w.Y + w.H*2/5, W: w.W}.Inset(0, -p.U(15))
	if len(words) == 0 {
		return band.Bottom()
	}
	colour := p.Colors.Highlight
	if lost {
		colour = p.Colors.Danger
	}
	if kind.Counts() {
		// It steps upwards, since the controls card is under it.
		if piece, inPlay := w.Game.Piece(); inPlay && w.clearOfPiece(band) != band {
			band.Y = max(w.boundsOf(piece).Y-band.H, w.Y)
		}
		p.Label(words, band.Inset(p.U(3), 0), p.Display(p.Sizes.Huge, colour), ui.Centre)
		return band.Bottom()
	}
	p.Band(band, p.Colors.Well.Opaque().Faded(0.85))
	p.Canvas.Fill(band.CutTop(p.U(0.7)), colour)
	p.Canvas.Fill(band.CutBottom(p.U(0.7)), colour)
	p.Label(words, band.Inset(p.U(3), 0), p.Display(p.Sizes.Big, colour), ui.Centre)
	return band.Bottom()
}

// drawAdvice writes a station's message under a banner's foot.
func drawAdvice(p ui.Pen, w *Well, foot int) {
	if w.Advice == "" {
		return
	}
	advice, ink := p.Text(w.Advice), p.Strong(p.Sizes.Small, p.Colors.Text)
	b := box{X: w.X, Y: foot + p.U(3), W: w.W}
	b.H = p.ParagraphHeight(advice, ink, w.W-2*p.U(3)) + p.U(3)
	if w.BannerKind == arcade.NoBanner || w.BannerKind.Counts() {
		b = w.clearOfPiece(b)
	}
	p.Band(b, p.Colors.Well.Opaque().Mix(p.Accent, 0.2).Faded(0.8))
	p.Paragraph(advice, b.Inset(p.U(3), 0), ink, ui.Centre)
}
