// Package camera shows a cabinet's games to the hub's pages, while somebody is watching them.
package camera

import (
	"context"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/rivals"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// Camera is a link.Feature, and an Observer of the frame loop.
//
// Its one shot belongs to whoever last took it from a channel. Serve leaves it in blank when it wants a picture, and
// the frame loop returns it in taken, where there is always room. So a frame that is not watched only finds a
// channel empty, and no frame waits for the network.
type Camera struct {
	blank, taken chan *shot
	// out says that the shot is in a channel, or with the frame loop. Only Serve uses it, and the shot.
	out  bool
	shot shot
}

// New returns a camera that nobody is watching.
func New() *Camera { return &Camera{blank: make(chan *shot, 1), taken: make(chan *shot, 1)} }

// Observe follows each tick of a cabinet. It never waits or allocates.
func (c *Camera) Observe(v *model.View) {
	select {
	case s := <-c.blank:
		s.take(v)
		c.taken <- s
	default:
	}
}

// ObserveMatch is Observe for a simulated cabinet, which has no View. The names are by side, and those left out
// are the CPU's. A nil match is none.
func (c *Camera) ObserveMatch(mode *model.Mode, match *engine.Match, names ...string) {
	select {
	case s := <-c.blank:
		s.count = 0
		if match != nil {
			game := s.add(mode, match)
			for side := range match.Sides() {
				if int(side) < len(names) {
					game.wells[side].Name = names[side]
				} else if rival, isCPU := rivals.At(match, 1, side); isCPU {
					game.wells[side].Name = text.English().Say(rival.Name())
				}
			}
			game.wells[0].Seat = 1
		}
		c.taken <- s
	default:
	}
}

// Serve implements link.Feature.
func (c *Camera) Serve(ctx context.Context, conn *bus.Conn) error {
	a := newAudience()
	if err := bus.Hear(conn, a.hear); err != nil {
		return err
	}
	// A shot that was asked for on the last connection may be of any age.
	if c.out && !c.await(ctx) {
		return nil
	}
	var sent shot
	var sentAt time.Time
	for a.await(ctx) {
		c.out = true
		c.blank <- &c.shot
		if !c.await(ctx) {
			break
		}
		due := c.shot.count > 0 && time.Since(sentAt) >= wire.GlanceInterval
		if a.takeNewcomer() && c.shot.count > 0 || due || !c.shot.resembles(&sent, a.isClose()) {
			sent, sentAt = c.shot, time.Now()
			if err := conn.Tell(sent.message()); err != nil {
				return err
			}
		}
		a.rest(ctx)
	}
	return nil
}

// await reports whether the frame loop returned the shot before the context ended.
func (c *Camera) await(ctx context.Context) bool {
	select {
	case <-c.taken:
		c.out = false
		return true
	case <-ctx.Done():
		return false
	}
}
