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
	p.stale &= p.Controls.Buttons
	return p.Controls.Buttons &^ p.stale, true
}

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

// Ladder is a ladder's opponents, each a skill above the last. The zero Ladder is ready to play.
type Ladder struct {
	opponent int
	player   *bot.Player
}

// Buttons implements Controller.
func (l *Ladder) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	// The next opponent sits down when its round begins, not while the last one's defeat is on show.
	if beaten, _ := m.Beaten(); l.opponent <= beaten && m.Interval() == 0 {
		l.opponent = beaten + 1
		l.player = bot.New(bot.Skill(l.opponent), m.Setup().Seed+uint64(l.opponent))
	}
	return l.player.Buttons(m.Game(side)), true
}

// Opponent is the one now playing, from 1.
func (l *Ladder) Opponent() int { return max(l.opponent, 1) }

// track is one side of a replay.
type track struct{ cursor replay.Cursor }

func (t *track) Buttons(*engine.Match, engine.Side) (engine.Buttons, bool) { return t.cursor.Next() }
