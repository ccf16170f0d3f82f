package runner

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/replay"
)

// Person is whoever stands at a seat.
type Person struct {
	// Controls is the seat's part of the current tick.
	Controls *input.SeatFrame
	// stale are buttons that closed a menu, and are ignored until released.
	stale engine.Buttons
}

// Buttons implements Controller.
func (p *Person) Buttons(*engine.Match, engine.Side) (engine.Buttons, bool) {
	p.NoteReleases()
	return p.Controls.Buttons &^ p.stale, true
}

// NoteReleases is for a tick in which the game stands still. A button that is let go is ignored no longer.
func (p *Person) NoteReleases() { p.stale &= p.Controls.Buttons }

// IgnoreHeld keeps the press that closed a menu from the game. A direction stays, since it may be charging a shift.
func (p *Person) IgnoreHeld() { p.stale = p.Controls.Buttons &^ (engine.Left | engine.Right) }

// Bot is the CPU.
type Bot struct {
	Player *bot.Player
	// From is the step before which it holds nothing.
	From int
}

// Buttons implements Controller.
func (b Bot) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	if m.Steps() < b.From {
		return 0, true
	}
	return b.Player.Buttons(m.Game(side)), true
}

// track is one side of a replay.
type track struct{ cursor replay.Cursor }

func (t *track) Buttons(*engine.Match, engine.Side) (engine.Buttons, bool) { return t.cursor.Next() }
