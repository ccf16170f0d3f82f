package chart

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// Lights wraps each row of controls onto as many lines as it needs, and shrinks them all to fit.
func Lights(p ui.Pen, rows []arcade.LightRow, b box) {
	size := p.Sizes.Large
	for layLights(p, rows, b, size, false) > b.H && p.CanShrink(p.Plain(size, p.Colors.Text)) {
		size = int(ui.Smaller(p.Plain(size, p.Colors.Text)).Size)
	}
	p.SetClip(b.Inset(0, -2*p.Overhang()))
	layLights(p, rows, b, size, true)
	p.Unclip()
}

func layLights(p ui.Pen, rows []arcade.LightRow, b box, size int, draw bool) (height int) {
	ink, gap, y := p.Strong(size, p.Colors.Muted), max(size/4, 1), b.Y
	key := size*2 - gap
	for _, row := range rows {
		if draw {
			title := box{X: b.X, Y: y, W: b.W, H: size + gap}
			p.Label(p.Text(row.Title), title, p.Strong(size, p.Colors.Accent), ui.Left)
		}
		x := b.X
		y += size + 2*gap
		for _, light := range row.Lights {
			label := p.Text(light.Label)
			width := max(p.Width(label, ink)+2*p.U(2)+2*gap, 2*size)
			if x+width > b.Right() && x > b.X {
				x, y = b.X, y+key+gap
			}
			switch at := (box{X: x, Y: y, W: width, H: key}); {
			case !draw:
			case light.On:
				p.Tag(label, at, size, p.Colors.Good)
			default:
				p.Plate(at, p.Colors.Well.Opaque(), p.Colors.Muted.Lit(-0.5))
				p.Label(label, at, ink, ui.Centre)
			}
			x += width + gap
		}
		y += key + 3*gap
	}
	return y - b.Y - 3*gap
}
