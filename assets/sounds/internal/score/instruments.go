package score

import (
	"math"

	"bitfall/assets/sounds/internal/synth"
)

// instrument plays one note of a frequency, held for a length of time. It may ring on after that.
type instrument func(hz, held float64) synth.Signal

// unison is detuned sawtooths, spread by that many semitones either way.
func unison(length, hz, spread, vibrato float64) synth.Signal {
	var saws []synth.Signal
	for i, offset := range []float64{0, -1, 0.93, -0.41, 0.47} {
		frequency := synth.Vibrato(hz*math.Exp2(offset*spread/octave), vibrato)
		saws = append(saws, synth.Saw(length, frequency, 0.382*float64(i*i)).Gain(0.4-0.2*math.Abs(offset)))
	}
	return synth.Mix(saws...)
}

func bell(hz, held float64) synth.Signal {
	length := held + 0.35
	return synth.Mix(
		synth.FM(length, synth.Flat(hz), 2, synth.Fall(1.3, 0.25, 0.09)).Strike().Gain(0.75),
		synth.Sine(length, synth.Flat(hz*1.004)).Strike().Gain(0.25),
		synth.Sine(0.09, synth.Flat(hz*4.02)).Strike().Gain(0.18),
	)
}

func mallet(hz, held float64) synth.Signal {
	return synth.Mix(
		synth.FM(held+0.05, synth.Flat(hz), 3, synth.Fall(1.1, 0.1, 0.018)).Strike(),
		synth.Sine(held+0.05, synth.Flat(hz*2)).Strike().Gain(0.2),
	)
}

// keys is an electric piano.
func keys(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.002, Decay: 0.45, Sustain: 0.2, Release: 0.12}
	length := held + envelope.Release
	return synth.Mix(
		synth.FM(length, synth.Flat(hz), 1, synth.Fall(1.3, 0.65, 0.2)),
		synth.FM(0.1, synth.Flat(hz), 9, synth.Fall(0.9, 0, 0.04)).Strike().Gain(0.3),
	).Shape(envelope.Held(held))
}

func pluck(hz, held float64) synth.Signal {
	length := held + 0.14
	return synth.Pulse(length, synth.Flat(hz), synth.Flat(0.3)).
		LowPass(synth.Fall(hz*4+2500, hz*1.5, 0.055), 1.3).Strike()
}

// chip is a square wave with the edge taken off.
func chip(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.001, Decay: 0.06, Sustain: 0.55, Release: 0.04}
	return synth.Pulse(held+envelope.Release, synth.Flat(hz), synth.Flat(0.5)).
		LowPass(synth.Flat(min(hz*5, 7000)), synth.Smooth).Shape(envelope.Held(held))
}

func brass(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.004, Decay: 0.14, Sustain: 0.65, Release: 0.12}
	return unison(held+envelope.Release, hz, 0.09, 0.12).
		LowPass(synth.Fall(hz*4+3500, hz*3+900, 0.16), 1).Shape(envelope.Held(held))
}

// reed is a mellow lead: a pulse wave whose width drifts.
func reed(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.007, Decay: 0.2, Sustain: 0.7, Release: 0.08}
	length, frequency := held+envelope.Release, synth.Vibrato(hz, 0.2)
	return synth.Mix(
		synth.Pulse(length, frequency, synth.Fall(0.48, 0.3, 0.35)).LowPass(synth.Fall(hz*6, hz*3.5, 0.15), 0.9),
		synth.Sine(length, synth.Vibrato(hz/2, 0.2)).Gain(0.2),
	).Shape(envelope.Held(held))
}

// blade is a bright lead: sawtooths around a square an octave below.
func blade(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.003, Decay: 0.12, Sustain: 0.75, Release: 0.06}
	length := held + envelope.Release
	return synth.Mix(
		unison(length, hz, 0.15, 0.22),
		synth.Pulse(length, synth.Vibrato(hz/2, 0.22), synth.Flat(0.5)).Gain(0.2),
	).LowPass(synth.Fall(8000, 4200, 0.14), 0.9).Shape(envelope.Held(held))
}

func pad(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.09, Decay: 1, Sustain: 0.8, Release: 0.22}
	return unison(held+envelope.Release, hz, 0.13, 0).
		LowPass(synth.Fall(1100, 2600, 0.5), synth.Smooth).Shape(envelope.Held(held))
}

// roundBass and sawBass have strong overtones, so that a speaker too small for the note still implies it.
func roundBass(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.003, Decay: 0.2, Sustain: 0.6, Release: 0.03}
	length := held + envelope.Release
	return synth.Mix(
		synth.Sine(length, synth.Flat(hz)).Gain(0.5),
		synth.Saw(length, synth.Flat(hz), 0).LowPass(synth.Fall(1700, 520, 0.08), 1.2).Gain(-0.8),
	).Shape(envelope.Held(held))
}

func sawBass(hz, held float64) synth.Signal {
	envelope := synth.Envelope{Attack: 0.002, Decay: 0.1, Sustain: 0.65, Release: 0.025}
	length := held + envelope.Release
	return synth.Mix(
		synth.Saw(length, synth.Flat(hz), 0.5),
		synth.Pulse(length, synth.Flat(hz*2.004), synth.Flat(0.4)).Gain(0.3),
		synth.Sine(length, synth.Flat(hz)).Gain(0.25),
	).LowPass(synth.Fall(2800, 600, 0.06), 1.7).Drive(1.3).Shape(envelope.Held(held))
}
