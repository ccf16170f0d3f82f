package health

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

const adviceTicks = 15 * engine.TicksPerSecond

// WatchPanel tells whoever taps a panel that has no Start how to set it up. In free play
// the tap starts a game, so only a locked cabinet, whose way in nobody would guess, says more.
func (h *Health) WatchPanel(in *input.Frame, s *model.Settings, panel *input.Panel) {
	locked := !s.Cabinet.AllowExit && s.Cabinet.PIN == ""
	tapped := slices.ContainsFunc(in.Seats[:], func(seat input.SeatFrame) bool { return seat.TappedWithoutStart })
	switch {
	case tapped && (locked || !s.Coins.FreePlay):
		if h.adviceLeft == 0 {
			h.advice, h.stale = setUpAdvice(s, locked, panel), true
		}
		h.adviceLeft = adviceTicks
	case h.adviceLeft == 1:
		h.advice, h.adviceLeft, h.stale = text.Message{}, 0, true
	case h.adviceLeft > 0:
		h.adviceLeft--
	}
}

func setUpAdvice(s *model.Settings, locked bool, panel *input.Panel) text.Message {
	switches := s.Controls.Cabinet[input.Operator]
	// Without a PIN, the long press on a paid cabinet cannot teach it a coin switch.
	switch {
	case !locked && s.Controls.WizardByHold && (s.Cabinet.PIN != "" || !s.Cabinet.OperatorChord):
		return text.New("controls.no_start.hold")
	case !locked && s.Cabinet.OperatorChord:
		return text.New("controls.no_start.chord")
	case len(switches) == 0:
		return text.New("controls.no_start.config")
	case slices.ContainsFunc(switches, func(b input.Binding) bool { return !b.IsKey() }):
		return text.New("controls.no_start.switch")
	default:
		return text.New("controls.no_start.keyboard", text.Phrase("control", panel.ControlName(0, input.Operator)))
	}
}
