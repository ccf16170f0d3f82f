package records

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// drawRollMark underlines a row: half of it in green for reaching the credit roll, all in orange for clearing it.
func drawRollMark(p ui.Pen, mark arcade.RollMark, row box) {
	line := row.CutBottom(p.U(0.8))
	switch mark {
	case arcade.RollReached:
		p.Canvas.Fill(line.CutRight(line.W/2), p.Colors.Good)
	case arcade.RollCleared:
		p.Canvas.Fill(line, p.Colors.Highlight.Mix(p.Colors.Danger, 0.45))
	case arcade.RollMissed:
	}
}
