package screen

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/render/internal/station"
	"bitfall/render/internal/ui"
)

// play is every screen of a visit that has games on it.
func play() Screen {
	return Screen{
		footer: creditsFooter, notice: noticeInFooter, Background: LevelBackground,
		body: func(p ui.Pen, v *arcade.View, wells *Wells, area box) { drawSeats(p, v, wells, area, "") },
	}
}

func choosing() Screen {
	s := play()
	s.Background, s.Entrance = KeepBackground, true
	return s
}

func replay() Screen {
	s := play()
	s.captioned, s.notice = true, noticeAbove
	return s
}

func demo() Screen {
	return Screen{
		footer: invitingFooter, captioned: true, Background: LevelBackground,
		body: func(p ui.Pen, v *arcade.View, wells *Wells, area box) { drawSeats(p, v, wells, area, v.Caption) },
	}
}

// drawSeats shares the screen between the seats.
func drawSeats(p ui.Pen, v *arcade.View, wells *Wells, area box, watermark string) {
	var seats [arcade.Seats]station.Seat
	var pens [arcade.Seats]ui.Pen
	for i := range seats {
		s := &v.Stations[i]
		seats[i] = station.Seat{Station: s, Effects: &wells.Stations[i], Prompt: v.Prompt, Watermark: watermark}
		pens[i] = p.ForSeat(i, cmp.Or(s.Language, p.Language))
	}
	// The margin is also the room that the attract show's orbit needs.
	area.CutTop(p.U(1))
	area = area.Inset(p.U(2), p.U(2))
	switch {
	case v.Solo:
		seats[0].Draw(pens[0], area)
	case p.Vertical && seats[0].Vacant() != seats[1].Vacant():
		lone, empty := 0, 1
		if seats[0].Vacant() {
			lone, empty = 1, 0
		}
		seats[empty].DrawSmallInvitation(pens[empty], area.CutBottom(p.TagHeight()+p.U(4)))
		area.CutBottom(p.U(3))
		seats[lone].Draw(pens[lone], area)
	default:
		for i := range seats {
			seats[i].Draw(pens[i], half(p, area, i))
		}
	}
}

// half is a seat's side of the screen. Where there is room, an aisle keeps the two apart.
func half(p ui.Pen, area box, seat int) box {
	aisle := p.U(1)
	if area.W >= p.U(400) {
		aisle = p.U(6)
	}
	half := area.Column(seat, arcade.Seats)
	half.X, half.W = half.X+seat*aisle, half.W-aisle
	return half
}
