package lobby

import "bitfall/arcade/internal/model"

// While a tournament waits for the cabinet, the games that were paid for go on to their end, and no other begins.

func (l *Lobby) closing() bool { return l.parts.Closing != nil && l.parts.Closing() }

// clearIfClosing sends away whoever has yet to spend a credit, and a champion who has no ladder to go back to.
func (l *Lobby) clearIfClosing() {
	if !l.closing() {
		return
	}
	for seat := range model.AllSeats {
		if doing := l.doing(seat); doing == model.StageChoosing || doing == model.StageChampion && l.interrupted == nil {
			l.vacate(seat)
		}
	}
}
