package input

import "bitfall/arcade/engine"

// Frame is everything the controls did during one tick.
type Frame struct {
	Seats [Seats]SeatFrame
	// Held and Pressed hold the CabinetActions.
	Held, Pressed ActionSet
	// Service counts the pulses of the service switch.
	Service int
	// Activity is set when any control was pressed, bound or not.
	Activity bool
	// WizardRequested is set for one tick, when a button of an unconfigured
	// joystick has been held for five seconds.
	WizardRequested bool
}

// SeatFrame is one player's part of a Frame.
type SeatFrame struct {
	// Buttons steers the player's game. Every press appears as a rising edge.
	Buttons engine.Buttons
	// Held and Pressed hold the PlayerActions, for menus. A tap shorter than the
	// tick is in both. A control bound to Up appears as Up alone.
	Held, Pressed ActionSet
	// Coins counts the pulses of this seat's coin slot.
	Coins int
	// CoinStuck is set for as long as the slot's switch has been closed too long.
	CoinStuck bool
	// Unplugged is set from when the joystick this seat was being played from
	// goes away until it returns or other controls take over. Lost marks the
	// first such tick, and Restored the tick after the last.
	Unplugged, Lost, Restored bool
	// TappedWithoutStart is set when a button was pressed on a joystick that lacks the control that
	// Start is bound to. Its unbound buttons are Start already. At an empty seat, any of them should be.
	TappedWithoutStart bool
	// CanRumble is set when rumble is on and the player's joystick has a motor.
	CanRumble bool
}
