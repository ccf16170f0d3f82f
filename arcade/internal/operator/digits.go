package operator

import (
	"strings"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// digitPad takes a number a digit at a time, with the stick or two buttons.
type digitPad struct {
	in  *input.Frame
	out *model.Outbox
	// digits are those entered, and then the one on offer.
	digits []byte
	// stepped says that a digit has been changed.
	stepped bool
	repeat  controls.Repeater
	line    text.Line
}

func newDigitPad(in *input.Frame, out *model.Outbox) digitPad {
	return digitPad{in: in, out: out, digits: []byte{'0'}}
}

func (d *digitPad) clear() { d.digits, d.stepped = append(d.digits[:0], '0'), false }

// read takes this tick's keys. Only stepping a digit repeats.
func (d *digitPad) read() menu.Keys {
	keys := menu.ReadKeys(d.in, &d.repeat)
	if keys.Next {
		keys.Vertical = -1
	}
	if d.repeat.Repeating() {
		keys.Sideways = 0
	}
	return keys
}

func (d *digitPad) backsOut(keys menu.Keys) bool {
	return keys.Back || keys.Sideways < 0 && len(d.digits) == 1
}

// press acts on keys that do not back out. It returns the number when its last digit is taken.
func (d *digitPad) press(keys menu.Keys, length int) (number string, complete bool) {
	switch offered := &d.digits[len(d.digits)-1]; {
	case keys.Vertical != 0:
		*offered, d.stepped = '0'+byte(controls.Wrap(int(*offered-'0')-keys.Vertical, 10)), true
	case keys.Sideways < 0:
		d.digits = d.digits[:len(d.digits)-1]
	case !keys.Choose && keys.Sideways == 0:
		return "", false
	case len(d.digits) < length:
		d.digits = append(d.digits, '0')
	default:
		return string(d.digits), true
	}
	d.out.Sound(model.SoundMenuMove)
	return "", false
}

func (d *digitPad) show(v *model.View, title text.ID, length int, masked bool) {
	var room [64]byte
	shown := room[:0]
	for i := range max(length, len(d.digits)) {
		switch {
		case i >= len(d.digits):
			shown = append(shown, '-', ' ')
		case masked && i < len(d.digits)-1:
			shown = append(shown, '*', ' ')
		default:
			shown = append(shown, d.digits[i], ' ')
		}
	}
	l := v.Language
	v.Screen = model.ScreenOperator
	v.Menu = model.Menu{
		Title: l.Say(title), Cursor: -1, Hint: l.Say("pin.hint"),
		Text: d.line.Say(l, "verbatim", text.Word("text", strings.TrimSpace(string(shown)))),
	}
}
