// Package signin is what the lobby and players' phones know of each other. It is plain data, and one interface.
package signin

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
)

// Phones is a joined cabinet's way to its players' phones. No call waits or allocates.
type Phones interface {
	// Report tells of a change at a seat. If it is not taken, the lobby tries again on the next tick.
	Report(model.Seat, Sitting) (taken bool)
	// News is the latest for a seat, or nil. It may be about a Sitting that is over.
	News(model.Seat) *News
}

// Sitting is one player's time at a seat, from Start until the seat is empty again.
type Sitting struct {
	// Number differs for each. It is 0 for an empty seat.
	Number   int64
	Choosing bool
	// Results is the game whose results are on show, or 0.
	Results ledger.ID
	// Player is who the lobby has signed in, or nil. Preferences are the seat's.
	Player      *Player
	Preferences model.Preferences
	Settings    *model.Settings
}

// News never changes once it has been given.
type News struct {
	Sitting int64
	// Code signs the seat in. Awaited says that a phone has read it, and has yet to use it.
	Code    *model.QR
	Awaited bool
	Player  *Player
	// GameCode leads to the page of Game.
	Game     ledger.ID
	GameCode *model.QR
}

// Player is someone who has signed in.
type Player struct {
	ID, Name string
	// Initials stand for the Name in the cabinet's own tables.
	Initials string
	// Preferences count only where they are Chosen.
	Preferences model.Preferences
	Chosen      Chosen
	// Bests has one game for each table. It belongs to the lobby once the Player has been News.
	Bests []ledger.Game
}

// Chosen says which of some preferences a player has ever set.
type Chosen struct{ Handling, UpDrop, Language bool }

// BestIn is the player's best game in a table.
func (p *Player) BestIn(table ledger.Table) (best ledger.Game, known bool) {
	if i := p.indexOf(table); i >= 0 {
		return p.Bests[i], true
	}
	return best, false
}

// Played keeps a game, if it is the best of its table, for the rest of the sitting to compare with.
func (p *Player) Played(game ledger.Game) {
	switch i := p.indexOf(game.Table); {
	case !game.Ranked():
	case i < 0:
		p.Bests = append(p.Bests, game)
	case Beats(game, p.Bests[i]):
		p.Bests[i] = game
	}
}

func (p *Player) indexOf(table ledger.Table) int {
	return slices.IndexFunc(p.Bests, func(best ledger.Game) bool { return best.Table == table })
}

// Beats reports whether a game ranks above another of its table.
func Beats(game, other ledger.Game) bool {
	own, others := game.SortKey(), other.SortKey()
	return game.Ranked() && slices.Compare(own[:], others[:]) < 0
}
