package arcade

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// rescueTicks is the least that a pause lasts when the player did not ask for it.
const rescueTicks = 15 * engine.TicksPerSecond

type pauseChoice uint8

const (
	resumeGame pauseChoice = iota
	restartGame
	endGame
	exitCabinet
)

// pause holds a visit still, and draws its menu over it.
type pause struct {
	visit   *visit
	choices []pauseChoice
	items   []Item
	// cursor is where seat mover put it. The other seat starts again from the top.
	cursor, mover int
	left          int
	paid          bool
}

// wantsPause returns a pause if one is asked for and allowed. One seat never pauses the other's own game.
func (v *visit) wantsPause(c *Cabinet) state {
	for seat := range Seats {
		p, in := v.playAt(seat), &c.in.Seats[seat]
		if p == nil {
			continue
		}
		alone := v.seats[other(seat)] == nil
		if in.Lost && alone {
			return v.pause(c, rescueTicks)
		}
		// Start during a countdown is a second go at the press that began the game.
		byStart := in.Pressed.Has(input.Start) && p.match.Game(0).Phase() != engine.Ready &&
			(alone || p.format() == engine.Duel)
		if !byStart && !c.in.Pressed.Has(input.Pause) {
			continue
		}
		if v.paid() && v.pauseLeft <= 0 {
			c.sound(SoundRefuse)
			return nil
		}
		return v.pause(c, 0)
	}
	return nil
}

func (v *visit) paid() bool {
	for _, p := range v.plays() {
		if !p.terms.FreePlay {
			return true
		}
	}
	return false
}

func (v *visit) pause(c *Cabinet, atLeast int) *pause {
	p := &pause{visit: v, paid: v.paid(), left: ticks(c.settings.Timers.FreePause)}
	if p.paid {
		p.left = max(v.pauseLeft, atLeast)
	}
	p.offer(resumeGame, "RESUME")
	plays := v.plays()
	if !p.paid && c.price() == 0 && len(plays) == 1 && plays[0].format() == engine.Solo {
		p.offer(restartGame, "RESTART")
	}
	p.offer(endGame, "END GAME")
	if c.settings.Cabinet.AllowExit {
		p.offer(exitCabinet, "EXIT")
	}
	c.sound(SoundMenuSelect)
	return p
}

func (p *pause) offer(choice pauseChoice, label string) {
	p.choices, p.items = append(p.choices, choice), append(p.items, Item{Label: label})
}

func (p *pause) update(c *Cabinet) state {
	if p.left--; p.paid {
		p.visit.pauseLeft--
	}
	if p.left <= 0 || c.in.Pressed.Has(input.Pause) {
		return p.resume(c)
	}
	for seat := range Seats {
		if p.visit.playAt(seat) == nil {
			continue
		}
		pressed := c.in.Seats[seat].Pressed
		if pressed != 0 && seat != p.mover {
			p.cursor, p.mover = 0, seat
		}
		if step := axis(pressed, input.Up, input.Down); step != 0 {
			p.cursor = wrap(p.cursor+step, len(p.items))
			c.sound(SoundMenuMove)
		} else if confirms(pressed) {
			return p.choose(c, seat)
		}
	}
	return p
}

// choose acts on the game of the seat that chose, and on no other.
func (p *pause) choose(c *Cabinet, seat int) state {
	v, game := p.visit, p.visit.playAt(seat)
	switch p.choices[p.cursor] {
	case resumeGame:
	case restartGame:
		mode := c.stillOffered(game.mode)
		if mode == nil || c.price() > 0 {
			c.sound(SoundRefuse)
			return p
		}
		game.discarded = true
		game.quit(c, seat)
		v.sit(seat, v.startPlay(c, seat, mode, min(max(game.match.Setup().Level, mode.MinLevel), mode.MaxLevel), engine.Solo, 0))
	case endGame:
		game.quit(c, seat)
		v.sit(seat, game.conclude(c, seat))
	case exitCabinet:
		c.RequestExit()
		return p
	}
	return p.resume(c)
}

func (p *pause) resume(c *Cabinet) state {
	for seat := range Seats {
		p.visit.stale[seat] = c.in.Seats[seat].Buttons &^ (engine.Left | engine.Right)
	}
	c.sound(SoundMenuBack)
	return p.visit
}

func (p *pause) show(c *Cabinet, v *View) {
	p.visit.show(c, v)
	v.Screen, v.Music.Paused = ScreenPause, true
	v.Menu = Menu{Title: "PAUSED", Items: p.items, Cursor: p.cursor}
	if p.paid || p.left <= rescueTicks {
		v.Menu.Countdown = secondsLeft(p.left)
	}
	for seat := range Seats {
		if p.visit.playAt(seat) != nil && c.in.Seats[seat].Unplugged {
			v.Notice = "CONTROLLER UNPLUGGED: PLUG IT BACK IN"
		}
	}
}
