package input

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Binding names one control, and optionally the joystick that it is on.
// Bindings can be compared with ==.
type Binding struct {
	control control
	device  DeviceName
}

// ParseBinding reads text such as "key Left Ctrl", "button 2", "hat 0 up",
// "axis 1-", "pad a" or "button 12 on 16c0:05e1", in any case and spacing.
func ParseBinding(text string) (Binding, error) {
	b, err := parseBinding(strings.Fields(text))
	if err != nil {
		return Binding{}, fmt.Errorf("%q is not a control: %w", text, err)
	}
	return b, nil
}

func parseBinding(words []string) (b Binding, err error) {
	on := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "on") })
	if on < 0 {
		b.control, err = parseControl(strings.ToLower(strings.Join(words, " ")))
		return b, err
	}
	if b, err = parseBinding(words[:on]); err != nil {
		return b, err
	}
	switch {
	case b.control.kind == keyControl:
		return b, fmt.Errorf("all keyboards count as one; write %q", b)
	case on == len(words)-1:
		return b, errors.New(`name a joystick after "on", such as "on 16c0:05e1" or "on player 1"`)
	}
	b.device, err = parseDeviceName(strings.Join(words[on+1:], " "))
	return b, err
}

func parseControl(text string) (control, error) {
	for _, form := range []struct {
		word  string
		parse func(string) (control, error)
	}{
		{"keyboard", parseKey}, {"key", parseKey}, {"button", parseButton}, {"hat", parseHat},
		{"axis", parseAxis}, {"gamepad", parsePad}, {"pad", parsePad},
	} {
		if rest, ok := strings.CutPrefix(text, form.word); ok && !strings.HasPrefix(text, "keypad") {
			return form.parse(strings.TrimSpace(rest))
		}
	}
	if key, err := parseKey(text); err == nil {
		return control{}, fmt.Errorf("say what kind it is; for the key, write %q", key)
	}
	return control{}, errors.New(
		`start with key, button, hat, axis or pad, as in "key Space", "button 2", "hat 0 up", "axis 1-" or "pad a"`)
}

func parseButton(text string) (control, error) {
	index, ok := parseIndex(strings.TrimLeft(text, "_ "), maxIndex)
	if !ok {
		return control{}, fmt.Errorf(
			`a button is a number from 0 to %d, as in "button 2"; a gamepad's are named, as in "pad a"`, maxIndex)
	}
	return control{kind: buttonControl, index: index}, nil
}

func parseHat(text string) (control, error) {
	for side := hatUp; side <= hatLeft; side++ {
		if number, ok := strings.CutSuffix(squeeze(text), side.String()); ok {
			if number == "" {
				number = "0"
			}
			if index, ok := parseIndex(number, maxIndex); ok {
				return control{kind: hatControl, index: index, side: side}, nil
			}
		}
	}
	return control{}, errors.New(`a hat takes its number and up, down, left or right, as in "hat 0 up"`)
}

func parseAxis(text string) (control, error) {
	number, side, signed := cutSign(text)
	index, ok := parseIndex(number, maxIndex)
	if !signed || !ok {
		return control{}, errors.New(`an axis takes its number and + or -, as in "axis 1-"`)
	}
	return control{kind: axisControl, index: index, side: side}, nil
}

// cutSign takes the + or - off either end of an axis's name.
func cutSign(text string) (name string, half side, found bool) {
	for _, half := range []side{minus, plus} {
		if name, ok := strings.CutSuffix(text, half.String()); ok {
			return squeeze(name), half, true
		}
		if name, ok := strings.CutPrefix(text, half.String()); ok {
			return squeeze(name), half, true
		}
	}
	return squeeze(text), whole, false
}

func parseIndex(text string, limit uint16) (uint16, bool) {
	n, err := strconv.ParseUint(text, 10, 16)
	return uint16(n), err == nil && uint16(n) <= limit
}

// squeeze reduces a name to what tells it from others.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// String returns the text that ParseBinding reads back as the same binding.
func (b Binding) String() string {
	if b.device.isZero() {
		return b.control.String()
	}
	return b.control.String() + " on " + b.device.String()
}

// IsKey reports whether the binding is to a keyboard's key, and not to a joystick's control.
func (b Binding) IsKey() bool { return b.control.kind == keyControl }

// Equal reports whether two bindings are the same.
func (b Binding) Equal(other Binding) bool { return b == other }
