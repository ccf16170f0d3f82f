package wire

import (
	"encoding/base32"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

const (
	invitationVersion = 1
	// invitedHubBytes is how much of the hub's Fingerprint an Invitation carries.
	invitedHubBytes = 12
	ticketSize      = 17
	checkBytes      = 2
	// MaxInvitedAddresses keeps a code short enough to type.
	MaxInvitedAddresses = 4
	// Crockford's alphabet lacks the letters that are taken for digits.
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeGroup    = 6
)

// The faults of a code.
var (
	ErrMistypedCode = errors.New("that is not a whole invitation code; copy all of what 'bitfall-hub invite' printed")
	ErrNewerCode    = errors.New("that code comes from a newer hub; upgrade this cabinet")
)

// A Ticket lets one cabinet in. Only the hub can read it.
type Ticket [ticketSize]byte

// An Invitation is all that a cabinet needs to join.
type Invitation struct {
	// Hub is at least the first 24 digits of the hub's Fingerprint.
	Hub       Fingerprint
	Ticket    Ticket
	Addresses []netip.AddrPort
}

// Code spells the invitation as one word.
func (i Invitation) Code() string {
	hub, _ := hex.DecodeString(string(i.Hub[:2*invitedHubBytes])) // a Fingerprint is hex
	data := slices.Concat([]byte{invitationVersion}, hub, i.Ticket[:])
	for _, address := range i.Addresses[:min(len(i.Addresses), MaxInvitedAddresses)] {
		ip := address.Addr().Unmap().AsSlice()
		data = binary.BigEndian.AppendUint16(append(append(data, byte(len(ip))), ip...), address.Port())
	}
	data = binary.BigEndian.AppendUint16(data, uint16(crc32.ChecksumIEEE(data)))
	var groups []string
	for group := range slices.Chunk([]byte(codeEncoding().EncodeToString(data)), codeGroup) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, ".") // after a dash, the rest of a wrapped line would be taken for a flag
}

// ParseInvitation reads a code in either case, whatever spaces, dashes and quotes have come with it.
func ParseInvitation(code string) (Invitation, error) {
	data, err := codeEncoding().DecodeString(strings.Map(codeDigit, code))
	if err != nil || len(data) < 1+invitedHubBytes+ticketSize+checkBytes {
		return Invitation{}, ErrMistypedCode
	}
	data, check := data[:len(data)-checkBytes], data[len(data)-checkBytes:]
	if binary.BigEndian.Uint16(check) != uint16(crc32.ChecksumIEEE(data)) {
		return Invitation{}, ErrMistypedCode
	} else if data[0] != invitationVersion {
		return Invitation{}, ErrNewerCode
	}
	hub, data := data[1:1+invitedHubBytes], data[1+invitedHubBytes:]
	i := Invitation{Hub: Fingerprint(hex.EncodeToString(hub)), Ticket: Ticket(data)}
	for data = data[ticketSize:]; len(data) > 0; {
		end := 1 + int(data[0])
		if len(data) < end+2 || len(i.Addresses) == MaxInvitedAddresses {
			return Invitation{}, ErrMistypedCode
		}
		ip, ok := netip.AddrFromSlice(data[1:end])
		if !ok {
			return Invitation{}, ErrMistypedCode
		}
		i.Addresses, data = append(i.Addresses, netip.AddrPortFrom(ip, binary.BigEndian.Uint16(data[end:]))), data[end+2:]
	}
	return i, nil
}

func codeEncoding() *base32.Encoding {
	return base32.NewEncoding(codeAlphabet).WithPadding(base32.NoPadding)
}

func codeDigit(r rune) rune {
	switch r = unicode.ToUpper(r); {
	case r == 'O':
		return '0'
	case r == 'I', r == 'L':
		return '1'
	case unicode.IsLetter(r), unicode.IsDigit(r):
		return r
	}
	return -1
}
