package station

import (
	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// graphOnlyHeight is that of a review with no mistake, in units.
const graphOnlyHeight = 100

// drawReview fills a sheet with the graph and, if there is one, the mistake under it.
func drawReview(p ui.Pen, results *arcade.Results, seconds int, inside box) {
	review := results.Review
	if review.Mistake == nil {
		p.DialogTitle(p.Say("coach.graph_title"), seconds, &inside)
		drawGraph(p, review, inside)
		return
	}
	p.DialogTitle(p.Say("coach.title"), seconds, &inside)
	ink := p.Plain(p.Sizes.Small, p.Colors.Text)
	reason := p.Say(review.Mistake.Reason, text.Digits("piece", review.Mistake.Piece))
	reasonHeight := min(p.ParagraphHeight(reason, ink, inside.W), 2*ui.Pitch(reason, ink)) + p.U(4)
	leastGraph := keyHeight(p, review, inside.W) + p.U(18)
	block := mistakeBlock(p, review.Mistake, inside.W, inside.H-leastGraph-reasonHeight)
	drawMistake(p, review.Mistake, results.ReviewAge, block, inside.CutBottom(mistakeHeight(p, review.Mistake, block)))
	p.Paragraph(reason, inside.CutBottom(reasonHeight), ink, ui.Centre)
	drawGraph(p, review, inside)
}

// keys name the graph's two parts.
func keys(p ui.Pen, review *arcade.Review) (height, pace ui.Text) {
	return p.Say("coach.height_key", text.Count(review.PeakHeight)), p.Say("coach.pace_key", text.Count(review.PeakPace))
}

func keyLine(p ui.Pen) int { return max(p.Sizes.Tiny+p.U(4), 11) }

// keyHeight is one line if both keys fit on it, and otherwise two.
func keyHeight(p ui.Pen, review *arcade.Review, width int) int {
	height, pace := keys(p, review)
	ink := p.Strong(p.Sizes.Tiny, p.Colors.Text)
	if p.Width(height, ink)+p.Width(pace, ink)+p.U(6) > width {
		return 2 * keyLine(p)
	}
	return keyLine(p)
}

// drawGraph has the stack's height as bars and the pace as a line over them, each named in its own colour.
func drawGraph(p ui.Pen, review *arcade.Review, b box) {
	samples := len(review.Heights)
	if samples == 0 {
		return
	}
	heightColour, paceColour := p.Accent, p.Colors.Text
	b.CutTop(p.U(1))
	key := b.CutTop(keyHeight(p, review, b.W))
	height, pace := keys(p, review)
	p.Label(height, box{X: key.X, Y: key.Y, W: key.W, H: keyLine(p)}, p.Strong(p.Sizes.Tiny, heightColour), ui.Left)
	p.Label(pace, key.CutBottom(keyLine(p)), p.Strong(p.Sizes.Tiny, paceColour), ui.Right)

	p.Canvas.Fill(b, paint.Black().Faded(0.45))
	p.Canvas.Fill(box{X: b.X, Y: b.MidY(), W: b.W, H: p.Hairline()}, p.Colors.Muted.Faded(0.25))
	line := p.U(0.8)
	paceAt := func(i int) int { return b.Bottom() - line - (b.H-line)*review.Paces[i]/100 }
	for i, percent := range review.Heights {
		from, to := b.W*i/samples, b.W*(i+1)/samples
		column := box{X: b.X + from, Y: b.Y, W: to - from, H: b.H}
		colour := heightColour
		if review.Mistake != nil && review.Mistake.Sample == i {
			colour = p.Colors.Danger
			p.Canvas.Fill(column, colour.Faded(0.55))
		}
		bar := column.CutBottom(b.H * percent / 100)
		p.Canvas.Fill(bar, colour.Faded(0.45))
		p.Canvas.Fill(bar.CutTop(min(line, bar.H)), colour)
		y, before := paceAt(i), paceAt(max(i-1, 0))
		p.Canvas.Fill(box{X: column.X, Y: y, W: column.W, H: line}, paceColour)
		p.Canvas.Fill(box{X: column.X, Y: min(y, before), W: line, H: max(y, before) - min(y, before) + line}, paceColour)
	}
}
