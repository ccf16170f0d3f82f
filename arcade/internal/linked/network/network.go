// Package network joins cabinets to a referee in memory, in time that passes only when told to. It is for
// screenshots and tests.
package network

import (
	"slices"
	"strconv"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/linked/referee"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/internal/wire"
)

// Network is a hub and the cables to it.
type Network struct {
	// Referee is nil while the hub is off.
	Referee *referee.Referee
	ports   []*Port
	seeds   engine.Random
	// now is the time, and ticked that of the referee's last tick.
	now, ticked time.Duration
}

// New returns a network whose hub is on.
func New(seed uint64) *Network {
	n := &Network{seeds: engine.Random(seed)}
	n.StartHub()
	return n
}

// StartHub starts a hub that remembers nothing.
func (n *Network) StartHub() { n.Referee = referee.New(n.send, engine.Random(n.seeds.Next())) }

// Now is the time since New.
func (n *Network) Now() time.Duration { return n.now }

// Plug connects a port.
func (n *Network) Plug(p *Port) {
	p.ID, p.network = wire.CabinetID(strconv.Itoa(len(n.ports))), n
	n.ports = append(n.ports, p)
}

// Advance lets time pass until a moment.
func (n *Network) Advance(to time.Duration) {
	for _, p := range n.ports {
		p.dispatch()
	}
	for n.ticked+pacer.TickLength <= to {
		n.ticked += pacer.TickLength
		n.deliver(n.ticked)
		if n.Referee != nil {
			n.Referee.Tick(pacer.TickLength)
		}
	}
	n.deliver(to)
}

func (n *Network) deliver(now time.Duration) {
	n.now = now
	for _, p := range n.ports {
		p.Up.deliver(now, func(message wire.Message) {
			if status, ok := message.(wire.LinkStatus); ok && n.Referee != nil {
				n.Referee.Status(p.ID, status)
			} else if buttons, ok := message.(wire.LinkButtons); ok && n.Referee != nil {
				n.Referee.Buttons(p.ID, &buttons)
			}
		})
		p.Down.deliver(now, func(message wire.Message) {
			if board, ok := message.(wire.LinkBoard); ok {
				p.boards = append(p.boards, board)
			} else if frames, ok := message.(wire.LinkFrames); ok {
				p.frames = append(p.frames, frames)
			}
		})
	}
}

func (n *Network) send(to wire.CabinetID, message wire.Message) {
	n.ports[slices.IndexFunc(n.ports, func(p *Port) bool { return p.ID == to })].Down.post(n.now, message)
}

// A Lane carries messages one way, in order. The zero Lane does so at once.
type Lane struct {
	// Carry may be nil. It gives a message as it will arrive, or nil to lose it, and how long it takes at least.
	Carry func(wire.Message) (wire.Message, time.Duration)
	queue []parcel
}

type parcel struct {
	message wire.Message
	due     time.Duration
}

func (l *Lane) post(now time.Duration, message wire.Message) {
	var delay time.Duration
	if l.Carry != nil {
		message, delay = l.Carry(message)
	}
	if message != nil {
		l.queue = append(l.queue, parcel{message, now + delay})
	}
}

func (l *Lane) deliver(now time.Duration, take func(wire.Message)) {
	for ; len(l.queue) > 0 && l.queue[0].due <= now; l.queue = l.queue[1:] {
		take(l.queue[0].message)
	}
}

// A Port is a cabinet's linked.Line. The zero Port is not connected.
type Port struct {
	// ID is set by Plug.
	ID       wire.CabinetID
	Up, Down Lane
	network  *Network
	starts   wire.LinkTicket

	statuses []wire.LinkStatus
	buttons  []wire.LinkButtons
	boards   []wire.LinkBoard
	frames   []wire.LinkFrames
}

// dispatch is apart from sending, so that a cabinet's own tick allocates nothing.
func (p *Port) dispatch() {
	for _, status := range p.statuses {
		p.Up.post(p.network.now, status)
	}
	for _, buttons := range p.buttons {
		p.Up.post(p.network.now, buttons)
	}
	p.statuses, p.buttons = p.statuses[:0], p.buttons[:0]
}

// Connected implements linked.Line. Like a real connection, it does not notice that messages are being lost.
func (p *Port) Connected() bool { return p.network != nil && p.network.Referee != nil }

// FirstTicket implements linked.Line.
func (p *Port) FirstTicket() wire.LinkTicket {
	p.starts++
	return p.starts << 32
}

// SendStatus implements linked.Line.
func (p *Port) SendStatus(status wire.LinkStatus) { p.statuses = append(p.statuses, status) }

// SendButtons implements linked.Line.
func (p *Port) SendButtons(buttons wire.LinkButtons) { p.buttons = append(p.buttons, buttons) }

// Board implements linked.Line.
func (p *Port) Board() (wire.LinkBoard, bool) { return shift(&p.boards) }

// Frames implements linked.Line.
func (p *Port) Frames() (wire.LinkFrames, bool) { return shift(&p.frames) }

func shift[M wire.Message](queue *[]M) (first M, ok bool) {
	if len(*queue) == 0 {
		return first, false
	}
	first = (*queue)[0]
	*queue = slices.Delete(*queue, 0, 1)
	return first, true
}
