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
		// Where nothing drops, up keeps whatever else it is bound to.
		upDrop := input.UpAsBound
		if mode := l.modeAt(seat); mode != nil && mode.Rules.HardDrop {
			upDrop = l.memories[seat].preferences.UpDrop
		}
		l.parts.Panel.SetUpDrop(int(seat), upDrop)
	}
}

// modeAt is the mode that a seat has highlighted or on show, or nil.
func (l *Lobby) modeAt(seat model.Seat) *model.Mode {
	s := l.places[seat].stage
	if choosing, ok := s.(*stage.Choosing); ok {
		return choosing.Choice().Mode
	}
	if s == nil || s.Game() == nil {
		return nil
	}
	return s.Game().Mode
}

// forgetIfStale is for a seat that is about to be taken.
func (l *Lobby) forgetIfStale(seat model.Seat) {
	if !l.remembers(seat) {
		l.memories[seat] = memory{}
	}
}

func (l *Lobby) rememberGame(game *play.Game) {
	for _, seat := range game.Seating {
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
