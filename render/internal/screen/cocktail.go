package screen

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// FacesFarSide reports whether the whole picture is turned to seat 2 of a cocktail table.
func FacesFarSide(p ui.Pen, v *arcade.View) bool {
	switch lone := loneOf(p, v); {
	case !v.Settings.Display.Cocktail:
		return false
	case v.Screen.Attract():
		return pageFacesFarSide(p.Pages, len(v.Settings.Attract.Pages))
	case !Of(v.Screen).seated:
		return false
	case lone.Centred():
		return lone.Half == 1
	default:
		return v.Stations[0].ByCPU
	}
}

// pageFacesFarSide alternates. An even cycle skips a turn with each lap, or no page would ever change sides.
func pageFacesFarSide(page, cycle int) bool {
	if cycle > 0 && cycle%2 == 0 {
		page += page / cycle
	}
	return page%2 == 1
}

// sharesTable reports whether each half of a cocktail table faces its own seat. The CPU's faces its opponent.
func sharesTable(p ui.Pen, v *arcade.View) bool {
	return v.Settings.Display.Cocktail && Of(v.Screen).seated && !loneOf(p, v).Centred() &&
		!v.Stations[0].ByCPU && !v.Stations[1].ByCPU
}

// forEachSide draws once for each side of a shared table. Each player's half is on that player's left.
func forEachSide(p ui.Pen, draw func(own box)) {
	for seat := range arcade.Seats {
		before := p.Turn(seat == 1)
		own, bounds := p.Safe.Column(0, arcade.Seats), p.Canvas.Bounds()
		p.SetClip(box{W: own.Right(), H: bounds.H})
		draw(own)
		p.Turn(before)
	}
}
