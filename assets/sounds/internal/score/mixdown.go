package score

import (
	"math"

	"bitfall/assets/sounds/internal/synth"
)

// Notes may ring on this long after their section, and the reverberation after that. Both are in seconds.
const noteTail, roomTail = 2.5, 3

// track is how one instrument sits in the mix.
type track struct {
	// level is the RMS over the section, in decibels.
	level float64
	// pan is the middle of the instrument, and spread how far to either side of it successive notes fall.
	pan, spread float64
	echo, room  float64
	// duck is how far it dips on each beat to make way for the kick, from 0 to 1.
	duck float64
}

// mixdown gathers the tracks of a tune into one stereo signal.
type mixdown struct {
	song song
	// at is the step where the present section begins, of steps in all.
	at, steps       int
	dry, echo, room synth.Stereo
}

func newMixdown(s song, steps int) *mixdown {
	n := s.sampleAt(steps) + synth.Samples(noteTail+roomTail)
	return &mixdown{song: s, steps: steps, dry: synth.NewStereo(n), echo: synth.NewStereo(n), room: synth.NewStereo(n)}
}

func (m *mixdown) perform(part section) {
	chords, melody := parseChords(part.chords), parseMelody(part.melody)
	m.play(part.lead, melody, track{level: -23, echo: 0.3, room: 0.3})
	if part.second != nil {
		m.play(part.second, harmonise(melody, chords), track{level: -30, pan: -0.4, echo: 0.2, room: 0.35})
	}
	backing := func(l line, play figure, t track) {
		if l.play != nil {
			m.play(l.play, accompany(l.pattern, chords, play), t)
		}
	}
	backing(part.bass, bassFigure, track{level: -24, duck: 0.3})
	backing(line{pad, "x---------------"}, chordFigure, track{level: -32, spread: 0.8, room: 0.5, duck: 0.55})
	backing(part.comping, chordFigure, track{level: -30, pan: -0.25, spread: 0.3, echo: 0.12, room: 0.3})
	backing(part.arpeggios, arpeggioFigure, track{level: -32, pan: 0.3, spread: 0.4, echo: 0.35, room: 0.25, duck: 0.3})

	lastBar := len(chords) - barSteps
	m.drum(part.drums, 0, lastBar)
	m.drum(part.fill, lastBar, len(chords))
	if part.crash {
		m.hit(0, crash(uint64(m.at)), synth.Decibels(-14), -0.3, 0.2)
	}
	if part.rise {
		length := float64(m.song.sampleAt(2*barSteps)) / synth.Rate
		m.hit(lastBar-barSteps, swell(length, 500, 7000, uint64(m.at)), synth.Decibels(-17), 0.2, 0.5)
	}
	m.at += len(chords)
}

// play performs notes that are in order of time, and sets them to the track's level.
func (m *mixdown) play(play instrument, notes []note, t track) {
	// Lifting a little early parts one note from the next.
	const lift = 0.02
	last := notes[len(notes)-1]
	length := m.song.sampleAt(last.at + last.steps)
	take := synth.NewStereo(length + synth.Samples(noteTail))
	type key struct {
		pitch pitch
		steps int
	}
	rendered := map[key]synth.Signal{}
	for i, n := range notes {
		k := key{n.pitch, n.steps}
		if rendered[k] == nil {
			rendered[k] = play(n.pitch.hertz(), float64(n.steps*m.song.stepSamples())/synth.Rate-lift)
		}
		accent := [beatSteps]float64{1, 0.8, 0.9, 0.8}[n.at%beatSteps]
		take.Place(m.song.sampleAt(n.at), rendered[k], accent, t.pan+t.spread*float64(i%3-1))
	}
	for _, side := range take {
		side.Shape(m.ducking(t.duck))
	}
	gain := synth.Decibels(t.level) / take.Mono()[:length].RMS()
	at := m.song.sampleAt(m.at)
	m.dry.Add(at, take, gain)
	m.echo.Add(at, take, gain*t.echo)
	m.room.Add(at, take, gain*t.room)
}

// ducking dips quickly at each beat, and has recovered by the next.
func (m *mixdown) ducking(depth float64) synth.Curve {
	beat := float64(m.song.sampleAt(beatSteps)) / synth.Rate
	return func(t float64) float64 {
		_, phase := math.Modf(t / beat)
		left := 1 - phase
		return 1 - depth*min(1, phase/0.02)*left*left*left
	}
}

// drum plays a groove between two steps of the section.
func (m *mixdown) drum(g groove, from, to int) {
	for _, d := range []struct {
		pattern          string
		play             drum
		level, pan, room float64
	}{
		{g.kick, kick, -9, 0, 0},
		{g.snare, snare, -8.5, 0.05, 0.3},
		{g.clap, clap, -11, -0.1, 0.4},
		{g.hat, hat, -17, 0.35, 0.05},
		{g.openHat, openHat, -18, 0.3, 0.1},
		{g.highTom, tom(165), -12, -0.4, 0.25},
		{g.lowTom, tom(110), -11, 0.4, 0.25},
	} {
		strength := map[byte]float64{'X': 1, 'x': 0.65, 'o': 0.3}
		for step := from; step < to && d.pattern != ""; step++ {
			if force, struck := strength[d.pattern[step%len(d.pattern)]]; struck {
				m.hit(step, d.play(uint64(m.at+step)), force*synth.Decibels(d.level), d.pan, d.room)
			}
		}
	}
}

func (m *mixdown) hit(step int, sound synth.Signal, gain, pan, room float64) {
	at := m.song.sampleAt(m.at + step)
	m.dry.Place(at, sound, gain, pan)
	m.room.Place(at, sound, gain*room, pan)
}

// master adds the echo and the room, closes the loop, and brings it to a loudness.
func (m *mixdown) master(loudness float64) synth.Stereo {
	// The ceiling leaves space for the overshoot that lossy encoding adds.
	const dottedEighth, ceiling = 3, -2.5
	m.dry.Add(0, synth.Echo(m.echo.Mono(), dottedEighth*m.song.stepSamples(), 0.35), 1)
	m.dry.Add(0, synth.Reverb(m.room.Mono(), 1.8), 0.7)
	for _, side := range m.dry {
		side.HighPass(32)
	}
	loop := m.dry.Loop(m.song.sampleAt(m.steps))
	gain := synth.Decibels(loudness) / loop.Mono().RMS()
	for _, side := range loop {
		side.Gain(gain)
	}
	loop.Limit(synth.Decibels(ceiling))
	return loop
}
