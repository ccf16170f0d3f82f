package station

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

func optionPitch(p ui.Pen) int { return max(p.U(12), p.Framed()) }

// drawOptions shows as many rows as fit. The one that has the stick is lit, and points to where up and down lead.
func drawOptions(p ui.Pen, choice *arcade.Choice, area box) {
	first, shown := ui.Window(len(choice.Options), choice.Option, area.H/optionPitch(p))
	for i := first; i < first+shown; i++ {
		option, row := &choice.Options[i], area.CutTop(optionPitch(p))
		row.H -= p.U(1)
		size, lit := p.Sizes.Small, choice.InOptions && i == choice.Option
		name, value := p.Strong(size, p.Colors.Muted), p.Strong(size, p.Colors.Highlight)
		if lit {
			name = p.Stamped(size, p.LitPlate(row, p.Accent))
			value = name
		} else {
			p.Plate(row, p.Colors.Well.Opaque(), p.Colors.Panel.Mix(p.Accent, 0.4))
		}
		row = row.Inset(p.U(3), 0)
		picker := row.CutRight(row.W * 11 / 24)
		if lit {
			drawUpAndDown(p, row.CutLeft(p.U(8)), name.Top)
		}
		p.Label(p.Text(option.Name), row, name, ui.Left)
		for side, open := range [...]bool{option.Less, option.More} {
			if open && i == choice.Option {
				p.Icon(art.ArrowLeft+art.Shape(side), picker.X+p.U(3)+side*(picker.W-2*p.U(3)), picker.MidY(), p.U(4), value.Top)
			}
		}
		p.Label(p.Text(option.Value), picker.Inset(p.U(7), 0), value, ui.Centre)
	}
}
