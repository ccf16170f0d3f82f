package input

import (
	"slices"

	"bitfall/arcade/engine"
)

const (
	wizardHoldTicks = 5 * engine.TicksPerSecond
	// maxContacts is more than two people can hold at once.
	maxContacts = 128
)

// Panel is the cabinet's controls. Devices report raw changes to it, and Tick
// turns them into a Frame. It is not safe for concurrent use.
type Panel struct {
	settings Settings
	devices  []*device // the keyboard, then the joysticks as they arrived
	seating  seating
	seats    [Seats]seat
	memory   Memory
	// memoryChanged is set until TakeMemory has handed the change out.
	memoryChanged bool
	// players is how many of the seats are in use.
	players int
	// layout gives the character that each scancode types.
	layout map[int]rune

	tick  int64
	clock pollClock
	next  Frame      // what has gathered since the last tick
	held  []*contact // everything that is down, oldest first
	// pressed gathers the coming tick's presses. The wizard reads the last tick's.
	pressed, lastPressed []*contact
	pulsing              []*contact // coin and service switches with edges to count
}

// seat is what the panel knows about one player.
type seat struct {
	steering
	inUse                   *device // where the player's last press came from
	unplugged, wasUnplugged bool
	// leaned is the direction, other than up, that was let go last.
	leaned *contact
	upDrop UpDrop
}

// NewPanel returns a panel with a keyboard and no joysticks.
func NewPanel(settings Settings) *Panel {
	p := &Panel{
		players:     Seats,
		devices:     []*device{newKeyboard()},
		held:        make([]*contact, 0, maxContacts),
		pressed:     make([]*contact, 0, maxContacts),
		lastPressed: make([]*contact, 0, maxContacts),
		pulsing:     make([]*contact, 0, maxContacts),
	}
	p.Apply(settings)
	return p
}

// Apply changes the settings. Coins and held controls carry on, except that a
// held control whose meaning changes does nothing until it is pressed again.
func (p *Panel) Apply(settings Settings) {
	p.settings = settings.clone()
	p.enforcePins()
	p.fillSeats()
}

// Tick returns what the controls did since the last call. It does not allocate.
func (p *Panel) Tick() Frame {
	p.countPulses()
	for _, c := range p.held {
		p.noteHeld(c)
	}
	frame := p.next
	frame.Held |= frame.Pressed
	for i := range p.seats {
		s, out := &p.seats[i], &frame.Seats[i]
		out.Buttons = s.advance(p.settings.Opposites, p.settings.Stick)
		out.Held |= out.Pressed
		out.Unplugged = s.unplugged
		out.Lost, out.Restored = s.unplugged && !s.wasUnplugged, !s.unplugged && s.wasUnplugged
		s.wasUnplugged = s.unplugged
		_, out.CanRumble = p.Motor(i)
	}
	p.next = Frame{}
	p.pressed, p.lastPressed = p.lastPressed[:0], p.pressed
	p.tick++
	return frame
}

// Motor returns the joystick to shake for a player, if rumble is on and it can.
func (p *Panel) Motor(seat int) (DeviceID, bool) {
	if d := p.seats[seat].inUse; d != nil && d.motor && p.settings.Rumble {
		return d.id, true
	}
	return 0, false
}

func (p *Panel) noteHeld(c *contact) {
	ticks := p.tick - c.pressedAt
	stuckAfter := p.settings.CoinStuck.Milliseconds() * engine.TicksPerSecond / 1000
	for i, actions := range c.target.seats {
		if actions.Has(Coin) && p.settings.CoinStuck > 0 && ticks >= stuckAfter {
			p.next.Seats[i].CoinStuck = true
		}
	}
	if c.ignored {
		return
	}
	p.next.Held |= c.target.cabinet
	for i, actions := range c.target.seats {
		p.next.Seats[i].Held |= forMenus(actions)
	}
	// A jammed coin switch is not somebody asking for the wizard.
	if ticks == wizardHoldTicks && c.kind == buttonControl && !c.device.configured && !c.switchTarget().paysIn() {
		p.next.WizardRequested = p.settings.WizardByHold
	}
}

// switchTarget returns what the contact's switch does, under whichever of its names is bound.
func (c *contact) switchTarget() target {
	if d := c.device; c.target == (target{}) {
		for other := range d.all {
			if other.target != (target{}) && d.switchOf(other.control) == d.switchOf(c.control) {
				return other.target
			}
		}
	}
	return c.target
}

// forMenus keeps Up from also meaning a turn or a drop, which menus use to choose.
func forMenus(actions ActionSet) ActionSet {
	if actions.Has(Up) {
		return actions &^ playButtons
	}
	return actions
}

// set records the state of a contact, which may be nil.
func (p *Panel) set(c *contact, down bool) {
	switch {
	case c == nil || c.down == down:
	case down:
		p.press(c)
	default:
		p.silence(c)
		c.down, c.ignored = false, false
		p.held = slices.DeleteFunc(p.held, func(other *contact) bool { return other == c })
	}
}

func (p *Panel) holdIgnored(c *contact) {
	c.down, c.ignored, c.pressedAt = true, true, p.tick
	p.held = append(p.held, c)
}

func (p *Panel) press(c *contact) {
	p.seatByPress(c)
	// A switch that closes again in the tick it opened must not work a menu twice.
	rebound := c.releasedAt == p.tick
	c.down, c.pressedAt = true, p.tick
	p.held = append(p.held, c)
	p.next.Activity = p.next.Activity || c.target != (target{}) || !c.isAxis()
	if !rebound {
		p.next.Pressed |= c.target.cabinet
		if len(p.pressed) < maxContacts {
			p.pressed = append(p.pressed, c)
		}
	}
	p.pulseEdge(c)
	for i, actions := range c.target.seats {
		if !rebound {
			p.next.Seats[i].Pressed |= forMenus(actions)
		}
		if actions&^SetOf(Coin) != 0 {
			p.seats[i].playFrom(c.device)
			p.seats[i].press(actions, p.upStroke(c, i), p.tick)
			if p.showsPlayer(c) {
				p.confirmSeat(c.device)
			}
			if c.device.noStart && c.kind != hatControl && !c.isAxis() && actions&directions == 0 {
				p.next.Seats[i].TappedWithoutStart = true
			}
		}
	}
}

// silence ends whatever a held contact is doing, though it stays down.
func (p *Panel) silence(c *contact) {
	if c.ignored {
		return
	}
	c.ignored, c.releasedAt = true, p.tick
	p.pulseEdge(c)
	for i, actions := range c.target.seats {
		p.seats[i].release(actions, c.isStickDrop(i), p.tick)
		if c.leans(i) {
			p.seats[i].leaned = c
		}
	}
}

func (s *seat) playFrom(d *device) { s.inUse, s.unplugged = d, false }

// upStroke judges a press that may be a stick's hard drop. It is clean only if
// that same stick has pointed nowhere else during this tick.
func (p *Panel) upStroke(c *contact, seat int) stroke {
	if !c.isStickDrop(seat) {
		return buttonStroke
	}
	if p.seats[seat].upDrop == UpDropsDiagonally {
		return cleanStroke
	}
	if last := p.seats[seat].leaned; last != nil && last.releasedAt == p.tick && c.sameStick(last) {
		return rolledStroke
	}
	for _, other := range p.held {
		if other != c && !other.ignored && other.leans(seat) && c.sameStick(other) {
			return rolledStroke
		}
	}
	return cleanStroke
}

func (c *contact) isStickDrop(seat int) bool {
	actions := c.target.seats[seat]
	return actions.Has(Drop) && (actions.Has(Up) || c.isStick())
}

func (c *contact) leans(seat int) bool { return c.target.seats[seat]&SetOf(Left, Right, Down) != 0 }

func (c *contact) sameStick(other *contact) bool {
	return c.device == other.device && c.kind == other.kind
}
