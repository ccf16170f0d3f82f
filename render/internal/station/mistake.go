package station

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// Both pieces travel for travelTicks, and then lie where they locked until the loop begins again.
const travelTicks, loopTicks = 80, 210

func mistakeLabelHeight(p ui.Pen) int { return max(p.Sizes.Small+p.U(4), 11) }

func smallRim(p ui.Pen) int { return p.U(0.8) }

// mistakeBlock is the largest cell with which two wells and their labels fit in w by h.
func mistakeBlock(p ui.Pen, m *arcade.Mistake, w, h int) int {
	across := (w/2 - 2*smallRim(p) - p.U(2)) / engine.Width
	return max(min(across, (h-mistakeHeight(p, m, 0))/len(m.Stack)), 2)
}

func mistakeHeight(p ui.Pen, m *arcade.Mistake, block int) int {
	return mistakeLabelHeight(p) + 2*smallRim(p) + block*len(m.Stack)
}

// drawMistake plays the placement beside the better one.
func drawMistake(p ui.Pen, m *arcade.Mistake, age, block int, b box) {
	p.WarmUpTiles(block)
	if p.Calm {
		age = travelTicks
	}
	for i, side := range [...]struct {
		label   text.ID
		colour  paint.Color
		attempt *arcade.Attempt
	}{{"coach.played", p.Colors.Danger, &m.Played}, {"coach.better", p.Colors.Good, &m.Better}} {
		column := b.Column(i, 2)
		label := column.CutTop(mistakeLabelHeight(p)).Inset(p.U(1), 0)
		p.Label(p.Say(side.label), label, p.Strong(p.Sizes.Small, side.colour), ui.Centre)
		w := smallWell{column.Centred(engine.Width*block, len(m.Stack)*block), block}
		p.Outline(w.Inset(-smallRim(p), -smallRim(p)), smallRim(p), side.colour)
		w.drawStack(p, m.Stack)
		before := p.SetClip(w.box)
		w.drawAttempt(p, side.attempt, m.Tile, age%loopTicks)
		p.SetClip(before)
	}
}

type smallWell struct {
	box
	block int
}

func (w smallWell) cell(at engine.Point) box {
	return box{X: w.X + at.X*w.block, Y: w.Bottom() - (at.Y+1)*w.block, W: w.block, H: w.block}
}

// drawStack is all in grey, so that the piece is the only thing with a colour.
func (w smallWell) drawStack(p ui.Pen, stack [][engine.Width]engine.Tile) {
	p.Canvas.Fill(w.box, p.Colors.Well.Opaque())
	sprite := p.Block(engine.Garbage, art.Settled, w.block)
	for y := range stack {
		for x, tile := range stack[y] {
			if tile != engine.Empty {
				at := w.cell(engine.Point{X: x, Y: y})
				p.Canvas.Fade(sprite, at.X, at.Y, 0.7)
			}
		}
	}
}

func (w smallWell) drawAttempt(p ui.Pen, a *arcade.Attempt, tile engine.Tile, age int) {
	last := len(a.Path) - 1
	locked := age >= travelTicks
	if locked {
		for y := range w.H / w.block {
			if a.Cleared.Has(y) {
				row := w.cell(engine.Point{Y: y})
				row.W = w.W
				p.Canvas.Fill(row, p.Colors.Good.Faded(0.35+0.3*p.Pulse(40)))
			}
		}
		for _, hole := range a.Holes {
			drawCross(p, w.cell(hole), p.Colors.Danger.Lit(0.4*p.Pulse(40)))
		}
	}
	// The outline of where it will end lets a glance at any moment tell the two apart.
	for _, cell := range a.Path[last] {
		p.Outline(w.cell(cell), p.Hairline(), p.TileColor(tile))
	}
	sprite := p.Block(tile, art.Live, w.block)
	for _, cell := range a.Path[min(age*last/travelTicks, last)] {
		at := w.cell(cell)
		p.Canvas.Draw(sprite, at.X, at.Y)
	}
}

// drawCross marks a cell with an X.
func drawCross(p ui.Pen, b box, colour paint.Color) {
	b = b.Inset(b.W/6, b.H/6)
	dot := max(b.W/4, 1)
	for at := 0; at+dot <= b.W; at++ {
		p.Canvas.Fill(box{X: b.X + at, Y: b.Y + at, W: dot, H: dot}, colour)
		p.Canvas.Fill(box{X: b.Right() - dot - at, Y: b.Y + at, W: dot, H: dot}, colour)
	}
}
