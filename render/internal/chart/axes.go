// Package chart draws the plots, bars and lights of the operator's pages.
package chart

import (
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

type box = ui.Box

func axisInk(p ui.Pen) art.Ink { return p.Plain(p.Sizes.Tiny, p.Colors.Muted) }

// plotArea leaves margins for labels as wide as widest, and returns the plotting area.
func plotArea(p ui.Pen, b box, widest ui.Text) box {
	b.CutLeft(p.Width(widest, axisInk(p)) + p.U(3))
	b.CutBottom(p.Sizes.Tiny*3/2 + p.U(2))
	b.CutTop(p.Sizes.Tiny / 2)
	p.Canvas.Fill(b, p.Colors.Accent.Faded(0.06))
	return b
}

// gridLine rules a chart at a share of its height, and labels it.
func gridLine(p ui.Pen, plot box, share float32, label ui.Text) {
	y := plot.Bottom() - ui.Scale(plot.H, share)
	p.Canvas.Fill(box{X: plot.X, Y: y, W: plot.W, H: p.Hairline()}, p.Colors.Muted.Faded(0.3))
	p.Label(label, box{X: plot.X - p.U(62), Y: y, W: p.U(60)}, axisInk(p), ui.Right)
}

func axisLabel(p ui.Pen, plot box, x int, label ui.Text) {
	b := box{X: x - p.U(30), Y: plot.Bottom() + p.Sizes.Tiny/2 + p.U(1), W: p.U(60), H: p.Sizes.Tiny}
	p.Label(label, b, axisInk(p), ui.Centre)
}
