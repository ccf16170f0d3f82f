package synth

import (
	"math"
	"slices"
)

// delayLine gives back what was put in a fixed number of samples ago.
type delayLine struct {
	samples Signal
	at      int
}

func newDelayLine(samples int) delayLine { return delayLine{samples: make(Signal, samples)} }

func (d *delayLine) oldest() float64 { return d.samples[d.at] }

func (d *delayLine) push(v float64) {
	d.samples[d.at] = v
	if d.at++; d.at == len(d.samples) {
		d.at = 0
	}
}

// diffuse passes a sample through the line as an all-pass filter.
func (d *delayLine) diffuse(v float64) float64 {
	const gain = 0.62
	delayed := d.oldest()
	v += gain * delayed
	d.push(v)
	return delayed - gain*v
}

// Reverb returns the reverberation alone of s, as long as s. It falls by 60 dB in the decay time.
func Reverb(s Signal, decay float64) Stereo {
	const lineCount, brightness = 8, 0.55
	// Prime lengths keep the echoes from piling up on one another.
	lengths := [lineCount]int{1201, 1523, 1867, 2213, 2591, 2963, 3391, 3833}
	diffusers := []delayLine{newDelayLine(149), newDelayLine(211), newDelayLine(397), newDelayLine(557)}
	var lines [lineCount]delayLine
	var loss, damped [lineCount]float64
	for i, n := range lengths {
		lines[i], loss[i] = newDelayLine(n), Decibels(-60*seconds(n)/decay)
	}
	wet := NewStereo(len(s))
	for at, v := range slices.Clone(s).HighPass(250) {
		for i := range diffusers {
			v = diffusers[i].diffuse(v)
		}
		sum := 0.0
		for i := range lines {
			damped[i] += brightness * (lines[i].oldest()*loss[i] - damped[i])
			sum += damped[i]
			wet[i%2][at] += damped[i] * float64(1-i&2) / 2
		}
		// Householder feedback spreads each line over all the others and adds no energy.
		for i := range lines {
			lines[i].push(v/math.Sqrt2 + damped[(i+1)%lineCount] - sum*2/lineCount)
		}
	}
	return wet
}

// Echo returns the echoes alone of s, as long as s. They dull as they bounce from side to side.
func Echo(s Signal, samples int, feedback float64) Stereo {
	left, right := newDelayLine(samples), newDelayLine(samples)
	wet := NewStereo(len(s))
	damped := 0.0
	for i, v := range slices.Clone(s).HighPass(300) {
		wet[0][i], wet[1][i] = left.oldest(), right.oldest()
		damped += 0.4 * (v + feedback*wet[1][i] - damped)
		left.push(damped)
		right.push(wet[0][i] * math.Sqrt(feedback))
	}
	return wet
}
