package wire

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

const (
	// BusPort is where a hub listens for cabinets, unless it is told otherwise.
	BusPort = 7421
	// MaxJoinName is the most characters of its name that a cabinet gives when it joins.
	MaxJoinName = 64
	// MaxAddresses is the most addresses that a cabinet keeps for its venue.
	MaxAddresses = 16
	// maxAddress bounds a host:port or a URL, in bytes.
	maxAddress = 300
	nonceSize  = 16
)

// A hub answers multicast DNS for the Service. Its TXT record has its name and its Fingerprint, after these keys.
const (
	Service      = "_bitfall._tcp"
	ServiceName  = "name="
	ServiceVenue = "venue="
)

// JoinName makes any name fit to join with.
func JoinName(name string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(name, unicode.IsControl), " "))
	return strings.TrimSpace(string(letters[:min(len(letters), MaxJoinName)]))
}

func checkJoinName(name string) error {
	if name != JoinName(name) {
		return fmt.Errorf("a name is one line of at most %d characters", MaxJoinName)
	}
	return nil
}

// Redeem asks to join by the Ticket of an Invitation. It is answered with Done.
type Redeem struct {
	Ticket Ticket `json:"ticket"`
	Name   string `json:"name"`
}

// Verb implements Message.
func (Redeem) Verb() Verb { return "redeem" }

// Check holds the message to its limits.
func (r Redeem) Check() error { return checkJoinName(r.Name) }

// A Nonce is one end's random share of a ShortCode.
type Nonce [nonceSize]byte

// Seal binds a cabinet to its Nonce, and does not give it away.
func (n Nonce) Seal() [sha256.Size]byte { return sha256.Sum256(n[:]) }

// Knock begins a join from the panel. It is answered with the hub's Nonce.
type Knock struct {
	Seal [sha256.Size]byte `json:"seal"`
}

// Verb implements Message.
func (Knock) Verb() Verb { return "knock" }

// Wait follows Knock, and is repeated for as long as the cabinet shows its code. It is answered with a Decision.
type Wait struct {
	Nonce Nonce  `json:"nonce"`
	Name  string `json:"name"`
}

// Verb implements Message.
func (Wait) Verb() Verb { return "await-approval" }

// Check holds the message to its limits.
func (w Wait) Check() error { return checkJoinName(w.Name) }

// A Decision is the operator's, on a cabinet that waits.
type Decision string

// A cabinet keeps waiting while it is Undecided.
const (
	Undecided Decision = "undecided"
	Approved  Decision = "approved"
	Declined  Decision = "declined"
)

// A ShortCode is six digits, which a cabinet and the operator's browser both show.
type ShortCode string

// ShortCodeOf depends on both keys, so somebody in the middle makes the two ends show different codes. The cabinet
// seals its Nonce before it learns the hub's, so nobody can try keys in private until the codes agree.
func ShortCodeOf(cabinet CabinetID, hub Fingerprint, cabinets, hubs Nonce) ShortCode {
	sum := sha256.Sum256(fmt.Appendf(nil, "bitfall join %s %s %x %x", cabinet, hub, cabinets, hubs))
	return ShortCode(fmt.Sprintf("%06d", binary.BigEndian.Uint64(sum[:])%1_000_000))
}

// Spaced is the code as it is shown.
func (c ShortCode) Spaced() string { return string(c[:len(c)/2] + " " + c[len(c)/2:]) }

// Leave ends the membership of the cabinet that asks. It is answered with Done.
type Leave struct{}

// Verb implements Message.
func (Leave) Verb() Verb { return "leave-venue" }

// Locate is a member's first question. It is answered with Directions.
type Locate struct {
	// Dialed is the host:port at which the cabinet has reached the hub.
	Dialed string `json:"dialed"`
}

// Verb implements Message.
func (Locate) Verb() Verb { return "locate" }

// Check holds the message to its limits.
func (l Locate) Check() error { return checkAddresses(l.Dialed) }

// Directions say where the venue is.
type Directions struct {
	// Name is that of the hub's machine.
	Name string `json:"name"`
	// Pages is the URL at which phones reach the pages, with no slash at its end.
	Pages string `json:"pages"`
	// Addresses are those of all the venue's hubs, this one's first.
	Addresses []string `json:"addresses"`
}

// Check holds the message to its limits.
func (d Directions) Check() error {
	return errors.Join(checkJoinName(d.Name), checkAddresses(d.Pages), checkAddresses(d.Addresses...))
}

func checkAddresses(addresses ...string) error {
	if len(addresses) > MaxAddresses {
		return fmt.Errorf("over %d addresses", MaxAddresses)
	}
	for _, address := range addresses {
		if len(address) > maxAddress {
			return fmt.Errorf("an address is over %d bytes", maxAddress)
		}
	}
	return nil
}

// Moved tells cabinets that the Directions have changed.
type Moved struct{}

// Verb implements Message.
func (Moved) Verb() Verb { return "moved" }
