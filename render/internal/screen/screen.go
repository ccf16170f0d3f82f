// Package screen has a file for each screen of the cabinet. Each begins with its Screen, which Of lists.
package screen

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/render/internal/station"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

type box = ui.Box

// Of returns a screen's definition.
func Of(s arcade.Screen) Screen {
	switch s {
	case arcade.ScreenTitle:
		return title()
	case arcade.ScreenDemo:
		return demo()
	case arcade.ScreenScores:
		return scores()
	case arcade.ScreenHowTo:
		return howTo()
	case arcade.ScreenSelect:
		return choosing()
	case arcade.ScreenPause:
		return pause()
	case arcade.ScreenOperator, arcade.ScreenWizard:
		return menu()
	case arcade.ScreenReplay:
		return replay()
	case arcade.ScreenTournament:
		return call()
	case arcade.ScreenFault:
		return fault()
	default:
		return play()
	}
}

// Screen is how one screen is drawn, and how it gets on with what all screens share.
type Screen struct {
	// body and over fill the room that the footer leaves, and under has the footer's too. Only body is needed.
	under, body, over layer
	footer            footerStyle
	// captioned shows the View's caption.
	captioned bool
	notice    noticePlace
	// seated screens have a place for each player, which on a cocktail table faces that player.
	seated bool

	Background Background
	// Frozen stops every effect.
	Frozen bool
	// Entrance opens from behind the shutter when it follows the attract show.
	Entrance bool
}

// layer picks out of the View the few things that its screen needs, and draws them.
type layer func(p ui.Pen, v *arcade.View, wells *Wells, area box)

// Wells are the effects of every well that a View can show.
type Wells struct {
	Stations [arcade.Seats]well.Effects
	Lesson   well.Effects
}

// Background says what picks a screen's background.
type Background uint8

// The choices of background.
const (
	KeepBackground Background = iota
	// PageBackground is the next one, with each attract page.
	PageBackground
	// LevelBackground follows the highest level in play.
	LevelBackground
)

// Draw draws the screen with its footer and any notice.
func (s Screen) Draw(p ui.Pen, v *arcade.View, wells *Wells) {
	p.Turn(FacesFarSide(p, v))
	notice, foot := p.Text(cmp.Or(v.Notice, v.Tip)), s.footerOf(p, v)
	place, area := s.notice.place(p, notice, p.Safe)
	if s.notice == noticeInFooter && !place.Empty() {
		foot.credits, foot.invitation = nil, invitation{}
	}
	if s.under != nil {
		s.under(p, v, wells, area)
	}
	rest, shared := area, sharesTable(p, v)
	if shared {
		forEachSide(p, func(own box) { rest.H = foot.draw(p, own).H })
	} else {
		rest = foot.draw(p, area)
	}
	s.body(p, v, wells, rest)
	if s.over != nil {
		s.over(p, v, wells, rest)
	}
	if v.Gathering.Mode != nil {
		station.DrawCall(p, &v.Gathering, v.Prompt, rest)
	}
	if !shared {
		drawNotice(p, notice, place, v.Notice != "")
		return
	}
	forEachSide(p, func(own box) {
		place, _ := s.notice.place(p, notice, own)
		drawNotice(p, notice, place, v.Notice != "")
	})
}
