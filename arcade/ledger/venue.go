package ledger

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"math/rand/v2"
)

// venueIDLength is 70 bits, which is the most that fits the smallest QR code of a game's address.
const venueIDLength = 14

// A naming gives the games of one Ledger their names in a venue. It never changes.
type naming struct {
	// salt is new at each start, so a restored backup or a cloned card, which uses an ID again, never uses a name again.
	salt [2]uint64
	// before is the last ID that an earlier Ledger gave out.
	before ID
}

func newNaming(before ID) naming { return naming{[2]uint64{rand.Uint64(), rand.Uint64()}, before} }

// VenueID names a game among those of all cabinets, in capitals and digits. It is empty for a game from before this
// Ledger was made, whose name is in the store. Any goroutine may call it.
func (l *Ledger) VenueID(id ID) string {
	if id <= l.naming.before {
		return ""
	}
	var seed []byte
	for _, word := range [...]uint64{l.naming.salt[0], l.naming.salt[1], uint64(id)} {
		seed = binary.BigEndian.AppendUint64(seed, word)
	}
	return VenueIDFrom(seed)
}

// VenueIDFrom makes a name like VenueID's from whatever tells a game from all others.
func VenueIDFrom(seed []byte) string {
	sum := sha256.Sum256(seed)
	return base32.StdEncoding.EncodeToString(sum[:10])[:venueIDLength]
}

// SetPlayer records who was signed in for a finished game, by their id in the venue.
func (l *Ledger) SetPlayer(id ID, player string) { l.post(Claimed{id, player}) }

// Claimed puts a signed-in player on a game.
type Claimed struct {
	ID     ID
	Player string
}

func (Claimed) change() {}
