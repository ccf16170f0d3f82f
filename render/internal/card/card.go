// Package card draws the card that tells a seat its controls, on the select screen and in a well.
package card

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// MaxRows is the most rows that a card has.
const MaxRows = 5

// stacks reports whether a card of this width needs two lines for each row.
func stacks(p ui.Pen, width int) bool { return width < 18*p.Kit.Sizes.Tiny }

func pitch(p ui.Pen) int { return p.Sizes.Tiny + max(p.U(2.6), 2) }

func signWidth(p ui.Pen) int { return pitch(p) - 2*p.Overhang() }

// Height is what so many rows take at a width.
func Height(p ui.Pen, rows, width int) int {
	if stacks(p, width) {
		return rows * (2*pitch(p) + p.U(1))
	}
	return rows * pitch(p)
}

// Draw fills a box with the rows, from the top.
func Draw(p ui.Pen, rows []arcade.CardRow, b ui.Box) {
	does, called := p.Strong(p.Sizes.Tiny, p.Colors.Text), p.Strong(p.Sizes.Tiny, p.Colors.Highlight)
	for i := range rows {
		row, line := &rows[i], b.CutTop(Height(p, 1, b.W))
		name := line
		if stacks(p, b.W) {
			name.CutBottom(p.U(1))
			p.Canvas.Fill(name.Inset(-p.U(1), 0), p.Accent.Faded(0.14))
			line = name.CutTop(name.H / 2)
		}
		drawSigns(p, row, line.CutLeft(2*signWidth(p)))
		if stacks(p, b.W) {
			p.Label(fittingName(p, row, called, name.W), name, called, ui.Right)
		} else {
			gap := p.U(4) + 2*p.Overhang()
			name = line
			name.CutLeft(p.Width(p.Text(row.Short), does) + gap)
			line.CutRight(p.Label(fittingName(p, row, called, name.W), name, called, ui.Right) + gap)
		}
		words := p.Text(row.Text)
		if p.Width(words, does) > line.W {
			words = p.Text(row.Short)
		}
		p.Label(words, line, does, ui.Left)
	}
}

// fittingName names a row's two controls in turn, if they do not fit together.
func fittingName(p ui.Pen, row *arcade.CardRow, ink art.Ink, width int) ui.Text {
	whole := p.Text(row.Name)
	if row.Parts[1] == "" || p.Width(whole, ink) <= width {
		return whole
	}
	return p.Text(row.Parts[p.Clock/(2*engine.TicksPerSecond)%2])
}

func drawSigns(p ui.Pen, row *arcade.CardRow, b ui.Box) {
	b.CutRight(p.U(1))
	for i, sign := range row.Signs[:row.SignCount] {
		at := b.Column(i, row.SignCount)
		shape := [...]art.Shape{
			input.Left: art.ArrowLeft, input.Right: art.ArrowRight, input.Down: art.ArrowDown, input.Up: art.ArrowUp,
			input.CCW: art.Button, input.CW: art.Button, input.Drop: art.Button, input.Hold: art.Button,
		}[sign.Action]
		p.Icon(shape, at.MidX(), at.MidY(), signWidth(p)*9/20, Paint(sign.Color, p.Colors.Muted))
	}
}

// Paint is the colour of a button's plastic, or otherwise if that is not known.
func Paint(color input.Color, otherwise paint.Color) paint.Color {
	if color == input.NoColor {
		return otherwise
	}
	return paint.RGB([input.Colors]uint32{
		input.Red: 0xF02828, input.Orange: 0xFF8A1C, input.Yellow: 0xFFE02A, input.Green: 0x2CC84A,
		input.Blue: 0x2C72FF, input.Purple: 0xA04CF0, input.Pink: 0xFF7CC4, input.White: 0xFFFFFF, input.Black: 0x484850,
	}[color])
}
