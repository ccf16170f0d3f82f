package input

import (
	"math/bits"
	"slices"
	"strings"
)

// class says how far a joystick's gamepad mapping can be trusted.
type class uint8

const (
	// plainClass has no mapping.
	plainClass class = iota
	// encoderClass has one that was made for another product with the same USB id.
	encoderClass
	// mappedClass may be a gamepad, or a panel that somebody has wired in another order.
	mappedClass
	// gamepadClass is a console's pad, or has analogue triggers.
	gamepadClass
)

// readMapping finds the raw control behind each pad control in one of SDL's
// mappings, such as "GUID,name,a:b1,dpup:h0.1,dpleft:-a0,lefty:a1~".
func readMapping(mapping string) map[control]control {
	sources := map[control]control{}
	for field := range strings.SplitSeq(mapping, ",") {
		output, source, _ := strings.Cut(field, ":")
		name, half, _ := cutSign(output)
		for _, c := range padControls() {
			if strings.TrimRight(padName(c), "+-") != name || half != whole && half != c.side {
				continue
			}
			// A whole axis that is mapped to a whole stick keeps its halves.
			wanted := plus
			if c.side == minus && half == whole {
				wanted = minus
			}
			if raw, ok := readSource(source, wanted); ok {
				sources[c] = raw
			}
		}
	}
	return sources
}

// readSource reads the raw side of a mapping. half picks the half of a whole axis.
func readSource(source string, half side) (control, bool) {
	source, inverted := strings.CutSuffix(source, "~")
	source, sign, signed := cutSign(source)
	if source == "" {
		return control{}, false
	}
	number, mask, _ := strings.Cut(source[1:], ".")
	index, ok := parseIndex(number, maxIndex)
	switch source[0] {
	case 'b':
		return control{kind: buttonControl, index: index}, ok
	case 'h':
		direction, isNumber := parseIndex(mask, 8)
		ok = ok && isNumber && bits.OnesCount16(direction) == 1
		return control{kind: hatControl, index: index, side: hatUp + side(bits.TrailingZeros16(direction))}, ok
	case 'a':
		if signed {
			half = sign
		}
		axis := control{kind: axisControl, index: index, side: half}
		if inverted {
			axis = axis.otherHalf()
		}
		return axis, ok
	default:
		return control{}, false
	}
}

func rawButton(index uint16) control { return control{kind: buttonControl, index: index} }

func padButtonAt(index uint16) control { return control{kind: padButtonControl, index: index} }

func classify(found *Device, sources map[control]control) class {
	trigger := sources[control{kind: padAxisControl, index: firstTrigger, side: plus}]
	switch {
	case !found.Gamepad:
		return plainClass
	case isPublishedForEncoder(found.USB(), sources):
		return encoderClass
	case found.KnownPad || trigger.kind == axisControl || len(sources) == 0:
		return gamepadClass
	default:
		return mappedClass
	}
}

// isPublishedForEncoder reports whether a mapping is one that SDL or the community database
// gives to a bare encoder board. Each describes one product built on that board, and says nothing
// of how a cabinet is wired. A mapping that the owner made for the panel differs, and is obeyed.
func isPublishedForEncoder(usb string, sources map[control]control) bool {
	const xinMo, dragonRise = "16c0:05e1", "0079:0006"
	type layout struct {
		usb            string
		a, back, start uint16
	}
	published := []layout{{xinMo, 1, 9, 8}, {xinMo, 2, 18, 16}, {xinMo, 4, 6, 7}, {dragonRise, 2, 8, 9}}
	return slices.ContainsFunc(published, func(l layout) bool {
		return l.usb == usb && sources[padButtonAt(padA)] == rawButton(l.a) &&
			sources[padButtonAt(padBack)] == rawButton(l.back) && sources[padButtonAt(padStart)] == rawButton(l.start)
	})
}

// switchOf returns the raw control that works c, so that two names for one switch compare equal.
func (d *device) switchOf(c control) control {
	if raw, ok := d.sources[c]; ok {
		return raw
	}
	return c
}

// padNameOf returns the pad control that a raw one works, if there is one.
func (d *device) padNameOf(raw control) (control, bool) {
	for _, c := range padControls() {
		if source, ok := d.sources[c]; ok && source == raw {
			return c, true
		}
	}
	return control{}, false
}
