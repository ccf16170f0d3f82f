package wire

import (
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"bitfall/arcade/engine"
)

// LinkRevision names all that linked cabinets must do alike, beyond a mode's rules: these messages, the engine and
// the CPU's rivals. Only cabinets of the hub's own revision are matched.
const LinkRevision = 1

// The limits of linked play's messages.
const (
	MaxLinkOffers = 32
	// MaxLinkName is in characters, and maxLinkWord in bytes.
	MaxLinkName = 24
	maxLinkWord = 128
	// LinkSeats is the most people at one cabinet.
	LinkSeats = 2
)

// A LinkTicket names one attempt of a cabinet to be in a match. 0 is none.
type LinkTicket uint64

// A MatchID names a linked match.
type MatchID uint64

// A LinkOffer is a mode that a cabinet can play with others. Two cabinets are matched only if theirs are equal.
type LinkOffer struct {
	Mode string `json:"mode"`
	// Rules stands for everything in the mode that changes how a match goes.
	Rules string `json:"rules"`
	Wells int    `json:"wells"`
}

// Check holds an offer to its limits.
func (o LinkOffer) Check() error {
	if len(o.Mode) > maxLinkWord || len(o.Rules) > maxLinkWord || o.Wells < 2 || o.Wells > engine.MaxSides {
		return fmt.Errorf("an offer has 2 to %d wells, and names of up to %d bytes", engine.MaxSides, maxLinkWord)
	}
	return nil
}

// A LinkPlayer is one person in a call or a match.
type LinkPlayer struct {
	Name string `json:"name"`
	// Seat is 0 or 1, at their own cabinet.
	Seat     int             `json:"seat"`
	Handling engine.Handling `json:"handling,omitzero"`
	Handicap engine.Handicap `json:"handicap,omitzero"`
}

func checkLinkPlayers(players []LinkPlayer) error {
	for _, p := range players {
		if utf8.RuneCountInString(p.Name) > MaxLinkName || p.Seat < 0 || p.Seat >= LinkSeats ||
			p.Handling >= engine.Handlings || p.Handicap > engine.MaxHandicap {
			return fmt.Errorf("a player's seat, handling or handicap is unknown, or the name is over %d long", MaxLinkName)
		}
	}
	return nil
}

func checkLinkLevel(level int) error {
	if level < 0 || level > engine.MaxLevel {
		return fmt.Errorf("level %d is outside 0 to %d", level, engine.MaxLevel)
	}
	return nil
}

// A LinkEntry asks for a match. The first for an offer opens a call, at its level, and later ones answer it.
type LinkEntry struct {
	Ticket LinkTicket `json:"ticket"`
	Offer  LinkOffer  `json:"offer"`
	Level  int        `json:"level"`
	// The first Count of the Players are in, the left seat first.
	Players [LinkSeats]LinkPlayer `json:"players"`
	Count   int                   `json:"count"`
	// Hurry ends the call now. Only the caller's counts.
	Hurry bool `json:"hurry,omitzero"`
}

// LinkStatus is what a cabinet could play, and wants to. It is told at each change, and repeated.
type LinkStatus struct {
	Revision int         `json:"revision"`
	Name     string      `json:"name"`
	Offers   []LinkOffer `json:"offers"`
	// Free says that someone could walk up and answer a call.
	Free  bool      `json:"free"`
	Entry LinkEntry `json:"entry,omitzero"`
}

// Verb implements Message.
func (LinkStatus) Verb() Verb { return "link-status" }

// Check holds a status to its limits.
func (s LinkStatus) Check() error {
	if len(s.Offers) > MaxLinkOffers || utf8.RuneCountInString(s.Name) > MaxLinkName {
		return fmt.Errorf("a status has up to %d offers, and a name up to %d long", MaxLinkOffers, MaxLinkName)
	}
	// Another revision may have other limits, and is heard only so that the operator can be told of it.
	if s.Revision != LinkRevision {
		return nil
	}
	for _, offer := range s.Offers {
		if err := offer.Check(); err != nil {
			return err
		}
	}
	e := s.Entry
	if e.Ticket == 0 {
		return nil
	}
	if e.Count < 1 || e.Count > LinkSeats || e.Count >= e.Offer.Wells {
		return errors.New("an entry has one or two players, and leaves a well for another cabinet")
	}
	return cmp.Or(e.Offer.Check(), checkLinkLevel(e.Level), checkLinkPlayers(e.Players[:e.Count]))
}

// A LinkCall is a match that is gathering its players.
type LinkCall struct {
	Match MatchID   `json:"match"`
	Offer LinkOffer `json:"offer"`
	// TicksLeft is until it starts by itself.
	TicksLeft int `json:"ticks_left"`
	// Players are in the order of their sides, the caller first.
	Players []LinkPlayer `json:"players"`
}

// A LinkStart is the rest of a match's setup. The CPU has the wells that the players leave.
type LinkStart struct {
	Seed        uint64 `json:"seed"`
	Level       int    `json:"level"`
	AttackDelay int    `json:"attack_delay"`
}

// LinkBoard is all that the hub has to say to one cabinet about calls. It answers each status, and tells each change.
type LinkBoard struct {
	// Answerable names the modes in which another cabinet could answer a call, or is calling.
	Answerable []string `json:"answerable,omitempty"`
	// Ticket is the cabinet's last. If Own is 0, it got no match and should play alone.
	Ticket LinkTicket `json:"ticket,omitzero"`
	// Call is the one that the cabinet is in, with Own players from side First on, or else one that it could answer.
	Call  *LinkCall `json:"call,omitempty"`
	First int       `json:"first,omitzero"`
	Own   int       `json:"own,omitzero"`
	// Start says that the call has become a match.
	Start *LinkStart `json:"start,omitempty"`
}

// Verb implements Message.
func (LinkBoard) Verb() Verb { return "link-board" }

// Check holds a board to its limits.
func (b LinkBoard) Check() error {
	call := cmp.Or(b.Call, &LinkCall{Offer: LinkOffer{Wells: 2}})
	switch {
	case len(b.Answerable) > MaxLinkOffers || len(call.Players) > call.Offer.Wells:
		return errors.New("a board has too many modes or players")
	case b.First < 0 || b.Own < 0 || b.Own > LinkSeats || b.First > len(call.Players)-b.Own:
		return errors.New("a cabinet's players are not among the call's")
	case b.Start == nil:
	case b.Own == 0 || b.Start.AttackDelay < 1 || b.Start.AttackDelay > engine.MaxAttackDelay:
		return fmt.Errorf("a start needs players, and an attack delay of 1 to %d", engine.MaxAttackDelay)
	case checkLinkLevel(b.Start.Level) != nil:
		return checkLinkLevel(b.Start.Level)
	}
	return cmp.Or(call.Offer.Check(), checkLinkPlayers(call.Players))
}
