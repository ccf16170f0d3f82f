// Package linked is a cabinet's side of linked play: its calls, and its matches. It knows time only as ticks and the
// hub only as a Line, and allocates only when the settings change or a match begins. Package referee is the hub's side.
package linked

import (
	"cmp"
	"fmt"
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/replay"
)

const (
	second = engine.TicksPerSecond
	// A status is repeated so often: while idle, and while in a call.
	idleRepeat, callRepeat = 2 * second, second / 4
	// A hub that has sent no board for so long is away: while idle, and while in a call.
	idleSilence, callSilence = 5 * second, 3 * second / 2
	// maxMatches are followed at once. Only the newest can still have a player in it.
	maxMatches = 2
)

// A Line reaches the hub. No method waits or allocates, and any message may be lost.
type Line interface {
	Connected() bool
	// FirstTicket differs from one run of the program to the next.
	FirstTicket() wire.LinkTicket
	SendStatus(wire.LinkStatus)
	SendButtons(wire.LinkButtons)
	// Board and Frames give the next message of their kind, if one has come.
	Board() (wire.LinkBoard, bool)
	Frames() (wire.LinkFrames, bool)
}

// Cabinet is advanced in each tick by Receive, then whatever its players do, then Send.
type Cabinet struct {
	line Line
	now  int
	// settings are those that the status was made from.
	settings     *model.Settings
	status, told wire.LinkStatus
	toldAt       int
	ticket       wire.LinkTicket
	// mode is the entry's, as it was when chosen.
	mode *model.Mode

	board wire.LinkBoard
	// heardAt is when the board came, and answeredAt when one last spoke of the entry. callEnds is the call's end.
	heardAt, answeredAt, callEnds int

	matches []*Match
}

// New returns a cabinet that has yet to hear of a hub.
func New(line Line) *Cabinet {
	return &Cabinet{line: line, ticket: line.FirstTicket(), toldAt: -idleRepeat}
}

// Receive begins a tick.
func (c *Cabinet) Receive() {
	c.now++
	for board, ok := c.line.Board(); ok; board, ok = c.line.Board() {
		c.take(board)
	}
	if !c.line.Connected() || c.now-c.heardAt > idleSilence {
		c.board = wire.LinkBoard{}
	}
	for frames, ok := c.line.Frames(); ok; frames, ok = c.line.Frames() {
		for _, m := range c.matches {
			m.receive(&frames)
		}
	}
}

func (c *Cabinet) take(board wire.LinkBoard) {
	if call := board.Call; call != nil {
		ends := c.now + call.TicksLeft
		// A board that came late must not put the countdown back.
		if c.board.Call == nil || c.board.Call.Match != call.Match || ends < c.callEnds {
			c.callEnds = ends
		}
	}
	c.board, c.heardAt = board, c.now
	if c.answered() {
		c.answeredAt = c.now
	}
}

// Send ends a tick. A cabinet is free if someone could walk up and answer a call.
func (c *Cabinet) Send(s *model.Settings, free bool) {
	c.matches = slices.DeleteFunc(c.matches, (*Match).Closed)
	if !c.line.Connected() {
		c.toldAt = -idleRepeat
		return
	}
	for _, m := range c.matches {
		c.line.SendButtons(m.report())
	}
	changed := s != c.settings
	if changed {
		c.settings = s
		c.status.Revision, c.status.Name, c.status.Offers = wire.LinkRevision, Shortened(s.Cabinet.Name), offersOf(s)
	}
	c.status.Free = free
	repeat := idleRepeat
	if c.Entered() {
		repeat = callRepeat
	}
	if changed || free != c.told.Free || c.status.Entry != c.told.Entry || c.now-c.toldAt >= repeat {
		c.told, c.toldAt = c.status, c.now
		c.line.SendStatus(c.status)
	}
}

// Shortened is as much of a name as a message may hold.
func Shortened(name string) string {
	count := 0
	for at := range name {
		if count++; count > wire.MaxLinkName {
			return name[:at]
		}
	}
	return name
}

func offersOf(s *model.Settings) (offers []wire.LinkOffer) {
	for _, name := range s.Cabinet.Modes {
		if offer, ok := OfferOf(s.Mode(name)); ok && len(offers) < wire.MaxLinkOffers {
			offers = append(offers, offer)
		}
	}
	return offers
}

// OfferOf reports false for a mode that cannot be linked. A daily one cannot, since the hub picks the pieces.
func OfferOf(mode *model.Mode) (wire.LinkOffer, bool) {
	rules := &mode.Rules
	if rules.Versus == nil || mode.Daily {
		return wire.LinkOffer{}, false
	}
	// The fingerprint leaves out what makes no difference to a score table, but does to a match.
	exact := fmt.Sprint(replay.Fingerprint(rules), " ", cmp.Or(rules.Revision, engine.LatestRevision()),
		rules.Versus.Warning, rules.RollTicks, mode.MinLevel, mode.MaxLevel)
	offer := wire.LinkOffer{Mode: mode.Name, Rules: exact, Wells: cmp.Or(rules.Versus.Wells, 2)}
	return offer, offer.Check() == nil
}

// Enter opens or answers a call, unless no other cabinet could be in it. Seat must then say who plays.
func (c *Cabinet) Enter(mode *model.Mode, level, players int) bool {
	i := slices.IndexFunc(c.status.Offers, func(o wire.LinkOffer) bool { return o.Mode == mode.Name })
	if i < 0 || !slices.Contains(c.board.Answerable, mode.Name) || players >= c.status.Offers[i].Wells ||
		mode != c.settings.Mode(mode.Name) {
		return false
	}
	c.ticket = max(c.ticket+1, 1)
	c.status.Entry = wire.LinkEntry{Ticket: c.ticket, Offer: c.status.Offers[i], Level: level}
	c.mode, c.answeredAt = mode, c.now
	return true
}

// Entered reports whether the cabinet has an entry, which lasts until Withdraw or Begin.
func (c *Cabinet) Entered() bool { return c.status.Entry.Ticket != 0 }

// Seat says who is in the entry, the left seat first.
func (c *Cabinet) Seat(players []wire.LinkPlayer) {
	c.status.Entry.Count = copy(c.status.Entry.Players[:], players)
}

// Hurry asks for the match to begin now, if this cabinet is the caller.
func (c *Cabinet) Hurry() { c.status.Entry.Hurry = c.Caller() }

// Caller reports whether the cabinet is the first in its call.
func (c *Cabinet) Caller() bool { return c.answered() && c.board.Own > 0 && c.board.First == 0 }

// Withdraw ends the entry.
func (c *Cabinet) Withdraw() { c.status.Entry = wire.LinkEntry{} }

func (c *Cabinet) answered() bool { return c.Entered() && c.board.Ticket == c.ticket }

// An Answer is what has come of an entry.
type Answer uint8

// The answers.
const (
	Gathering Answer = iota
	// Alone means that nobody else came, or that the hub is away.
	Alone
	// Matched means that Begin is due.
	Matched
)

// Answer is for a cabinet that has Entered.
func (c *Cabinet) Answer() Answer {
	switch {
	case c.answered() && c.board.Start != nil:
		return Matched
	case c.answered() && c.board.Own == 0, c.now-c.answeredAt > callSilence:
		return Alone
	default:
		return Gathering
	}
}

// Call is the one that the cabinet is in or could answer, or nil. The cabinet's own players are a part of its players.
func (c *Cabinet) Call() (call *wire.LinkCall, first, own, ticksLeft int) {
	b := &c.board
	// A board that is out of date may speak of an entry that has ended, or not yet of this one.
	if b.Call == nil || b.Own > 0 && !c.answered() || c.Entered() && b.Call.Offer != c.status.Entry.Offer {
		return nil, 0, 0, 0
	}
	return b.Call, b.First, b.Own, max(c.callEnds-c.now, 1)
}

// Begin turns an entry that is Matched into a match, which the caller must then Step in each tick.
func (c *Cabinet) Begin() *Match {
	if len(c.matches) == maxMatches {
		c.matches[0].Leave()
		c.matches = slices.Delete(c.matches, 0, 1)
	}
	m := newMatch(&c.mode.Rules, &c.board)
	c.matches = append(c.matches, m)
	c.Withdraw()
	return m
}
