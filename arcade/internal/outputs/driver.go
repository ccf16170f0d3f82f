// Package outputs drives the start lamps, the coin meters and the lockout, through Linux's LED devices and MAME's
// network protocol. The frame loop only leaves word of what it wants; a goroutine does the switching.
package outputs

import (
	"cmp"
	"log/slog"
	"os"
	"sync"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// closeTime is the longest that a stuck device may hold up the exit.
const closeTime = time.Second

// wishes is what the cabinet wants of its outputs.
type wishes struct {
	settings model.OutputSettings
	// started says that the first tick has been seen.
	started bool
	lamps   [model.Seats]model.Lamp
	lockout bool
	// steps, flashes and wantsList are requests that have not been taken yet.
	steps     [model.Outputs]int
	flashes   [model.Outputs]bool
	wantsList bool
}

// Driver is an arcade.Observer. No method but Close blocks.
type Driver struct {
	wake, stop, stopped chan struct{}

	// mu is never held across a write.
	mu       sync.Mutex
	wishes   wishes
	leds     []string
	warnings []text.Message
}

// LEDDir is the folder of LED devices, unless BITFALL_LEDS names another.
func LEDDir() string { return cmp.Or(os.Getenv("BITFALL_LEDS"), "/sys/class/leds") }

// Open touches nothing that the settings do not name. Steps that a meter is owed are kept in dataDir.
func Open(ledDir, dataDir string, log *slog.Logger) *Driver {
	d := &Driver{wake: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(d.stopped)
		d.run(newBoard(ledDir, dataDir, log))
	}()
	return d
}

// Observe takes a tick's events.
func (d *Driver) Observe(v *model.View) {
	d.wish(func(w *wishes) {
		w.settings, w.started = v.Settings.Outputs, true
		for i := range v.Events {
			switch e := &v.Events[i]; e.Kind {
			case model.EventLamp:
				w.lamps[e.Seat] = e.Lamp
			case model.EventLockout:
				w.lockout = e.On
			case model.EventMeter:
				w.steps[model.CoinMeter1+model.Output(e.Slot-1)]++
			default:
			}
		}
	})
}

// Flash steps a meter once, and flashes any other output for a while.
func (d *Driver) Flash(output model.Output) {
	d.wish(func(w *wishes) {
		if output.IsMeter() {
			w.steps[output]++
		} else {
			w.flashes[output] = true
		}
	})
}

// LEDs names the devices as they were last seen, and asks for another look.
func (d *Driver) LEDs() (names []string) {
	d.wish(func(w *wishes) { names, w.wantsList = d.leds, true })
	return names
}

// Warnings say what cannot be driven.
func (d *Driver) Warnings() []text.Message {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.warnings
}

// Close puts the lamps out and locks coins out, since nothing would count them.
func (d *Driver) Close() {
	close(d.stop)
	select {
	case <-d.stopped:
	case <-time.After(closeTime):
	}
}

func (d *Driver) wish(change func(*wishes)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	before := d.wishes
	change(&d.wishes)
	if d.wishes != before {
		select {
		case d.wake <- struct{}{}:
		default:
		}
	}
}

func (d *Driver) take() wishes {
	d.mu.Lock()
	defer d.mu.Unlock()
	w := d.wishes
	d.wishes = wishes{settings: w.settings, started: w.started, lamps: w.lamps, lockout: w.lockout}
	return w
}

// run sets no timer while nothing is wired.
func (d *Driver) run(b *board) {
	var due <-chan time.Time
	for {
		select {
		case <-d.wake:
		case <-due:
		case <-d.stop:
			time.Sleep(b.meters.pulseLeft())
			b.close(d.take())
			return
		}
		due = nil
		if wait, wired := b.update(d.take()); wired {
			due = time.After(wait)
		}
		d.mu.Lock()
		d.leds, d.warnings = b.names, b.warnings
		d.mu.Unlock()
	}
}
