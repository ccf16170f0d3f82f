package audio

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
)

func warningsOf(dir string) (warnings []string) {
	for _, f := range faultsOf(dir) {
		warnings = append(warnings, f.warning().String())
	}
	return warnings
}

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
	for sound, hz := range map[arcade.Sound]float64{
		arcade.SoundCoin: 440, arcade.SoundLand: 660, arcade.SoundTurn: 550, arcade.SoundHold: 900,
	} {
		heard := r.effect(arcade.Event{Sound: sound})
		near(t, "the frequency of "+sound.String(), heard[frames(0.05):frames(0.25)].hertz(), hz, 2)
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
		{"sounds/coin.wav", nil, "not a WAV, Ogg Vorbis, MP3, FLAC or Opus"},
		{"sounds/coin.wav", []byte("ID3 and some other format"), "not a WAV, Ogg Vorbis, MP3, FLAC or Opus"},
		{"sounds/coin.wav", good[:len(good)/2], "cut short"},
		{"sounds/coin.wav", good[:30], "cut short"},
		{"sounds/coin.wav", tone(440, 8000, 1, 0), "holds no sound"},
		{"sounds/coin.wav", tone(440, 8000, 1, 31), "over 30 seconds"},
		{"music/game1.ogg", ogg[:len(ogg)-1], "cut short"},
		{"music/game1.ogg", flipped, "damaged"},
		{"sounds/level_up.wav", good, "did you mean sounds/levelup?"},
		{"sounds/explosion.wav", good, "no sound has that name"},
		{"sounds/title.wav", good, "belongs in the music folder"},
		{"sounds/coin.wav/inner", good, "no sound has that name"},
		{"sounds/old/coin.wav", good, "belongs in the sounds folder"},
	} {
		warnings := warningsOf(files{c.name: c.data}.writeTo(t, t.TempDir()))
		if len(warnings) != 1 || !strings.Contains(warnings[0], c.name) ||
			!strings.Contains(warnings[0], c.fault) {
			t.Errorf("for %s, want %q in %q", c.name, c.fault, warnings)
		}
	}
}

func TestAPipeIsNotWaitedFor(t *testing.T) {
	dir := files{"sounds/.keep": nil}.writeTo(t, t.TempDir())
	must(t, unix.Mkfifo(filepath.Join(dir, "sounds/coin.wav"), 0o600))
	if warnings := warningsOf(dir); len(warnings) != 1 || !strings.Contains(warnings[0], "not a file") {
		t.Errorf("the warnings are %q", warnings)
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
	// No library knows this encoding.
	strange := tone(440, 8000, 1, 0.1)
	strange[20] = 0x77
	dir := files{
		"sounds/coin.wav": []byte("junk"), "sounds/win.wav": tone(440, 8000, 1, 1),
		"sounds/four.wav": strange, "music/title.wav": strange,
	}.writeTo(t, t.TempDir())
	must(t, os.Truncate(filepath.Join(dir, "sounds/win.wav"), folder.MaxFileSize+1))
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
	if replacing, faults := filesByPart(folder.List(dir)); len(faults) > 0 || len(replacing) != 1 {
		t.Errorf("it has %d replacements, and the faults %v", len(replacing), faults)
	}
	if err := Export(filepath.Join(dir, "sounds/coin.wav")); err == nil || !strings.Contains(err.Error(), "coin.wav") {
		t.Errorf("exporting into a file gave %v", err)
	}
}

// formats has a tone of 440 Hz on the left, for a quarter of a second, in each format.
func formats(tb testing.TB) files {
	found := files{}
	for _, name := range []string{"24-bit-extensible.wav", "oggenc.ogg", "cover.mp3", "cover.flac", "cover.opus"} {
		data, err := os.ReadFile(filepath.Join("internal/decode/testdata/formats", name))
		must(tb, err)
		found[name] = data
	}
	return found
}

func TestEveryFormatIsHeardAsAnEffectALayerAndATune(t *testing.T) {
	for name, data := range formats(t) {
		t.Run(name, func(t *testing.T) {
			silence := wav(sampleRate, 1, sampleRate, func(int, int) float64 { return 0 })
			r := playing(t, files{
				"sounds/Coin.wav.MP3": data, "music/title": data, "music/game1.wav": silence, "music/heartbeat.x": data,
			}.writeTo(t, t.TempDir()))
			near(t, "the effect", r.effect(arcade.Event{Sound: arcade.SoundCoin})[frames(0.05):frames(0.2)].hertz(), 440, 2)
			r.setMusic(arcade.Music{Tune: arcade.TuneGame1, Urgent: true})
			near(t, "the layer", r.hear(0.2)[frames(0.05):].hertz(), 440, 2)
			r.setMusic(arcade.Music{})
			r.hearOut()
			r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
			near(t, "the tune", r.hear(3)[frames(1):].hertz(), 440, 2)
			if warnings := r.mixer.Warnings(); len(warnings) > 0 {
				t.Errorf("there are warnings: %q", warnings)
			}
		})
	}
}

func TestCheckThemeNamesEveryUnusedFile(t *testing.T) {
	good := formats(t)["cover.mp3"]
	noChannels := tone(440, 8000, 1, 0.1)
	noChannels[22] = 0
	got := CheckTheme(files{
		"music/title.wav": noChannels, "music/title.mp3": good, "music/old/game1.mp3": good, "music/README.txt": nil,
		"sounds/go.flac": good, "sounds/go.wav": good, "sounds/win.opus": good, "logo.png": nil,
	}.writeTo(t, t.TempDir()))
	want := []folder.Unused{
		{File: "music/README.txt", Reason: "no sound has that name; docs/sound.md lists them"},
		{File: "music/old/game1.mp3", Reason: "it belongs in the music folder"},
		{File: "sounds/go.flac", Reason: "go.wav is played instead; remove one of them"},
		{File: "music/title.wav", Reason: "it is damaged"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAClipThatDoesNotFitInMemoryIsRefused(t *testing.T) {
	dir := files{"sounds/coin.wav": tone(440, sampleRate, 1, 1)}.writeTo(t, t.TempDir())
	for room, fits := range map[int]bool{2 * sampleRate: true, 2*sampleRate - 1: false} {
		c := choose(t.Context(), effectPart(arcade.SoundCoin), folder.List(dir).Files, room)
		c.replacement.clip.free()
		if c.found != fits || !fits && c.faults[0].reason.ID != "sound.reason.no_room" {
			t.Errorf("with %d bytes of room, got %+v", room, c)
		}
	}
}

// decoders are this process's children.
func decoders(tb testing.TB) []int {
	var found []int
	entries, err := os.ReadDir("/proc")
	must(tb, err)
	for _, entry := range entries {
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := strings.Fields(string(stat)); len(fields) > 3 && fields[3] == strconv.Itoa(os.Getpid()) {
			id, _ := strconv.Atoi(fields[0])
			found = append(found, id)
		}
	}
	return found
}

func TestATuneWhoseDecoderCrashesOrHangsGivesWayToTheBuiltInOne(t *testing.T) {
	for _, signal := range []unix.Signal{unix.SIGFPE, unix.SIGSTOP} {
		t.Run(signal.String(), func(t *testing.T) {
			r := playing(t, files{"music/title.wav": tone(200, sampleRate, 1, 2)}.writeTo(t, t.TempDir()))
			r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
			r.hear(0.1)
			r.until("one decoder", func() bool { return len(decoders(t)) == 1 })
			must(t, unix.Kill(decoders(t)[0], signal))
			r.until("the built-in tune", func() bool { return r.listen(0.1).peak() > 1.5*toneHeight })
			r.until("the warning", func() bool { return len(r.mixer.Messages()) == 1 })
			r.until("the decoder to go", func() bool { return len(decoders(t)) == 0 })
			if said := text.Pseudo().Render(r.mixer.Messages()[0]); strings.Contains(said, "stopped") {
				t.Errorf("the warning is not from the catalogue: %s", said)
			}
		})
	}
}
