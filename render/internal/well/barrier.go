package well

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// drawBarrier brings a shutter down over a game that was too slow, with the time that it needed.
func drawBarrier(p ui.Pen, w *Well) {
	const fallTicks = 14
	stop := &w.Figures.Stop
	if !stop.Stopped && (!p.WarmingUp || len(w.Game.Rules().Barriers) == 0) {
		return
	}
	fallen := p.Arrival(w.OverAge, fallTicks)
	shutter := w.Box
	shutter.H = w.H * 7 / 8
	shutter = shutter.Moved(0, -ui.Scale(shutter.H, 1-fallen))
	edge := shutter.CutBottom(w.Block)
	for x := range 2 * engine.Width {
		p.Canvas.Fill(edge.Column(x, 2*engine.Width), [...]paint.Color{p.Colors.Highlight, paint.Black()}[x/2%2])
	}
	steel := p.Colors.Well.Opaque().Mix(p.Colors.Muted, 0.25)
	p.Canvas.Fill(shutter, steel)
	for slat := shutter; slat.H >= w.Block; {
		p.Canvas.Fill(slat.CutBottom(w.Block).Inset(0, (w.Block-p.Hairline())/2), steel.Lit(-0.4))
	}
	// Once the results lie over the well, they say it.
	if (fallen < 1 || w.Banner == "") && !p.WarmingUp {
		return
	}
	words := box{X: w.X, Y: w.Y + w.H*2/5 + p.U(18), W: w.W, H: w.H / 2}.Inset(p.U(3), 0)
	needed, taken := ui.Text(stop.Needed.Bytes()), ui.Text(stop.Taken.Bytes())
	if !stop.Stopped {
		needed = p.Text("0:00", p.Language.Say("number.decimal"), "00")
		taken = needed
	}
	line := func(figure ui.Text, size int, colour paint.Color) {
		p.Label(figure, words.CutTop(ui.LineHeight(size)), p.Strong(size, colour), ui.Centre)
	}
	line(p.Say("barrier.needed", text.Digits("level", stop.Level)), p.Sizes.Small, p.Colors.Text)
	line(needed, p.Sizes.Body, p.Colors.Highlight)
	line(p.Say("barrier.taken"), p.Sizes.Small, p.Colors.Text)
	line(taken, p.Sizes.Body, p.Colors.Danger.Lit(0.3))
}
