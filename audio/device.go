package audio

import (
	"math/bits"
	"os"
	"time"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/audio/internal/alsa"
)

// driverHint names both the hint and the environment variable that choose SDL's sound driver.
const driverHint = "SDL_AUDIODRIVER"

// claimSubsystem does the part of starting sound that must not race with other users of SDL, and so
// belongs on the main thread. It takes the dummy driver, which is instant; startDriver replaces that.
func claimSubsystem() {
	alsa.Select(alsa.Default())
	sdl.SetHintWithPriority(driverHint, "dummy", sdl.HINT_OVERRIDE)
	_ = sdl.InitSubSystem(sdl.INIT_AUDIO) // Whatever stops it stops startDriver too, which reports it.
	sdl.SetHintWithPriority(driverHint, os.Getenv(driverHint), sdl.HINT_OVERRIDE)
}

// startDriver chooses a driver afresh, and so finds a sound server that has started since last time. It may block.
func startDriver() error {
	sdl.AudioQuit()
	alsa.Prepare()
	// The binding cannot pass NULL, which is what makes SDL read the variable itself.
	return sdl.AudioInit(os.Getenv(driverHint))
}

// bufferFrames is the largest power of two that plays within the time given.
func bufferFrames(limit time.Duration) int {
	const most = 16384
	frames := min(max(int(limit*sampleRate/time.Second), blockFrames), most)
	return 1 << (bits.Len(uint(frames)) - 1)
}

// device is SDL_mixer's open output.
type device struct {
	id     sdl.AudioDeviceID
	frames int
	output output
	// chosen is the setting under which it was opened.
	chosen string
}

// isStandIn says that the operator chose another.
func (d *device) isStandIn() bool { return !isAuto(d.chosen) && d.output.rank != rankChosen }

// selectRoute returns the name by which SDL will open a route.
func selectRoute(route string) string {
	if !usingALSA() {
		return route
	}
	alsa.Select(route)
	return ""
}

// canOpen tries a route, while another is open. It may block.
func canOpen(route string) bool {
	const noChanges = 0
	wanted := sdl.AudioSpec{Freq: sampleRate, Format: sdl.AUDIO_S16SYS, Channels: 2, Samples: 512}
	id, err := sdl.OpenAudioDevice(selectRoute(route), false, &wanted, nil, noChanges)
	if err == nil {
		sdl.CloseAudioDevice(id)
	}
	return err == nil
}

// openDevice opens a route. SDL converts for hardware that wants another format. It may block.
func openDevice(route string, frames int) (*device, error) {
	const noChanges, mostDevices = 0, 16
	if err := mix.OpenAudioDevice(sampleRate, sdl.AUDIO_S16SYS, 2, frames, selectRoute(route), noChanges); err != nil {
		return nil, err
	}
	// SDL_mixer keeps the id to itself, but no other device is open. If none is
	// running, this one has failed already, and the id 0 makes it read as lost.
	opened := &device{frames: frames}
	for id := range sdl.AudioDeviceID(mostDevices + 1) {
		if sdl.GetAudioDeviceStatus(id) != sdl.AUDIO_STOPPED {
			opened.id = id
		}
	}
	return opened, nil
}

func (d *device) lost() bool { return sdl.GetAudioDeviceStatus(d.id) == sdl.AUDIO_STOPPED }

// lock keeps the audio thread out, so that several changes take effect between the same two buffers.
func (d *device) lock() { sdl.LockAudioDevice(d.id) }

func (d *device) unlock() { sdl.UnlockAudioDevice(d.id) }

func (d *device) close() { mix.CloseAudio() }
