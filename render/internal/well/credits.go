package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// The credits are dim, so that the stack stays the brightest thing in the well.
const (
	creditsOpacity = 0.75
	// cardsInWell is how many cards the height of a well holds.
	cardsInWell = 3
)

// drawCredits rolls the cards up the back of the well, through a night sky. The first and last rest in the middle.
func drawCredits(p ui.Pen, w *Well) {
	credits := &w.Figures.Credits
	if p.WarmingUp {
		warmUpCredits(p, w)
	}
	if !credits.Rolling {
		return
	}
	drawSky(p, w, credits.Done)
	height, rest := w.H/cardsInWell, credits.Whole/(2*credits.Count)
	passed := ui.Progress(credits.Done-rest, credits.Whole-3*rest) * float32(credits.Count-1)
	if p.Calm {
		passed = float32(int(passed + 0.5))
	}
	for i := range credits.Count {
		// The offset is in cards below the middle. A card has faded out before it meets the frame.
		offset := float32(i) - passed
		if opacity := paint.Clamp(2.5 * (1 - paint.Abs(offset))); opacity > 0 {
			place := w.Centred(w.W-p.U(6), height).Moved(0, ui.Scale(height, offset))
			drawCreditCard(p, w, &credits.Cards[i], place, opacity, i == 0 || i == credits.Count-1)
		}
	}
}

func drawCreditCard(p ui.Pen, w *Well, card *arcade.CreditCard, b box, opacity float32, grand bool) {
	heading := p.Strong(p.Sizes.Small, p.Accent.Lit(0.3))
	if grand {
		heading = p.Display(p.Sizes.Big, p.Colors.Highlight)
	} else {
		opacity *= creditsOpacity
	}
	b.CutTop(b.H / 8)
	p.FadedLabel(p.Text(card.Heading), b.CutTop(ui.LineHeight(int(heading.Size))), heading, ui.Centre, opacity)
	if card.Piece != engine.Empty {
		drawActor(p, w, card.Piece, b.CutTop(2*w.Block), opacity)
	}
	value := p.Strong(p.Sizes.Large, p.Colors.Text)
	if words := card.Value.Bytes(); len(words) > 0 {
		p.FadedLabel(words, b.CutTop(ui.LineHeight(int(value.Size))), value, ui.Centre, opacity)
	}
	if !grand {
		p.FadedLabel(p.Text(card.Sentence), b.CutTop(ui.LineHeight(int(value.Size))), value, ui.Centre, opacity)
		return
	}
	// A paragraph cannot fade, so it comes and goes at the half-way point.
	if sentence, ink := p.Text(card.Sentence), p.Strong(p.Sizes.Small, p.Colors.Text); opacity > 0.5 {
		p.Paragraph(sentence, b.CutTop(p.ParagraphHeight(sentence, ink, b.W)+p.U(3)), ink, ui.Centre)
	}
}

// drawActor draws a piece flat and small, so that it is never taken for a part of the stack.
func drawActor(p ui.Pen, w *Well, tile engine.Tile, b box, opacity float32) {
	size, cells := max(w.Block*3/5, 2), w.Game.Geometry().Shape(engine.Kind(tile-1), 0).Cells
	var middle engine.Point
	for _, cell := range cells {
		middle.X, middle.Y = middle.X+cell.X, middle.Y+cell.Y
	}
	for _, cell := range cells {
		x, y := b.MidX()+(4*cell.X-middle.X-2)*size/4, b.MidY()-(4*cell.Y-middle.Y+2)*size/4
		p.Canvas.Fill(box{X: x, Y: y, W: size - p.Hairline(), H: size - p.Hairline()}, p.TileColor(tile).Faded(opacity))
	}
}

// drawSky is stars that fall at three speeds, as if the well were climbing, and a slow firework now and then.
func drawSky(p ui.Pen, w *Well, ticks int) {
	const stars, sparks, shellTicks = 42, 14, 100
	if p.Calm {
		ticks = 0
	}
	for i := range stars {
		depth := 1 + i%3
		size := max(depth*w.Block/16, 1)
		y := (ui.Scale(w.H, paint.Noise(i, 5)) + ticks*depth*w.H/1500) % w.H
		star := box{X: w.X + ui.Scale(w.W, paint.Noise(i, 7)), Y: w.Y + y, W: size, H: size}
		p.Canvas.Fill(star, p.Colors.Text.Faded(0.22*float32(depth)))
	}
	spark := p.IconSprite(art.Spark, max(w.Block/3, 2), p.Colors.Highlight)
	shell, life := ticks/shellTicks, ui.Progress(ticks%shellTicks, shellTicks)
	x, y := w.X+ui.Scale(w.W, 0.2+0.6*paint.Noise(shell, 1)), w.Y+ui.Scale(w.H, 0.1+0.3*paint.Noise(shell, 2))
	for i := 0; i < sparks && life > 0; i++ {
		dx, dy := sparkOffset(shell, i, life, w.Block)
		p.Canvas.Fade(spark, x+dx, y+dy, 0.55*(1-life))
	}
}

// warmUpCredits asks for every card, if the rules have a roll.
func warmUpCredits(p ui.Pen, w *Well) {
	credits, place := &w.Figures.Credits, w.Centred(w.W-p.U(6), w.H/cardsInWell)
	if credits.Count == 0 {
		return
	}
	drawSky(p, w, 1)
	for i := range credits.Count {
		drawCreditCard(p, w, &credits.Cards[i], place, 1, i == 0 || i == credits.Count-1)
	}
	// These two must be earned.
	drawCreditCard(p, w, &arcade.CreditCard{Heading: p.Language.Say("roll.quickest")}, place, 1, false)
	drawCreditCard(p, w, &arcade.CreditCard{Sentence: p.Language.Say("roll.advice.earned")}, place, 1, true)
}
