package station

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

func drawNaming(p ui.Pen, station *arcade.Station, inside box) {
	naming, tint := &station.Naming, p.Accent
	p.DialogTitle(p.Say("dialog.your_name"), station.Countdown, &inside)
	headline := p.Text(station.Results.Headline)
	p.Label(headline, inside.CutTop(p.U(24)), p.Display(p.Sizes.Big, p.Colors.Highlight), ui.Centre)
	drawRank(p, &station.Results, inside.CutTop(p.TagHeight()))
	// The line's room is kept, so that the letters do not jump when initials with a best come up.
	drawBest(p, &station.Results, inside.CutBottom(resultPitch(p)))
	slots := inside.AtMost(p.U(140), p.U(32))
	for i := range arcade.NameLength + 1 {
		slot := slots.Column(i, arcade.NameLength+1).Inset(p.U(1.5), 0)
		words, size := p.Say("dialog.ok"), p.Sizes.Large
		if i < arcade.NameLength {
			words, size = initial(p, naming.Letters[i]), p.Sizes.Big
		}
		if i != naming.Cursor {
			p.Plate(slot, p.Colors.Well.Opaque(), tint.Lit(-0.45))
			p.Label(words, slot.Inset(p.U(2), 0), p.Strong(size, p.Colors.Text), ui.Centre)
			continue
		}
		p.Tag(words, slot, size, tint)
		if i < arcade.NameLength {
			ink, reach := p.Strong(p.Sizes.Body, p.Colors.Muted), slot.H/2+p.U(14)
			p.Label(initial(p, naming.Before), slot.Moved(0, -reach), ink, ui.Centre)
			p.Label(initial(p, naming.After), slot.Moved(0, reach), ink, ui.Centre)
			p.Icon(art.ArrowUp, slot.MidX(), slot.Y-p.U(4+p.Pulse(40)), p.U(4), tint)
			p.Icon(art.ArrowDown, slot.MidX(), slot.Bottom()+p.U(4+p.Pulse(40)), p.U(4), tint)
		}
	}
}

// initial shows a space as a low line.
func initial(p ui.Pen, letter byte) ui.Text {
	if letter <= ' ' {
		return p.Text("_")
	}
	return p.Join(nil, ui.Text{letter})
}
