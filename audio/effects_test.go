package audio

import (
	"encoding/binary"
	"io/fs"
	"math"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/assets/sounds"
)

func builtIn(tb testing.TB, p part) []byte {
	tb.Helper()
	data, err := fs.ReadFile(sounds.Files(), p.builtIn)
	must(tb, err)
	return data
}

func builtInEffect(tb testing.TB, sound arcade.Sound) pcm {
	const headerSize = 44
	var p pcm
	for sample := range slices.Chunk(builtIn(tb, effectPart(sound))[headerSize:], 2) {
		v := float64(int16(binary.LittleEndian.Uint16(sample)))
		p = append(p, [2]float64{v, v})
	}
	return p.trimmed()
}

// playsBuiltIn plays an effect, and says whether it came out sample for sample as it is embedded.
func (r *rig) playsBuiltIn(sound arcade.Sound) bool {
	want := builtInEffect(r, sound)
	want = want[:len(want)-blockFrames]
	r.cue(arcade.Event{Sound: sound})
	got := r.hear(float64(len(want)) / sampleRate)
	r.hearOut()
	// SDL makes mono into stereo by way of floats, which may round a sample by one.
	return slices.EqualFunc(got, want, func(a, b [2]float64) bool {
		return pcm{{a[0] - b[0], a[1] - b[1]}}.peak() <= 1
	})
}

func TestEveryEffectIsPlayedExactly(t *testing.T) {
	r := playing(t, "")
	for sound := range arcade.Sounds {
		if !r.playsBuiltIn(sound) {
			t.Errorf("%v was changed on its way out", sound)
		}
	}
	if warnings := r.mixer.Warnings(); len(warnings) > 0 || r.log.Count("\n") > 0 {
		t.Errorf("there are warnings %q and %d lines of log", warnings, r.log.Count("\n"))
	}
}

func TestEffectsArePannedToTheirSide(t *testing.T) {
	r := playing(t, "")
	for pan, want := range map[arcade.Pan]float64{arcade.PanLeft: 10, arcade.PanCentre: 0, arcade.PanRight: -10} {
		heard := r.effect(arcade.Event{Sound: arcade.SoundDrop, Pan: pan})
		near(t, "the lead of the left side", heard.level(0)-heard.level(1), want, 0.3)
	}
}

func TestOnePlayerDoesNotCutOffTheOther(t *testing.T) {
	r := playing(t, files{"sounds/land.wav": tone(100, sampleRate, 1, 0.5)}.writeTo(t, t.TempDir()))
	r.cue(arcade.Event{Sound: arcade.SoundLand, Pan: arcade.PanLeft})
	r.hear(0.1)
	r.cue(arcade.Event{Sound: arcade.SoundLand, Pan: arcade.PanRight})
	r.listen(0.1)
	both := r.listen(0.1)
	near(t, "the lead of the left side", both.level(0)-both.level(1), 0, 0.3)
}

func TestCombosClimbAScaleAndThenStay(t *testing.T) {
	r := playing(t, "")
	for pitch, semitones := range map[int]float64{0: 0, 1: 2, 2: 4, 3: 7, 4: 9, 5: 12, 8: 19, 12: 28, math.MaxInt: 28} {
		heard := r.effect(arcade.Event{Sound: arcade.SoundCombo, Pitch: pitch})
		hz := heard[len(heard)/10 : len(heard)/2].hertz()
		near(t, "the semitones above C5", 12*math.Log2(hz/523.25), semitones, 0.15)
	}
}

func TestVolumes(t *testing.T) {
	r := playing(t, files{
		"sounds/coin.wav": tone(1000, sampleRate, 1, 0.1),
		"music/title.wav": tone(200, sampleRate, 1, 1),
	}.writeTo(t, t.TempDir()))
	const half = 0.315 // 10 dB down
	set := func(master, music, effects int) {
		r.change(func(s *arcade.Settings) { s.Audio.Volume, s.Audio.Music, s.Audio.Effects = master, music, effects })
	}
	cases := []struct {
		master, own, other int
		gain               float64
	}{
		{100, 100, 0, 1}, {50, 100, 100, half}, {100, 50, 100, half}, {50, 50, 0, half * half},
		{0, 100, 100, 0}, {100, 0, 100, 0},
	}
	for _, c := range cases {
		set(c.master, c.other, c.own)
		r.listen(0.1)
		r.cue(arcade.Event{Sound: arcade.SoundCoin})
		near(t, "the effect's peak", r.listen(0.3).peak(), toneHeight*c.gain, 50*c.gain)
	}
	set(100, 100, 100)
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	heard := r.hear(0.1)
	for _, c := range cases {
		set(c.master, c.own, c.other)
		heard = append(heard, r.listen(0.3)...)
		near(t, "the music's peak", heard[len(heard)-frames(0.1):].peak(), toneHeight*c.gain, 50*c.gain)
	}
	near(t, "the steepest step while the volume moved", heard.steepest(), toneStep(200), 20)
}

func TestRetriggeringDoesNotClick(t *testing.T) {
	const hz = 130
	r := playing(t, files{"sounds/move.wav": tone(hz, sampleRate, 1, 0.202)}.writeTo(t, t.TempDir()))
	var heard pcm
	for range 60 {
		r.cue(arcade.Event{Sound: arcade.SoundMove}, arcade.Event{Sound: arcade.SoundMove})
		heard = append(heard, r.listen(1.0/60)...)
	}
	heard = append(heard, r.listen(0.4)...)
	if heard.peak() < toneHeight || heard.steepest() > 2.5*toneStep(hz) {
		t.Errorf("the peak is %v and the steepest step %v", heard.peak(), heard.steepest())
	}
}

func everyEffect() []arcade.Event {
	var events []arcade.Event
	for sound := range arcade.Sounds {
		for _, pan := range []arcade.Pan{arcade.PanLeft, arcade.PanCentre, arcade.PanRight} {
			events = append(events, arcade.Event{Sound: sound, Pan: pan})
		}
	}
	return events
}

func TestEverythingAtOnceDoesNotClip(t *testing.T) {
	r := playing(t, "")
	r.setMusic(arcade.Music{Tune: arcade.TuneGame3, Urgent: true})
	heard := r.hear(0.5)
	for range 10 {
		r.cue(everyEffect()...)
		heard = append(heard, r.listen(0.2)...)
	}
	near(t, "the peak in dBFS", 20*math.Log10(heard.peak()/(1<<15)), -1.05, 0.05)
}

func TestTheLimiterKeepsTheShapeOfAWave(t *testing.T) {
	const hz = 1000
	theme := files{}
	for sound := range arcade.Sounds {
		theme["sounds/"+sound.String()+".wav"] = tone(hz, sampleRate, 1, 0.3)
	}
	r := playing(t, theme.writeTo(t, t.TempDir()))
	r.cue(everyEffect()...)
	heard := r.hear(0.2)[frames(0.1):]
	// A clipped sine would come near to a square wave, whose peak and RMS are the same.
	near(t, "the crest factor", 20*math.Log10(heard.peak()/(1<<15))-heard.level(0), 3, 0.1)
	near(t, "the frequency", heard.hertz(), hz, 1)
}

func TestObserveDoesNotAllocate(t *testing.T) {
	r := playing(t, "")
	events := []arcade.Event{{Kind: arcade.EventSound, Sound: arcade.SoundCombo, Pitch: 3}, {Kind: arcade.EventLock}}
	view := arcade.View{Settings: r.view.Settings, Events: events}
	// This is more cues than the mixer can queue, while it is stalled on the pipe.
	allocations := testing.AllocsPerRun(1000, func() {
		view.Music.Urgent = !view.Music.Urgent
		r.mixer.Observe(&view)
		r.mixer.Warnings()
		r.mixer.Messages()
		r.mixer.Devices()
	})
	if allocations > 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func TestBufferIsNeverLongerThanAsked(t *testing.T) {
	sizes := map[time.Duration]int{2: 64, 10: 256, 11: 512, 12: 512, 21: 512, 22: 1024, 200: 8192}
	for milliseconds, want := range sizes {
		if got := bufferFrames(milliseconds * time.Millisecond); got != want {
			t.Errorf("%d ms gives %d frames, want %d", milliseconds, got, want)
		}
	}
}
