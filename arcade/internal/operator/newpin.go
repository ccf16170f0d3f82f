package operator

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/text"
)

const newPINDigits = 4

// newPIN takes a PIN twice, with the same controls that will later have to give it.
type newPIN struct {
	pad  digitPad
	save func(pin string)
	back screen.Route
	// first is the PIN as first entered, or empty.
	first     string
	help      text.ID
	untouched int
}

func (*newPIN) Traits() screen.Traits { return screen.Traits{Operator: true} }

func (n *newPIN) Update() screen.State {
	n.untouched++
	if n.pad.in.Activity {
		n.untouched = 0
	}
	keys := n.pad.read()
	if n.pad.backsOut(keys) || n.untouched > newPINDigits*pinDigitTicks {
		return n.back()
	}
	pin, complete := n.pad.press(keys, newPINDigits)
	switch {
	case !complete:
	case pin == n.first:
		n.save(pin)
		n.pad.out.Sound(model.SoundMenuSelect)
		return n.back()
	case n.first != "":
		n.startAgain("security.differ")
	case pin == "0000":
		// A player who keeps pressing Start would enter it.
		n.startAgain("security.too_easy")
	default:
		n.first, n.help = pin, "security.repeat_help"
		n.pad.clear()
		n.pad.out.Sound(model.SoundMenuSelect)
	}
	return n
}

func (n *newPIN) startAgain(reason text.ID) {
	n.first, n.help = "", reason
	n.pad.clear()
	n.pad.out.Sound(model.SoundRefuse)
}

func (n *newPIN) Show(v *model.View) {
	title := text.ID("security.choose")
	if n.first != "" {
		title = "security.repeat"
	}
	n.pad.show(v, title, newPINDigits, false)
	v.Menu.Help = v.Language.Say(n.help)
}
