package records

import (
	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// DrawPanel is a small table, with as many places as fit.
func DrawPanel(p ui.Pen, table *arcade.ScoreTable, b box) {
	inside := p.Panel(b)
	title := p.Upper(p.Say("records.of_mode", text.Word("mode", table.Title)))
	if p.Width(title, p.Strong(p.Sizes.Tiny, p.Accent)) > inside.W-p.U(6) {
		title = p.Say("records.short")
	}
	p.Heading(title, &inside)
	inside = inside.Inset(p.U(2), p.U(1))
	if len(table.Rows) == 0 {
		drawNoRecord(p, inside)
		return
	}
	rows := min(inside.H/(p.Sizes.Small+max(p.U(5), 4)), tableRows)
	ranks := p.Width(p.Digits(max(rows, 8)), p.Strong(p.Sizes.Small, p.Accent)) + p.U(4)
	for place := range rows {
		row, score := inside.Row(place, rows), At(table, place)
		ink := p.Strong(p.Sizes.Small, Medal(p, place))
		if score.Fresh {
			p.Canvas.Fill(row.Inset(-p.U(2), 0), p.Colors.Good.Faded(0.25))
		}
		drawRollMark(p, score.Roll, row)
		p.Label(p.Digits(place+1), row.CutLeft(ranks), p.Strong(p.Sizes.Small, p.Accent), ui.Left)
		p.Pair(p.Text(score.Name), valueOf(p, score), row, ink, ink)
	}
}

func drawNoRecord(p ui.Pen, b box) {
	b = b.AtMost(b.W, p.U(50))
	p.Label(p.Say("records.none"), b.CutBottom(p.U(11)+2*p.Overhang()), p.Strong(p.Sizes.Tiny, p.Colors.Muted), ui.Centre)
	p.Label(p.Say("records.be_first"), b.CutBottom(p.U(13)), p.Display(p.Sizes.Body, p.Colors.Highlight), ui.Centre)
	if b.H >= p.U(20) {
		p.Icon(art.Diamond, b.MidX(), b.MidY(), p.U(8), p.Colors.Highlight)
		p.Icon(art.HollowDiamond, b.MidX()-p.U(16), b.MidY(), p.U(5), p.Colors.Muted)
		p.Icon(art.HollowDiamond, b.MidX()+p.U(16), b.MidY(), p.U(5), p.Colors.Muted)
	}
}
