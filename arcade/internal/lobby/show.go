package lobby

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// Show implements screen.State.
func (l *Lobby) Show(v *model.View) {
	v.Language = l.sharedLanguage()
	for seat := range model.AllSeats {
		p, now, s := &l.places[seat], l.situation(seat), &v.Stations[seat.Half()]
		s.Language, s.Name, s.Age, s.Streak = now.Language, now.Language.Say(seat.Name()), p.age, p.streak
		if p.stage != nil {
			s.Stage = p.stage.Kind()
			p.stage.Show(now, s)
			l.showCard(now, s)
			l.showTogether(seat, s)
			l.showSignIn(seat, s)
			if game := p.stage.Game(); game != nil {
				game.ShowBattle(v)
			}
		}
	}
	for seat := range model.AllSeats {
		if !l.Taken(seat) {
			l.showEmptySeat(seat, v)
		}
	}
	v.Solo = l.parts.Settings().Cabinet.Players == 1 && v.Stations[model.RightSeat.Half()].Stage == model.StageVacant
	l.showDisplacedLadder(v)
	v.Lone, v.Screen = l.standing.Lone, l.screen()
	v.Music = l.music(v.Screen)
}

// showEmptySeat shows the CPU there, if the other player is up against it.
func (l *Lobby) showEmptySeat(seat model.Seat, v *model.View) {
	s, beside := &v.Stations[seat.Half()], &v.Stations[seat.Other().Half()]
	s.Mode, s.Table = beside.Mode, beside.Table
	neighbour := l.places[seat.Other()].stage
	if neighbour == nil || neighbour.Game() == nil {
		return
	}
	// The CPU is read by its opponent, and the invitation by whoever may come.
	if neighbour.Game().Match.Sides() > 1 {
		s.Language = beside.Language
	}
	neighbour.Game().ShowOpponent(s)
	if l.onLadder(seat.Other()) && l.parts.Settings().Cabinet.Players > 1 && !l.closing() {
		invitation := text.ID("play.coin_to_challenge")
		if l.CanJoin(seat) {
			invitation = "play.start_to_challenge"
		}
		s.Message = l.language(seat).Say(invitation)
	}
}

// showDisplacedLadder keeps a ladder's wells on show while its challenger is announced.
func (l *Lobby) showDisplacedLadder(v *model.View) {
	ladder, duel := l.displaced, l.playing(model.LeftSeat)
	if ladder == nil || duel == nil || !duel.Announcing() {
		return
	}
	seat := ladder.Seating[0]
	own, other := &v.Stations[seat.Half()], &v.Stations[seat.Other().Half()]
	ladder.ShowSeat(seat, own)
	ladder.ShowOpponent(other)
	model.SetBanner(own, model.BannerChallenger)
	model.SetBanner(other, model.BannerReady)
	own.Message = own.Language.Say("play.ladder_waits")
}

// screen names the visit by the busier of its two seats.
func (l *Lobby) screen() model.Screen {
	switch {
	case l.count(model.StagePlaying) > 0:
		return model.ScreenPlay
	case l.count(model.StageChoosing) > 0:
		return model.ScreenSelect
	case l.count(model.StageContinue) > 0:
		return model.ScreenContinue
	case l.count(model.StageNaming) > 0:
		return model.ScreenName
	default:
		return model.ScreenGameOver
	}
}

func (l *Lobby) music(screen model.Screen) (music model.Music) {
	if screen == model.ScreenSelect || screen == model.ScreenName {
		return model.Music{Tune: model.TuneTitle}
	}
	longest := -1
	for seat := range model.AllSeats {
		if game := l.playing(seat); game != nil {
			own := game.Music(game.Seating.SideOf(seat))
			// A newcomer does not change the first player's song.
			if game.Match.Steps() > longest {
				music.Song, longest = own.Song, game.Match.Steps()
			}
			music.Tune, music.Urgent = max(music.Tune, own.Tune), music.Urgent || own.Urgent
		}
	}
	return music
}

// Lamps is what each start lamp should show. They blink only in a visit or, if attract is set, in the show.
func (l *Lobby) Lamps(attract bool) (lamps [model.Seats]model.Lamp) {
	for seat := range model.AllSeats {
		switch {
		case l.Taken(seat):
			lamps[seat] = model.LampOn
		case (attract || l.Occupied()) && l.CanJoin(seat) && l.hasRoomFor(seat):
			lamps[seat] = model.LampBlink
		}
	}
	return lamps
}
