package audio

import (
	"encoding/binary"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/arcade/logtest"
)

// patience bounds waits that should take milliseconds, on however busy a machine.
const patience = 10 * time.Second

// rig runs the real mixer on SDL's disk driver, into a small pipe. The mixer gets
// on only as fast as the test listens, so no test depends on the machine's speed.
type rig struct {
	*testing.T
	mixer *Mixer
	view  arcade.View
	log   logtest.Buffer
	// socket is the folder of the pipe. Without it, the device cannot be opened.
	socket string
	pipe   *os.File
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func fullVolume(themeDir string) *arcade.Settings {
	return &arcade.Settings{
		Audio:   arcade.AudioSettings{Volume: 100, Music: 100, Effects: 100, Buffer: 12 * time.Millisecond},
		Display: arcade.DisplaySettings{Theme: arcade.Theme{Dir: themeDir}},
	}
}

// newRig has no device and no mixer yet.
func newRig(t *testing.T) *rig {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	r := &rig{T: t, socket: filepath.Join(t.TempDir(), "socket")}
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIODELAY", "0")
	t.Setenv("SDL_DISKAUDIOFILE", filepath.Join(r.socket, "pipe"))
	return r
}

// playing is a rig that is ready to be heard.
func playing(t *testing.T, themeDir string) *rig {
	r := newRig(t)
	r.plug()
	r.open(themeDir)
	r.awaitSound()
	return r
}

func (r *rig) open(themeDir string) {
	r.view.Settings = fullVolume(themeDir)
	r.mixer = Open(r.view.Settings, slog.New(slog.NewTextHandler(&r.log, nil)))
	r.Cleanup(func() {
		r.unplug()
		r.mixer.Close()
		<-r.mixer.mail.done
	})
}

func (r *rig) plug() {
	staging := r.TempDir()
	path := filepath.Join(staging, "pipe")
	must(r, unix.Mkfifo(path, 0o600))
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK, 0)
	must(r, err)
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, 4096)
	must(r, err)
	r.pipe = os.NewFile(uintptr(fd), path)
	must(r, os.Symlink(staging, r.socket))
}

// unplug makes the driver's next write fail, as a sound card's does when it is pulled out.
func (r *rig) unplug() {
	if r.pipe != nil {
		must(r, os.Remove(r.socket))
		must(r, r.pipe.Close())
		r.pipe = nil
	}
}

func (r *rig) until(what string, done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *rig) awaitSound() {
	r.Helper()
	r.until("sound", func() bool {
		r.cue(arcade.Event{Sound: arcade.SoundMove})
		return r.listen(0.1).peak() > 0
	})
	r.listen(0.3)
}

func (r *rig) cue(events ...arcade.Event) {
	for i := range events {
		events[i].Kind = arcade.EventSound
	}
	r.view.Events = events
	r.mixer.Observe(&r.view)
	r.view.Events = nil
}

func (r *rig) change(edit func(*arcade.Settings)) {
	settings := *r.view.Settings
	edit(&settings)
	r.view.Settings = &settings
	r.cue()
}

func (r *rig) setMusic(music arcade.Music) {
	r.view.Music = music
	r.cue()
}

// listen returns the next seconds of output.
func (r *rig) listen(seconds float64) pcm {
	r.Helper()
	data := make([]byte, 4*frames(seconds))
	must(r, r.pipe.SetReadDeadline(time.Now().Add(patience)))
	_, err := io.ReadFull(r.pipe, data)
	must(r, err)
	return decodePCM(data)
}

// hear waits through silence, and returns that many seconds from the first sound.
func (r *rig) hear(seconds float64) pcm {
	r.Helper()
	var heard pcm
	r.until("something to hear", func() bool {
		heard = r.listen(0.01).trimmed()
		return len(heard) > 0
	})
	return append(heard, r.listen(seconds-float64(len(heard))/sampleRate)...)
}

// hearOut returns all that is heard before the next silence.
func (r *rig) hearOut() pcm {
	r.Helper()
	var heard pcm
	r.until("silence", func() bool {
		next := r.listen(0.01)
		heard = append(heard, next...)
		return next.peak() == 0
	})
	for len(heard) > 0 && heard[len(heard)-1] == [2]float64{} {
		heard = heard[:len(heard)-1]
	}
	return heard
}

// effect plays one and returns the whole of it.
func (r *rig) effect(event arcade.Event) pcm {
	r.Helper()
	r.cue(event)
	return append(r.hear(0.02), r.hearOut()...)
}

func frames(seconds float64) int { return int(math.Round(seconds * sampleRate)) }

// pcm is left and right samples, on the scale of an int16.
type pcm [][2]float64

func decodePCM(data []byte) pcm {
	p := make(pcm, len(data)/4)
	for i := range 2 * len(p) {
		p[i/2][i%2] = float64(int16(binary.NativeEndian.Uint16(data[2*i:])))
	}
	return p
}

func (p pcm) trimmed() pcm {
	for len(p) > 0 && p[0] == [2]float64{} {
		p = p[1:]
	}
	return p
}

func (p pcm) peak() float64 {
	peak := 0.0
	for _, frame := range p {
		peak = max(peak, math.Abs(frame[0]), math.Abs(frame[1]))
	}
	return peak
}

// level is the RMS of one side, in decibels.
func (p pcm) level(side int) float64 {
	sum := 0.0
	for _, frame := range p {
		sum += frame[side] * frame[side]
	}
	return 10 * math.Log10(sum/float64(len(p))/(1<<30))
}

// steepest is the largest step between samples on the left. A click is a step far above its neighbours.
func (p pcm) steepest() float64 {
	step := 0.0
	for i := 1; i < len(p); i++ {
		step = max(step, math.Abs(p[i][0]-p[i-1][0]))
	}
	return step
}

// hertz is the frequency of a plain tone on the left.
func (p pcm) hertz() float64 {
	var rises []int
	for i := 1; i < len(p); i++ {
		if p[i-1][0] < 0 && p[i][0] >= 0 {
			rises = append(rises, i)
		}
	}
	if len(rises) < 2 {
		return 0
	}
	return float64(len(rises)-1) * sampleRate / float64(rises[len(rises)-1]-rises[0])
}

func near(tb testing.TB, what string, got, want, tolerance float64) {
	tb.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		tb.Errorf("%s is %.2f, want %.2f", what, got, want)
	}
}

// wav encodes 16-bit samples, from a function of the frame and the channel.
func wav(rate, channels, length int, sample func(frame, channel int) float64) []byte {
	le := binary.LittleEndian
	size := uint32(2 * channels * length)
	b := le.AppendUint32(append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt "...), 16)
	b = le.AppendUint32(le.AppendUint16(le.AppendUint16(b, 1), uint16(channels)), uint32(rate))
	b = le.AppendUint16(le.AppendUint16(le.AppendUint32(b, uint32(2*channels*rate)), uint16(2*channels)), 16)
	b = le.AppendUint32(append(b, "data"...), size)
	for i := range length * channels {
		b = le.AppendUint16(b, uint16(int16(math.Round(sample(i/channels, i%channels)))))
	}
	return b
}

const toneHeight = 8000

func tone(hz float64, rate, channels int, seconds float64) []byte {
	return wav(rate, channels, int(seconds*float64(rate)), func(frame, _ int) float64 {
		return toneHeight * math.Sin(2*math.Pi*hz*float64(frame)/float64(rate))
	})
}

// toneStep is the steepest step of a tone at the mixer's rate.
func toneStep(hz float64) float64 { return toneHeight * 2 * math.Pi * hz / sampleRate }

type files map[string][]byte

func (f files) writeTo(tb testing.TB, dir string) string {
	tb.Helper()
	for name, data := range f {
		path := filepath.Join(dir, name)
		must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
		must(tb, os.WriteFile(path, data, 0o644))
	}
	return dir
}

func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }
