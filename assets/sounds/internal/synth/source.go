package synth

import (
	"math"
	"math/rand/v2"
)

// oscillate calls wave with each sample's time, phase and step of phase. Phase runs from 0 to 1.
func oscillate(length float64, frequency Curve, wave func(t, phase, step float64) float64) Signal {
	s := make(Signal, Samples(length))
	phase := 0.0
	for i := range s {
		t := seconds(i)
		step := frequency(t) / Rate
		s[i] = wave(t, phase, step)
		phase = fraction(phase + step)
	}
	return s
}

func fraction(x float64) float64 { return x - math.Floor(x) }

// Sine is a pure tone.
func Sine(length float64, frequency Curve) Signal {
	return oscillate(length, frequency, func(_, phase, _ float64) float64 { return math.Sin(2 * math.Pi * phase) })
}

// Saw is a band-limited sawtooth. Copies that sound together should start at different phases, from 0 to 1.
func Saw(length float64, frequency Curve, start float64) Signal {
	return oscillate(length, frequency, func(_, phase, step float64) float64 {
		return ramp(fraction(phase+start), step)
	})
}

// Pulse is a band-limited pulse wave with no offset. A width of 0.5 is a square.
func Pulse(length float64, frequency, width Curve) Signal {
	return oscillate(length, frequency, func(t, phase, step float64) float64 {
		return ramp(phase, step) - ramp(fraction(phase+width(t)), step)
	})
}

// ramp is a sawtooth whose edge is rounded over two samples by a polynomial, which suppresses aliasing.
func ramp(phase, step float64) float64 {
	v := 2*phase - 1
	switch {
	case phase < step:
		x := 1 - phase/step
		return v + x*x
	case phase > 1-step:
		x := 1 + (phase-1)/step
		return v - x*x
	}
	return v
}

// FM is a sine whose phase is modulated, by index radians, by another at ratio times its frequency.
func FM(length float64, frequency Curve, ratio float64, index Curve) Signal {
	modulator := 0.0
	return oscillate(length, frequency, func(t, phase, step float64) float64 {
		v := math.Sin(2*math.Pi*phase + index(t)*math.Sin(2*math.Pi*modulator))
		modulator = fraction(modulator + step*ratio)
		return v
	})
}

// Noise is white noise. A seed always gives the same noise.
func Noise(length float64, seed uint64) Signal {
	random := rand.NewPCG(seed, 0x9e3779b97f4a7c15)
	s := make(Signal, Samples(length))
	for i := range s {
		s[i] = float64(int64(random.Uint64())) / math.MaxInt64
	}
	return s
}
