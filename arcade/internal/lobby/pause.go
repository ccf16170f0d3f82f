package lobby

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/text"
)

// pause holds a lobby still, and draws its menu over it.
type pause struct {
	lobby *Lobby
	items []model.Item
	ids   []text.ID
	// actions go with the items. Each acts on the game of the seat that chose, and reports whether the pause is over.
	actions []func(model.Seat) bool
	// cursor is where the mover put it. The other seat starts again from the top.
	cursor int
	mover  model.Seat
	// The pause ends when left falls to reserved, which keeps time for the count back in.
	left, reserved int
	paid           bool
}

// pauseIfAsked returns a pause if one is asked for and allowed. One seat never pauses the other's own game.
func (l *Lobby) pauseIfAsked() screen.State {
	for seat := range model.AllSeats {
		game, in := l.playing(seat), &l.parts.In.Seats[seat]
		if game == nil {
			continue
		}
		alone := !l.Taken(seat.Other())
		beside := l.playing(seat.Other())
		if in.Lost && alone && !game.Linked() && (!l.paid() || l.allowance.unasked > 0) {
			return l.pause(l.allowance.unasked)
		}
		// Start during a countdown is a second go at the press that began the game.
		byStart := in.Pressed.Has(input.Start) && game.Match.Game(game.Seating.SideOf(seat)).Phase() != engine.Ready &&
			(alone || beside != nil && beside.Match == game.Match)
		if !byStart && !l.parts.In.Pressed.Has(input.Pause) {
			continue
		}
		if l.inLinkedGame() {
			l.parts.Out.Sound(model.SoundRefuse)
			return nil
		}
		spent := l.allowance.asked <= 0 || game.Hidden() && l.allowance.asked <= play.CountInTicks
		if l.paid() && spent {
			l.parts.Out.Sound(model.SoundRefuse)
			return nil
		}
		return l.pause(l.allowance.asked)
	}
	return nil
}

func (l *Lobby) paid() bool {
	return slices.ContainsFunc(l.Games(), func(g *play.Game) bool { return !g.Terms().FreePlay })
}

// pause lasts paidTicks at most, unless every game is free.
func (l *Lobby) pause(paidTicks int) *pause {
	s := l.parts.Settings()
	p := &pause{lobby: l, paid: l.paid(), left: model.Ticks(s.Timers.FreePause)}
	if p.paid {
		p.left = paidTicks
		if slices.ContainsFunc(l.Games(), func(g *play.Game) bool { return !g.Mode.ShowWhenPaused }) {
			p.reserved = min(play.CountInTicks, paidTicks/2)
		}
	}
	offer := func(label text.ID, action func(model.Seat) bool) {
		p.items, p.actions = append(p.items, model.Item{Label: l.sharedLanguage().Say(label)}), append(p.actions, action)
		p.ids = append(p.ids, label)
	}
	offer("pause.resume", func(model.Seat) bool { return true })
	if games := l.Games(); !p.paid && s.Coins.FreePlay && len(games) == 1 && games[0].Format() == engine.Solo {
		offer("pause.restart", l.restart)
	}
	offer("pause.end_game", l.giveUp)
	if s.Cabinet.AllowExit {
		offer("pause.exit", func(model.Seat) bool {
			l.parts.Exit()
			return false
		})
	}
	l.parts.Out.Sound(model.SoundMenuSelect)
	return p
}

func (l *Lobby) restart(seat model.Seat) bool {
	game := l.playing(seat)
	choice, offered := l.again(game)
	if !offered || !l.parts.Till.Free() || l.closing() {
		l.parts.Out.Sound(model.SoundRefuse)
		return false
	}
	game.Discard(seat)
	l.start(seat, choice, engine.Solo, 0)
	return true
}

func (l *Lobby) giveUp(seat model.Seat) bool {
	game := l.playing(seat)
	game.Quit(seat)
	l.conclude(game)
	// Resigning may decide a battle for the other player, whose record belongs in the tick that announces the end.
	if beside := l.playing(seat.Other()); beside != nil && beside.Placed() {
		l.updateSeat(seat.Other())
	}
	return true
}

func (*pause) Traits() screen.Traits { return screen.Traits{} }

func (p *pause) Update() screen.State {
	l := p.lobby
	p.left--
	if p.paid {
		l.allowance.spend(1)
	}
	if p.left <= p.reserved || l.parts.In.Pressed.Has(input.Pause) {
		return p.resume()
	}
	for seat := range model.AllSeats {
		pressed := l.parts.In.Seats[seat].Pressed
		if l.playing(seat) == nil || pressed == 0 {
			continue
		}
		if seat != p.mover {
			p.cursor, p.mover = 0, seat
		}
		if step := controls.Axis(pressed, input.Up, input.Down); step != 0 {
			p.cursor = controls.Wrap(p.cursor+step, len(p.items))
			l.parts.Out.Sound(model.SoundMenuMove)
		} else if controls.Confirms(pressed) {
			return p.choose(seat)
		}
	}
	return p
}

func (p *pause) choose(seat model.Seat) screen.State {
	if over := p.actions[p.cursor](seat); over {
		return p.resume()
	}
	return p
}

func (p *pause) resume() screen.State {
	for seat := range model.AllSeats {
		p.lobby.people[seat].IgnoreHeld()
	}
	p.countIn()
	p.lobby.parts.Out.Sound(model.SoundMenuBack)
	return p.lobby
}

// countIn brings hidden games back. One that has not begun has its own countdown to come.
func (p *pause) countIn() {
	for seat := range model.AllSeats {
		if game := p.lobby.playing(seat); game != nil && !game.Mode.ShowWhenPaused && game.Match.Steps() > 0 {
			game.CountInHidden()
		}
	}
}

// chargeCountIn takes the count back from a pause out of the allowance, since it holds the cabinet too.
func (l *Lobby) chargeCountIn() {
	for seat := range model.AllSeats {
		if game := l.playing(seat); game != nil && game.Hidden() {
			l.allowance.spend(1)
			return
		}
	}
}

func (p *pause) Show(v *model.View) {
	l := p.lobby
	l.Show(v)
	v.Screen, v.Music.Paused = model.ScreenPause, true
	v.Menu = model.Menu{Title: v.Language.Say("pause.title"), Items: p.items}
	v.Menu.Cursor, v.Menu.CursorHalf = p.cursor, p.mover.Half()
	v.Menu.TitleID, v.Menu.ItemIDs = "pause.title", p.ids
	for half := range v.Stations {
		if s := &v.Stations[half]; s.Stage == model.StagePlaying && !s.Mode.ShowWhenPaused {
			s.Hidden = true
			model.SetBanner(s, model.NoBanner)
		}
	}
	if p.paid || p.left <= graceTicks {
		v.Menu.Countdown = model.SecondsLeft(p.left)
	}
	for seat := range model.AllSeats {
		if l.playing(seat) != nil && l.parts.In.Seats[seat].Unplugged {
			v.Notice = v.Language.Say("pause.unplugged")
		}
	}
}
