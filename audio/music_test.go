package audio

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/veandco/go-sdl2/mix"

	"bitfall/arcade"
)

func TestTunesLoopWithoutAGapOrAClick(t *testing.T) {
	lengths := map[arcade.Tune]float64{
		arcade.TuneTitle: 120, arcade.TuneGame1: 128, arcade.TuneGame2: 120, arcade.TuneGame3: 120,
		arcade.TuneRetro: 120, arcade.TuneSummit: 120, arcade.TuneDash: 120, arcade.TuneDuel: 128,
	}
	for tune, seconds := range lengths {
		t.Run(tune.String(), func(t *testing.T) {
			r := playing(t, "")
			r.setMusic(arcade.Music{Song: tune})
			heard, seam := r.hear(seconds+1), frames(seconds)
			if from, to := frames(0.1), frames(0.9); !slices.Equal(heard[from:to], heard[seam+from:seam+to]) {
				t.Errorf("the second pass does not begin after exactly %v s", seconds)
			}
			// Silent samples at the start of the fade in were trimmed, so the seam is a little earlier.
			if at, around := heard[seam-8:seam+1].steepest(), heard[seam:seam+frames(0.02)].steepest(); at > around/2 {
				t.Errorf("the seam has a step of %v, and the first beat one of %v", at, around)
			}
			near(t, "the level", heard.level(0), -18, 1.5)
			for piece := range slices.Chunk(heard, frames(0.01)) {
				if piece.level(0) < -50 {
					t.Fatal("there is a gap")
				}
			}
		})
	}
}

func TestOneTuneFadesOutBeforeTheNext(t *testing.T) {
	r := playing(t, files{
		"music/title.wav": tone(200, sampleRate, 1, 1),
		"music/game1.wav": tone(300, sampleRate, 1, 1),
	}.writeTo(t, t.TempDir()))
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	heard := r.hear(0.1)
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	r.until("the next tune", func() bool {
		next := r.listen(0.02)
		heard = append(heard, next...)
		return math.Abs(next.hertz()-300) < 3
	})
	near(t, "the old tune, late in its fade", heard[frames(0.35):frames(0.4)].hertz(), 200, 2)
	r.setMusic(arcade.Music{})
	heard = append(append(heard, r.hearOut()...), r.listen(0.1)...)
	if heard.steepest() > 1.1*toneStep(300) {
		t.Errorf("there is a click of %v", heard.steepest())
	}
}

// counting is a tune whose left side tells its own position, with a layer that tells its position on the right.
func counting() files {
	const tuneFrames, layerFrames = 30000, 7000
	count := func(side int) func(frame, channel int) float64 {
		return func(frame, channel int) float64 {
			if channel != side {
				return 0
			}
			return float64(1+frame) / 2
		}
	}
	return files{
		"music/game1.wav":        wav(sampleRate, 2, tuneFrames, count(0)),
		"music/game1-urgent.wav": wav(sampleRate, 2, layerFrames, count(1)),
	}
}

func TestPauseResumesInPlace(t *testing.T) {
	const seconds = 20
	ramp := wav(sampleRate, 1, frames(seconds), func(frame, _ int) float64 {
		return 1000 + float64(frame)/sampleRate*1000
	})
	r := playing(t, files{"music/game1.wav": ramp}.writeTo(t, t.TempDir()))
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	r.hear(2)
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1, Paused: true})
	before := r.hearOut().peak()
	r.until("the tune to be held", mix.PausedMusic)
	if r.listen(5).peak() > 0 {
		t.Error("the tune plays on")
	}
	if !r.playsBuiltIn(arcade.SoundMenuMove) {
		t.Error("effects do not play while paused")
	}
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	near(t, "the position in milliseconds", r.hear(0.1).peak(), before+500, 500)
}

func TestTheUrgentLayerComesAndGoesInTime(t *testing.T) {
	r := playing(t, counting().writeTo(t, t.TempDir()))
	inTime := func(when string) {
		t.Helper()
		for _, frame := range r.listen(1.5) {
			if math.Mod(frame[0]-1, 3500)+1 != frame[1] {
				t.Fatalf("%s the tune is at %v and the layer at %v", when, frame[0], frame[1])
			}
		}
	}
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	if calm := r.hear(0.77); !math.IsInf(calm.level(1), -1) {
		t.Error("the layer plays while all is calm")
	}
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1, Urgent: true})
	r.listen(0.5)
	inTime("at first")

	r.setMusic(arcade.Music{Tune: arcade.TuneGame1, Urgent: true, Paused: true})
	r.hearOut()
	r.until("the tune to be held", mix.PausedMusic)
	r.listen(0.33)
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1, Urgent: true})
	r.hear(0.1)
	inTime("after a pause")

	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	r.listen(0.3)
	if fading := r.listen(0.9); math.IsInf(fading.level(1), -1) || !math.IsInf(r.listen(0.5).level(1), -1) {
		t.Error("the layer does not fade out")
	}
}

func TestUrgencyIsHeardInEveryGameTune(t *testing.T) {
	r := playing(t, "")
	opening := func(music arcade.Music) pcm {
		r.setMusic(arcade.Music{Urgent: music.Urgent})
		r.hearOut()
		r.until("the tune to end", func() bool { return !mix.PlayingMusic() })
		r.listen(1)
		r.setMusic(music)
		return r.hear(3)
	}
	for tune := arcade.TuneGame1; tune < arcade.AllTunes; tune++ {
		calm, urgent := opening(arcade.Music{Song: tune}), opening(arcade.Music{Song: tune, Urgent: true})
		near(t, "the rise in level of "+tune.String(), urgent.level(0)-calm.level(0), 1.5, 0.8)
	}
}

func TestAnOperatorsTuneGetsTheHeartbeat(t *testing.T) {
	dir := t.TempDir()
	must(t, Export(dir))
	faint := wav(sampleRate, 1, frames(5), func(int, int) float64 { return 1 })
	r := playing(t, files{"music/game2.wav": faint}.writeTo(t, dir))
	r.setMusic(arcade.Music{Tune: arcade.TuneGame2, Urgent: true})
	heard, beat := r.hear(2)[frames(0.5):], frames(0.55)
	if heard.peak() < 10000 || !slices.Equal(heard[:beat], heard[beat:2*beat]) {
		t.Error("the layer does not repeat as the heartbeat does")
	}
}

func TestAThemesGameTuneIsNotPushedAsideByABuiltInSong(t *testing.T) {
	steady := func(level float64) []byte {
		return wav(sampleRate, 1, frames(5), func(int, int) float64 { return level })
	}
	for want, theme := range map[float64]files{
		2000: {"music/game2.wav": steady(2000)},
		4000: {"music/game2.wav": steady(2000), "music/duel.wav": steady(4000)},
	} {
		t.Run(fmt.Sprint(len(theme), " files"), func(t *testing.T) {
			r := playing(t, theme.writeTo(t, t.TempDir()))
			r.setMusic(arcade.Music{Tune: arcade.TuneGame2, Song: arcade.TuneDuel})
			near(t, "the peak", float64(r.hear(2)[frames(1):].peak()), want, 100)
		})
	}
}
