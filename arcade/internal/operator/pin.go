package operator

import (
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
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

// pinEntry asks for the PIN a digit at a time, with the stick or two buttons.
type pinEntry struct {
	in       *input.Frame
	out      *model.Outbox
	settings settings.Source
	guard    *pinGuard
	admit    screen.Route
	abandon  func(ticks int) screen.State
	// fromPanel says that anyone could have opened the screen, so it gives way to a player.
	fromPanel bool
	// digits are those entered, and then the one on offer.
	digits []byte
	// stepped says that a digit has been changed. Until then the presses are those of someone who wants a game.
	stepped    bool
	age, limit int
	repeat     controls.Repeater
}

func (*pinEntry) Traits() screen.Traits { return screen.Traits{Operator: true} }

func (p *pinEntry) locked() bool { return p.out.Tick() < p.guard.lockedUntil }

func (p *pinEntry) Update() screen.State {
	keys, offered := menu.ReadKeys(p.in, &p.repeat), &p.digits[len(p.digits)-1]
	if keys.Next {
		keys.Vertical = -1
	}
	if p.repeat.Repeating() {
		keys.Sideways = 0
	}
	p.age++
	switch {
	case p.age >= p.limit || keys.Back || keys.Sideways < 0 && len(p.digits) == 1:
		return p.abandon(p.age)
	case p.fromPanel && (controls.Coins(p.in) > 0 || p.locked() && keys.Choose):
		return p.abandon(p.age)
	case p.locked():
		return p
	case keys.Vertical != 0:
		*offered = '0' + byte(controls.Wrap(int(*offered-'0')-keys.Vertical, 10))
		p.stepped = true
	case keys.Sideways < 0:
		p.digits = p.digits[:len(p.digits)-1]
	case !keys.Choose && keys.Sideways == 0:
		return p
	case len(p.digits) < len(p.settings().Cabinet.PIN):
		p.digits = append(p.digits, '0')
	default:
		return p.judge()
	}
	p.out.Sound(model.SoundMenuMove)
	return p
}

func (p *pinEntry) judge() screen.State {
	if string(p.digits) == p.settings().Cabinet.PIN {
		*p.guard = pinGuard{}
		p.out.Sound(model.SoundMenuSelect)
		return p.admit()
	}
	if !p.stepped {
		return p.abandon(p.age)
	}
	p.guard.wrong++
	if p.guard.wrong >= pinTries {
		p.guard.lockedUntil = p.out.Tick() + pinLockTicks
	}
	p.out.Sound(model.SoundRefuse)
	p.digits, p.stepped = append(p.digits[:0], '0'), false
	return p
}

func (p *pinEntry) Show(v *model.View) {
	l, entered := v.Language, len(p.digits)-1
	toCome := max(len(p.settings().Cabinet.PIN)-len(p.digits), 0)
	v.Screen = model.ScreenOperator
	v.Menu = model.Menu{
		Title: l.Say("pin.title"), Cursor: -1, Countdown: model.SecondsLeft(p.limit - p.age), Hint: l.Say("pin.hint"),
		Text: strings.Repeat("* ", entered) + string(p.digits[entered]) + strings.Repeat(" -", toCome),
	}
	switch {
	case p.locked():
		v.Menu.Text, v.Menu.Help = l.Say("pin.locked"), l.Say("pin.too_many")
	case p.guard.wrong > 0:
		v.Menu.Help = l.Say("pin.wrong")
	}
}
