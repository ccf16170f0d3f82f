package input

import (
	"fmt"
	"strconv"
	"strings"

	"bitfall/arcade/spelling"
)

// keyCount is the number of scancodes. A scancode is a key's position: its USB
// usage id, named here after what a US keyboard prints on it.
const keyCount = 512

// keyRun names consecutive scancodes. Commas part the keys, and "|" parts a
// key's name from its other spellings.
type keyRun struct {
	first uint16
	names string
}

func keyRuns() [5]keyRun {
	return [...]keyRun{
		{4, "A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z,1,2,3,4,5,6,7,8,9,0"},
		{40, "Enter|Return,Esc|Escape,Backspace,Tab,Space|Spacebar,Minus,Equals|=,Left Bracket|[,Right Bracket|]," +
			`Backslash|\,Hash|#,Semicolon|;,Apostrophe|Quote|',Grave|Backtick|Tilde|` + "`" + ",Comma,Period|Dot|.,Slash|/," +
			"Caps Lock,F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12,Print Screen,Scroll Lock,Pause|Break," +
			"Insert|Ins,Home,Page Up|PgUp,Delete|Del,End,Page Down|PgDn," +
			"Right|Right Arrow,Left|Left Arrow,Down|Down Arrow,Up|Up Arrow"},
		{83, "Num Lock,Keypad Divide|Keypad /,Keypad Multiply|Keypad *,Keypad Minus,Keypad Plus|Keypad +,Keypad Enter," +
			"Keypad 1,Keypad 2,Keypad 3,Keypad 4,Keypad 5,Keypad 6,Keypad 7,Keypad 8,Keypad 9,Keypad 0," +
			"Keypad Period|Keypad .,ISO Backslash,Menu|Application"},
		{104, "F13,F14,F15,F16,F17,F18,F19,F20,F21,F22,F23,F24"},
		{224, "Left Ctrl|LCtrl|Left Control|LControl,Left Shift|LShift,Left Alt|LAlt,Left Super|Left GUI|Left Win|LWin," +
			"Right Ctrl|RCtrl|Right Control|RControl,Right Shift|RShift,Right Alt|RAlt|AltGr," +
			"Right Super|Right GUI|Right Win|RWin"},
	}
}

// namedKeys yields each scancode that has a name, with its spellings.
func namedKeys(yield func(uint16, string) bool) {
	for _, run := range keyRuns() {
		code := run.first
		for spellings := range strings.SplitSeq(run.names, ",") {
			if !yield(code, spellings) {
				return
			}
			code++
		}
	}
}

func keyName(scancode uint16) string {
	for code, spellings := range namedKeys {
		if code == scancode {
			name, _, _ := strings.Cut(spellings, "|")
			return name
		}
	}
	return "code " + strconv.Itoa(int(scancode))
}

func parseKey(text string) (control, error) {
	name := plainKeyName(text)
	if number, ok := strings.CutPrefix(name, "code"); ok {
		code, ok := parseIndex(number, keyCount-1)
		if !ok || code == 0 {
			return control{}, fmt.Errorf(`a key's code is a number from 1 to %d, as in "key code 135"`, keyCount-1)
		}
		return control{kind: keyControl, index: code}, nil
	}
	var names []string
	for code, spellings := range namedKeys {
		for spelling := range strings.SplitSeq(spellings, "|") {
			if squeeze(spelling) == name {
				return control{kind: keyControl, index: code}, nil
			}
			names = append(names, spelling)
		}
	}
	return control{}, unknownKey(text, names)
}

// plainKeyName spells out the signs that the table cannot hold, and the keypad's short names.
func plainKeyName(text string) string {
	if rest, ok := strings.CutSuffix(text, "-"); ok {
		text = rest + "minus"
	}
	name := strings.ReplaceAll(squeeze(text), ",", "comma")
	for _, short := range []string{"kp", "numpad"} {
		if rest, ok := strings.CutPrefix(name, short); ok {
			return "keypad" + rest
		}
	}
	return name
}

func unknownKey(text string, names []string) error {
	name := squeeze(text)
	switch name {
	case "ctrl", "control", "shift", "alt":
		return fmt.Errorf(`there are two such keys; write "key left %[1]s" or "key right %[1]s"`, name)
	}
	if len(name) > 2 && strings.Contains(name, "+") {
		return fmt.Errorf("%q is a combination; bind one key, or list each as a binding of its own", text)
	}
	if guess, ok := spelling.Nearest(name, names, squeeze); ok && len(name) > 2 {
		return fmt.Errorf(`no key is called %q; did you mean "key %s"?`, text, guess)
	}
	return fmt.Errorf(
		`no key is called %q; use the name that its position has on a US keyboard, as in "key Z" or "key Left Ctrl"`, text)
}
