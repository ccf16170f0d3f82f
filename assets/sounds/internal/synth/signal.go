// Package synth is a small offline synthesiser. Times are in seconds and frequencies in hertz.
// Methods that return a Signal work in place, so that they chain.
package synth

import (
	"math"
	"slices"
)

// Rate is the number of samples in a second.
const Rate = 48000

// Signal is one channel of sound. Full scale is 1.
type Signal []float64

// Samples converts seconds to samples.
func Samples(seconds float64) int { return int(math.Round(seconds * Rate)) }

// Decibels converts a level to a gain.
func Decibels(level float64) float64 { return math.Pow(10, level/20) }

func seconds(samples int) float64 { return float64(samples) / Rate }

// Mix adds signals that start together.
func Mix(layers ...Signal) Signal {
	var sum Signal
	for _, layer := range layers {
		sum = sum.Pad(len(layer))
		for i, v := range layer {
			sum[i] += v
		}
	}
	return sum
}

// Pad adds silence until s has at least that many samples.
func (s Signal) Pad(samples int) Signal {
	return append(s, make(Signal, max(0, samples-len(s)))...)
}

// After puts silence in front of s.
func (s Signal) After(delay float64) Signal {
	return slices.Concat(make(Signal, Samples(delay)), s)
}

// Gain scales s.
func (s Signal) Gain(gain float64) Signal { return s.Shape(Flat(gain)) }

// Shape scales s by an envelope.
func (s Signal) Shape(envelope Curve) Signal {
	for i := range s {
		s[i] *= envelope(seconds(i))
	}
	return s
}

// Strike gives s a percussive envelope: a half-millisecond attack, then a decay to silence at its end.
func (s Signal) Strike() Signal {
	length := seconds(len(s))
	return s.Shape(func(t float64) float64 {
		return min(1, t/0.0005) * math.Exp(-4*t/length) * (1 - t/length)
	})
}

// FadeOut takes the last stretch of s smoothly to silence.
func (s Signal) FadeOut(length float64) Signal {
	n := min(len(s), Samples(length))
	for i := range n {
		s[len(s)-1-i] *= 0.5 - 0.5*math.Cos(math.Pi*float64(i)/float64(n))
	}
	return s
}

// Drive saturates s, leaving full scale where it is.
func (s Signal) Drive(amount float64) Signal {
	for i, v := range s {
		s[i] = math.Tanh(v*amount) / math.Tanh(amount)
	}
	return s
}

// Peak is the largest magnitude in s.
func (s Signal) Peak() float64 {
	peak := 0.0
	for _, v := range s {
		peak = max(peak, math.Abs(v))
	}
	return peak
}

// RMS is the root of the mean square of s.
func (s Signal) RMS() float64 {
	sum := 0.0
	for _, v := range s {
		sum += v * v
	}
	return math.Sqrt(sum / float64(len(s)))
}

// Normalise scales s to a peak level in decibels.
func (s Signal) Normalise(level float64) Signal { return s.Gain(Decibels(level) / s.Peak()) }
