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

// stage gathers a performance.
type stage struct {
	song song
	// at is the step where the present section begins, of steps in all.
	at, steps       int
	dry, echo, room synth.Stereo
}

func newStage(s song, steps int) *stage {
	n := s.sampleAt(steps) + synth.Samples(noteTail+roomTail)
	return &stage{song: s, steps: steps, dry: synth.NewStereo(n), echo: synth.NewStereo(n), room: synth.NewStereo(n)}
}

func (s *stage) perform(part section) {
	chords, melody := parseChords(part.chords), parseMelody(part.melody)
	s.play(part.lead, melody, track{level: -23, echo: 0.3, room: 0.3})
	if part.second != nil {
		s.play(part.second, harmonise(melody, chords), track{level: -30, pan: -0.4, echo: 0.2, room: 0.35})
	}
	backing := func(l line, play figure, t track) {
		if l.play != nil {
			s.play(l.play, accompany(l.pattern, chords, play), t)
		}
	}
	backing(part.bass, bassFigure, track{level: -24, duck: 0.3})
	backing(line{pad, "x---------------"}, chordFigure, track{level: -32, spread: 0.8, room: 0.5, duck: 0.55})
	backing(part.comping, chordFigure, track{level: -30, pan: -0.25, spread: 0.3, echo: 0.12, room: 0.3})
	backing(part.arpeggios, arpeggioFigure, track{level: -32, pan: 0.3, spread: 0.4, echo: 0.35, room: 0.25, duck: 0.3})

	lastBar := len(chords) - barSteps
	s.drum(part.drums, 0, lastBar)
	s.drum(part.fill, lastBar, len(chords))
	if part.crash {
		s.hit(0, crash(uint64(s.at)), synth.Decibels(-14), -0.3, 0.2)
	}
	if part.rise {
		length := float64(s.song.sampleAt(2*barSteps)) / synth.Rate
		s.hit(lastBar-barSteps, swell(length, 500, 7000, uint64(s.at)), synth.Decibels(-17), 0.2, 0.5)
	}
	s.at += len(chords)
}

// play performs notes that are in order of time, and sets them to the track's level.
func (s *stage) play(play instrument, notes []note, t track) {
	// Lifting a little early parts one note from the next.
	const lift = 0.02
	last := notes[len(notes)-1]
	length := s.song.sampleAt(last.at + last.steps)
	take := synth.NewStereo(length + synth.Samples(noteTail))
	type key struct {
		pitch pitch
		steps int
	}
	rendered := map[key]synth.Signal{}
	for i, n := range notes {
		k := key{n.pitch, n.steps}
		if rendered[k] == nil {
			rendered[k] = play(n.pitch.hertz(), float64(n.steps*s.song.stepSamples())/synth.Rate-lift)
		}
		accent := [beatSteps]float64{1, 0.8, 0.9, 0.8}[n.at%beatSteps]
		take.Place(s.song.sampleAt(n.at), rendered[k], accent, t.pan+t.spread*float64(i%3-1))
	}
	for _, side := range take {
		side.Shape(s.ducking(t.duck))
	}
	gain := synth.Decibels(t.level) / take.Mono()[:length].RMS()
	at := s.song.sampleAt(s.at)
	s.dry.Add(at, take, gain)
	s.echo.Add(at, take, gain*t.echo)
	s.room.Add(at, take, gain*t.room)
}

// ducking dips quickly at each beat, and has recovered by the next.
func (s *stage) ducking(depth float64) synth.Curve {
	beat := float64(s.song.sampleAt(beatSteps)) / synth.Rate
	return func(t float64) float64 {
		_, phase := math.Modf(t / beat)
		left := 1 - phase
		return 1 - depth*min(1, phase/0.02)*left*left*left
	}
}

// drum plays a groove between two steps of the section.
func (s *stage) drum(g groove, from, to int) {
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
				s.hit(step, d.play(uint64(s.at+step)), force*synth.Decibels(d.level), d.pan, d.room)
			}
		}
	}
}

func (s *stage) hit(step int, sound synth.Signal, gain, pan, room float64) {
	at := s.song.sampleAt(s.at + step)
	s.dry.Place(at, sound, gain, pan)
	s.room.Place(at, sound, gain*room, pan)
}

// master adds the echo and the room, closes the loop, and brings it to a loudness.
func (s *stage) master(loudness float64) synth.Stereo {
	// The ceiling leaves space for the overshoot that lossy encoding adds.
	const dottedEighth, ceiling = 3, -2.5
	s.dry.Add(0, synth.Echo(s.echo.Mono(), dottedEighth*s.song.stepSamples(), 0.35), 1)
	s.dry.Add(0, synth.Reverb(s.room.Mono(), 1.8), 0.7)
	for _, side := range s.dry {
		side.HighPass(32)
	}
	loop := s.dry.Loop(s.song.sampleAt(s.steps))
	gain := synth.Decibels(loudness) / loop.Mono().RMS()
	for _, side := range loop {
		side.Gain(gain)
	}
	loop.Limit(synth.Decibels(ceiling))
	return loop
}
