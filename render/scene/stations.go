package scene

import (
	"cmp"

	"bitfall/arcade"
)

// stationsArea leaves a margin, which is also the room that the orbit needs.
func (s *Scene) stationsArea(area box) box {
	area.CutTop(s.u(1))
	return area.Inset(s.u(2), s.u(2))
}

// drawStations shares the screen between the seats.
func (s *Scene) drawStations(area box) {
	area = s.stationsArea(area)
	vacant := func(seat int) bool { return s.view.Stations[seat].Stage == arcade.StageVacant }
	switch {
	case s.view.Solo:
		s.drawStation(0, area)
	case s.vertical && vacant(0) != vacant(1):
		lone := 0
		if vacant(0) {
			lone = 1
		}
		s.drawSmallInvitation(1-lone, area.CutBottom(s.tagHeight()+s.u(4)))
		area.CutBottom(s.u(3))
		s.drawStation(lone, area)
	default:
		for seat := range arcade.Seats {
			s.drawStation(seat, s.half(area, seat))
		}
	}
	s.accent = s.colors.Accent
}

// half is a seat's side of the screen. Where there is room, an aisle keeps the two apart.
func (s *Scene) half(area box, seat int) box {
	aisle := s.u(1)
	if area.W >= s.u(400) {
		aisle = s.u(6)
	}
	half := area.Column(seat, arcade.Seats)
	half.X, half.W = half.X+seat*aisle, half.W-aisle
	return half
}

func (s *Scene) drawStation(seat int, area box) {
	station := &s.view.Stations[seat]
	s.accent = s.colors.Players[seat]
	switch {
	case station.Stage == arcade.StageChoosing:
		s.drawChoice(seat, area)
	case station.Stage == arcade.StageVacant || station.Match == nil:
		s.drawInvitation(seat, area)
	default:
		b := s.drawBoard(seat, area)
		if wing := (area.W - b.whole.W) / 2; wing >= s.u(72) {
			s.drawWings(station, box{X: area.X, Y: b.whole.Y, W: wing, H: b.whole.H}, box{X: b.whole.Right(), Y: b.whole.Y, W: wing, H: b.whole.H})
		}
		if above := b.whole.Y - area.Y; above >= s.u(36) && area.W >= s.u(220) {
			s.headLogo(box{X: area.X, Y: area.Y, W: area.W, H: above - s.u(2)})
		}
		if s.showsDialog(seat) {
			s.drawDialog(seat, b.well, area)
		}
	}
}

// drawWings composes a wide screen: the logo and the mode on one side of a lone game, its records on the other.
func (s *Scene) drawWings(station *arcade.Station, first, second box) {
	first, second = first.Inset(s.u(5), 0).AtMost(s.u(110), first.H), second.Inset(s.u(5), 0).AtMost(s.u(110), second.H)
	s.logo(first.CutTop(s.u(42)).Inset(-s.u(3), 0))
	s.drawTally(station.Match.Game(station.Side), first.CutBottom(s.u(91)))
	if mode := station.Mode; mode != nil {
		s.drawModeCard(mode, second.CutTop(s.u(58)))
	}
	if station.Table != nil {
		s.drawTopScores(station.Table, second.CutBottom(s.u(91)))
	}
}

func (s *Scene) drawModeCard(mode *arcade.Mode, b box) {
	inside := s.panel(b)
	s.label(mode.Title, inside.CutTop(s.u(19)), s.display(s.sizes.large, s.colors.Highlight), centre)
	s.rule(&inside)
	s.paragraph(mode.Description, inside.Inset(s.u(1), s.u(1)), s.plain(s.sizes.small, s.colors.Text), centre)
}

func seatName(seat int) string { return [...]string{"PLAYER 1", "PLAYER 2"}[seat] }

// drawInvitation fills an empty seat's half.
func (s *Scene) drawInvitation(seat int, area box) {
	area = area.Inset(s.u(4), 0).AtMost(s.u(176), s.u(216))
	table := s.view.Stations[seat].Table
	if table == nil {
		area = area.AtMost(area.W, s.u(114))
	}
	s.headLogo(area.CutTop(s.logoHeight()))
	area = area.AtMost(s.u(140), area.H)
	area.CutTop(s.u(4))
	call := area.CutTop(s.u(52))
	inside := s.dialog(call, s.colors.Players[seat])
	words := cmp.Or(s.view.Stations[seat].Message, s.join(seatName(seat), " JOIN IN"))
	s.paragraph(words, inside.CutTop(s.u(20)), s.strong(s.sizes.body, s.colors.Players[seat]), centre)
	s.prompt(s.view.Prompt, inside, s.sizes.big, s.colors.Highlight)
	if area.CutTop(s.u(6)); table != nil {
		s.drawTopScores(table, area)
	}
}

func (s *Scene) drawSmallInvitation(seat int, b box) {
	s.accent = s.colors.Players[seat]
	inside := s.panel(b.AtMost(s.u(170), b.H))
	s.tag(seatName(seat), inside.CutLeft(s.u(62)), s.sizes.small, s.colors.Players[seat])
	s.prompt(s.view.Prompt, inside, s.sizes.body, s.colors.Highlight)
}
