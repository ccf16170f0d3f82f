package ui

import "bitfall/assets/paint"

// Panel is a frame or a band as it was drawn, for Kit.WatchPanel.
type Panel struct {
	Box
	// Covers says that what lay under it can no longer be read.
	Covers bool
}

func (p Pen) reportPanel(b Box, fill paint.Color) {
	const nearlyOpaque = 200
	if p.WatchPanel != nil {
		p.WatchPanel(Panel{Box: p.upright(b), Covers: fill.A >= nearlyOpaque})
	}
}

// Band fills a strip that text will be written on.
func (p Pen) Band(b Box, colour paint.Color) {
	p.reportPanel(b, colour)
	p.Canvas.Fill(b, colour)
}

// Dim darkens all that has been drawn, under a dialog that takes the reader's whole attention.
func (p Pen) Dim() {
	p.reportPanel(p.Canvas.Bounds(), paint.Black())
	p.Canvas.Fill(p.Canvas.Bounds(), paint.Color{A: 120})
}
