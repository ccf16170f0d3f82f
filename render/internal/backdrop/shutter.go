package backdrop

import (
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// DrawShutter opens each new screen from behind a wall of shrinking squares.
func DrawShutter(p ui.Pen) {
	const ticks = 20
	if p.Age >= ticks || p.Calm {
		return
	}
	bounds, side := p.Canvas.Bounds(), p.U(24)
	columns, rows := bounds.W/side+1, bounds.H/side+1
	for i := range columns * rows {
		x, y := i%columns, i/columns
		size := ui.Scale(side, paint.Clamp(0.75+float32(x+y)/float32(columns+rows)-1.75*ui.Progress(p.Age, ticks)))
		p.Canvas.Fill(box{X: x * side, Y: y * side, W: side, H: side}.Centred(size, size), p.Colors.Well.Opaque())
	}
}
