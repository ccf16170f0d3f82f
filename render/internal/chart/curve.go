package chart

import (
	"math"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// Curve plots speed against level, on a logarithmic scale.
func Curve(p ui.Pen, curve engine.Curve, b box) {
	if len(curve) == 0 {
		return
	}
	const slowest, fastest = 1.0 / 240, 30.0
	height := func(g float64) float32 {
		return paint.Clamp(float32(math.Log(g/slowest) / math.Log(fastest/slowest)))
	}
	speed := func(rows string) ui.Text { return p.Say("chart.gravity", text.Word("rows", rows)) }
	plot := plotArea(p, b, speed("1/60"))
	for i, g := range [...]float64{1.0 / 60, 1.0 / 8, 1, 20} {
		gridLine(p, plot, height(g), speed([...]string{"1/60", "1/8", "1", "20"}[i]))
	}
	first := curve[0].Level
	levels := max((curve[len(curve)-1].Level-first)*11/10+2, 10)
	line, before := p.U(1), -1
	for x := 0; x < plot.W; {
		pace, from := curve.At(first+x*levels/plot.W), x
		for x < plot.W && curve.At(first+x*levels/plot.W).Level == pace.Level {
			x++
		}
		y := plot.Bottom() - ui.Scale(plot.H, height(float64(pace.Speed.Rows)/float64(pace.Speed.Ticks)))
		p.Canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: plot.Bottom() - y}, p.Colors.Accent.Faded(0.3))
		p.Canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: line}, p.Colors.Highlight)
		if before >= 0 {
			top := min(y, before)
			p.Canvas.Fill(box{X: plot.X + from, Y: top, W: line, H: max(y, before) - top + line}, p.Colors.Highlight)
		}
		before = y
	}
	axisLabel(p, plot, plot.X, p.Say("chart.level", text.Digits("level", first)))
	for i := 1; i < 4; i++ {
		level := levels * (3*i + 1) / 11
		axisLabel(p, plot, plot.X+(2*level+1)*plot.W/(2*levels), p.Digits(first+level))
	}
}
