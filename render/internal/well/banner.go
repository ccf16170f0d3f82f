package well

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// drawBanner lays large words across a well. A count, or a word over a piece in play, has no band behind it.
func drawBanner(p ui.Pen, w *Well, words ui.Text, kind arcade.BannerKind, lost bool) {
	if len(words) == 0 {
		return
	}
	colour := p.Colors.Highlight
	if lost {
		colour = p.Colors.Danger
	}
	band := box{X: w.X, Y: w.Y + w.H*2/5, W: w.W}.Inset(0, -p.U(15))
	if kind.Counts() {
		p.Label(words, band.Inset(p.U(3), 0), p.Display(p.Sizes.Huge, colour), ui.Centre)
		return
	}
	p.Band(band, p.Colors.Well.Opaque().Faded(0.85))
	p.Canvas.Fill(band.CutTop(p.U(0.7)), colour)
	p.Canvas.Fill(band.CutBottom(p.U(0.7)), colour)
	p.Label(words, band.Inset(p.U(3), 0), p.Display(p.Sizes.Big, colour), ui.Centre)
}

// drawAdvice writes a station's message under where a banner goes.
func drawAdvice(p ui.Pen, w *Well) {
	if w.Advice == "" {
		return
	}
	advice, ink := p.Text(w.Advice), p.Strong(p.Sizes.Small, p.Colors.Text)
	b := box{X: w.X, Y: w.Y + w.H*2/5 + p.U(18), W: w.W}
	b.H = p.ParagraphHeight(advice, ink, w.W-2*p.U(3)) + p.U(3)
	p.Band(b, p.Colors.Well.Opaque().Mix(p.Accent, 0.2).Faded(0.8))
	p.Paragraph(advice, b.Inset(p.U(3), 0), ink, ui.Centre)
}
