package station

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/code"
	"bitfall/render/internal/ui"
)

// drawModeDetails shows the highlighted mode in motion, beside what to expect of it.
func drawModeDetails(p ui.Pen, station *arcade.Station, b box, withRecord bool, place codePlace) {
	inside, choice := p.Sheet(b, p.Accent, 246).Inset(-p.U(2), -p.U(1)), &station.Choice
	if place == byTurns && hasTurn(station) {
		drawLabeledCode(p, &station.SignIn, inside)
		return
	}
	// Neither the title nor the record may take room that a code needs.
	needed := 0
	if place == forPreview {
		needed = labeledCodeHeight(p, &station.SignIn)
	}
	if inside.H >= max(p.U(104), needed+p.U(24)) {
		title := p.Display(p.Sizes.Big, p.Colors.Highlight)
		p.Label(p.Name(station.Mode.Title), inside.CutTop(p.U(21)), title, ui.Centre)
		p.Rule(&inside)
		inside.CutTop(p.U(2))
	}
	withRecord = withRecord && inside.H >= max(p.U(76), needed+p.Sizes.Tiny+p.U(4))
	if withRecord && station.Table != nil && len(station.Table.Rows) > 0 {
		best, ink := &station.Table.Rows[0], p.Strong(p.Sizes.Tiny, p.Colors.Muted)
		line := inside.CutBottom(p.Sizes.Tiny+p.U(4)).Inset(p.U(1), 0)
		p.Pair(p.Say("outlook.record"), p.Text(best.Name, "  ", best.Value), line, ink, ink)
	}
	if place == forPreview {
		drawLabeledCode(p, &station.SignIn, inside.CutLeft(code.Side(p, station.SignIn.Code)))
		inside.CutLeft(p.U(3))
	} else if choice.Preview != nil {
		drawPreview(p, choice.Preview, &inside, max(inside.W/2, 10*p.Kit.Sizes.Tiny))
	}
	about := p.Name(station.Mode.Description)
	if choice.InOptions {
		about = p.Text(choice.Options[choice.Option].Help)
	}
	drawOutlook(p, &station.Figures.Outlook, &inside)
	p.Paragraph(about, inside, p.Plain(p.Sizes.Small, p.Colors.Text), ui.Centre)
}

// drawOutlook takes the top of a box for how hard a mode is and how long it lasts.
func drawOutlook(p ui.Pen, outlook *arcade.Outlook, b *box) {
	// The colour runs from good to danger as the lamps fill.
	colour := p.Colors.Highlight
	switch {
	case outlook.Done <= 1:
		colour = p.Colors.Good
	case 2*outlook.Done > outlook.Pips:
		colour = p.Colors.Danger.Lit(0.2)
	}
	word, ink := p.Text(outlook.Hardness), p.Strong(p.Sizes.Body, colour)
	line, lamps := b.CutTop(p.Sizes.Body+p.U(4)), outlook.Pips*p.U(7)
	var pips box
	if whole := p.Width(word, ink) + p.U(3) + lamps; whole <= line.W {
		line = line.AtMost(whole, line.H)
		pips = line.CutRight(lamps)
	} else {
		pips = b.CutTop(p.U(7)).AtMost(lamps, p.U(7))
	}
	p.Label(word, line, ink, ui.Centre)
	for i := range outlook.Pips {
		shape, at := art.Diamond, pips.Column(i, outlook.Pips)
		if i >= outlook.Done {
			shape = art.HollowDiamond
		}
		p.Icon(shape, at.MidX(), at.MidY(), p.U(3), colour)
	}
	length, ink := outlook.Length.Bytes(), p.Strong(p.Sizes.Tiny, p.Accent.Lit(0.3))
	p.Paragraph(length, b.CutTop(p.ParagraphHeight(length, ink, b.W)+p.U(1)), ink, ui.Centre)
	p.Rule(b)
}
