package screen

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/render/internal/station"
	"bitfall/render/internal/ui"
)

// place is one seat's part of the screen.
type place struct {
	station.Seat
	pen ui.Pen
	// area is empty for a seat that is out of view. A strip has room for one line.
	area          box
	strip, turned bool
}

// loneOf is who has the middle of this screen, which depends on its shape.
func loneOf(p ui.Pen, v *arcade.View) arcade.Lone {
	centred := arcade.Lone{Present: true, Middle: arcade.GlideTicks}
	left, right := v.Stations[0].Stage != arcade.StageVacant, v.Stations[1].Stage != arcade.StageVacant
	switch {
	case v.Battle.Match != nil:
		return loneInBattle(v)
	case v.Solo:
		return centred
	case !p.Vertical && v.Settings.Cabinet.SoloLayout == arcade.SoloHalf:
		return arcade.Lone{}
	case !p.Vertical || v.Lone.Centred():
		return v.Lone
	case v.Lone.Present || left == right:
		// A well that changes size does not glide.
		return arcade.Lone{}
	case right:
		centred.Half = 1
	}
	return centred
}

// invitesInFooter reports whether the empty seat beside a lone player has no place but the footer.
func invitesInFooter(p ui.Pen, v *arcade.View) bool {
	return !v.Solo && loneOf(p, v).Centred() && v.Settings.Cabinet.SoloLayout == arcade.SoloCentre
}

// insideMargin also leaves the room that the attract show's orbit needs.
func insideMargin(p ui.Pen, area box) box {
	area.CutTop(p.U(1))
	return area.Inset(p.U(2), p.U(2))
}

// placesOf shares an area between the seats.
func placesOf(p ui.Pen, v *arcade.View, wells *Wells, area box) (places [arcade.Seats]place) {
	area = insideMargin(p, area)
	shared, far := sharesTable(p, v), FacesFarSide(p, v)
	for i := range places {
		s := &v.Stations[i]
		places[i] = place{
			Seat: station.Seat{Station: s, Effects: &wells.Stations[i], Prompt: v.Prompt},
			pen:  p.ForSeat(i, cmp.Or(s.Language, p.Language)), area: half(p, area, i), turned: far,
		}
		if shared {
			places[i].area, places[i].turned = half(p, area, 0), i == 1
		}
	}
	if v.Battle.Match != nil {
		placeInBattle(p, v, &places, area)
		return places
	}
	lone := loneOf(p, v)
	if lone.Middle == 0 {
		return places
	}
	own, other := &places[lone.Half], &places[1-lone.Half]
	if !v.Solo && !p.Vertical {
		own.KeepSizeOf(own.pen, own.area)
	}
	if !lone.Centred() {
		glide(p, own, other, area, ui.Progress(lone.Middle, arcade.GlideTicks))
		return places
	}
	other.area = box{}
	if !v.Solo && !invitesInFooter(p, v) {
		other.area, other.strip = area.CutBottom(p.TagHeight()+p.U(4)), true
		area.CutBottom(p.U(3))
	}
	own.area = area
	return places
}

// glide moves a well a share of the way from its half to the middle of an area, and the other half off the screen.
// Both keep the layout of a half, so that nothing needs painting on the way.
func glide(p ui.Pen, own, other *place, area box, share float32) {
	share = share * share * (3 - 2*share)
	from, to := own.WellIn(own.pen, own.area), own.WellIn(own.pen, area)
	own.area = own.area.Moved(ui.Scale(to.X-from.X, share), ui.Scale(to.Y-from.Y, share))
	away := p.Canvas.Bounds().W - other.area.X
	if other.area.MidX() < area.MidX() {
		away = -other.area.Right()
	}
	other.area = other.area.Moved(ui.Scale(away, share), 0)
}

// half is a side of the screen, 0 the left. Where there is room, an aisle keeps the two apart.
func half(p ui.Pen, area box, side int) box {
	aisle := p.U(1)
	if area.W >= p.U(400) {
		aisle = p.U(6)
	}
	half := area.Column(side, arcade.Seats)
	half.X, half.W = half.X+side*aisle, half.W-aisle
	return half
}
