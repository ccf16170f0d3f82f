package screen

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

// play is every screen of a visit that has games on it.
func play() Screen {
	return Screen{
		footer: creditsFooter, notice: noticeInFooter, Background: LevelBackground, seated: true,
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
	s.captioned, s.notice, s.seated = true, noticeAbove, false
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
	if v.Battle.Match != nil {
		drawBattle(p, v, wells, area, watermark)
	} else {
		drawPlaces(p, v, wells, area, watermark)
	}
}

func drawPlaces(p ui.Pen, v *arcade.View, wells *Wells, area box, watermark string) {
	defer p.Turn(p.Turned())
	for _, at := range placesOf(p, v, wells, area) {
		p.Turn(at.turned)
		at.Watermark = watermark
		switch {
		case at.area.Empty():
		case at.strip:
			at.DrawSmallInvitation(at.pen, at.area)
		default:
			at.Draw(at.pen, at.area)
		}
	}
}
