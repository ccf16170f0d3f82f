package ui

import (
	"bitfall/arcade"
	"bitfall/render/canvas"
	"bitfall/render/internal/portrait"
)

type faceShelves struct {
	heads       canvas.Shelf[portrait.Head]
	expressions canvas.Shelf[portrait.Expression]
}

// Portrait draws a rival in the middle of a box, as large as its shorter side. It flinches when it is hit.
func (p Pen) Portrait(r *arcade.Rival, b Box) {
	size := min(b.W, b.H)
	if r.Mood == arcade.MoodHit && !p.Calm {
		b.X += int(p.Clock/4%2*2-1) * max(size/40, 1)
	}
	head := portrait.Head{Character: r.Character, Twin: r.Twin, Size: int32(size), Style: p.Theme.Style}
	look := portrait.Expression{Character: r.Character, Mood: r.Mood, Size: int32(size), Style: p.Theme.Style}
	p.Canvas.Draw(p.faces.heads.Get(p.Canvas, head), b.MidX(), b.MidY())
	p.Canvas.Draw(p.faces.expressions.Get(p.Canvas, look), b.MidX(), b.MidY())
}

// WarmUpPortraits asks for every rival in every mood, at the size for a box.
func (p Pen) WarmUpPortraits(b Box, twins bool) {
	for character := arcade.Pip; character <= arcade.Vigil; character++ {
		for mood := range arcade.Moods {
			p.Portrait(&arcade.Rival{Character: character, Mood: mood}, b)
		}
		if twins {
			p.Portrait(&arcade.Rival{Character: character, Twin: true}, b)
		}
	}
}
