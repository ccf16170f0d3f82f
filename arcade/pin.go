package arcade

import (
	"strings"

	"bitfall/arcade/engine"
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
	wrong       int
	lockedUntil int64
}

// pinEntry asks for the PIN a digit at a time, with the stick or two buttons.
type pinEntry struct {
	admit func() state
	// digits are those entered, and then the one on offer.
	digits []byte
	left   int
	repeat repeater
}

// behindPIN is the state that admit gives, or the PIN screen that leads to it.
func (c *Cabinet) behindPIN(admit func() state) state {
	if c.settings.Cabinet.PIN == "" {
		return admit()
	}
	return &pinEntry{admit: admit, digits: []byte{'0'}, left: (len(c.settings.Cabinet.PIN) + 1) * pinDigitTicks}
}

func (p *pinEntry) update(c *Cabinet) state {
	keys, offered := c.menuKeys(&p.repeat), &p.digits[len(p.digits)-1]
	if keys.next {
		keys.vertical = -1
	}
	fresh := p.repeat.held <= 1
	switch p.left--; {
	case p.left <= 0 || keys.back || fresh && keys.sideways < 0 && len(p.digits) == 1:
		return c.leaveOperator()
	case c.view.Tick < c.guard.lockedUntil:
		return p
	case keys.vertical != 0:
		*offered = '0' + byte(wrap(int(*offered-'0')-keys.vertical, 10))
	case fresh && keys.sideways < 0:
		p.digits = p.digits[:len(p.digits)-1]
	case !keys.choose && (!fresh || keys.sideways == 0):
		return p
	case len(p.digits) < len(c.settings.Cabinet.PIN):
		p.digits = append(p.digits, '0')
	default:
		return p.judge(c)
	}
	c.sound(SoundMenuMove)
	return p
}

func (p *pinEntry) judge(c *Cabinet) state {
	if string(p.digits) == c.settings.Cabinet.PIN {
		c.guard = pinGuard{}
		c.sound(SoundMenuSelect)
		return p.admit()
	}
	if c.guard.wrong++; c.guard.wrong >= pinTries {
		c.guard.lockedUntil = c.view.Tick + pinLockTicks
	}
	c.sound(SoundRefuse)
	p.digits = append(p.digits[:0], '0')
	return p
}

func (p *pinEntry) show(c *Cabinet, v *View) {
	entered := len(p.digits) - 1
	toCome := max(len(c.settings.Cabinet.PIN)-len(p.digits), 0)
	v.Screen = ScreenOperator
	v.Menu = Menu{
		Title: "ENTER PIN", Cursor: -1, Countdown: secondsLeft(p.left),
		Text: strings.Repeat("* ", entered) + string(p.digits[entered]) + strings.Repeat(" -", toCome),
		Hint: "UP, DOWN OR SERVICE: DIGIT   RIGHT OR TEST: NEXT",
	}
	switch {
	case c.view.Tick < c.guard.lockedUntil:
		v.Menu.Text, v.Menu.Help = "LOCKED", "Too many wrong tries. Wait a minute."
	case c.guard.wrong > 0:
		v.Menu.Help = "The last PIN was wrong."
	}
}
