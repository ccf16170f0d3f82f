package station

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/board"
	"bitfall/render/internal/ui"
)

// drawChoice is one seat's select screen: a list beside the details, or above them where it is narrow.
func drawChoice(p ui.Pen, station *arcade.Station, area box) {
	wide := area.W >= p.U(290)
	area = area.Inset(p.U(2), 0).AtMost(p.U(372), p.U(330))
	if !wide {
		area = area.AtMost(p.U(216), area.H)
	}
	header := area.CutTop(p.U(22))
	p.Countdown(station.Countdown, &header)
	board.DrawNameTag(p, station.Name, header.CutLeft(p.U(26)).AtMost(p.U(26), p.TagHeight()))
	size := p.Sizes.Large
	if wide {
		size = p.Sizes.Big
	}
	title := p.Say("select.title")
	if area.W < p.U(160) {
		title = p.Say("select.title_short")
	}
	p.Label(title, header.Inset(p.U(3), 0), p.Display(size, p.Colors.Text), ui.Centre)
	area.CutTop(p.U(2))
	if station.Message != "" {
		message, ink := p.Text(station.Message), p.Plain(p.Sizes.Tiny, p.Colors.Text)
		lines := min(p.ParagraphHeight(message, ink, area.W-p.U(6)), 2*ui.LineHeight(p.Sizes.Tiny))
		p.Paragraph(message, p.Panel(area.CutBottom(lines+2*p.U(2))), ink, ui.Centre)
		area.CutBottom(p.U(3))
	}
	var details box
	if wide {
		details = area.CutRight(area.W * 11 / 20)
		area.CutRight(p.U(6))
	} else {
		details = area.CutBottom(max(p.U(66), area.H-len(station.Choice.Modes)*p.U(22)-p.U(3)))
		area.CutBottom(p.U(3))
	}
	drawModeList(p, &station.Choice, area)
	if station.Mode != nil {
		drawModeDetails(p, station, details, wide)
	}
}

func drawModeList(p ui.Pen, choice *arcade.Choice, area box) {
	first, shown := ui.Window(len(choice.Modes), choice.Cursor, area.H/max(p.U(14), 12))
	if shown == 0 {
		return
	}
	area.H = min(area.H+p.U(1.5), shown*p.U(30))
	for i := first; i < first+shown; i++ {
		row := area.Row(i-first, shown)
		row.H -= p.U(1.5)
		size := p.Sizes.Body
		if row.H >= p.U(19) {
			size = p.Sizes.Large
		}
		ink := p.Strong(size, p.Colors.Text)
		if i == choice.Cursor {
			ink = p.Stamped(size, p.LitPlate(row, p.Accent))
			p.Icon(art.ArrowRight, row.Right()-p.U(7+1.5*p.Pulse(40)), row.MidY(), p.U(4), ink.Top)
		} else {
			row = row.Inset(p.U(4), 0)
			p.Plate(row, p.Colors.Panel, p.Colors.Panel.Mix(p.Accent, 0.3))
		}
		drawEmblem(p, i, row.CutLeft(row.H*3/2+p.U(3)), max(row.H*3/10, 3))
		if i == first && first > 0 {
			p.Icon(art.ArrowUp, row.Right()-p.U(7), row.MidY(), p.U(4), p.Colors.Highlight)
		} else if i == first+shown-1 && i < len(choice.Modes)-1 {
			p.Icon(art.ArrowDown, row.Right()-p.U(7), row.MidY(), p.U(4), p.Colors.Highlight)
		}
		row.CutRight(p.U(12))
		p.Label(p.Upper(p.Name(choice.Modes[i].Title)), row, ink, ui.Left)
	}
}

// drawEmblem gives each place in the list a piece of its own.
func drawEmblem(p ui.Pen, index int, b box, block int) {
	kind := [...]engine.Kind{engine.T, engine.J, engine.Z, engine.O, engine.I, engine.S, engine.L}[index%engine.Kinds]
	p.Piece(p.Shapes.Shape(kind, 0), kind.Tile(), b, block)
}
