package ui

import "bitfall/assets/paint"

// Hairline is the thickness of the thinnest line.
func (p Pen) Hairline() int { return p.U(0.35) }

// Rule takes a thin line off the top of a box.
func (p Pen) Rule(b *Box) { p.Canvas.Fill(b.CutTop(p.Hairline()), p.Accent.Faded(0.5)) }

// Meter fills a share of a bar.
func (p Pen) Meter(b Box, share float32, colour paint.Color) {
	p.Canvas.Fill(b, colour.Faded(0.22))
	b.W = Scale(b.W, paint.Clamp(share))
	p.Canvas.Fill(b, colour)
}

// Outline draws the edge of a box, inside it.
func (p Pen) Outline(b Box, thickness int, colour paint.Color) {
	p.Canvas.Fill(b.CutTop(thickness), colour)
	p.Canvas.Fill(b.CutBottom(thickness), colour)
	p.Canvas.Fill(b.CutLeft(thickness), colour)
	p.Canvas.Fill(b.CutRight(thickness), colour)
}

// Wash fills a box in bands, fading from one opacity at the top to another at the bottom.
func (p Pen) Wash(b Box, colour paint.Color, top, bottom float32) {
	bands := min(max(b.H/p.U(1), 1), 32)
	for i := range bands {
		from, to := b.H*i/bands, b.H*(i+1)/bands
		opacity := top + (bottom-top)*(float32(i)+0.5)/float32(bands)
		p.Canvas.Fill(Box{X: b.X, Y: b.Y + from, W: b.W, H: to - from}, colour.Faded(opacity))
	}
}
