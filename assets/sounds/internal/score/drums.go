package score

import "bitfall/assets/sounds/internal/synth"

// drum plays one hit. The seed varies its noise, so that no two hits are quite alike.
type drum func(seed uint64) synth.Signal

// thump is a tone that drops in pitch as it dies: the body of a drum or of an impact.
func thump(from, to, length float64) synth.Signal {
	return synth.Sine(length, synth.Fall(from, to, length/9)).Strike()
}

// burst is a band of noise that dies away.
func burst(centre synth.Curve, resonance, length float64, seed uint64) synth.Signal {
	return synth.Noise(length, seed).BandPass(centre, resonance).Strike().Normalise(0)
}

// metal is the clangour of a cymbal: square waves at unrelated pitches, and noise.
func metal(length, cutoff float64, seed uint64) synth.Signal {
	layers := []synth.Signal{synth.Noise(length, seed)}
	for _, hz := range []float64{317, 431, 587, 743, 911} {
		layers = append(layers, synth.Pulse(length, synth.Flat(hz), synth.Flat(0.47)).Gain(0.5))
	}
	return synth.Mix(layers...).HighPass(cutoff).HighPass(cutoff).
		LowPass(synth.Flat(12000), synth.Smooth).Strike().Normalise(0)
}

func kick(seed uint64) synth.Signal {
	return synth.Mix(thump(210, 52, 0.24).Drive(2), burst(synth.Flat(2600), 0.8, 0.014, seed).Gain(0.3))
}

func snare(seed uint64) synth.Signal {
	return synth.Mix(
		thump(290, 185, 0.14).Gain(0.6),
		burst(synth.Fall(4200, 2600, 0.06), 0.5, 0.24, seed).Gain(0.9),
	).Drive(1.4)
}

func clap(seed uint64) synth.Signal {
	band := synth.Flat(1500)
	return synth.Mix(
		burst(band, 1.2, 0.025, seed),
		burst(band, 1.2, 0.025, seed+1).After(0.009),
		burst(band, 0.9, 0.22, seed+2).After(0.019),
	)
}

func hat(seed uint64) synth.Signal     { return metal(0.06, 6500, seed) }
func openHat(seed uint64) synth.Signal { return metal(0.28, 6000, seed) }
func crash(seed uint64) synth.Signal   { return metal(2.2, 3200, seed) }

func tom(hz float64) drum {
	return func(seed uint64) synth.Signal {
		return synth.Mix(thump(hz*1.7, hz, 0.26).Drive(1.6), burst(synth.Flat(1800), 0.7, 0.03, seed).Gain(0.3))
	}
}

// swell is noise that rises in pitch and strength, and stops.
func swell(length, from, to float64, seed uint64) synth.Signal {
	return synth.Noise(length, seed).BandPass(synth.Sweep(from, to, length), 1.6).
		Shape(func(t float64) float64 { return t * t }).FadeOut(0.02).Normalise(0)
}
