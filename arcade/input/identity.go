package input

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Identity is what a joystick is known by from one day to the next.
type Identity struct {
	Name string
	// GUID is SDL's id for the model, as 32 hexadecimal digits.
	GUID string
	// Port is where it is plugged in, or empty if the system does not say.
	Port string
}

const guidDigits = 32

// model returns the GUID without its second word, a checksum of the name that
// only some versions of SDL fill in.
func (id Identity) model() string {
	if len(id.GUID) != guidDigits {
		return id.GUID
	}
	return strings.ToLower(id.GUID[:4] + "0000" + id.GUID[8:])
}

// USB returns the vendor and product as lsusb prints them, or "" if the GUID holds none.
func (id Identity) USB() string {
	g := id.model()
	if len(g) != guidDigits || g[12:16] != "0000" || g[20:24] != "0000" || g[8:12] == "0000" {
		return ""
	}
	return g[10:12] + g[8:10] + ":" + g[18:20] + g[16:18]
}

type nameKind uint8

const (
	noName nameKind = iota
	byTitle
	byUSB
	byGUID
	byPort
	bySeat
)

// DeviceName picks out joysticks. The zero value names none.
type DeviceName struct {
	kind nameKind
	text string // in lower case, with single spaces
	seat int
}

// ParseDeviceName reads the joystick that a seat is pinned to: a USB id such as
// "0079:0006", a GUID, "port" and a port, or part of the joystick's name. Empty
// text gives the zero value.
func ParseDeviceName(text string) (DeviceName, error) {
	name, err := parseDeviceName(text)
	if err == nil && name.kind == bySeat {
		err = errors.New(`a seat cannot be pinned to a seat; ` +
			`give a USB id such as "0079:0006", a port or a name, as "bitfall doctor" lists them`)
	}
	if err != nil {
		return DeviceName{}, fmt.Errorf("%q is not a joystick: %w", text, err)
	}
	return name, nil
}

func parseDeviceName(text string) (DeviceName, error) {
	text = tidy(text)
	first, rest, _ := strings.Cut(text, " ")
	number, isSeat := strings.CutPrefix(squeeze(text), "player")
	player, numberErr := strconv.Atoi(number)
	switch {
	case text == "":
		return DeviceName{}, nil
	case isSeat && numberErr == nil:
		if player < 1 || player > Seats {
			return DeviceName{}, errors.New(`the players are "player 1" and "player 2"`)
		}
		return DeviceName{kind: bySeat, seat: player - 1}, nil
	case first == "port":
		if rest == "" {
			return DeviceName{}, errors.New(`give the port after "port", as "bitfall doctor" lists it`)
		}
		return DeviceName{kind: byPort, text: rest}, nil
	case len(text) == 9 && text[4] == ':' && isHex(text[:4]+text[5:]):
		return DeviceName{kind: byUSB, text: text}, nil
	case len(text) == guidDigits && isHex(text):
		return DeviceName{kind: byGUID, text: Identity{GUID: text}.model()}, nil
	default:
		return DeviceName{kind: byTitle, text: text}, nil
	}
}

func tidy(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }

func (n DeviceName) isZero() bool { return n.kind == noName }

// matches reports whether the name fits a joystick that sits in the given seat.
func (n DeviceName) matches(id Identity, seat int) bool {
	switch n.kind {
	case byTitle:
		return strings.Contains(tidy(id.Name), n.text)
	case byUSB:
		return id.USB() == n.text
	case byGUID:
		return id.model() == n.text
	case byPort:
		return tidy(id.Port) == n.text
	case bySeat:
		return seat == n.seat
	default:
		return false
	}
}

// String returns the text that reads back as the same name.
func (n DeviceName) String() string {
	switch n.kind {
	case byPort:
		return "port " + n.text
	case bySeat:
		return "player " + strconv.Itoa(n.seat+1)
	default:
		return n.text
	}
}

// Equal reports whether two names are the same.
func (n DeviceName) Equal(other DeviceName) bool { return n == other }
