package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// propose starts the game that a seat has chosen. A versus mode needs both wells, so it waits for the other seat.
func (l *Lobby) propose(seat model.Seat, choice play.Choice, fresh bool) {
	rival, choosingToo := l.places[seat.Other()].stage.(*stage.Choosing)
	switch {
	case choice.Mode.Rules.Versus == nil:
		l.start(seat, choice, engine.Solo, 1)
	case !l.Taken(seat.Other()):
		l.start(seat, choice, engine.Ladder, 1)
	case !choosingToo:
	case rival.Decided():
		l.start(seat, choice, engine.Duel, model.Seats)
	case fresh && rival.Invite(choice):
		l.parts.Out.Sound(model.SoundChallenger)
	}
}
