package station

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// continueHeight is in units.
const continueHeight = 156

func drawContinue(p ui.Pen, station *arcade.Station, prompt string, inside box) {
	offer := &station.Offer
	p.Label(p.Say("dialog.continue"), inside.CutTop(p.U(22)), p.Display(p.Sizes.Big, p.Colors.Text), ui.Centre)
	if offer.Decline != "" {
		key, colour := inside.CutBottom(p.U(23)), p.Colors.Muted.Lit(-0.35)
		if offer.CanDecline {
			colour = p.Colors.Text
		}
		p.Plate(key, p.Colors.Well.Opaque(), colour)
		p.Paragraph(p.Text(offer.Decline), key.Inset(p.U(4), p.U(1)), p.Strong(p.Sizes.Small, colour), ui.Centre)
	}
	catch, ink := p.Text(offer.Catch), p.Plain(p.Sizes.Small, p.Colors.Text)
	height := min(p.ParagraphHeight(catch, ink, inside.W), p.U(40))
	p.Paragraph(catch, inside.CutBottom(height+p.U(5)), ink, ui.Centre)
	p.Label(p.Text(offer.Cost), inside.CutBottom(p.U(12)), p.Strong(p.Sizes.Body, p.Accent), ui.Centre)
	p.Prompt(p.Text(prompt), inside.CutBottom(p.U(16)), p.Sizes.Large, p.Colors.Highlight)
	p.Icon(art.Glow, inside.MidX(), inside.MidY(), p.U(22), p.Colors.Danger.Faded(0.7))
	p.Label(p.Digits(station.Countdown), inside, p.Display(p.Size(30), p.Colors.Danger), ui.Centre)
}
