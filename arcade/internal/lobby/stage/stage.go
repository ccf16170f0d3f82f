// Package stage has what one player can be doing: choosing, playing, and so on to entering initials.
//
// A stage sees only its own seat, through a Situation. It says what its player wants with an Intent, and the lobby
// carries that out.
package stage

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/text"
)

// settleTicks ignores the last frantic presses of a game, while its board collapses.
const settleTicks = 75

// Stage is what one player is doing.
type Stage interface {
	Kind() model.Stage
	// Game is the game on show, or nil.
	Game() *play.Game
	// Update runs one tick.
	Update(*Situation) Intent
	// Show describes the stage. It changes nothing.
	Show(*Situation, *model.Station)
}

// Intent is what a stage asks of the lobby.
type Intent uint8

const (
	// Stay asks for nothing.
	Stay Intent = iota
	// Propose asks for the game that has been chosen.
	Propose
	// Insist asks again for a game that has been proposed, and could not begin yet.
	Insist
	// Accept takes what the stage offers.
	Accept
	// Leave ends the stage.
	Leave
)

// Situation is all that a stage may know of the cabinet.
type Situation struct {
	Seat     model.Seat
	Controls *input.SeatFrame
	Language *text.Language
	Settings *model.Settings
	Out      *model.Outbox
	// Panel is only for asking what this seat's controls are.
	Panel *input.Panel
	// Preferences are the player's. Only the select screen changes them.
	Preferences *model.Preferences
	// Last is what this seat played last and who signed it, if that was no more than a minute ago.
	Last Last
	// Age is the ticks in this stage.
	Age int
	// Beside is what the other seat is doing.
	Beside model.Stage
	Purse  Purse
	// Fed says that a coin has just come.
	Fed bool
	// Player is who is signed in, or nil. Phones is zero on a lone cabinet.
	Player *signin.Player
	Phones signin.News
}

// Last is a seat's latest game. Each part is zero if it is not known.
type Last struct {
	Mode  string
	Level int
	Name  string
}

// Alone reports whether the other seat is empty.
func (s *Situation) Alone() bool { return s.Beside == model.StageVacant }

// ofGame is part of every stage that has a game on show.
type ofGame struct{ game *play.Game }

// Game implements Stage.
func (o ofGame) Game() *play.Game { return o.game }
