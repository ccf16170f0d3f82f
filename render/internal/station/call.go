package station

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// These are in units.
const callWidth, callRowHeight, calledOffHeight = 216, 19, 96

// DrawCall lays another cabinet's call over the attract show.
func DrawCall(p ui.Pen, call *arcade.Gathering, prompt string, area ui.Box) {
	p.Dim()
	p.Prompt(p.Text(prompt), drawCallSheet(p, call, area.Inset(p.U(4), 0)), p.Sizes.Large, p.Colors.Highlight)
}

// drawCalling is a seat that waits for other cabinets.
func drawCalling(p ui.Pen, station *arcade.Station, area box) {
	foot := drawCallSheet(p, &station.Gathering, area.Inset(p.U(1), 0))
	p.Paragraph(p.Text(station.Message), foot, p.Strong(p.Sizes.Small, p.Colors.Highlight), ui.Centre)
}

// drawCallSheet shows the mode, the time left and who is in. It returns the room at its foot.
func drawCallSheet(p ui.Pen, call *arcade.Gathering, area box) (foot box) {
	const columns = 2
	rows := (call.Wells + columns - 1) / columns
	width := min(area.W, p.U(callWidth))
	heading, note := p.Text(call.Heading), p.Text(call.Note)
	strong, plain := p.Strong(p.Sizes.Small, p.Colors.Accent), p.Plain(p.Sizes.Tiny, p.Colors.Text)
	headingHeight := p.ParagraphHeight(heading, strong, width-p.U(16)) + p.U(6)
	noteHeight := p.ParagraphHeight(note, plain, width-p.U(16)) + p.U(6)
	footHeight := 2*ui.LineHeight(p.Sizes.Small) + p.U(4)
	height := p.U(34) + headingHeight + rows*p.U(callRowHeight) + noteHeight + footHeight
	inside := p.Sheet(area.AtMost(width, height), p.Accent, 255)
	p.DialogTitle(p.Upper(p.Name(call.Mode.Title)), call.Seconds, &inside)
	p.Paragraph(heading, inside.CutTop(headingHeight), strong, ui.Centre)
	foot = inside.CutBottom(footHeight)
	p.Paragraph(note, inside.CutBottom(noteHeight), plain, ui.Centre)
	for well := range call.Wells {
		slot := inside.Row(well/columns, rows).Column(well%columns, columns).Inset(p.U(1.5), p.U(1.5))
		switch name := p.Text(call.Names[well]); {
		case len(name) == 0:
			p.Plate(slot, p.Colors.Well.Opaque(), p.Colors.Muted.Lit(-0.5))
			p.Label(p.Say("linked.empty"), slot.Inset(p.U(2), 0), p.Plain(p.Sizes.Small, p.Colors.Muted), ui.Centre)
		case call.Own[well]:
			p.Tag(name, slot, p.Sizes.Small, p.Colors.Highlight)
		default:
			p.Tag(name, slot, p.Sizes.Small, p.Colors.Accent)
		}
	}
	return foot
}

// drawCalledOff tells a player why a linked game has no result, and that the credit is back.
func drawCalledOff(p ui.Pen, station *arcade.Station, inside box) {
	p.DialogTitle(p.Text(station.Banner), station.Countdown, &inside)
	if refund := station.CalledOff.Refund; refund != "" {
		p.Paragraph(p.Text(refund), inside.CutBottom(p.U(32)), p.Strong(p.Sizes.Body, p.Colors.Highlight), ui.Centre)
	}
	p.Paragraph(p.Text(station.CalledOff.Why), inside, p.Plain(p.Sizes.Small, p.Colors.Text), ui.Centre)
}
