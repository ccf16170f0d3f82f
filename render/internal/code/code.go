// Package code draws QR codes.
package code

import (
	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// leastModule is the smallest module, in pixels, that outlives a tube's blur and its scanlines.
const leastModule = 2

// Side is the pixels that a code needs each way, for a phone to read it from where the player stands.
func Side(p ui.Pen, code *arcade.QR) int { return code.Side * max(p.U(1.6), leastModule) }

// Draw puts a code in the middle of a box, as large as whole pixels allow, and returns the square that it takes.
// It is black on white in every theme, since many phones read nothing else.
func Draw(p ui.Pen, code *arcade.QR, b ui.Box) ui.Box {
	module := max(min(b.W, b.H)/code.Side, 1)
	square := b.Centred(module*code.Side, module*code.Side)
	p.Band(square, paint.White())
	for _, run := range code.Dark {
		dark := ui.Box{X: run.X * module, Y: run.Y * module, W: run.Length * module, H: module}
		p.Canvas.Fill(dark.Moved(square.X, square.Y), paint.Black())
	}
	return square
}
