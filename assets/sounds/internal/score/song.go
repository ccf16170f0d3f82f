package score

import (
	"slices"

	"bitfall/arcade"
	"bitfall/assets/sounds/internal/synth"
)

// song is a tune that loops.
type song struct {
	// tempo is in beats a minute. It makes a step a whole number of samples, so a layer never drifts.
	tempo int
	// swing delays every second step by that share of a step.
	swing float64
	// loudness is the RMS level of the finished tune, in decibels.
	loudness float64
	sections []section
	// alarm is the urgent layer's bar or two. It keeps to the key's fifth, which sits well on every chord.
	alarm []string
}

// section is some bars with one arrangement. See parseChords, parseMelody and accompany for the notation.
type section struct {
	chords string
	melody []string
	lead   instrument
	// second, if set, plays a harmony under the melody.
	second                   instrument
	bass, comping, arpeggios line
	drums                    groove
	// fill takes the place of the last bar's drums.
	fill groove
	// crash marks the first beat with a cymbal, and rise leads out of the last two bars with noise.
	crash, rise bool
}

// ledBy is the section with other instruments on the melody and under it.
func (s section) ledBy(lead, second instrument) section {
	s.lead, s.second = lead, second
	return s
}

// withEnding is the section with new chords, and other last bars.
func (s section) withEnding(chords string, bars ...string) section {
	s.chords, s.melody = chords, slices.Concat(s.melody[:len(s.melody)-len(bars)], bars)
	return s
}

// line is a repeating pattern and who plays it. The zero line is silent.
type line struct {
	play    instrument
	pattern string
}

// groove has a pattern for each drum: X is an accent, x a hit, o a ghost note and "." a rest.
type groove struct{ kick, snare, clap, hat, openHat, highTom, lowTom string }

func songFor(tune arcade.Tune) song {
	return [arcade.AllTunes]func() song{
		arcade.TuneTitle: titleSong,
		arcade.TuneGame1: firstSong, arcade.TuneGame2: secondSong, arcade.TuneGame3: thirdSong,
		arcade.TuneRetro: retroSong, arcade.TuneSummit: summitSong, arcade.TuneDash: dashSong, arcade.TuneDuel: duelSong,
	}[tune]()
}

func (s song) stepSamples() int { return synth.Rate * 60 / s.tempo / beatSteps }

// sampleAt is where a step begins.
func (s song) sampleAt(step int) int {
	return step*s.stepSamples() + int(s.swing*float64(step%2*s.stepSamples()))
}

func (s song) steps() int {
	bars := 0
	for _, part := range s.sections {
		bars += len(part.melody)
	}
	return bars * barSteps
}

// Tune renders one pass of a tune, whose end runs into its start.
func Tune(tune arcade.Tune) synth.Stereo {
	s := songFor(tune)
	mix := newMixdown(s, s.steps())
	for _, part := range s.sections {
		mix.perform(part)
	}
	return mix.master(s.loudness)
}

// UrgentLayer renders the short loop that is added to a game tune near the top. It divides the tune exactly.
func UrgentLayer(tune arcade.Tune) synth.Signal {
	const below = 4.5 // decibels
	s := songFor(tune)
	steps := len(s.alarm) * barSteps
	mix := newMixdown(s, steps)
	mix.play(pluck, parseMelody(s.alarm), track{level: -24, echo: 0.2, room: 0.15})
	mix.drum(groove{
		hat:     "XxXxXxXxXxXxXxXx",
		snare:   "..o...o...o..o.o..o...o.ooxoxxXx",
		highTom: "......x.......x.......x..x......",
		lowTom:  "X..x....X..x....X..x............",
	}, 0, steps)
	return mix.master(s.loudness - below).Mono()
}

// Heartbeat renders an urgent layer with no key, for tunes that are not ours.
func Heartbeat() synth.Signal {
	beat := func(gain float64, seed uint64) synth.Signal {
		return synth.Mix(thump(190, 62, 0.2).Drive(3), burst(synth.Flat(420), 1.5, 0.08, seed).Gain(0.5)).Gain(gain)
	}
	return synth.Mix(beat(1, 1), beat(0.7, 2).After(0.16)).HighPass(40).Pad(synth.Samples(0.55)).Normalise(-6)
}
