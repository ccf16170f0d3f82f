package station

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// Over is a column of an area, at most so wide, and as nearly over a well as it can be.
func Over(cells, area ui.Box, width int) ui.Box {
	width = min(area.W, width)
	return box{X: min(max(cells.MidX()-width/2, area.X), area.Right()-width), Y: area.Y, W: width, H: area.H}
}

// drawDialog lays the panel of a finished game over its board, some ticks after the board has collapsed.
func (s Seat) drawDialog(p ui.Pen, cells, area box, age int) {
	over := Over(cells, area, p.U(dialogWidth))
	open := func(height int, message string) box { return s.openSheet(p, over, height, message, age) }
	switch s.Stage {
	case arcade.StageContinue:
		drawContinue(p, s.Station, cmp.Or(s.Message, s.Prompt), open(p.U(continueHeight), ""))
	case arcade.StageNaming:
		drawNaming(p, s.Station, open(p.U(142), s.Message))
	case arcade.StageChampion:
		drawChampion(p, s.Station, open(p.U(96), s.Message))
	default:
		if s.CalledOff.Why != "" {
			drawCalledOff(p, s.Station, open(p.U(calledOffHeight), s.Message))
		} else {
			s.drawResultSheets(p, over, area, age)
		}
	}
}

// openSheet draws a dialog's sheet across the middle of a box, with a message at its foot. It returns the room inside.
func (s Seat) openSheet(p ui.Pen, over box, height int, message string, age int) box {
	ink := p.Plain(p.Sizes.Tiny, p.Colors.Muted)
	advice := min(p.ParagraphHeight(p.Text(message), ink, over.W-2*p.U(6)), 3*ui.LineHeight(p.Sizes.Tiny))
	b := over.AtMost(over.W, height+advice+p.U(10))
	rise := 1 - p.Arrival(min(age, s.Age), 12)
	inside := p.Sheet(b.Moved(0, ui.Scale(p.U(14), rise)), p.Accent, 222)
	p.Paragraph(p.Text(message), inside.CutBottom(advice), ink, ui.Centre)
	inside.CutBottom(p.U(2))
	return inside
}

func drawChampion(p ui.Pen, station *arcade.Station, inside box) {
	p.DialogTitle(p.Say("dialog.champion"), station.Countdown, &inside)
	wins := p.Say("dialog.wins_in_a_row", text.Count(station.Streak))
	p.Label(wins, inside.CutBottom(p.U(16)), p.Strong(p.Sizes.Body, p.Colors.Accent), ui.Centre)
	p.Icon(art.Glow, inside.MidX(), inside.MidY(), p.U(22), p.Colors.Highlight.Faded(0.6))
	p.Label(p.Digits(station.Streak), inside, p.Display(p.Sizes.Huge, p.Colors.Highlight), ui.Centre)
	for side := -1; side <= 1; side += 2 {
		p.Icon(art.Diamond, inside.MidX()+side*p.U(34), inside.MidY(), p.U(6), p.Colors.Highlight)
		p.Icon(art.Diamond, inside.MidX()+side*p.U(45), inside.MidY(), p.U(3.5), p.Colors.Highlight)
	}
}
