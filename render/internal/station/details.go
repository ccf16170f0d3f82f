package station

import (
	"bitfall/arcade"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
)

func drawModeDetails(p ui.Pen, station *arcade.Station, b box, wide bool) {
	mode := station.Mode
	if scores := b.H - p.U(144); station.Table != nil && scores >= p.U(44) {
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
	case len(station.Choice.Options) > 0:
		p.Label(p.Say("option.hint"), inside.CutBottom(p.U(10)), p.Plain(p.Sizes.Tiny, p.Colors.Muted), ui.Centre)
		rows := min(len(station.Choice.Options), inside.H/2/optionPitch(p))
		drawOptions(p, &station.Choice, inside.CutBottom(rows*optionPitch(p)))
	}
	if inside.H >= p.U(38) {
		line, ink := inside.CutBottom(p.Sizes.Tiny+p.U(8)), p.Strong(p.Sizes.Tiny, p.Accent)
		if features := station.Figures.Features.Bytes(); p.Width(features, ink) <= line.W {
			p.Label(features, line, ink, ui.Centre)
		}
	}
	p.Paragraph(p.Name(mode.Description), inside, p.Plain(p.Sizes.Body, p.Colors.Text), ui.Centre)
}
