package backdrop

import (
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// drawMotes lets bits drift down the sky, the nearer ones faster.
func drawMotes(p ui.Pen, colour paint.Color) {
	if p.Calm || p.Theme.Style == art.Flat {
		return
	}
	bounds := p.Canvas.Bounds()
	for i := range 28 {
		near := paint.Noise(i, 7)
		period := int64(1500 - 1000*near)
		time := p.Clock + int64(paint.Noise(i, 8)*float32(period))
		side, down := p.U(0.6+1.5*near*near), float32(time%period)/float32(period)
		x, y := ui.Scale(bounds.W, paint.Noise(i, int(time/period))), ui.Scale(bounds.H+8*side, down)
		for tail := range 3 {
			mote := box{X: x, Y: y - side - tail*side*3/2, W: side, H: side}
			p.Canvas.Fill(mote, colour.Faded((0.3+0.45*near)/float32(1+2*tail)))
		}
	}
}
