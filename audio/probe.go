package audio

import (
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
	// Err says why no device can be opened, and is nil if one can.
	Err error
	// Warnings are about the theme's sound files.
	Warnings []string
	// Device is the one that opened. DeviceWarning is empty unless the settings choose another.
	Device, DeviceWarning string
}

// Probe tries the sound device and checks the theme's files. It may block. No Mixer may be open.
func Probe(settings *arcade.Settings) Report {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	frames := bufferFrames(settings.Audio.Buffer)
	report := Report{Buffer: time.Duration(frames) * time.Second / sampleRate}
	for _, f := range faultsOf(settings.Display.Theme.Dir) {
		report.Warnings = append(report.Warnings, f.warning().String())
	}
	claimSubsystem()
	defer sdl.QuitSubSystem(sdl.INIT_AUDIO)
	if report.Err = startDriver(); report.Err != nil {
		return report
	}
	report.Driver = sdl.GetCurrentAudioDriver()
	var devices finder
	device, err := devices.open(settings.Audio.Device, frames)
	report.Devices, report.Err = devices.appendNames(nil), err
	if err != nil {
		return report
	}
	defer device.close()
	report.Device = device.output.name
	if device.isStandIn() {
		report.DeviceWarning = standInWarning(device).String()
	}
	return report
}
