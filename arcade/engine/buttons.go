package engine

// Buttons is the set of controls held during one tick. Players, the bot and
// replays all steer a game with this value and nothing else.
type Buttons uint8

// The bit values are stored in replays and never change.
const (
	Left Buttons = 1 << iota
	Right
	Down
	CW
	CCW
	Drop
	Hold
	// Continue revives a Match that side 0 has lost. The cabinet sends it, for a credit.
	Continue
	// Resign takes a side out of a Battle, or of a Duel with an AttackDelay. It shares the bit of Continue, as those
	// have no continues.
	Resign = Continue
)

// Has reports whether any of the wanted buttons is in the set.
func (b Buttons) Has(wanted Buttons) bool { return b&wanted != 0 }
