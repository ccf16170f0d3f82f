package chart

import (
	"math"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// Curve plots speed against level, on a logarithmic scale.
func Curve(p ui.Pen, curve engine.Curve, shown arcade.Plot, b box) {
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
	first, levels := shown.From, levelsOf(curve, shown)
	line, before := p.U(1), -1
	for x := 0; x < plot.W; {
		pace, from := curve.At(first+x*levels/plot.W), x
		for x < plot.W && curve.At(first+x*levels/plot.W).Level == pace.Level {
			x++
		}
		y := plot.Bottom() - ui.Scale(plot.H, height(rowsATick(pace.Speed)))
		p.Canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: plot.Bottom() - y}, p.Colors.Accent.Faded(0.3))
		p.Canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: line}, p.Colors.Highlight)
		if before >= 0 {
			top := min(y, before)
			p.Canvas.Fill(box{X: plot.X + from, Y: top, W: line, H: max(y, before) - top + line}, p.Colors.Highlight)
		}
		before = y
	}
	middleOf := func(level int) int { return plot.X + (2*(level-first)+1)*plot.W/(2*levels) }
	axisLabel(p, plot, plot.X, p.Say("chart.level", text.Digits("level", first)))
	labelled := first
	for i := 1; i < 4; i++ {
		if level := first + levels*(3*i+1)/11; level > labelled {
			axisLabel(p, plot, middleOf(level), p.Digits(level))
			labelled = level
		}
	}
	for i, point := range shown.Points {
		spot := box{X: middleOf(point.Level), Y: plot.Bottom() - ui.Scale(plot.H, height(rowsATick(point.Speed)))}
		if first <= point.Level && point.Level < first+levels {
			drawPoint(p, plot, spot, i == shown.Selected)
		}
	}
}

func rowsATick(s engine.Speed) float64 { return float64(s.Rows) / float64(s.Ticks) }

// levelsOf is how many levels to plot: those that are reached, up to a little past the curve's last change.
func levelsOf(curve engine.Curve, shown arcade.Plot) int {
	last := curve[len(curve)-1].Level
	if n := len(shown.Points); n > 0 {
		last = max(last, shown.Points[n-1].Level)
	}
	levels := max((last-shown.From)*11/10+2, 10)
	if shown.To > 0 {
		levels = min(levels, shown.To-shown.From+1)
	}
	return max(levels, 1)
}

func drawPoint(p ui.Pen, plot, spot box, selected bool) {
	if selected {
		p.Canvas.Fill(box{X: spot.X, Y: plot.Y, W: p.Hairline(), H: plot.H}, p.Colors.Text.Faded(0.5))
		p.Canvas.Fill(box{X: plot.X, Y: spot.Y, W: plot.W, H: p.Hairline()}, p.Colors.Text.Faded(0.5))
		p.Canvas.Fill(spot.Inset(-p.U(4), -p.U(4)), p.Colors.Text)
	}
	p.Canvas.Fill(spot.Inset(-p.U(2), -p.U(2)), p.Colors.Accent)
}
