// Package line carries linked play between the frame loop and the hub.
package line

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

// room is how many messages of a kind may wait. Each repeats all that matters of those before, so the oldest can go.
const room = 8

// Line is a link.Feature on its goroutines, and a linked.Line in the frame loop.
type Line struct {
	connected atomic.Bool
	statuses  chan wire.LinkStatus
	buttons   chan wire.LinkButtons
	boards    chan wire.LinkBoard
	frames    chan wire.LinkFrames
}

// New returns a line that is not connected.
func New() *Line {
	return &Line{
		statuses: make(chan wire.LinkStatus, 1), buttons: make(chan wire.LinkButtons, room),
		boards: make(chan wire.LinkBoard, 1), frames: make(chan wire.LinkFrames, room),
	}
}

// Serve implements link.Feature.
func (l *Line) Serve(ctx context.Context, conn *bus.Conn) error {
	if err := bus.Hear(conn, func(board wire.LinkBoard) { put(l.boards, board) }); err != nil {
		return err
	}
	if err := bus.Hear(conn, func(frames wire.LinkFrames) { put(l.frames, frames) }); err != nil {
		return err
	}
	take(l.statuses) // one left from the last connection could ask for a match that nobody now waits for
	l.connected.Store(true)
	defer l.connected.Store(false)
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case status := <-l.statuses:
			err = conn.Tell(status)
		case buttons := <-l.buttons:
			err = conn.Tell(buttons)
		}
		if err != nil {
			return err
		}
	}
}

// Connected implements linked.Line.
func (l *Line) Connected() bool { return l.connected.Load() }

// FirstTicket implements linked.Line.
func (*Line) FirstTicket() wire.LinkTicket { return wire.LinkTicket(rand.Uint64()) }

// SendStatus implements linked.Line.
func (l *Line) SendStatus(status wire.LinkStatus) { put(l.statuses, status) }

// SendButtons implements linked.Line.
func (l *Line) SendButtons(buttons wire.LinkButtons) { put(l.buttons, buttons) }

// Board implements linked.Line.
func (l *Line) Board() (wire.LinkBoard, bool) { return take(l.boards) }

// Frames implements linked.Line.
func (l *Line) Frames() (wire.LinkFrames, bool) { return take(l.frames) }

// put never waits: it makes room by dropping the oldest.
func put[M wire.Message](queue chan M, message M) {
	if len(queue) == cap(queue) {
		take(queue)
	}
	select {
	case queue <- message:
	default:
	}
}

func take[M wire.Message](queue chan M) (message M, ok bool) {
	select {
	case message = <-queue:
		return message, true
	default:
		return message, false
	}
}
