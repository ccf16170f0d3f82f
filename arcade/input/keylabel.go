package input

import (
	"maps"
	"strings"
	"unicode"

	"bitfall/arcade/text"
)

// Scancodes that begin or end a run of keys.
const (
	keyA, key1, key0       = 4, 30, 39
	keyF1, keyF12          = 58, 69
	keyKeypad1, keyKeypad0 = 89, 98
	keyF13, keyF24         = 104, 115
)

// usCharacters is what a US keyboard prints on the keys from keyA on. A space stands for a key with a word on it.
const usCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890     -=[]\\#;'`,./"

// SetKeyboardLayout says which character each scancode types, so that labels
// show what is printed on a key. Bindings still go by a key's position.
func (p *Panel) SetKeyboardLayout(characters map[int]rune) {
	p.layout = maps.Clone(characters)
	p.reroute()
}

func (p *Panel) keyLabel(scancode uint16) text.Message {
	code := int(scancode)
	printed := unicode.ToUpper(p.layout[code])
	// The top row has its digits on every layout, and keyboards for other scripts carry the US letters too.
	isLatin := unicode.In(printed, unicode.Latin) || printed > ' ' && printed <= unicode.MaxLatin1
	if !isLatin || !unicode.IsGraphic(printed) || code >= key1 && code <= key0 {
		return usKeyLabel(code)
	}
	if us := strings.IndexRune(usCharacters, printed); us >= 0 {
		return usKeyLabel(keyA + us)
	}
	return text.Verbatim(string(printed))
}

func usKeyLabel(code int) text.Message {
	numbered := func(id text.ID, n int) text.Message { return text.New(id, text.Digits("number", n)) }
	switch {
	case code >= keyA && code <= key0:
		return text.Verbatim(usCharacters[code-keyA:][:1])
	case code >= keyF1 && code <= keyF12:
		return numbered("controls.key.function", code-keyF1+1)
	case code >= keyF13 && code <= keyF24:
		return numbered("controls.key.function", code-keyF13+13)
	case code >= keyKeypad1 && code <= keyKeypad0:
		return numbered("controls.key.keypad", (code-keyKeypad1+1)%10)
	}
	if id, ok := keyWords()[code]; ok {
		return text.New(id)
	}
	return numbered("controls.key.unnamed", code)
}

// keyWords names, by scancode, the keys that are called by a word.
func keyWords() map[int]text.ID {
	return map[int]text.ID{
		40: "controls.key.enter", 41: "controls.key.esc", 42: "controls.key.backspace", 43: "controls.key.tab",
		44: "controls.key.space", 45: "controls.key.minus", 46: "controls.key.equals",
		47: "controls.key.left_bracket", 48: "controls.key.right_bracket", 49: "controls.key.backslash",
		50: "controls.key.hash", 51: "controls.key.semicolon", 52: "controls.key.apostrophe",
		53: "controls.key.grave", 54: "controls.key.comma", 55: "controls.key.period", 56: "controls.key.slash",
		57: "controls.key.caps_lock", 70: "controls.key.print_screen", 71: "controls.key.scroll_lock",
		72: "controls.key.pause", 73: "controls.key.insert", 74: "controls.key.home", 75: "controls.key.page_up",
		76: "controls.key.delete", 77: "controls.key.end", 78: "controls.key.page_down", 79: "controls.key.right",
		80: "controls.key.left", 81: "controls.key.down", 82: "controls.key.up", 83: "controls.key.num_lock",
		84: "controls.key.keypad_divide", 85: "controls.key.keypad_multiply", 86: "controls.key.keypad_minus",
		87: "controls.key.keypad_plus", 88: "controls.key.keypad_enter", 99: "controls.key.keypad_period",
		100: "controls.key.iso_backslash", 101: "controls.key.menu", 224: "controls.key.left_ctrl",
		225: "controls.key.left_shift", 226: "controls.key.left_alt", 227: "controls.key.left_super",
		228: "controls.key.right_ctrl", 229: "controls.key.right_shift", 230: "controls.key.right_alt",
		231: "controls.key.right_super",
	}
}
