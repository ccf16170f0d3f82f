package board

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// drawSplits takes the top of a column for the times of the latest sections, if there are any and there is room.
func drawSplits(p ui.Pen, figures *arcade.Figures, column *box) {
	// The panel keeps one size, with room for a whole game's.
	const sections = 10
	pitch := p.Sizes.Small + max(p.U(3), 2)
	rows := min((column.H-p.HeadingHeight())/pitch, sections)
	if figures.SplitCount == 0 || rows <= 0 {
		return
	}
	inside := p.Panel(column.CutTop(p.HeadingHeight() + rows*pitch))
	column.CutTop(p.U(2))
	p.Heading(p.Say("tally.sections"), &inside)
	levelInk := p.Strong(p.Sizes.Tiny, p.Colors.Muted)
	splits := figures.Splits[max(figures.SplitCount-rows, 0):figures.SplitCount]
	for i := range splits {
		row, time, ink := inside.CutTop(pitch), splits[i].Time.Bytes(), p.Strong(p.Sizes.Small, p.Colors.Text)
		if i == len(splits)-1 {
			ink = p.Strong(p.Sizes.Small, p.Colors.Highlight)
		}
		ink.Narrow, levelInk.Narrow = row.W < p.U(56), row.W < p.U(56)
		if p.Width(p.Digits(900), levelInk)+p.U(3)+p.Width(time, ink) > row.W {
			p.Label(time, row, ink, ui.Centre)
		} else {
			p.Pair(p.Digits(splits[i].Level), time, row, levelInk, ink)
		}
		if p.WarmingUp {
			ink.Top, ink.Bottom = p.Colors.Text, p.Colors.Text
			p.Label(time, row, ink, ui.Centre)
		}
	}
}
