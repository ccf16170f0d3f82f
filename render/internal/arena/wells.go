package arena

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/portrait"
	"bitfall/render/internal/ui"
)

const (
	// leastBlock is the smallest cell, in pixels, that is drawn as a block and not as a plain square.
	leastBlock = 8
	// flashTicks is how long a well that is knocked out glows in the colour of whoever did it.
	flashTicks = 60
)

// colorOf is the one that a side is known by.
func colorOf(p ui.Pen, b *arcade.Battle, side engine.Side) paint.Color {
	w := &b.Wells[side]
	if w.Seated {
		return p.Colors.Players[w.Half]
	}
	if w.Guest {
		return p.Colors.Accent
	}
	return portrait.Color(w.Rival.Character, w.Rival.Twin)
}

// DrawWells draws every small well. Hidden leaves out their stacks and pieces, as a pause does.
func (l *Layout) DrawWells(p ui.Pen, b *arcade.Battle, hidden bool) {
	for side := range b.Match.Sides() {
		if !b.Wells[side].Seated {
			l.drawWell(p, b, side, hidden)
		}
	}
}

func (l *Layout) drawWell(p ui.Pen, b *arcade.Battle, side engine.Side, hidden bool) {
	w, slot, cells := &b.Wells[side], l.slots[side], l.Wells[side]
	edge, out := colorOf(p, b, side), w.Place > 1
	switch {
	case out:
		edge = p.Colors.Muted.Lit(-0.5)
	case w.Danger:
		edge = p.Colors.Danger.Lit(0.4 * p.Pulse(30))
	}
	p.Canvas.Fill(cells.Inset(-rim(p), -rim(p)), edge)
	p.Canvas.Fill(cells, p.Colors.Well.Opaque())
	face := box{X: cells.X, Y: cells.Y, W: cells.W, H: cells.W}
	if l.size.faceAbove {
		face = slot.CutTop(faceCells * l.size.cell)
	}
	if w.Rival.Character != arcade.NoCharacter {
		p.Portrait(&w.Rival, face)
	} else if w.Guest {
		drawGuest(p, face, edge)
	}
	if p.WarmingUp {
		p.WarmUpPortraits(face, true)
		p.WarmUpLetters("ABCDEFGHIJKLMNOPQRSTUVWXYZ+123", p.Strong(p.Sizes.Tiny, p.Colors.Text))
	}
	drawName(p, w, slot.CutTop(nameHeight(p)))
	if !hidden {
		l.drawStack(p, b.Match.Game(side), cells, out)
	}
	drawKnockOuts(p, w.KnockOuts, cells)
	if out {
		drawOut(p, b, w, cells, slot.W)
	}
	for place := 2; p.WarmingUp && place <= engine.MaxSides; place++ {
		drawOut(p, b, &arcade.BattleWell{Place: place, KnockedOutBy: engine.Side(place) % b.Match.Sides()}, cells, slot.W)
	}
}

// drawGuest marks the well of a person at another cabinet with a head and shoulders, where a rival has its face.
func drawGuest(p ui.Pen, face box, color paint.Color) {
	side := min(face.W, face.H)
	figure := face.Centred(side*5/8, side*3/4)
	p.Canvas.Fill(figure.CutTop(side*3/8).Centred(side*3/8, side*3/8), color)
	p.Canvas.Fill(figure.CutBottom(side*5/16), color)
}

func margin(p ui.Pen) int { return max(p.U(1), 2) }

// drawName lights up, in a player's colour, the well that their next attack goes to.
func drawName(p ui.Pen, w *arcade.BattleWell, line box) {
	line.H -= p.Hairline()
	p.Band(line, p.Colors.Well.Opaque().Faded(0.75))
	for half, targeted := range w.Targeted {
		if targeted {
			mark := line
			if w.Targeted[1-half] {
				mark = line.Column(half, arcade.Seats)
			}
			p.Canvas.Fill(mark, p.Colors.Players[half].Lit(-0.5))
			p.Canvas.Fill(mark.CutBottom(p.U(0.8)), p.Colors.Players[half])
		}
	}
	p.Label(p.Text(w.Name), line.Inset(margin(p), 0), p.Strong(p.Sizes.Tiny, p.Colors.Text), ui.Centre)
}

func (l *Layout) drawStack(p ui.Pen, game *engine.Game, cells box, out bool) {
	size := l.size.cell
	draw := func(x, y int, tile engine.Tile) {
		at := box{X: cells.X + x*size, Y: cells.Bottom() - (y+1)*size, W: size, H: size}
		switch {
		case y >= l.size.rows || tile == engine.Empty:
		case size < leastBlock:
			p.Canvas.Fill(at, p.TileColor(tile))
		default:
			p.Canvas.Draw(p.Block(tile, art.Live, size), at.X, at.Y)
		}
	}
	if size >= leastBlock {
		p.WarmUpTiles(size)
	}
	for y := range l.size.rows {
		for x := range engine.Width {
			if tile := game.Tile(x, y); out && tile != engine.Empty {
				draw(x, y, engine.Garbage)
			} else if !game.ClearingRows().Has(y) {
				draw(x, y, tile)
			}
		}
	}
	if out {
		return
	}
	if piece, inPlay := game.Piece(); inPlay {
		for _, cell := range game.Geometry().Cells(piece) {
			draw(cell.X, cell.Y, piece.Kind.Tile())
		}
	}
	meter := box{X: cells.X - rim(p) - p.U(1), Y: cells.Y, W: rim(p) + p.U(1), H: cells.H}
	p.Canvas.Fill(meter.CutBottom(min(game.Incoming(), l.size.rows)*size), p.Colors.Danger)
}

// drawKnockOuts sets a mark in the top of a well for each that it has knocked out.
func drawKnockOuts(p ui.Pen, count int, cells box) {
	radius := max(cells.W/14, 2)
	across := max(cells.W/(2*radius), 1)
	if p.WarmingUp {
		count = 1
	}
	for i := range count {
		x, y := cells.Right()-(2*(i%across)+1)*radius, cells.Y+(2*(i/across)+1)*radius
		p.Icon(art.Diamond, x, y, radius, p.Colors.Highlight)
	}
}

// drawOut gives a well that has been knocked out its place, and the name of whoever did it.
func drawOut(p ui.Pen, b *arcade.Battle, w *arcade.BattleWell, cells box, width int) {
	credit := p.Colors.Muted
	p.Canvas.Fill(cells, p.Colors.Well.Opaque().Faded(0.55))
	if w.KnockedOutBy != engine.Nobody {
		credit = colorOf(p, b, w.KnockedOutBy)
	}
	if !p.Calm && w.OutAge < flashTicks {
		p.Canvas.Fill(cells, credit.Faded(0.8*(1-ui.Progress(w.OutAge, flashTicks))))
	}
	lines := cells.Centred(min(width, max(cells.W+2*rim(p), p.U(34))), p.Sizes.Body+p.U(6)+2*nameHeight(p))
	place := lines.CutTop(p.Sizes.Body + p.U(6))
	p.Band(place, p.Colors.Well.Opaque())
	ordinal := p.Say(text.Ordinal(w.Place), text.Count(w.Place))
	p.Label(ordinal, place.Inset(margin(p), 0), p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
	if w.KnockedOutBy == engine.Nobody {
		return
	}
	p.Band(lines, credit.Lit(-0.55))
	lines = lines.Inset(margin(p), 0)
	ink := p.Strong(p.Sizes.Tiny, p.Colors.Text)
	p.Label(p.Say("battle.by"), lines.Row(0, 2), ink, ui.Centre)
	p.Label(p.Text(b.Wells[w.KnockedOutBy].Name), lines.Row(1, 2), ink, ui.Centre)
}
