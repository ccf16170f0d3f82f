package station

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/board"
	"bitfall/render/internal/card"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
)

// optionRows is how many options show at once beside the list. More than that scroll.
const optionRows = 4

// drawChoice is one seat's select screen, in two columns or, where it is narrow, in one.
func drawChoice(p ui.Pen, station *arcade.Station, area box) {
	area = area.Inset(p.U(1), 0).AtMost(p.U(372), p.U(330))
	wide := area.W >= 40*p.Kit.Sizes.Tiny
	if !wide {
		area = area.AtMost(p.U(216), area.H)
	}
	drawChoiceHeader(p, station, &area, wide)
	drawChoiceMessage(p, station, &area)
	switch {
	case station.Mode == nil:
	case wide:
		drawTwoColumns(p, station, area)
	default:
		drawOneColumn(p, station, area)
	}
}

func drawChoiceHeader(p ui.Pen, station *arcade.Station, area *box, wide bool) {
	height, size := p.TagHeight()+p.U(1), p.Sizes.Large
	if wide {
		height, size = p.U(21), p.Sizes.Big
	}
	header := area.CutTop(height)
	area.CutTop(p.U(2))
	p.Countdown(station.Countdown, &header)
	board.DrawNameTag(p, station.Name, header.CutLeft(p.U(26)).AtMost(p.U(26), p.TagHeight()))
	if station.SignIn.Player != "" {
		drawGreeting(p, station.SignIn.Player, header.Inset(p.U(3), 0), size)
		return
	}
	title := p.Say("select.title")
	if area.W < p.U(160) {
		title = p.Say("select.title_short")
	}
	p.Label(title, header.Inset(p.U(3), 0), p.Display(size, p.Colors.Text), ui.Centre)
}

// drawChoiceMessage takes two lines off the foot, for the message and the hint. A long message has both.
func drawChoiceMessage(p ui.Pen, station *arcade.Station, area *box) {
	pitch := ui.LineHeight(p.Sizes.Tiny)
	lines := 2
	if area.W < 20*p.Kit.Sizes.Tiny {
		lines = 3
	}
	inside := p.Panel(area.CutBottom(lines*pitch+2*p.U(1))).Inset(0, p.U(1)-p.U(2))
	area.CutBottom(p.U(2))
	message, hint := p.Text(station.Message), p.Text(station.Choice.Hint)
	strong, quiet := p.Strong(p.Sizes.Tiny, p.Colors.Highlight), p.Plain(p.Sizes.Tiny, p.Colors.Text)
	switch below := p.ParagraphHeight(hint, quiet, inside.W); {
	case p.ParagraphHeight(message, strong, inside.W)+below <= inside.H:
		p.Paragraph(hint, inside.CutBottom(below), quiet, ui.Centre)
	case station.Age/(2*engine.TicksPerSecond)%3 == 2 && len(hint) > 0 && !station.Choice.Decided:
		message, strong = hint, quiet
	}
	p.Paragraph(message, inside, strong, ui.Centre)
}

func drawTwoColumns(p ui.Pen, station *arcade.Station, right box) {
	left := right.CutLeft(right.W * 47 / 100)
	right.CutLeft(p.U(4))
	const roomyList = 7
	spare := left
	spare.H -= card.Height(p, card.MaxRows, left.W-2*p.U(3)) + roomyList*optionPitch(p)
	place := placeCode(p, &station.SignIn, right.W, spare, left)
	if place == inPanel {
		drawSignIn(p, &station.SignIn, &left)
	}
	drawCard(p, station.Card, &left)
	drawModeList(p, &station.Choice, left)
	// The options have the same room in every mode, so that the preview keeps its size.
	options := optionRows * optionPitch(p)
	room := right.H - p.U(184)
	withTable := station.Table != nil && room >= p.U(50)
	if withTable {
		records.DrawPanel(p, station.Table, right.CutBottom(min(room, p.U(120))))
		right.CutBottom(p.U(2))
	}
	drawOptionsOrReady(p, &station.Choice, right.CutBottom(options))
	right.CutBottom(p.U(2))
	drawModeDetails(p, station, right, !withTable, place)
}

// drawOneColumn gives the rows that it can spare to the list or to the options, whichever has the stick.
func drawOneColumn(p ui.Pen, station *arcade.Station, area box) {
	choice := &station.Choice
	leastDetails, cardHeight := p.U(71), card.Height(p, card.MaxRows, area.W-2*p.U(3))
	const roomyRows, fewRows = 8, 4
	spare, most := area, area
	spare.H -= leastDetails + cardHeight + roomyRows*optionPitch(p)
	most.H -= leastDetails + fewRows*optionPitch(p)
	place, leastRows := placeCode(p, &station.SignIn, area.W, spare, most), 3
	switch place {
	case noCode:
		leastRows = 2
	case inPanel:
		drawSignIn(p, &station.SignIn, &area)
	case forPreview, byTurns:
		leastDetails = max(leastDetails, labeledCodeHeight(p, &station.SignIn)+2*p.U(3))
	}
	// Beside a battle there may be no room for the card, which the well shows again in play.
	if area.H-cardHeight >= leastDetails+leastRows*optionPitch(p) {
		drawCard(p, station.Card, &area)
	}
	details := max(leastDetails, min(area.H*2/5, p.U(100)))
	if p.Overhang() > 0 {
		details = min(details, area.H-2*optionPitch(p)-p.U(2)-p.U(1))
	}
	rows := (area.H - details - p.U(2) - min(p.Overhang(), p.U(1))) / optionPitch(p)
	options := rows / 3
	if choice.InOptions {
		options = rows - 1
	}
	options = max(min(options, len(choice.Options)), 1)
	drawOptionsOrReady(p, choice, area.CutBottom(options*optionPitch(p)))
	area.CutBottom(p.U(2))
	drawModeDetails(p, station, area.CutBottom(details), true, place)
	area.CutBottom(p.U(1))
	drawModeList(p, choice, area)
}

// drawCard takes room for the longest card off the foot of a box, so that nothing moves as the mode changes.
func drawCard(p ui.Pen, rows []arcade.CardRow, area *box) {
	if len(rows) == 0 {
		return
	}
	width := area.W - 2*p.U(3)
	inside := p.Panel(area.CutBottom(card.Height(p, card.MaxRows, width) + 2*p.U(2)))
	area.CutBottom(p.U(1))
	card.Draw(p, rows, inside.AtMost(width, card.Height(p, len(rows), width)))
}

func drawOptionsOrReady(p ui.Pen, choice *arcade.Choice, b box) {
	if choice.Decided && !choice.InOptions {
		p.Tag(p.Say("select.ready"), b.AtMost(b.W, p.U(18)), p.Sizes.Body, p.Colors.Good)
		return
	}
	drawOptions(p, choice, b)
}

func drawModeList(p ui.Pen, choice *arcade.Choice, area box) {
	first, shown := ui.Window(len(choice.Modes), choice.Cursor, area.H/max(p.U(11.5), p.Framed()))
	if shown == 0 {
		return
	}
	area.H = min(area.H, shown*p.U(24))
	if shown < len(choice.Modes) {
		track := area.CutRight(p.U(2))
		area.CutRight(p.U(2))
		track.H -= p.U(1.2)
		p.Canvas.Fill(track, p.Colors.Well.Opaque())
		thumb := max(track.H/len(choice.Modes), p.U(4))
		track.Y, track.H = track.Y+(track.H-thumb)*choice.Cursor/(len(choice.Modes)-1), thumb
		p.Canvas.Fill(track, p.Colors.Highlight)
	}
	for i := first; i < first+shown; i++ {
		row := area.Row(i-first, shown)
		row.H -= p.U(1.2)
		drawModeRow(p, choice, i, row)
	}
}

func drawModeRow(p ui.Pen, choice *arcade.Choice, i int, row box) {
	size := p.Sizes.Body
	if row.H >= p.U(17) && row.W >= p.U(130) {
		size = p.Sizes.Large
	}
	ink := p.Strong(size, p.Colors.Text)
	switch {
	case i != choice.Cursor:
		row = row.Inset(p.U(3), 0)
		p.Plate(row, p.Colors.Panel, p.Colors.Panel.Mix(p.Accent, 0.3))
	case choice.InOptions:
		p.Plate(row, p.Colors.Panel.Opaque().Mix(p.Accent, 0.3), p.Accent)
	default:
		ink = p.Stamped(size, p.LitPlate(row, p.Accent))
		drawUpAndDown(p, row.CutRight(p.U(9)), ink.Top)
	}
	block := max(min(row.H*3/10, p.U(4.5)), 3)
	drawEmblem(p, i, row.CutLeft(4*block+p.U(6)), block)
	row.CutRight(p.U(2))
	var price ui.Text
	if i < len(choice.Prices) {
		price = p.Text(choice.Prices[i])
	}
	priceInk := ink
	priceInk.Size = int16(p.Kit.Sizes.Tiny)
	title := p.Upper(p.Name(choice.Modes[i].Title))
	if len(price) > 0 {
		width := max(row.W-p.Width(title, ink)-p.U(4), row.W/2)
		room := box{X: row.Right() - width, Y: row.Y, W: width, H: row.H}
		row.CutRight(p.Label(price, room, priceInk, ui.Right) + max(p.U(3), int(ink.Size)/2) + 2*p.Overhang())
	}
	p.Label(title, row, ink, ui.Left)
}

// drawUpAndDown marks the row that up and down lead away from.
func drawUpAndDown(p ui.Pen, b box, colour paint.Color) {
	p.Icon(art.ArrowUp, b.X+p.U(3), b.MidY()-p.U(2.6), p.U(2.8), colour)
	p.Icon(art.ArrowDown, b.X+p.U(3), b.MidY()+p.U(2.6), p.U(2.8), colour)
}

// drawEmblem gives each place in the list a piece of its own.
func drawEmblem(p ui.Pen, index int, b box, block int) {
	kind := [...]engine.Kind{engine.T, engine.J, engine.Z, engine.O, engine.I, engine.S, engine.L}[index%engine.Kinds]
	p.Piece(p.Shapes.Shape(kind, 0), kind.Tile(), b, block)
}
