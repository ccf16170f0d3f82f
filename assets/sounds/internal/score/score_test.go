package score

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade"
	"bitfall/assets/sounds/internal/synth"
)

func eachSong(t *testing.T, check func(t *testing.T, s song)) {
	for tune := arcade.TuneTitle; tune < arcade.AllTunes; tune++ {
		t.Run(tune.String(), func(t *testing.T) { check(t, songFor(tune)) })
	}
}

func TestNotation(t *testing.T) {
	same := func(want, got []note) {
		t.Helper()
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(note{})); diff != "" {
			t.Error(diff)
		}
	}
	melody := parseMelody([]string{"C5:4 r:2 F#4:2 Bb4:8"})
	same([]note{{72, 0, 4}, {66, 6, 2}, {70, 8, 8}}, melody)
	same([]note{{67, 0, 4}, {67, 8, 8}}, harmonise(melody, parseChords("C Gm")))
	same([]note{{33, 0, 2}, {40, 4, 4}, {38, 8, 2}, {47, 10, 1}},
		accompany("1-..5-----8.....", parseChords("Am G/B"), bassFigure))
	if got := hertz("A4"); got != 440 {
		t.Errorf("A4 is %v Hz", got)
	}
}

// A note a semitone above a chord tone is the harshest clash, and may only be passed through.
func TestMelodiesFitTheirChords(t *testing.T) {
	const passing = 2
	eachSong(t, func(t *testing.T, s song) {
		for i, part := range s.sections {
			chords := parseChords(part.chords)
			if len(chords) != len(part.melody)*barSteps {
				t.Fatalf("section %d has chords for %d bars and melody for %d",
					i+1, len(chords)/barSteps, len(part.melody))
			}
			for _, n := range parseMelody(part.melody) {
				clashing := 0
				for _, over := range chords[n.at : n.at+n.steps] {
					if !over.has(n.pitch) && over.has(n.pitch-1) {
						clashing++
					}
				}
				if clashing > passing || clashing > 0 && n.at%(barSteps/2) == 0 {
					t.Errorf("section %d clashes in %q", i+1, part.melody[n.at/barSteps])
				}
			}
		}
	})
}

func TestInnerVoicesMoveSmoothly(t *testing.T) {
	const fourth = 5
	eachSong(t, func(t *testing.T, s song) {
		var chords []chord
		for _, part := range s.sections {
			chords = append(chords, parseChords(part.chords)...)
		}
		for step, c := range chords {
			from, to := c.voicing(), chords[(step+1)%len(chords)].voicing()
			for voice := range from {
				if max(from[voice]-to[voice], to[voice]-from[voice]) > fourth {
					t.Errorf("bar %d leaps from %v to %v", step/barSteps+1, from, to)
				}
			}
		}
	})
}

func TestLayersStayInTimeAndInKey(t *testing.T) {
	eachSong(t, func(t *testing.T, s song) {
		if s.stepSamples()*beatSteps*s.tempo != synth.Rate*60 {
			t.Errorf("a step at tempo %d is not a whole number of samples", s.tempo)
		}
		for _, part := range s.sections {
			for _, n := range parseMelody(s.alarm) {
				clashes := func(c chord) bool { return c.has(n.pitch-1) && !c.has(n.pitch) }
				if slices.ContainsFunc(parseChords(part.chords), clashes) {
					t.Fatalf("the alarm clashes with %q", part.chords)
				}
			}
		}
	})
}

func TestEveryTuneLastsTwoMinutesAndOpensItsOwnWay(t *testing.T) {
	var openings []string
	eachSong(t, func(t *testing.T, s song) {
		if seconds := s.sampleAt(s.steps()) / synth.Rate; seconds < 120 {
			t.Errorf("it repeats after %d s", seconds)
		}
		if opening := s.sections[0].melody[0]; slices.Contains(openings, opening) {
			t.Errorf("another tune opens with %q", opening)
		} else {
			openings = append(openings, opening)
		}
	})
}
