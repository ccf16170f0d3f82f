package arcade

import (
	"context"
	"fmt"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/pacer"
)

// Clock is monotonic time, from any origin.
type Clock interface {
	Now() time.Duration
	Sleep(time.Duration)
}

// Devices are the keyboards and joysticks.
type Devices interface {
	// Poll reports every change since the last call.
	Poll(*input.Panel)
	// Rumble shakes a seat's controller, with a strength from 0 to 1.
	Rumble(seat int, strength float64, length time.Duration)
}

// Observer is told of every tick, on the frame loop's thread. It must not block.
type Observer interface {
	Observe(*View)
}

// Display shows the cabinet. It observes every tick, but is asked to draw only the last of each frame.
type Display interface {
	Observer
	// Draw prepares a frame. Present shows it, and may wait for the monitor.
	Draw(*View) error
	Present()
	// VSync reports whether Present is meant to wait. Some drivers do not, even so.
	VSync() bool
}

// Machine is the outside world of a Loop.
type Machine struct {
	Clock     Clock
	Devices   Devices
	Display   Display
	Observers []Observer
}

const (
	// More than maxPanics panics in a row, each within panicMemory of the last, is a fault that will not clear.
	maxPanics   = 3
	panicMemory = time.Minute
	// maxUndrawn frames may fail in a row, while a monitor or a driver comes back.
	maxUndrawn = 10 * engine.TicksPerSecond
)

// Loop runs a cabinet in real time: wait, read the controls, tick, draw, present.
// Nothing is drawn between ticks, so every frame shows every press made before it began.
type Loop struct {
	cabinet *Cabinet
	machine Machine
	pacer   pacer.Pacer

	panics    int
	lastPanic time.Duration
	undrawn   int
}

// NewLoop connects a cabinet to a machine.
func NewLoop(cabinet *Cabinet, machine Machine) *Loop {
	cabinet.reviewer.RealTime = true
	return &Loop{cabinet: cabinet, machine: machine, pacer: pacer.New(machine.Clock.Now())}
}

// Run plays frames until the context ends or the cabinet is done.
func (l *Loop) Run(ctx context.Context) error {
	defer l.cabinet.Close()
	for ctx.Err() == nil && !l.cabinet.Done() {
		if err := l.Frame(); err != nil {
			return err
		}
	}
	return nil
}

// Frame waits until the next frame is due, and shows it.
func (l *Loop) Frame() (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = l.survive(fmt.Sprint(reason))
		}
	}()
	m, c := &l.machine, l.cabinet
	if wait := l.pacer.Due() - m.Clock.Now(); wait > 0 {
		m.Clock.Sleep(wait)
	}
	started := m.Clock.Now()
	m.Devices.Poll(c.panel)
	for range l.pacer.Begin(started) {
		l.tick()
	}
	if err := m.Display.Draw(&c.view); err != nil {
		return l.skipFrame(err)
	}
	l.undrawn = 0
	drawn := m.Clock.Now()
	m.Display.Present()
	shown := m.Clock.Now()
	c.frames.Add(shown, drawn-started, l.pacer.Following())
	l.pacer.End(started, drawn, shown, m.Display.VSync())
	return nil
}

func (l *Loop) tick() {
	m, c := &l.machine, l.cabinet
	view := c.Tick(c.panel.Tick())
	for _, observer := range m.Observers {
		observer.Observe(view)
	}
	m.Display.Observe(view)
	for seat := range model.AllSeats {
		if shake := c.out.Rumble(seat); shake.Length > 0 && c.in.Seats[seat].CanRumble {
			m.Devices.Rumble(int(seat), shake.Strength, shake.Length)
		}
	}
}

func (l *Loop) skipFrame(cause error) error {
	l.pacer = pacer.New(l.machine.Clock.Now() + TickLength)
	l.undrawn++
	switch {
	case l.undrawn == 1:
		l.cabinet.log.Warn("cannot draw; trying again", "error", cause)
	case l.undrawn > maxUndrawn:
		return fmt.Errorf("the picture is lost: %w", cause)
	}
	return nil
}

func (l *Loop) survive(reason string) error {
	l.cabinet.rescue(reason)
	now := l.machine.Clock.Now()
	if now-l.lastPanic > panicMemory {
		l.panics = 0
	}
	l.panics, l.lastPanic = l.panics+1, now
	if l.panics > maxPanics {
		return fmt.Errorf("giving up after %d panics in a row: %s", l.panics, reason)
	}
	return nil
}
