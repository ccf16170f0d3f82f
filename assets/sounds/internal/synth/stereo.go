package synth

import "math"

// Stereo is a left and a right channel of one length.
type Stereo [2]Signal

// NewStereo returns that many samples of silence.
func NewStereo(samples int) Stereo { return Stereo{make(Signal, samples), make(Signal, samples)} }

// Place adds a signal at a sample, panned from -1 (left) to 1 (right). What runs past the end is lost.
func (s Stereo) Place(at int, signal Signal, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	for i, v := range signal[:min(len(signal), len(s[0])-at)] {
		s[0][at+i] += v * gain * left
		s[1][at+i] += v * gain * right
	}
}

// Add mixes in another sound at a sample. It must fit.
func (s Stereo) Add(at int, other Stereo, gain float64) {
	for side := range s {
		for i, v := range other[side] {
			s[side][at+i] += v * gain
		}
	}
}

// Mono is the mean of the two sides.
func (s Stereo) Mono() Signal { return Mix(s[0], s[1]).Gain(0.5) }

// Loop cuts s to a length, and adds all that rings on after it to the start, as if it had been played before.
func (s Stereo) Loop(samples int) Stereo {
	loop := NewStereo(samples)
	for side := range s {
		for i, v := range s[side] {
			loop[side][i%samples] += v
		}
	}
	return loop
}

// Limit turns a loop down around each peak, so that none passes the ceiling.
func (s Stereo) Limit(ceiling float64) {
	const attack, release = 1 / (0.003 * Rate), 1 / (0.08 * Rate)
	n := len(s[0])
	gain := make([]float64, n)
	for i := range gain {
		gain[i] = ceiling / max(ceiling, math.Abs(s[0][i]), math.Abs(s[1][i]))
	}
	// Going round twice carries the gain across the seam.
	for i := 1; i < 2*n; i++ {
		before := gain[(i-1)%n]
		gain[i%n] = min(gain[i%n], before+(1-before)*release)
	}
	for i := 2*n - 2; i >= 0; i-- {
		after := gain[(i+1)%n]
		gain[i%n] = min(gain[i%n], after+(1-after)*attack)
	}
	for i, g := range gain {
		s[0][i] *= g
		s[1][i] *= g
	}
}
