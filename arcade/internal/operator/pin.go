package operator

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
)

const (
	// pinDigitTicks is allowed for each digit, and presses earn no more.
	pinDigitTicks = 10 * engine.TicksPerSecond
	// After pinTries wrong PINs in a row, each further one shuts the menu for pinLockTicks.
	pinTries     = 3
	pinLockTicks = 60 * engine.TicksPerSecond
)

// pinGuard slows down guessing.
type pinGuard struct {
	wrong int
	// lockedUntil is the tick from which a PIN is taken again.
	lockedUntil int64
}

// pinEntry asks for the PIN.
type pinEntry struct {
	pad      digitPad
	settings settings.Source
	guard    *pinGuard
	admit    screen.Route
	abandon  func(ticks int) screen.State
	// fromPanel says that anyone could have opened the screen, so it gives way to a player.
	fromPanel  bool
	age, limit int
}

func (*pinEntry) Traits() screen.Traits { return screen.Traits{Operator: true} }

func (p *pinEntry) locked() bool { return p.pad.out.Tick() < p.guard.lockedUntil }

func (p *pinEntry) Update() screen.State {
	keys := p.pad.read()
	p.age++
	givesWay := p.fromPanel && (controls.Coins(p.pad.in) > 0 || p.locked() && keys.Choose)
	if p.age >= p.limit || p.pad.backsOut(keys) || givesWay {
		return p.abandon(p.age)
	}
	if p.locked() {
		return p
	}
	pin := p.settings().Cabinet.PIN
	switch given, complete := p.pad.press(keys, len(pin)); {
	case !complete:
	case given == pin:
		*p.guard = pinGuard{}
		p.pad.out.Sound(model.SoundMenuSelect)
		return p.admit()
	case !p.pad.stepped:
		// These were the presses of someone who wants a game.
		return p.abandon(p.age)
	default:
		p.refuse()
	}
	return p
}

func (p *pinEntry) refuse() {
	p.guard.wrong++
	if p.guard.wrong >= pinTries {
		p.guard.lockedUntil = p.pad.out.Tick() + pinLockTicks
	}
	p.pad.out.Sound(model.SoundRefuse)
	p.pad.clear()
}

func (p *pinEntry) Show(v *model.View) {
	p.pad.show(v, "pin.title", len(p.settings().Cabinet.PIN), true)
	v.Menu.Countdown = model.SecondsLeft(p.limit - p.age)
	switch l := v.Language; {
	case p.locked():
		v.Menu.Text, v.Menu.Help = l.Say("pin.locked"), l.Say("pin.too_many")
	case p.guard.wrong > 0:
		v.Menu.Help = l.Say("pin.wrong")
	}
}
