package audio

import (
	"log/slog"
	"runtime"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
)

// Report is what the machine offers for sound.
type Report struct {
	// Driver is SDL's name for it, such as "alsa", or empty if none would start.
	Driver  string
	Devices []string
	// Buffer is the one that the settings come to.
	Buffer time.Duration
	// Err says why the default device cannot be opened, and is nil if it can.
	Err error
	// Warnings are about the theme's sound files.
	Warnings []string
}

// Probe tries the sound device and checks the theme's files. It may block. No Mixer may be open.
func Probe(settings *arcade.Settings) Report {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	frames := bufferFrames(settings.Audio.Buffer)
	report := Report{
		Buffer:   time.Duration(frames) * time.Second / sampleRate,
		Warnings: readTheme(listTheme(settings.Display.Theme.Dir), slog.New(slog.DiscardHandler)).warnings,
	}
	claimSubsystem()
	defer sdl.QuitSubSystem(sdl.INIT_AUDIO)
	if report.Err = startDriver(); report.Err != nil {
		return report
	}
	report.Driver = sdl.GetCurrentAudioDriver()
	for i := range sdl.GetNumAudioDevices(false) {
		report.Devices = append(report.Devices, sdl.GetAudioDeviceName(i, false))
	}
	device, err := openDevice(frames)
	if report.Err = err; err == nil {
		device.close()
	}
	return report
}
