package input

import (
	"slices"

	"bitfall/arcade/engine"
)

const (
	// noisyPresses of one axis, while everybody is asked to keep still, mark it as noise.
	noisyPresses = 3
	// centredTicks is how long an axis must stay near its centre to have been let go, and not be passing through.
	centredTicks = engine.TicksPerSecond / 5
	nearCentre   = 32768 / 4
	// restingTicks at one end, straight from the other, show that an axis rests there.
	restingTicks = 3 * engine.TicksPerSecond
)

// listener turns a panel's presses into the wizard's answers: one for each thing that a hand does.
type listener struct {
	panel   *Panel
	stirred map[*contact]int
	// unsure is the low half of an axis that has come on. A stick springs back from there,
	// and that is an answer. A trigger that read zero until it was first pulled stays, or goes on to its high end.
	unsure *contact
	// All are ticks. Presses are not heard while deaf counts down.
	still, centred, deaf int
}

func newListener(panel *Panel) listener { return listener{panel: panel, stirred: map[*contact]int{}} }

// awaitStillness spends a tick, and reports whether nothing has moved or been held for a second.
func (l *listener) awaitStillness() bool {
	l.still++
	for _, c := range l.panel.lastPressed {
		l.stirred[c]++
		if !l.noisy(c) {
			l.still = 0
		}
	}
	if slices.ContainsFunc(l.panel.held, func(c *contact) bool { return !c.ignored && !c.resting && !l.noisy(c) }) {
		l.still = 0
	}
	return l.still >= restTicks
}

// noteRest takes the axes that are on now, or that trembled, to be untouched.
func (l *listener) noteRest() {
	for _, d := range l.panel.devices {
		for c := range d.all {
			c.resting = c.isAxis() && c.down || l.noisy(c)
		}
	}
}

func (l *listener) noisy(c *contact) bool { return c.isAxis() && l.stirred[c] >= noisyPresses }

// listen returns the control that answered in the last tick, if any.
func (l *listener) listen() *contact {
	if l.deaf > 0 {
		l.deaf--
		if l.answerHeld() {
			l.deaf = max(l.deaf, bounceTicks)
		}
		return nil
	}
	for _, c := range l.panel.lastPressed {
		switch {
		case c.resting || c.device.gone || l.isEcho(c):
		case c.mayBeAtRest():
			l.unsure, l.centred = c, 0
		default:
			return l.hear(c)
		}
	}
	if l.sprangBack() {
		return l.hear(l.unsure)
	}
	return nil
}

// hear returns a contact under the name that its device goes by.
func (l *listener) hear(c *contact) *contact {
	l.deaf, l.unsure = bounceTicks, nil
	if pad, ok := c.device.padNameOf(c.control); ok && c.device.class != encoderClass {
		return c.device.contact(pad)
	}
	return c
}

// mayBeAtRest reports whether the contact could be the low end of a trigger.
func (c *contact) mayBeAtRest() bool {
	return c.mayBeTrigger() && c.side == minus && !c.device.contact(c.otherHalf()).resting
}

// sprangBack spends a tick, and reports whether the unsure axis has come to rest at its centre.
func (l *listener) sprangBack() bool {
	c := l.unsure
	if c == nil || c.device.gone {
		return false
	}
	l.centred++
	if value := c.device.axes[c.index]; c.down || value < -nearCentre || value > nearCentre {
		l.centred = 0
	}
	return l.centred >= centredTicks
}

// crossedOver reports whether the contact is one end of a possible trigger, reached straight from the other.
func (c *contact) crossedOver() bool {
	if !c.mayBeTrigger() {
		return false
	}
	left := c.device.contact(c.otherHalf()).releasedAt
	return left >= 0 && c.pressedAt-left <= engine.TicksPerSecond
}

// pulledEnd returns the other half of an axis, if the axis came from there to c and has stayed.
func (l *listener) pulledEnd(c *contact) *contact {
	if !c.down || !c.crossedOver() || l.panel.tick-c.pressedAt < restingTicks {
		return nil
	}
	return c.device.contact(c.otherHalf())
}

// answerHeld reports whether a control pressed in the last two seconds is still
// down. An older one may be stuck, and must not stop the wizard. Nor must a trigger's resting end.
func (l *listener) answerHeld() bool {
	return slices.ContainsFunc(l.panel.held, func(c *contact) bool {
		mayRest := c.resting || c.mayBeAtRest() || c.crossedOver()
		return !c.ignored && !mayRest && l.panel.tick-c.pressedAt < 2*engine.TicksPerSecond
	})
}

// isEcho reports whether a press is only the other name of one that a mapped joystick reports too.
func (l *listener) isEcho(c *contact) bool {
	if c.device.class == encoderClass {
		return c.family() == padFamily
	}
	isPad := func(other *contact) bool {
		return other.device == c.device && other.family() == padFamily && !other.resting
	}
	return c.family() == rawFamily &&
		(slices.ContainsFunc(l.panel.lastPressed, isPad) || slices.ContainsFunc(l.panel.held, isPad))
}
