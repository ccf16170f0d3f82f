package station

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
)

func drawModeDetails(p ui.Pen, station *arcade.Station, b box, wide bool) {
	mode := station.Mode
	if scores := b.H - p.U(104); station.Table != nil && scores >= p.U(44) {
		records.DrawPanel(p, station.Table, b.CutBottom(min(scores, p.U(120))))
		b.CutBottom(p.U(3))
	}
	inside := p.Dialog(b, p.Accent)
	if wide || inside.H >= p.U(84) {
		p.Label(p.Name(mode.Title), inside.CutTop(p.U(24)), p.Display(p.Sizes.Big, p.Colors.Highlight), ui.Centre)
		p.Rule(&inside)
	}
	switch {
	case station.Choice.Decided:
		p.Tag(p.Say("select.ready"), inside.CutBottom(p.U(18)), p.Sizes.Large, p.Colors.Good)
	case mode.MinLevel < mode.MaxLevel:
		drawLevelPicker(p, station, inside.CutBottom(p.U(18)))
	}
	if inside.H >= p.U(38) {
		line, ink := inside.CutBottom(p.Sizes.Tiny+p.U(8)), p.Strong(p.Sizes.Tiny, p.Accent)
		if features := station.Figures.Features.Bytes(); p.Width(features, ink) <= line.W {
			p.Label(features, line, ink, ui.Centre)
		}
	}
	p.Paragraph(p.Name(mode.Description), inside, p.Plain(p.Sizes.Body, p.Colors.Text), ui.Centre)
}

func drawLevelPicker(p ui.Pen, station *arcade.Station, b box) {
	level, mode := station.Choice.Level, station.Mode
	b = b.AtMost(p.U(130), b.H)
	p.Plate(b, p.Colors.Well.Opaque(), p.Colors.Highlight.Lit(-0.4))
	b = b.Inset(p.U(5), 0)
	picker := b.CutRight(p.U(46))
	name, ink := p.Say("select.level"), p.Strong(p.Sizes.Small, p.Colors.Muted)
	if p.Width(name, ink) > b.W {
		name = p.Say("select.level_short")
	}
	p.Label(name, b, ink, ui.Left)
	for i, open := range [...]bool{level > mode.MinLevel, level < mode.MaxLevel} {
		colour := p.Colors.Highlight
		if !open {
			colour = p.Colors.Muted.Faded(0.3)
		}
		p.Icon(art.ArrowLeft+art.Shape(i), picker.X+p.U(3)+i*(picker.W-2*p.U(3)), picker.MidY(), p.U(5), colour)
	}
	p.Label(p.Digits(level), picker.Inset(p.U(7), 0), p.Strong(p.Sizes.Large, p.Colors.Highlight), ui.Centre)
}
