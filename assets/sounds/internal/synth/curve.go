package synth

import "math"

// Curve is a value that changes with the time since a note began.
type Curve func(t float64) float64

// Flat never changes.
func Flat(value float64) Curve { return func(float64) float64 { return value } }

// Fall approaches one value from another, covering 63% of what is left in each period.
func Fall(from, to, period float64) Curve {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-t/period) }
}

// Sweep moves between two frequencies at an even rate of pitch, then stays.
func Sweep(from, to, length float64) Curve {
	return func(t float64) float64 { return from * math.Pow(to/from, min(1, t/length)) }
}

// Vibrato is a frequency that starts steady and comes to waver by depth semitones.
func Vibrato(frequency, depth float64) Curve {
	const onset, growth, speed = 0.16, 0.25, 5.6
	return func(t float64) float64 {
		reach := depth * min(1, max(0, t-onset)/growth)
		return frequency * math.Exp2(reach*math.Sin(2*math.Pi*speed*t)/12)
	}
}

// Envelope is the loudness of a held note. Sustain is a level, and the rest are times.
type Envelope struct{ Attack, Decay, Sustain, Release float64 }

// Held is the envelope of a note held that long. It reaches silence Release later.
func (e Envelope) Held(length float64) Curve {
	decay := Fall(1, e.Sustain, e.Decay)
	return func(t float64) float64 {
		left := min(1, max(0, 1-(t-length)/e.Release))
		return min(1, t/e.Attack) * decay(t) * left * left
	}
}
