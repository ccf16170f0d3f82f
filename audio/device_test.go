package audio

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/arcade/logtest"
	"bitfall/arcade/text"
)

func (r *rig) awaitOutage() {
	r.Helper()
	r.until("the warning", func() bool {
		r.mixer.HandleEvent(&sdl.AudioDeviceEvent{Type: sdl.AUDIODEVICEREMOVED})
		return slices.Contains(r.mixer.Warnings(), text.New("sound.no_device").String())
	})
}

func TestADeviceAbsentAtBootIsFoundByPolling(t *testing.T) {
	r := newRig(t)
	r.open("")
	r.awaitOutage()
	r.cue(everyEffect()...)
	r.plug()
	if r.listen(2).peak() > 0 {
		t.Error("effects from the outage were played late")
	}
	r.awaitSound()
	r.until("the warning to go", func() bool { return len(r.mixer.Warnings()) == 0 })
	if n := r.log.Count("level=WARN"); n != 1 {
		t.Errorf("%d warnings were logged", n)
	}
}

func openFiles(tb testing.TB) int {
	entries, err := os.ReadDir("/proc/self/fd")
	must(tb, err)
	return len(entries)
}

func TestALostDeviceIsReopenedWithoutLeaksOrLogGrowth(t *testing.T) {
	r := playing(t, "")
	r.setMusic(arcade.Music{Tune: arcade.TuneGame1})
	r.hear(0.1)
	before := openFiles(t)
	for range 10 {
		r.unplug()
		r.awaitOutage()
		r.plug()
		r.mixer.HandleEvent(&sdl.AudioDeviceEvent{Type: sdl.AUDIODEVICEADDED})
		near(t, "the level of the music", r.hear(0.5).level(0), -19, 4)
		r.until("the warning to go", func() bool { return len(r.mixer.Warnings()) == 0 })
	}
	if after := openFiles(t); after != before {
		t.Errorf("open files went from %d to %d", before, after)
	}
	if warnings, lines := r.log.Count("level=WARN"), r.log.Count("\n"); warnings != 1 || lines != 2 {
		t.Errorf("%d warnings were logged, in %d lines", warnings, lines)
	}
}

func TestASeparateOutageIsLoggedAgain(t *testing.T) {
	var log logtest.Buffer
	o, now := outage{log: slog.New(slog.NewTextHandler(&log, nil))}, time.Unix(0, 0)
	for range 2 {
		for range 1000 {
			o.failed(errors.New("absent"), now)
			now = o.retryAt
		}
		if o.wait != slowestRetry {
			t.Errorf("attempts are %v apart", o.wait)
		}
		o.opened(now)
		now = now.Add(time.Hour)
	}
	if warnings, lines := log.Count("level=WARN"), log.Count("\n"); warnings != 2 || lines != 4 {
		t.Errorf("%d warnings were logged, in %d lines", warnings, lines)
	}
}

func TestANewBufferReopensTheDevice(t *testing.T) {
	r := playing(t, "")
	// The driver reads this as it opens, so the file shows that it has.
	capture := filepath.Join(t.TempDir(), "capture")
	t.Setenv("SDL_DISKAUDIOFILE", capture)
	t.Setenv("SDL_DISKAUDIODELAY", "5")
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	r.change(func(s *arcade.Settings) { s.Audio.Buffer = 50 * time.Millisecond })
	r.until("music from the new device", func() bool {
		_ = r.pipe.SetReadDeadline(time.Now().Add(time.Millisecond))
		_, _ = r.pipe.Read(make([]byte, 4096))
		data, _ := os.ReadFile(capture)
		return decodePCM(data).peak() > 0
	})
	if r.log.Count("\n") > 0 {
		t.Error("the change was logged as an outage")
	}
}

// withoutCards selects ALSA, with a configuration whose default device does not exist.
func withoutCards(t *testing.T) {
	dir := files{"alsa.conf": []byte("pcm.!default nothing\n")}.writeTo(t, t.TempDir())
	t.Setenv("SDL_AUDIODRIVER", "alsa")
	t.Setenv("ALSA_CONFIG_PATH", filepath.Join(dir, "alsa.conf"))
}

func TestALSAPrintsNothing(t *testing.T) {
	withoutCards(t)
	printed, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	stderr, err := unix.Dup(unix.Stderr)
	must(t, err)
	must(t, unix.Dup2(int(printed.Fd()), unix.Stderr))
	first, second := Probe(fullVolume("")), Probe(fullVolume(""))
	must(t, errors.Join(unix.Dup2(stderr, unix.Stderr), unix.Close(stderr), printed.Close()))

	if first.Driver != "alsa" || first.Err == nil || second.Err == nil {
		t.Errorf("the reports are %+v and %+v", first, second)
	}
	if text, _ := os.ReadFile(printed.Name()); len(text) > 0 {
		t.Errorf("ALSA printed %q", text)
	}
}

func TestProbe(t *testing.T) {
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	report := Probe(fullVolume(files{"sounds/coin.wav": nil}.writeTo(t, t.TempDir())))
	if report.Driver != "dummy" || report.Err != nil || len(report.Devices) != 1 ||
		report.Buffer != 512*time.Second/sampleRate || len(report.Warnings) != 1 {
		t.Errorf("the report is %+v", report)
	}
	t.Setenv("SDL_AUDIODRIVER", "gramophone")
	report = Probe(fullVolume(""))
	if report.Driver != "" || report.Err == nil || !strings.Contains(report.Err.Error(), "gramophone") {
		t.Errorf("the report is %+v", report)
	}
}

func TestAnUnknownDriverIsOneWarning(t *testing.T) {
	r := newRig(t)
	t.Setenv("SDL_AUDIODRIVER", "gramophone")
	r.open("")
	r.awaitOutage()
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	r.mixer.Close()
	r.cue(everyEffect()...)
	if r.log.Count("\n") != 1 || r.log.Count("gramophone") != 1 {
		t.Errorf("%d lines were logged", r.log.Count("\n"))
	}
}

func TestCloseGivesUpOnAHungDevice(t *testing.T) {
	r := playing(t, "")
	r.mixer.Close() // Nobody reads the pipe, so the driver is stuck in a write.
	select {
	case <-r.mixer.mail.done:
		t.Error("the device did not hang")
	default:
	}
}
