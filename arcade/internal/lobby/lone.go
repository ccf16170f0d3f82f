package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// longestWait is the ticks that a newcomer waits for the lone player's piece to lock.
const longestWait = 2 * engine.TicksPerSecond

// standing is where a lone player's well is, between the middle of the screen and its own half.
type standing struct {
	model.Lone
	// waited counts the ticks for which a move has been due. gliding says that it has begun.
	waited  int
	gliding bool
}

// moveLoneWell takes a tick's step towards the middle while the other seat is empty, and aside while it is not.
func (l *Lobby) moveLoneWell() {
	s := &l.standing
	if !s.Present || !l.canShare(model.Seat(s.Half)) {
		*s = standing{Lone: l.findLone()}
	}
	if !s.Present {
		return
	}
	seat, goal, step := model.Seat(s.Half), model.GlideTicks, 1
	if l.Taken(seat.Other()) {
		goal, step = 0, -1
	}
	switch {
	case s.Middle == goal:
		*s = standing{Lone: model.Lone{Present: goal > 0, Half: s.Half, Middle: goal}}
	case !s.gliding && !l.mayMove(seat):
		s.waited++
	case l.glides(seat):
		s.Middle, s.gliding = s.Middle+step, true
	default:
		s.Middle = goal
		if game := l.playing(seat); game != nil && l.resizes(seat) && game.Match.Game(0).Phase() != engine.Ready {
			game.CountIn()
		}
	}
}

func (l *Lobby) findLone() model.Lone {
	for seat := range model.AllSeats {
		if l.canShare(seat) && !l.Taken(seat.Other()) {
			return model.Lone{Present: true, Half: seat.Half()}
		}
	}
	return model.Lone{}
}

// canShare reports whether a seat is taken, and can leave the other its half.
func (l *Lobby) canShare(seat model.Seat) bool {
	if !l.Taken(seat) {
		return false
	}
	game := l.places[seat].stage.Game()
	switch {
	case game == nil || game.Format() == engine.Solo:
		return true
	case game.Format() == engine.Battle:
		return len(game.Seating) == 1
	default:
		return game.Format() == engine.Duel && l.playing(seat) == nil
	}
}

// resizes reports whether a seat's well changes size to make room. A battle lays out all its wells afresh.
func (l *Lobby) resizes(seat model.Seat) bool {
	game := l.places[seat].stage.Game()
	return l.parts.Vertical() || game != nil && game.Format() == engine.Battle
}

// mayMove waits for a moment between two pieces, but does not keep a newcomer long.
func (l *Lobby) mayMove(seat model.Seat) bool {
	game, other := l.playing(seat), seat.Other()
	if game == nil || game.Held() || game.Match.Game(0).Phase() == engine.Ready || game.Locked(0) {
		return true
	}
	onOwnHalf := l.parts.Settings().Cabinet.SoloLayout == model.SoloHalf && !l.resizes(seat)
	return onOwnHalf || l.playing(other) != nil || l.Taken(other) && l.standing.waited >= longestWait
}

// glides reports whether a seat's well is seen to move. Otherwise it jumps.
func (l *Lobby) glides(seat model.Seat) bool {
	s := l.parts.Settings()
	return l.places[seat].stage.Game() != nil && !l.resizes(seat) &&
		s.Cabinet.SoloLayout == model.SoloCentre && !s.Display.ReducedMotion
}

// awaitsRoom reports whether a seat is still choosing out of view, or on its way in.
func (l *Lobby) awaitsRoom(seat model.Seat) bool {
	return l.standing.Middle > 0 && l.standing.Half != seat.Half() && l.doing(seat) == model.StageChoosing
}
