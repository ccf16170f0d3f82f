package arcade

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// answerTicks is how long a player has to turn down the other's choice of versus.
const answerTicks = 5 * engine.TicksPerSecond

// choosing is a player on the select screen. The credit is promised, not yet spent.
type choosing struct {
	offered []*Mode
	cursor  int
	level   int
	left    int
	repeat  repeater
	// decided waits for the other seat, and challenged is being waited for.
	decided, challenged, declined bool
}

func newChoosing(c *Cabinet, seat int) *choosing {
	ch := &choosing{left: ticks(c.settings.Timers.Select)}
	ch.refresh(c, seat)
	return ch
}

// mode is the highlighted mode. It is nil only if a change of settings left nothing to offer.
func (ch *choosing) mode() *Mode {
	if len(ch.offered) == 0 {
		return nil
	}
	return ch.offered[ch.cursor]
}

// refresh follows the settings and the other seat: versus needs both wells, so it is not offered beside a game.
func (ch *choosing) refresh(c *Cabinet, seat int) {
	was := ch.mode()
	besideGame := c.visit.playAt(other(seat)) != nil
	ch.offered = ch.offered[:0]
	for _, name := range c.settings.Cabinet.Modes {
		if mode := c.settings.Mode(name); mode.Rules.Versus == nil || !besideGame {
			ch.offered = append(ch.offered, mode)
		}
	}
	ch.cursor = slices.IndexFunc(ch.offered, func(m *Mode) bool { return was != nil && m.Name == was.Name })
	if ch.cursor < 0 {
		ch.left = max(ch.left, answerTicks)
		ch.highlight(0)
	} else {
		ch.adjustLevel(0)
	}
}

func (ch *choosing) highlight(cursor int) {
	ch.cursor, ch.decided, ch.challenged = cursor, false, false
	if mode := ch.mode(); mode != nil {
		ch.level = mode.StartLevel
	}
}

func (ch *choosing) adjustLevel(by int) {
	ch.level = min(max(ch.level+by, ch.mode().MinLevel), ch.mode().MaxLevel)
}

func (ch *choosing) update(c *Cabinet, seat int) stage {
	ch.refresh(c, seat)
	if ch.mode() == nil {
		return nil
	}
	in := &c.in.Seats[seat]
	pressed := ch.repeat.presses(in.Held, in.Pressed)
	ch.steer(c, pressed)
	// A player who has paid gets a game when time runs out. In free play, nobody is there.
	free := c.price() == 0
	if free && pressed != 0 {
		ch.left = ticks(c.settings.Timers.Select)
	}
	ch.left--
	switch {
	case ch.decided:
	case confirms(pressed) || ch.left <= 0 && (!free || ch.challenged):
		ch.decided = true
		c.sound(SoundMenuSelect)
		ch.invite(c, seat)
	case ch.left <= 0:
		return nil
	default:
		return ch
	}
	return ch.begin(c, seat)
}

func (ch *choosing) steer(c *Cabinet, pressed input.ActionSet) {
	cursor, level := ch.cursor, ch.level
	if step := axis(pressed, input.Up, input.Down); step != 0 {
		// Only once, or two seats could keep each other here for ever.
		if ch.challenged && !ch.declined {
			ch.left, ch.declined = max(ch.left, 2*answerTicks), true
		}
		ch.highlight(wrap(ch.cursor+step, len(ch.offered)))
	}
	ch.adjustLevel(axis(pressed, input.Left, input.Right))
	if cursor != ch.cursor || level != ch.level {
		c.sound(SoundMenuMove)
	}
}

// invite moves the other player's cursor to the versus mode just chosen.
func (ch *choosing) invite(c *Cabinet, seat int) {
	rival, ok := c.visit.seats[other(seat)].(*choosing)
	if !ok || rival.decided || ch.mode().Rules.Versus == nil {
		return
	}
	if cursor := slices.Index(rival.offered, ch.mode()); cursor >= 0 {
		rival.highlight(cursor)
		rival.challenged, rival.left = true, min(rival.left, answerTicks)
		c.sound(SoundChallenger)
	}
}

// begin starts the chosen game, or stays while the other seat is not ready for it.
func (ch *choosing) begin(c *Cabinet, seat int) stage {
	v, mode, format, players := c.visit, ch.mode(), engine.Solo, 1
	if mode.Rules.Versus != nil {
		rival, choosingToo := v.seats[other(seat)].(*choosing)
		switch {
		case v.seats[other(seat)] == nil:
			format = engine.Ladder
		case choosingToo && rival.decided:
			format, players = engine.Duel, 2
		default:
			return ch
		}
	}
	// The operator may have cleared the credits, or ended free play, meanwhile.
	if c.ledger.Credits() < players*c.price() {
		c.sound(SoundRefuse)
		return nil
	}
	return v.startPlay(c, seat, mode, ch.level, format, players*c.price())
}

func (ch *choosing) show(c *Cabinet, _ int, s *Station) {
	mode := ch.mode()
	if mode == nil {
		return
	}
	s.Stage, s.Mode, s.Table = StageChoosing, mode, &c.tables.of(c, mode).allTime
	s.Choice = Choice{Modes: ch.offered, Cursor: ch.cursor, Level: ch.level, Decided: ch.decided}
	switch {
	case ch.decided:
		s.Message = "WAITING FOR THE OTHER PLAYER"
		return
	case ch.challenged:
		s.Message = "CHALLENGED! PRESS START"
	default:
		s.Message = "PRESS START TO PLAY"
	}
	s.Countdown = secondsLeft(ch.left)
}
