package screen

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/card"
	"bitfall/render/internal/ui"
)

// stickButtons are the ways in which the stick moves a piece, and arrow is the sign for each.
func stickButtons() [3]engine.Buttons {
	return [...]engine.Buttons{engine.Left, engine.Right, engine.Down}
}

func arrow(index int) art.Shape {
	return [...]art.Shape{art.ArrowLeft, art.ArrowRight, art.ArrowDown}[index]
}

// actionButtons are the push buttons, in the order in which a panel has them.
func actionButtons() [4]engine.Buttons {
	return [...]engine.Buttons{engine.CCW, engine.CW, engine.Drop, engine.Hold}
}

type buttonColors = [4]input.Color

// buttonColor is the real button's. If the operator has given none, each has a colour of the theme's.
func buttonColor(p ui.Pen, colors buttonColors, index int) paint.Color {
	if colors != (buttonColors{}) {
		return card.Paint(colors[index], p.Colors.Muted)
	}
	return p.Theme.Pieces[[...]engine.Kind{engine.O, engine.J, engine.S, engine.L}[index]]
}

// drawControlPanel shows a stick and buttons, moving as the lesson works them.
func drawControlPanel(p ui.Pen, held engine.Buttons, colors buttonColors, b box) {
	inside := p.Panel(b)
	stick, radius := inside.CutLeft(inside.W*36/100), min(inside.H*2/5, inside.W*7/30)
	x, y := stick.MidX(), stick.MidY()
	p.Icon(art.Button, x, y, radius*2/3, p.Colors.Muted.Lit(-0.6))
	lean := [...]engine.Point{{X: -1}, {X: 1}, {Y: 1}}
	ball := engine.Point{X: x, Y: y}
	for i, button := range stickButtons() {
		colour := p.Colors.Muted.Faded(0.5)
		if held.Has(button) {
			colour = p.Colors.Highlight
			ball = engine.Point{X: ball.X + lean[i].X*radius/3, Y: ball.Y + lean[i].Y*radius/3}
		}
		p.Icon(arrow(i), x+lean[i].X*radius, y+lean[i].Y*radius, radius/3, colour)
	}
	p.Icon(art.Ball, ball.X, ball.Y, radius/2, p.Colors.Danger)
	for i, button := range actionButtons() {
		at, colour := inside.Column(i, 4), buttonColor(p, colors, i)
		size := min(at.W*9/20, radius*2/3)
		at = at.Moved(0, size*[...]int{2, -1, -2, 0}[i]/4)
		if held.Has(button) {
			p.Icon(art.Glow, at.MidX(), at.MidY(), size*5/2, colour)
			p.Icon(art.Button, at.MidX(), at.MidY(), size, colour.Lit(0.6))
		} else {
			p.Icon(art.Button, at.MidX(), at.MidY(), size, colour.Lit(-0.15))
		}
	}
}

func drawLessonIcon(p ui.Pen, buttons engine.Buttons, colors buttonColors, b box) {
	var shapes [7]art.Shape
	var colours [7]paint.Color
	count := 0
	for i, button := range stickButtons() {
		if buttons.Has(button) {
			shapes[count], colours[count] = arrow(i), p.Colors.Danger.Lit(0.2)
			count++
		}
	}
	for i, button := range actionButtons() {
		if buttons.Has(button) {
			shapes[count], colours[count] = art.Button, buttonColor(p, colors, i)
			count++
		}
	}
	if count == 0 {
		shapes[0], colours[0], count = art.Diamond, p.Colors.Highlight, 1
	}
	b = b.Inset(p.U(2), 0)
	for i := range count {
		p.Icon(shapes[i], b.Column(i, count).MidX(), b.MidY(), min(p.U(6), b.W/count/2), colours[i])
	}
}
