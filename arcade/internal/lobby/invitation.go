package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// propose starts the game that a seat has chosen. A versus mode needs the whole screen, so it waits for the other seat.
// Two play it only when both have confirmed one mode and level. Confirming another invites the first player back.
func (l *Lobby) propose(seat model.Seat, choice play.Choice, fresh bool) {
	rival, choosingToo := l.places[seat.Other()].stage.(*stage.Choosing)
	switch {
	case choice.Mode.Rules.Versus == nil:
		l.start(seat, choice, engine.Solo, 1)
	case !l.Taken(seat.Other()):
		l.callOrStart(seat, choice, 1)
	case !choosingToo:
	case rival.Decided() && rival.Choice().Same(choice):
		l.callOrStart(seat, choice, model.Seats)
	case !rival.Decided() && controls.Confirms(l.parts.In.Seats[seat.Other()].Pressed):
		// The other player is confirming what was on screen, and must not find it changed under that press.
	case fresh || rival.Decided():
		if invited := rival.Invite(choice); invited {
			l.parts.Out.Sound(model.SoundChallenger)
		}
	}
}

// withdrawInvitations frees a player from an invitation that no longer stands.
func (l *Lobby) withdrawInvitations() {
	for seat := range model.AllSeats {
		invited, choosing := l.places[seat].stage.(*stage.Choosing)
		inviter, there := l.places[seat.Other()].stage.(*stage.Choosing)
		if choosing && (!there || !inviter.Decided()) {
			invited.Uninvite()
		}
	}
}
