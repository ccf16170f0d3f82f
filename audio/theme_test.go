package audio

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade"
)

func warningsOf(dir string) []string { return readTheme(listTheme(dir), quiet()).warnings }

func TestFilesOfAnyRateChannelsAndCaseReplaceParts(t *testing.T) {
	piped := tone(900, 8000, 1, 0.3)
	binary.LittleEndian.PutUint32(piped[40:], 0xffffffff)
	r := playing(t, files{
		"Sounds/COIN.WAV":  tone(440, 22050, 1, 0.3),
		"Sounds/Land.wav":  tone(660, 96000, 6, 0.3),
		"Sounds/hold.wav":  piped,
		"Sounds/turn.ogg":  tone(550, 44100, 2, 0.3),
		"Sounds/drop.Ogg":  builtIn(t, heartbeatPart()),
		"Sounds/.DS_Store": {1},
		"MUSIC/Title.wav":  tone(330, 44100, 2, 1),
		"MUSIC/game1.ogg":  builtIn(t, heartbeatPart()),
	}.writeTo(t, t.TempDir()))
	for sound, hz := range map[arcade.Sound]float64{arcade.SoundCoin: 440, arcade.SoundLand: 660, arcade.SoundTurn: 550, arcade.SoundHold: 900} {
		near(t, "the frequency of "+sound.String(), r.effect(arcade.Event{Sound: sound})[frames(0.05):frames(0.25)].hertz(), hz, 2)
	}
	if r.playsBuiltIn(arcade.SoundDrop) || !r.playsBuiltIn(arcade.SoundFour) {
		t.Error("the wrong effects were replaced")
	}
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	near(t, "the frequency of the tune", r.hear(3).hertz(), 330, 1)
	if warnings := r.mixer.Warnings(); len(warnings) > 0 {
		t.Errorf("there are warnings: %q", warnings)
	}
}

func TestBadFilesAreNamedWithTheirFault(t *testing.T) {
	good, ogg := tone(440, 8000, 1, 0.1), builtIn(t, layerPart(arcade.TuneGame1))
	flipped := slices.Clone(ogg)
	flipped[len(ogg)/2]++
	for _, c := range []struct {
		name  string
		data  []byte
		fault string
	}{
		{"sounds/coin.wav", nil, "not a WAV or Ogg Vorbis"},
		{"sounds/coin.wav", []byte("ID3 and some other format"), "not a WAV or Ogg Vorbis"},
		{"sounds/coin.wav", good[:len(good)/2], "cut short"},
		{"sounds/coin.wav", good[:30], "cut short"},
		{"sounds/coin.wav", tone(440, 8000, 1, 0), "holds no sound"},
		{"sounds/coin.wav", tone(440, 8000, 1, 31), "over 30 seconds"},
		{"music/game1.ogg", ogg[:len(ogg)-1], "cut short"},
		{"music/game1.ogg", flipped, "damaged"},
		{"sounds/coin.mp3", good, ".wav or .ogg"},
		{"sounds/level_up.wav", good, "did you mean sounds/levelup?"},
		{"sounds/explosion.wav", good, "no sound has that name"},
		{"sounds/title.wav", good, "belongs in the music folder"},
		{"sounds/coin.wav/inner", good, "not a file"},
	} {
		warnings := warningsOf(files{c.name: c.data}.writeTo(t, t.TempDir()))
		if len(warnings) != 1 || !strings.Contains(warnings[0], strings.TrimSuffix(c.name, "/inner")) || !strings.Contains(warnings[0], c.fault) {
			t.Errorf("for %s, want %q in %q", c.name, c.fault, warnings)
		}
	}
}

func TestTwoFilesForOnePart(t *testing.T) {
	good := tone(440, 8000, 1, 0.1)
	warnings := warningsOf(files{"sounds/go.ogg": good, "sounds/go.wav": good}.writeTo(t, t.TempDir()))
	if len(warnings) != 1 || !strings.Contains(warnings[0], "go.wav is not used: go.ogg is played") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestTheBuiltInSoundStandsInForABadFile(t *testing.T) {
	// Only SDL_mixer can tell that it has no decoder for this.
	strange := tone(440, 8000, 1, 0.1)
	strange[20] = 0x77
	dir := files{
		"sounds/coin.wav": []byte("junk"), "sounds/win.wav": tone(440, 8000, 1, 1),
		"sounds/four.wav": strange, "music/title.wav": strange,
	}.writeTo(t, t.TempDir())
	must(t, os.Truncate(filepath.Join(dir, "sounds/win.wav"), largestFile+1))
	r := playing(t, dir)
	for _, sound := range []arcade.Sound{arcade.SoundCoin, arcade.SoundWin, arcade.SoundFour} {
		if !r.playsBuiltIn(sound) {
			t.Errorf("%v is not the built-in one", sound)
		}
	}
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	near(t, "the level of the tune", r.hear(2).level(0), -17.5, 2)
	r.until("four warnings", func() bool { return len(r.mixer.Warnings()) == 4 })
	for _, text := range []string{"coin.wav", "win.wav is not used: it is over 64 MB", "four.wav", "title.wav"} {
		if r.log.Count(text) != 1 {
			t.Errorf("%q was logged %d times", text, r.log.Count(text))
		}
	}
}

func TestATuneEmptiedWhileItPlaysGivesWayToTheBuiltInOne(t *testing.T) {
	dir := files{"music/title.wav": tone(200, sampleRate, 1, 2)}.writeTo(t, t.TempDir())
	r := playing(t, dir)
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	r.hear(0.1)
	must(t, os.Truncate(filepath.Join(dir, "music/title.wav"), 0))
	r.until("the built-in tune", func() bool { return r.listen(0.1).peak() > 1.5*toneHeight })
	r.until("the warning", func() bool { return len(r.mixer.Warnings()) == 1 })
}

func TestThemesAndTheirFilesChangeLive(t *testing.T) {
	r := playing(t, "")
	awaitCoin := func(hz float64) {
		t.Helper()
		r.until("the theme's coin", func() bool {
			r.cue(arcade.Event{Sound: arcade.SoundCoin})
			got := r.listen(0.3).hertz()
			return got > hz-2 && got < hz+2
		})
	}
	dir := files{"sounds/coin.wav": tone(440, sampleRate, 1, 0.1), "sounds/junk": nil}.writeTo(t, t.TempDir())
	r.change(func(s *arcade.Settings) { s.Display.Theme.Dir = dir })
	awaitCoin(440)

	files{"sounds/coin.wav": tone(220, sampleRate, 1, 0.15)}.writeTo(t, dir)
	r.change(func(*arcade.Settings) {})
	awaitCoin(220)

	r.change(func(s *arcade.Settings) { s.Display.Theme.Dir = "" })
	r.until("the warning to go", func() bool { return len(r.mixer.Warnings()) == 0 })
	r.awaitSound()
	if !r.playsBuiltIn(arcade.SoundCoin) {
		t.Error("the built-in coin did not return")
	}
}

func TestExportWritesEveryPartAndOverwritesNothing(t *testing.T) {
	mine := tone(440, 8000, 1, 0.1)
	dir := files{"sounds/coin.wav": mine}.writeTo(t, t.TempDir())
	must(t, Export(dir))
	for _, p := range allParts() {
		want := builtIn(t, p)
		if p.name == "coin" {
			want = mine
		}
		if got, err := os.ReadFile(filepath.Join(dir, p.folder, filepath.Base(p.builtIn))); !bytes.Equal(got, want) {
			t.Errorf("%s differs (%v)", p.name, err)
		}
	}
	if exported := readTheme(listTheme(dir), quiet()); len(exported.warnings) > 0 || len(exported.files) != 1 {
		t.Errorf("it has %d replacements, and warnings %q", len(exported.files), exported.warnings)
	}
	if err := Export(filepath.Join(dir, "sounds/coin.wav")); err == nil || !strings.Contains(err.Error(), "coin.wav") {
		t.Errorf("exporting into a file gave %v", err)
	}
}

func FuzzMeasure(f *testing.F) {
	f.Add(tone(440, 8000, 1, 0.01))
	f.Add(builtIn(f, heartbeatPart()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if length, err := measure(bytes.NewReader(data), int64(len(data))); err == nil && length <= 0 {
			t.Errorf("a length of %v was accepted", length)
		}
	})
}
