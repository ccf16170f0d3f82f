package board

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// drawSplits takes the top of a column for the times of the sections. Where not all fit, it shows the latest.
func drawSplits(p ui.Pen, figures *arcade.Figures, column *box) {
	pitch := p.Sizes.Small + max(p.U(3), 2)
	rows := min((column.H-p.HeadingHeight())/pitch, figures.SplitCount)
	if rows <= 0 {
		return
	}
	inside := p.Panel(column.CutTop(p.HeadingHeight() + rows*pitch))
	column.CutTop(p.U(2))
	p.Heading(p.Say("tally.sections"), &inside)
	levelInk, done := p.Strong(p.Sizes.Tiny, p.Colors.Muted), p.Strong(p.Sizes.Small, p.Colors.Text)
	running := p.Strong(p.Sizes.Small, p.Colors.Highlight)
	widest := func() int { return p.Width(p.Digits(900), levelInk) + p.U(4) + p.Width(p.Text("0:00.00"), done) }
	if widest() > inside.W {
		levelInk.Narrow, done.Narrow, running.Narrow = true, true, true
	}
	levelled, first := widest() <= inside.W, max(figures.SplitNow+1-rows, 0)
	for i := first; i < first+rows; i++ {
		row, split, ink := inside.CutTop(pitch), &figures.Splits[i], done
		if i == figures.SplitNow {
			ink = running
		}
		if levelled {
			p.Pair(p.Digits(split.Level), split.Time.Bytes(), row, levelInk, ink)
		} else {
			p.Label(split.Time.Bytes(), row, ink, ui.Centre)
		}
	}
	if p.WarmingUp {
		p.WarmUpLetters("0123456789:"+p.Language.Say("number.decimal"), done)
	}
}
