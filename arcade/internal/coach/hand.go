package coach

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

// slowestTicks is the longest wait that is told apart from longer ones.
const slowestTicks = 2 * engine.TicksPerSecond

// beginnerHand is taken for a player who has shown nothing else.
func beginnerHand() bot.Dexterity { return bot.Dexterity{Reaction: 30, Gap: 14} }

// handMeter measures how quick a player is.
type handMeter struct {
	reactions, gaps waits
	// waited is the ticks since the piece came or, once it is touched, since the last press.
	waited  int
	touched bool
	// riding says that a held button has moved the piece since the last press.
	riding bool
	tucks  bool
}

// waits counts how often each number of ticks occurred.
type waits [slowestTicks + 1]int

func (w *waits) add(ticks int) { w[min(ticks, slowestTicks)]++ }

func (w *waits) median(ifNone int) int {
	total := 0
	for _, n := range w {
		total += n
	}
	below := 0
	for ticks, n := range w {
		below += n
		if 2*below > total {
			return ticks
		}
	}
	return ifNone
}

func (h *handMeter) newPiece() { h.waited, h.touched = 0, false }

// tick notes the buttons that went down in a tick with a piece in play, and what the tick did.
func (h *handMeter) tick(pressed engine.Buttons, did engine.Signal) {
	h.waited++
	switch {
	case pressed == 0:
		h.riding = h.riding || did.Has(engine.Shifted|engine.SoftDropped)
		return
	case !h.touched:
		h.reactions.add(h.waited - 1)
	case pressed.Has(engine.Left|engine.Right|engine.CW|engine.CCW) && !h.riding:
		// A wait for the auto-repeat says nothing of the hand, and nor does the last look before a drop.
		h.gaps.add(h.waited)
	}
	h.waited, h.touched, h.riding = 0, true, false
}

func (h *handMeter) dexterity() bot.Dexterity {
	// A button must come up for a tick before it can go down again.
	const quickestGap = 2
	usual := beginnerHand()
	return bot.Dexterity{
		Reaction: h.reactions.median(usual.Reaction), Gap: max(h.gaps.median(usual.Gap), quickestGap), Tucks: h.tucks,
	}
}
