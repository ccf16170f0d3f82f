package synth

import "math"

// Smooth is the resonance of a filter with no peak at its cutoff.
const Smooth = math.Sqrt2 / 2

// LowPass keeps what is below the cutoff.
func (s Signal) LowPass(cutoff Curve, resonance float64) Signal {
	return s.filter(cutoff, resonance, 1, 0, 0)
}

// BandPass keeps what is near the centre.
func (s Signal) BandPass(centre Curve, resonance float64) Signal {
	return s.filter(centre, resonance, 0, 1/resonance, 0)
}

// HighPass keeps what is above the cutoff.
func (s Signal) HighPass(cutoff float64) Signal { return s.filter(Flat(cutoff), Smooth, 0, 0, 1) }

// filter blends the outputs of a trapezoidal state-variable filter, which stays stable while its cutoff moves.
func (s Signal) filter(cutoff Curve, resonance, lowGain, bandGain, highGain float64) Signal {
	const retuneEvery = 8
	var g, state1, state2 float64
	damping := 1 / resonance
	for i, v := range s {
		if i%retuneEvery == 0 {
			g = math.Tan(math.Pi * min(cutoff(seconds(i))/Rate, 0.45))
		}
		high := (v - (damping+g)*state1 - state2) / (1 + g*(g+damping))
		band := g*high + state1
		low := g*band + state2
		state1, state2 = g*high+band, g*band+low
		s[i] = low*lowGain + band*bandGain + high*highGain
	}
	return s
}
