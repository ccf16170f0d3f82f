package scene

import (
	"math"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
)

func (s *Scene) drawFigure(menu *arcade.Menu, b box) {
	switch menu.Figure {
	case arcade.FigureCurve:
		s.drawCurve(menu.Curve, b)
	case arcade.FigureBars:
		s.drawBars(menu.Bars, b)
	case arcade.FigureLights:
		s.drawLights(menu.Lights, b)
	case arcade.FigureFrames:
		s.drawFrameTimes(menu.Frames, b)
	default:
	}
}

// chart leaves margins for labels as wide as widest, and returns the plotting area.
func (s *Scene) chart(b box, widest string) box {
	b.CutLeft(s.width(widest, s.plain(s.sizes.tiny, s.colors.Muted)) + s.u(3))
	b.CutBottom(s.sizes.tiny + s.u(4))
	b.CutTop(s.sizes.tiny / 2)
	s.canvas.Fill(b, s.colors.Accent.Faded(0.06))
	return b
}

// gridLine rules a chart at a share of its height, and labels it.
func (s *Scene) gridLine(plot box, share float32, text string) {
	y := plot.Bottom() - scale(plot.H, share)
	s.canvas.Fill(box{X: plot.X, Y: y, W: plot.W, H: s.hairline()}, s.colors.Muted.Faded(0.3))
	s.label(text, box{X: plot.X - s.u(62), Y: y, W: s.u(60)}, s.plain(s.sizes.tiny, s.colors.Muted), right)
}

func (s *Scene) axisLabel(plot box, x int, text string) {
	s.label(text, box{X: x - s.u(30), Y: plot.Bottom() + s.u(3), W: s.u(60), H: s.sizes.tiny}, s.plain(s.sizes.tiny, s.colors.Muted), centre)
}

// drawCurve plots speed against level, on a logarithmic scale.
func (s *Scene) drawCurve(curve engine.Curve, b box) {
	if len(curve) == 0 {
		return
	}
	const slowest, fastest = 1.0 / 240, 30.0
	height := func(g float64) float32 { return paint.Clamp(float32(math.Log(g/slowest) / math.Log(fastest/slowest))) }
	plot := s.chart(b, "1/60G")
	for i, g := range [...]float64{1.0 / 60, 1.0 / 8, 1, 20} {
		s.gridLine(plot, height(g), [...]string{"1/60G", "1/8G", "1G", "20G"}[i])
	}
	first := curve[0].Level
	levels := max((curve[len(curve)-1].Level-first)*11/10+2, 10)
	line, before := s.u(1), -1
	for x := 0; x < plot.W; {
		pace, from := curve.At(first+x*levels/plot.W), x
		for x < plot.W && curve.At(first+x*levels/plot.W).Level == pace.Level {
			x++
		}
		y := plot.Bottom() - scale(plot.H, height(float64(pace.Speed.Rows)/float64(pace.Speed.Ticks)))
		s.canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: plot.Bottom() - y}, s.colors.Accent.Faded(0.3))
		s.canvas.Fill(box{X: plot.X + from, Y: y, W: x - from, H: line}, s.colors.Highlight)
		if before >= 0 {
			s.canvas.Fill(box{X: plot.X + from, Y: min(y, before), W: line, H: max(y, before) - min(y, before) + line}, s.colors.Highlight)
		}
		before = y
	}
	s.axisLabel(plot, plot.X, s.join("LEVEL ", s.number(first)))
	for i := 1; i < 4; i++ {
		level := levels * (3*i + 1) / 11
		s.axisLabel(plot, plot.X+(2*level+1)*plot.W/(2*levels), s.number(first+level))
	}
}

func (s *Scene) drawBars(bars []arcade.Bar, b box) {
	if len(bars) == 0 {
		return
	}
	most, widest := 2, 1
	for _, bar := range bars {
		most = max(most, int(bar.Value+bar.Value%2))
		widest = max(widest, s.width(bar.Label, s.plain(s.sizes.tiny, s.colors.Muted)))
	}
	plot := s.chart(b, s.grouped(most))
	for i := range 3 {
		s.gridLine(plot, float32(i)/2, s.grouped(most*i/2))
	}
	every := (widest+s.u(3))*len(bars)/max(plot.W, 1) + 1
	for i, bar := range bars {
		column := box{X: plot.X + plot.W*i/len(bars), Y: plot.Y, W: plot.W / len(bars), H: plot.H}
		if i%every == 0 {
			s.axisLabel(plot, column.MidX(), bar.Label)
		}
		column = column.Inset(max(column.W/8, 1), 0)
		column = column.CutBottom(max(scale(plot.H, progress(int(bar.Value), most)), int(min(bar.Value, 1))))
		s.canvas.Fill(column, s.colors.Accent.Lit(-0.25))
		s.canvas.Fill(column.CutTop(min(s.u(1), column.H)), s.colors.Accent.Lit(0.6))
	}
}

// drawFrameTimes marks each frame that took half as long again as a tick.
func (s *Scene) drawFrameTimes(frames []time.Duration, b box) {
	const tick = time.Second / engine.TicksPerSecond
	plot := s.chart(b, "33.3 ms")
	for i, frame := range frames {
		colour := s.colors.Good
		if frame > tick*3/2 {
			colour = s.colors.Danger
		}
		from, to := plot.W*i/len(frames), plot.W*(i+1)/len(frames)
		column := box{X: plot.X + from, Y: plot.Y, W: to - from, H: plot.H}
		column = column.CutBottom(scale(plot.H, paint.Clamp(float32(frame)/float32(3*tick))))
		s.canvas.Fill(column, colour.Lit(-0.6))
		s.canvas.Fill(column.CutTop(min(s.u(1), column.H)), colour)
	}
	for i, text := range [...]string{"0", "16.7 ms", "33.3 ms", "50 ms"} {
		s.gridLine(plot, float32(i)/3, text)
	}
}

// drawLights wraps each row of controls onto as many lines as it needs, and shrinks them all to fit.
func (s *Scene) drawLights(rows []arcade.LightRow, b box) {
	size := s.sizes.large
	for s.layLights(rows, b, size, false) > b.H && s.canShrink(s.plain(size, s.colors.Text)) {
		size = int(smaller(s.plain(size, s.colors.Text)).Size)
	}
	s.setClip(b)
	s.layLights(rows, b, size, true)
	s.unclip()
}

func (s *Scene) layLights(rows []arcade.LightRow, b box, size int, draw bool) (height int) {
	ink, gap, y := s.strong(size, s.colors.Muted), max(size/4, 1), b.Y
	key := size*2 - gap
	for _, row := range rows {
		if draw {
			s.label(row.Title, box{X: b.X, Y: y, W: b.W, H: size + gap}, s.strong(size, s.colors.Accent), left)
		}
		x := b.X
		y += size + 2*gap
		for _, light := range row.Lights {
			width := max(s.width(light.Label, ink)+2*s.u(2)+2*gap, 2*size)
			if x+width > b.Right() && x > b.X {
				x, y = b.X, y+key+gap
			}
			switch at := (box{X: x, Y: y, W: width, H: key}); {
			case !draw:
			case light.On:
				s.tag(light.Label, at, size, s.colors.Good)
			default:
				s.plate(at, s.colors.Well.Opaque(), s.colors.Muted.Lit(-0.5))
				s.label(light.Label, at, ink, centre)
			}
			x += width + gap
		}
		y += key + 3*gap
	}
	return y - b.Y - 3*gap
}

// drawTestCard fills the whole screen, and outlines what the overscan setting leaves.
func (s *Scene) drawTestCard(menu *arcade.Menu) {
	bounds := s.canvas.Bounds()
	s.canvas.Fill(bounds, paint.Black())
	if menu.Figure == arcade.FigureCrosshatch {
		s.drawCrosshatch(bounds)
	} else {
		s.drawColourBars(bounds)
	}
	s.outline(s.safe, s.u(1), paint.RGB(0xFF0000))
	ink := s.plain(s.sizes.tiny, s.colors.Text)
	words := s.join(menu.Help, "\n", menu.Hint)
	if menu.Help == "" {
		words = menu.Hint
	}
	width := s.u(200)
	text := s.paragraphHeight(words, ink, width-2*s.u(6))
	inside := s.dialog(s.safe.AtMost(width, s.u(30)+text+len(menu.Items)*s.itemPitch()), s.colors.Accent)
	s.dialogTitle(menu.Title, menu.Countdown, &inside)
	s.paragraph(words, inside.CutBottom(text), ink, centre)
	inside.CutTop(s.u(2))
	s.drawItems(menu, inside)
}

// drawCrosshatch rules squares outwards from the middle. They look square when the aspect setting is right.
func (s *Scene) drawCrosshatch(bounds box) {
	pitch, line := max(min(bounds.W, bounds.H)/12, 2), s.u(0.5)
	for x := bounds.MidX() % pitch; x < bounds.W+pitch; x += pitch {
		s.canvas.Fill(box{X: x - line/2, W: line, H: bounds.H}, paint.White())
		for y := bounds.MidY()%pitch - pitch/2; y < bounds.H; y += pitch {
			s.canvas.Fill(box{X: x - pitch/2, Y: y}.Centred(2*line, 2*line), paint.White())
		}
	}
	for y := bounds.MidY() % pitch; y < bounds.H; y += pitch {
		s.canvas.Fill(box{Y: y - line/2, W: bounds.W, H: line}, paint.White())
	}
	s.outline(bounds, line, paint.White())
}

// drawColourBars has the usual eight bars over ramps of red, green, blue and grey.
func (s *Scene) drawColourBars(bounds box) {
	const steps = 16
	slice := func(b box, i, n int) box { return box{X: b.W * i / n, Y: b.Y, W: b.W*(i+1)/n - b.W*i/n, H: b.H} }
	ramps := bounds.CutBottom(bounds.H / 12 * 4)
	for i, hex := range [...]uint32{0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00, 0xFF00FF, 0xFF0000, 0x0000FF, 0} {
		s.canvas.Fill(slice(bounds, i, 8), paint.RGB(hex))
	}
	for row, hex := range [...]uint32{0x110000, 0x001100, 0x000011, 0x111111} {
		for i := range steps {
			s.canvas.Fill(slice(ramps.Row(row, 4), i, steps), paint.RGB(hex*uint32(i)))
		}
	}
}
