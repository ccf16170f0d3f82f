package model

import "time"

// Output is a lamp, a meter or a coil that the cabinet switches.
type Output uint8

// The outputs, and how many there are.
const (
	StartLamp1 Output = iota
	StartLamp2
	CoinMeter1
	CoinMeter2
	CoinLockout
	Outputs
)

// String is the output's name, in the config and to a lighting program.
func (o Output) String() string {
	return [Outputs]string{"start1", "start2", "meter1", "meter2", "lockout"}[o]
}

// IsMeter reports whether the output is stepped, and not held on.
func (o Output) IsMeter() bool { return o == CoinMeter1 || o == CoinMeter2 }

// OutputSettings is how the outputs are wired.
type OutputSettings struct {
	// LEDs names each output's device in /sys/class/leds, or is empty. A * in a name stands for any text.
	LEDs [Outputs]string
	// LockoutInverted lights the lockout's LED while coins are taken.
	LockoutInverted bool
	// MeterPulseMS is how long a meter is on for each coin, and then how long it rests.
	MeterPulseMS int
	// MAME serves the outputs in MAME's network protocol, on loopback.
	MAME     bool
	MAMEPort int
}

// MeterPulse is MeterPulseMS as a time.
func (s OutputSettings) MeterPulse() time.Duration {
	return time.Duration(s.MeterPulseMS) * time.Millisecond
}
