package well

import (
	"strings"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

func drawWellBack(p ui.Pen, w *Well) {
	height, tint := w.Game.Rules().Height, p.Colors.Players[w.Seat]
	body := w.Box
	entry := body.CutTop(w.H - height*w.Block)
	p.Canvas.Fill(entry, p.Colors.Well.Mix(tint, 0.07))
	drawWellFloor(p, body, w.Block, tint)
	if p.Grid {
		line := max(w.Block/32, 1)
		for x := 1; x < engine.Width; x++ {
			p.Canvas.Fill(box{X: w.X + x*w.Block - (line+1)/2, Y: body.Y, W: line, H: body.H}, p.Colors.Grid)
		}
		for y := 1; y < height; y++ {
			p.Canvas.Fill(box{X: w.X, Y: body.Y + y*w.Block - (line+1)/2, W: w.W, H: line}, p.Colors.Grid)
		}
	}
	if w.Danger {
		tint = p.Colors.Danger
		p.Wash(box{X: w.X, Y: w.Y, W: w.W, H: 6 * w.Block}, tint, 0.2+0.3*p.Pulse(48), 0)
		p.Icon(art.Warning, w.X+w.Block, w.Y+w.Block, w.Block*2/3, tint)
		p.Icon(art.Warning, w.Right()-w.Block, w.Y+w.Block, w.Block*2/3, tint)
	}
	if entry.H > 0 {
		for x := range engine.Width {
			dash := box{X: w.X + x*w.Block, Y: body.Y - p.Hairline(), W: w.Block, H: p.Hairline()}
			p.Canvas.Fill(dash.Inset(w.Block/5, 0), tint.Faded(0.7))
		}
	}
	if w.Badges && !w.Danger && w.OverAge == 0 {
		corner := box{X: w.X, Y: w.Y, W: 3 * w.Block, H: 2 * w.Block}.AtMost(p.U(30), p.Sizes.Tiny+p.U(4))
		DrawChains(p, w, corner, corner.Moved(7*w.Block, 0), false)
	}
}

// drawShutters closes a well with slats.
func drawShutters(p ui.Pen, w *Well) {
	dark, tint := p.Colors.Well.Opaque(), p.Colors.Players[w.Seat]
	for y := range ShownRows(w.Game) {
		slat := w.row(y)
		p.Canvas.Fill(slat.CutBottom(max(w.Block/8, 1)), dark)
		p.Canvas.Fill(slat.CutTop(max(w.Block/8, 1)), dark.Mix(tint, 0.26))
		p.Canvas.Fill(slat, dark.Mix(tint, 0.14))
	}
}

// drawWellFloor lets the seat's colour rise from the floor. The bands are the fill itself, not a second layer.
func drawWellFloor(p ui.Pen, body box, block int, tint paint.Color) {
	if p.Theme.Style == art.Glossy {
		const bands = 16
		for i := range bands {
			strength := float32(bands-i) / bands
			p.Canvas.Fill(body.CutBottom(block/2), p.Colors.Well.Mix(tint, 0.16*strength*strength))
		}
	}
	p.Canvas.Fill(body, p.Colors.Well)
}

// drawWatermark is large lettering on the back of the well, behind the stack.
func drawWatermark(p ui.Pen, w *Well) {
	ink := p.Display(p.Sizes.Huge, p.Colors.Well.Opaque().Mix(p.Colors.Players[w.Seat], 0.42))
	ink.Top, ink.Finish = ink.Bottom.Lit(0.12), art.Bare
	b := box{X: w.X, Y: w.Y + w.H*12/25, W: w.W, H: p.U(26)}.Inset(p.U(4), 0)
	first, second, two := strings.Cut(w.Watermark, " ")
	if two {
		ink = p.Fitted(p.Text(first), ink, b.W)
	}
	p.Label(p.Text(first), b, ink, ui.Centre)
	p.Label(p.Text(second), b.Moved(0, ui.LineHeight(int(ink.Size))), ink, ui.Centre)
}
