package arcade

import (
	"fmt"

	"bitfall/arcade/engine"
)

// health gathers what is wrong with the machine, for the operator and, where it must, for players.
type health struct {
	sources           []func() []string
	storage, controls func() string

	config   []string
	lastGood bool
	stuck    [Seats]bool

	// warnings and notice are gathered once a second, or sooner if stale.
	warnings []string
	notice   string
	stale    bool
}

// show adds the machine's faults to any screen but a game's, which they must not disturb.
func (h *health) show(c *Cabinet, v *View) {
	for seat := range Seats {
		if stuck := c.in.Seats[seat].CoinStuck; stuck != h.stuck[seat] {
			h.stuck[seat], h.stale = stuck, true
			if stuck {
				c.log.Warn("coin switch is stuck closed; check the coin mechanism", "slot", seat+1)
			}
		}
	}
	if !v.Screen.Attract() && v.Screen != ScreenOperator {
		return
	}
	if h.stale || v.Tick%engine.TicksPerSecond == 1 {
		h.gather()
	}
	if v.Screen.Attract() {
		v.Notice, v.Flagged = h.notice, len(h.warnings) > 0
	}
}

func (h *health) gather() {
	h.stale, h.notice = false, ""
	h.warnings = append(h.warnings[:0], h.config...)
	if h.lastGood {
		h.notice = "THE CONFIG FILE HAS AN ERROR: RUNNING ON ITS LAST GOOD COPY"
	}
	for seat, stuck := range h.stuck {
		if stuck {
			h.notice = fmt.Sprintf("COIN SLOT %d IS STUCK", seat+1)
			h.warnings = append(h.warnings, fmt.Sprintf("The switch of coin slot %d is stuck closed. Check the mechanism.", seat+1))
		}
	}
	h.ask(h.storage)
	if fault := h.ask(h.controls); fault != "" {
		h.notice = fault
	}
	for _, source := range h.sources {
		h.warnings = append(h.warnings, source()...)
	}
}

// ask adds a source's fault, if it has one, to the warnings.
func (h *health) ask(source func() string) (fault string) {
	if source != nil {
		fault = source()
	}
	if fault != "" {
		h.warnings = append(h.warnings, fault)
	}
	return fault
}
