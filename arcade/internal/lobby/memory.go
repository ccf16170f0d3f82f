package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// memoryTicks is how long a seat remembers its player, from when the last screen of a game is left.
const memoryTicks = 60 * engine.TicksPerSecond

// memory is what a seat knows of its player. It outlasts a visit.
type memory struct {
	last        stage.Last
	preferences model.Preferences
	// until is the last tick on which an empty seat still knows it.
	until int64
}

// RememberedName is the initials last entered at a seat, while it remembers them, or else nothing.
func (l *Lobby) RememberedName(seat model.Seat) string {
	if !l.remembers(seat) {
		return ""
	}
	return l.memories[seat].last.Name
}

func (l *Lobby) remembers(seat model.Seat) bool {
	return l.Taken(seat) || l.parts.Out.Tick() <= l.memories[seat].until
}

// keepMemories runs on every tick of a visit. Only a game prolongs a memory, so looking at select does not.
func (l *Lobby) keepMemories() {
	for seat := range model.AllSeats {
		if l.Taken(seat) && l.places[seat].stage.Game() != nil {
			l.memories[seat].until = l.parts.Out.Tick() + memoryTicks
		}
		if !l.Taken(seat) {
			l.memories[seat].preferences.Language = ""
		}
		l.parts.Panel.SetUpDrop(int(seat), l.upDrop(seat))
	}
}

// upDrop is the player's choice, except that in a game without a hard drop up keeps whatever else it is bound to.
func (l *Lobby) upDrop(seat model.Seat) input.UpDrop {
	if game := l.playing(seat); !l.Taken(seat) || game != nil && !game.Mode.Rules.Drops() {
		return input.UpAsBound
	}
	return l.memories[seat].preferences.UpDrop
}

// forgetIfStale is for a seat that is about to be taken.
func (l *Lobby) forgetIfStale(seat model.Seat) {
	if !l.remembers(seat) {
		l.memories[seat] = memory{}
	}
}

func (l *Lobby) rememberGame(game *play.Game) {
	for _, seat := range game.Seats() {
		last := &l.memories[seat].last
		last.Mode, last.Level = game.Mode.Name, game.Match.Setup().Level
	}
}

func (l *Lobby) preferences() (all [model.Seats]model.Preferences) {
	for seat := range l.memories {
		all[seat] = l.memories[seat].preferences
	}
	return all
}
