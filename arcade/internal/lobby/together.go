package lobby

import (
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/text"
)

// partner is the other seat's game, if a player who starts this mode from select now starts it together with that.
func (l *Lobby) partner(seat model.Seat, mode *model.Mode) *play.Game {
	game := l.playing(seat.Other())
	if game == nil || l.doing(seat) != model.StageChoosing || !game.Shareable(mode) {
		return nil
	}
	return game
}

// keepGamesShareable holds the offer of the same pieces open for a player who is still choosing.
func (l *Lobby) keepGamesShareable() {
	for seat := range model.AllSeats {
		if game := l.playing(seat); game != nil && l.doing(seat.Other()) == model.StageChoosing {
			game.KeepShareable()
		}
	}
}

// showTogether tells a player who could have the other's pieces, or has just been given them.
func (l *Lobby) showTogether(seat model.Seat, s *model.Station) {
	p, language := &l.places[seat], s.Language
	other := text.Word("seat", language.Say(seat.Other().Name()))
	beside, bothChoosing := l.places[seat.Other()].stage.(*stage.Choosing)
	switch game := l.playing(seat); {
	case game != nil && game.JustPaired() && s.Message == "":
		s.Message = p.together.Say(language, "together.same", other)
	case s.Stage != model.StageChoosing || s.Mode.Rules.Versus != nil:
	case l.partner(seat, s.Mode) != nil:
		s.Message = p.together.Say(language, "together.hurry", other)
	case bothChoosing && beside.Choice().Mode == s.Mode:
		s.Message = language.Say("together.invite")
	}
}
