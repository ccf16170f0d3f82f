package model

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// Seat is one set of controls, from 0. A well in a match is an engine.Side, and what takes coins is a till.Slot.
type Seat int

// The seats, as the players face the cabinet. Ranging over AllSeats gives each.
const (
	LeftSeat Seat = iota
	RightSeat
	AllSeats
)

// A seat has one neighbour and half of the screen, so this compiles only while there are two.
var _ [Seats]struct{} = [AllSeats]struct{}{}

// Other is the seat beside this one.
func (s Seat) Other() Seat { return RightSeat - s }

// Half is the seat's share of the screen.
func (s Seat) Half() Half { return Half(s) }

// Name is "1P" or "2P".
func (s Seat) Name() text.ID { return [AllSeats]text.ID{"seat.left", "seat.right"}[s] }

// Tag is the seat's name with any handicap, for both players to see. The line keeps it from allocating.
func (s Seat) Tag(l *text.Language, handicap engine.Handicap, line *text.Line) string {
	if handicap == 0 {
		return l.Say(s.Name())
	}
	return line.Say(l, "handicap.tag", text.Word("seat", l.Say(s.Name())), text.Digits("steps", int(handicap)))
}

// Half indexes View.Stations.
type Half int

// Seating gives the seat that plays each side of a match. The sides beyond it are the CPU's.
type Seating []Seat

// SeatingFor puts a lone player on side 0. In a duel each side has the seat of its own number.
func SeatingFor(format engine.Format, seat Seat) Seating {
	if format == engine.Duel {
		return BothSeats()
	}
	return Seating{seat}
}

// BothSeats is the seating of two who play one match.
func BothSeats() Seating { return Seating{LeftSeat, RightSeat} }

// Players is how many sides have a seat.
func (s Seating) Players() engine.Side { return engine.Side(len(s)) }

// SideOf is the side that a seat plays, or Nobody.
func (s Seating) SideOf(seat Seat) engine.Side { return engine.Side(slices.Index(s, seat)) }

// HalfOf is where a side is shown. The CPU has the half that the first player does not.
func (s Seating) HalfOf(side engine.Side) Half {
	if side < s.Players() {
		return s[side].Half()
	}
	return s[0].Other().Half()
}
