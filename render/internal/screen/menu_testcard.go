package screen

import (
	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// drawTestCard fills the whole screen, and outlines what the overscan setting leaves.
func drawTestCard(p ui.Pen, menu *arcade.Menu) {
	bounds := p.Canvas.Bounds()
	p.Canvas.Fill(bounds, paint.Black())
	if menu.Figure == arcade.FigureCrosshatch {
		drawCrosshatch(p, bounds)
	} else {
		drawColourBars(p, bounds)
	}
	p.Outline(p.Safe, p.U(1), paint.RGB(0xFF0000))
	ink := p.Plain(p.Sizes.Tiny, p.Colors.Text)
	words := p.Text(menu.Help, "\n", menu.Hint)
	if menu.Help == "" {
		words = p.Text(menu.Hint)
	}
	width := p.U(200)
	height := p.ParagraphHeight(words, ink, width-2*p.U(6))
	inside := p.Dialog(p.Safe.AtMost(width, p.U(30)+height+len(menu.Items)*itemPitch(p)), p.Colors.Accent)
	p.DialogTitle(p.Text(menu.Title), menu.Countdown, &inside)
	p.Paragraph(words, inside.CutBottom(height), ink, ui.Centre)
	inside.CutTop(p.U(2))
	drawItems(p, menu, inside)
}

// drawCrosshatch rules squares outwards from the middle. They look square when the aspect setting is right.
func drawCrosshatch(p ui.Pen, bounds box) {
	pitch, line := max(min(bounds.W, bounds.H)/12, 2), p.U(0.5)
	for x := bounds.MidX() % pitch; x < bounds.W+pitch; x += pitch {
		p.Canvas.Fill(box{X: x - line/2, W: line, H: bounds.H}, paint.White())
		for y := bounds.MidY()%pitch - pitch/2; y < bounds.H; y += pitch {
			p.Canvas.Fill(box{X: x - pitch/2, Y: y}.Centred(2*line, 2*line), paint.White())
		}
	}
	for y := bounds.MidY() % pitch; y < bounds.H; y += pitch {
		p.Canvas.Fill(box{Y: y - line/2, W: bounds.W, H: line}, paint.White())
	}
	p.Outline(bounds, line, paint.White())
}

// drawColourBars has the usual eight bars over ramps of red, green, blue and grey.
func drawColourBars(p ui.Pen, bounds box) {
	const steps = 16
	slice := func(b box, i, n int) box { return box{X: b.W * i / n, Y: b.Y, W: b.W*(i+1)/n - b.W*i/n, H: b.H} }
	ramps := bounds.CutBottom(bounds.H / 12 * 4)
	for i, hex := range [...]uint32{0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00, 0xFF00FF, 0xFF0000, 0x0000FF, 0} {
		p.Canvas.Fill(slice(bounds, i, 8), paint.RGB(hex))
	}
	for row, hex := range [...]uint32{0x110000, 0x001100, 0x000011, 0x111111} {
		for i := range steps {
			p.Canvas.Fill(slice(ramps.Row(row, 4), i, steps), paint.RGB(hex*uint32(i)))
		}
	}
}
