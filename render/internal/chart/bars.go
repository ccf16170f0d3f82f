package chart

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// Bars charts counts side by side.
func Bars(p ui.Pen, bars []arcade.Bar, b box) {
	if len(bars) == 0 {
		return
	}
	most, widest := 2, 1
	for _, bar := range bars {
		most = max(most, int(bar.Value+bar.Value%2))
		widest = max(widest, p.Width(p.Text(bar.Label), axisInk(p)))
	}
	plot := plotArea(p, b, p.Number(most))
	for i := range 3 {
		gridLine(p, plot, float32(i)/2, p.Number(most*i/2))
	}
	every := (widest+p.U(3))*len(bars)/max(plot.W, 1) + 1
	for i, bar := range bars {
		column := box{X: plot.X + plot.W*i/len(bars), Y: plot.Y, W: plot.W / len(bars), H: plot.H}
		if i%every == 0 {
			axisLabel(p, plot, column.MidX(), p.Text(bar.Label))
		}
		column = column.Inset(max(column.W/8, 1), 0)
		column = column.CutBottom(max(ui.Scale(plot.H, ui.Progress(int(bar.Value), most)), int(min(bar.Value, 1))))
		p.Canvas.Fill(column, p.Colors.Accent.Lit(-0.25))
		p.Canvas.Fill(column.CutTop(min(p.U(1), column.H)), p.Colors.Accent.Lit(0.6))
	}
}

// FrameTimes marks each frame that took half as long again as a tick.
func FrameTimes(p ui.Pen, frames []time.Duration, b box) {
	const tick = time.Second / engine.TicksPerSecond
	plot := plotArea(p, b, p.Say("chart.two_frames"))
	for i, frame := range frames {
		colour := p.Colors.Good
		if frame > tick*3/2 {
			colour = p.Colors.Danger
		}
		from, to := plot.W*i/len(frames), plot.W*(i+1)/len(frames)
		column := box{X: plot.X + from, Y: plot.Y, W: to - from, H: plot.H}
		column = column.CutBottom(ui.Scale(plot.H, paint.Clamp(float32(frame)/float32(3*tick))))
		p.Canvas.Fill(column, colour.Lit(-0.6))
		p.Canvas.Fill(column.CutTop(min(p.U(1), column.H)), colour)
	}
	for i, label := range [...]ui.Text{
		p.Digits(0), p.Say("chart.one_frame"), p.Say("chart.two_frames"), p.Say("chart.three_frames"),
	} {
		gridLine(p, plot, float32(i)/3, label)
	}
}
