package records

import (
	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// DrawTable fills the inside of a panel with a whole top ten. Its rows slide in.
func DrawTable(p ui.Pen, table *arcade.ScoreTable, inside box) {
	columns := func(row box, size int, colour paint.Color, rank, name, value, detail ui.Text) {
		ink, width := p.Strong(size, colour), row.W-p.U(10)
		row = row.Inset(p.U(5), 0)
		p.Label(rank, row.CutLeft(width*19/100), ink, ui.Left)
		if table.Venue {
			// Players and cabinets have long names. A player's has all the room that the figure leaves.
			p.Label(detail, row.CutRight(width*22/100), p.Strong(p.Sizes.Tiny, colour), ui.Right)
			row.CutRight(p.U(4))
			figure := row
			figure.CutLeft(width * 20 / 100)
			row.CutRight(p.Label(value, figure, ink, ui.Right) + p.U(2))
			p.Label(name, row, ink, ui.Left)
			return
		}
		p.Label(name, row.CutLeft(width*20/100), ink, ui.Left)
		if table.DetailHeading != "" {
			p.Label(detail, row.CutRight(width*26/100), p.Strong(min(size, p.Sizes.Body), colour), ui.Right)
		}
		p.Label(value, row, ink, ui.Right)
	}
	columns(inside.CutTop(p.Sizes.Tiny+p.U(6)), p.Sizes.Tiny, p.Colors.Accent,
		p.Say("records.rank"), p.Say("records.name"), p.Text(table.Heading), p.Text(table.DetailHeading))
	drawFootnotes(p, table, &inside)
	saved := p.SetClip(inside)
	for place := range tableRows {
		score, colour := At(table, place), Medal(p, place)
		row := inside.Row(place, tableRows).Moved(ui.Scale(inside.W, 1-p.Arrival(p.Age-3*place, 18)), 0)
		row.H -= p.U(1)
		if score.Fresh {
			colour = p.Colors.Good
		}
		fill := p.Colors.Panel.Opaque().Mix(colour, 0.08)
		if place < 3 || score.Fresh {
			p.Plate(row, fill.Mix(colour, 0.1), colour.Lit(-0.25))
		} else {
			p.Plate(row, fill, fill)
		}
		drawRollMark(p, score.Roll, row.Inset(p.U(3), 0))
		size := p.Sizes.Body
		if place < 3 && row.H >= p.Sizes.Large+p.U(3) {
			size = p.Sizes.Large
		}
		rank := p.Say(text.Ordinal(place+1), text.Count(place+1))
		columns(row, size, colour, rank, p.Text(score.Name), valueOf(p, score), p.Text(score.Detail))
	}
	p.SetClip(saved)
}

// drawFootnotes explains the marks that the rows have, if any, on a line cut from the bottom.
func drawFootnotes(p ui.Pen, table *arcade.ScoreTable, inside *box) {
	var continued, unverified bool
	for _, row := range table.Rows {
		continued, unverified = continued || row.Continued, unverified || row.Unverified
	}
	if !continued && !unverified {
		return
	}
	line, ink := inside.CutBottom(p.Sizes.Tiny+p.U(2)).Inset(p.U(5), 0), p.Strong(p.Sizes.Tiny, p.Colors.Muted)
	if continued {
		line.CutRight(p.Label(p.Say("records.continued"), line, ink, ui.Right) + p.U(8))
	}
	if unverified {
		p.Label(p.Say("venue_scores.unverified"), line, ink, ui.Right)
	}
}
