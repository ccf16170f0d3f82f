package input_test

import (
	"fmt"
	"strings"
	"testing"

	"bitfall/arcade/input"
)

func TestBindingsAreReadAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"key Left Ctrl": {"KEY left ctrl", "  key   LCtrl ", "key left_control", "key-left-ctrl",
			"keyboard LeftCtrl"},
		"key Enter":                {"key return"},
		"key Minus":                {"key -"},
		"key Comma":                {"key ,"},
		"key Keypad Minus":         {"key keypad -", "key KP-"},
		"key Keypad 7":             {"key numpad7"},
		"key 5":                    {"key5", "key code 34"},
		"key code 135":             {"Key Code135"},
		"button 2":                 {"Button2", "button\t02", "button_2"},
		"hat 0 up":                 {"HAT0UP", "hat up"},
		"axis 1-":                  {"axis 1 -", "Axis -1", "axis1-"},
		"pad a":                    {"Pad A", "gamepad a"},
		"pad back":                 {"pad select"},
		"pad dpleft":               {"pad d-pad left", "pad left", "pad DPAD_LEFT"},
		"pad leftshoulder":         {"pad LB", "pad left shoulder"},
		"pad lefty-":               {"pad -lefty", "pad Left Y -"},
		"pad righttrigger":         {"pad RT", "pad righttrigger+"},
		"button 12 on 16c0:05e1":   {"button 12 ON 16C0:05E1"},
		"button 1 on xin-mo dual":  {"button 1 on  Xin-Mo   Dual"},
		"axis 2+ on player 1":      {"axis 2+ on Player1"},
		"pad b on port usb-1.2/in": {"pad b on PORT usb-1.2/in"},
		"button 0 on 03000000790000000600000010010000": {"button 0 on 03002061790000000600000010010000"},
	} {
		for _, text := range append(spellings, want) {
			if got := bindings(t, text)[0]; got.String() != want || got != bindings(t, want)[0] {
				t.Errorf("%q reads as %q, want %q", text, got, want)
			}
		}
	}
}

func TestBadBindingsNameTheFix(t *testing.T) {
	for text, fix := range map[string]string{
		"":                     "start with key, button",
		"joy 2":                "start with key, button",
		"Space":                `write "key Space"`,
		"keypad 1":             `write "key Keypad 1"`,
		"key":                  "US keyboard",
		"key é":                "US keyboard",
		"key Spcae":            `did you mean "key Space"`,
		"key ctrl":             `"key left ctrl" or "key right ctrl"`,
		"key alt+enter":        "combination",
		"key code 512":         "1 to 511",
		"key A on ipac":        `write "key A"`,
		"button -1":            "0 to 255",
		"button 256":           "0 to 255",
		"button a":             `"pad a"`,
		"hat 0":                `"hat 0 up"`,
		"axis 1":               `"axis 1-"`,
		"axis +1-":             `"axis 1-"`,
		"pad leftx":            `"pad leftx-" or "pad leftx+"`,
		"pad stard":            `did you mean "pad start"`,
		"pad q":                "use one of a, b, x, y",
		"button 1 on":          `name a joystick after "on"`,
		"button 1 on player 3": `"player 1" and "player 2"`,
		"button 1 on port":     "bitfall doctor",
	} {
		_, err := input.ParseBinding(text)
		if err == nil || !strings.Contains(err.Error(), fix) || !strings.Contains(err.Error(), fmt.Sprintf("%q", text)) {
			t.Errorf("%q: got error %v, want the text and %s", text, err, fix)
		}
	}
}

func TestEveryKeyHasANameOfItsOwn(t *testing.T) {
	for code := 1; code < 512; code++ {
		key := bindings(t, fmt.Sprint("key code ", code))[0]
		if again := bindings(t, key.String())[0]; again != key {
			t.Errorf("scancode %d is written %q, which reads as another key", code, key)
		}
	}
}

func TestASeatCannotBePinnedToASeat(t *testing.T) {
	if _, err := input.ParseDeviceName("player 2"); err == nil || !strings.Contains(err.Error(), "USB id") {
		t.Errorf("got error %v, want one that offers a USB id", err)
	}
	if name, err := input.ParseDeviceName("  "); err != nil || name != (input.DeviceName{}) {
		t.Errorf("blank text gave %q, %v; want no pin", name, err)
	}
}

func TestLacks(t *testing.T) {
	for _, c := range []struct {
		seat  int
		bound []input.Action
		want  string
	}{
		{0, nil, "left"},
		{1, nil, ""},
		{1, []input.Action{input.Coin}, ""},
		{1, []input.Action{input.Left}, "right"},
		{0, []input.Action{input.Left, input.Right, input.Down, input.Start}, "cw"},
		{0, []input.Action{input.Left, input.Right, input.Down, input.CW}, "start"},
		{0, []input.Action{input.Left, input.Right, input.Down, input.CCW, input.Start}, ""},
	} {
		var settings input.Settings
		for _, a := range c.bound {
			settings.Players[c.seat].Bindings[a] = bindings(t, "button 0")
		}
		got := ""
		if action, lacks := settings.Lacks(c.seat); lacks {
			got = action.String()
		}
		if got != c.want {
			t.Errorf("seat %d with %v lacks %q, want %q", c.seat, c.bound, got, c.want)
		}
	}
}

func FuzzParseBinding(f *testing.F) {
	for _, seed := range []string{"key Left Ctrl", "key -", "hat 3 left on player 2", "axis 1- on port a on b",
		"pad lefty+ on 0079:0006"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := input.ParseBinding(text)
		if err != nil {
			return
		}
		if again, err := input.ParseBinding(b.String()); err != nil || again != b {
			t.Errorf("%q is written %q, which reads as %q, %v", text, b, again, err)
		}
	})
}
