// Package status is how a cabinet stands with its venue. It is plain data, which the cabinet's core may import.
package status

import "bitfall/arcade/internal/wire"

// UsualPort is where a hub listens for cabinets, unless it is told otherwise.
const UsualPort = wire.BusPort

// A State is where a cabinet stands.
type State uint8

// Only a cabinet that is Connected or Away is a member.
const (
	Lone State = iota
	Joining
	Connected
	Away
	Removed
)

func (s State) String() string {
	return [...]string{"lone", "joining", "connected", "away", "removed"}[s]
}

// A Trouble is why a join from the panel ended without joining, or why a cabinet does not know its venue.
type Trouble uint8

// The troubles.
const (
	NoTrouble Trouble = iota
	Unreachable
	Declined
	Unanswered
	Crowded
	NotSaved
	Unreadable
)

// A Hub is one that was found on the network.
type Hub struct {
	Name, Address string
}

// Status never changes once it is shared.
type Status struct {
	State State
	// Cabinet is this cabinet's id, and Venue its hub's. A member has both, also while it is Away.
	Cabinet wire.CabinetID
	Venue   wire.Fingerprint
	// Pages is the URL at which phones reach the hub, with no slash at its end. It is remembered across boots, and is
	// empty for a cabinet that is no member.
	Pages string
	// Hub is the one that was last reached, or is being joined.
	Hub Hub
	// Code is set while a cabinet that is Joining waits for approval.
	Code    wire.ShortCode
	Trouble Trouble

	// Found are the hubs that the latest search met, and Searching says that one is under way.
	Found     []Hub
	Searching bool
	// Own is this machine's IPv4 address at the latest search, or zero.
	Own [4]byte
}

// Member reports whether the cabinet belongs to a venue, whether or not the hub is in reach.
func (s *Status) Member() bool { return s.State == Connected || s.State == Away }
