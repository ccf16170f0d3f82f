// Package audio plays the cabinet's effects and music through SDL_mixer.
//
// Three threads share the work. The frame loop only leaves messages. A worker opens the device,
// loads files and changes tunes. SDL's audio thread mixes, in C.
// A theme's files are decoded by other processes; see internal/decode.
package audio

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/text"
)

// closeWait is how long Close waits for a sound driver that has hung.
const closeWait = 600 * time.Millisecond

// Mixer is the cabinet's sound. There can be one at a time. Call its methods on SDL's main thread.
type Mixer struct {
	output   sampleMixer
	mail     *mailbox
	settings *arcade.Settings
	music    arcade.Music
	closed   bool
}

// mailbox is all that the frame loop and the worker share.
type mailbox struct {
	settings atomic.Pointer[arcade.Settings]
	// tunes has Music.Song above Music.Tune, so that the two change together.
	tunes       atomic.Uint32
	paused      atomic.Bool
	deviceAdded atomic.Bool
	status      atomic.Pointer[status]

	wake, done chan struct{}
	stop       context.CancelFunc
}

func (m *mailbox) wakeWorker() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Open returns at once, and sound begins as soon as a device can be opened. Until then the mixer is silent.
func Open(settings *arcade.Settings, log *slog.Logger) *Mixer {
	ctx, stop := context.WithCancel(context.Background())
	mail := &mailbox{wake: make(chan struct{}, 1), done: make(chan struct{}), stop: stop}
	mail.settings.Store(settings)
	mail.status.Store(&status{})
	m := &Mixer{output: newSampleMixer(), mail: mail, settings: settings}
	m.output.setLevels(settings.Audio, false)
	claimSubsystem()
	go newWorker(m.output, mail, log).run(ctx)
	return m
}

// Observe plays a tick's effects, and follows its music and settings. It neither blocks nor allocates.
func (m *Mixer) Observe(view *arcade.View) {
	if m.closed {
		return
	}
	if view.Settings != m.settings || view.Music != m.music {
		m.settings, m.music = view.Settings, view.Music
		m.output.setLevels(volumesFor(m.settings.Audio, m.music), m.music.Urgent)
		m.mail.settings.Store(m.settings)
		m.mail.paused.Store(m.music.Paused)
		m.mail.tunes.Store(uint32(m.music.Song)<<8 | uint32(m.music.Tune))
		m.mail.wakeWorker()
	}
	for i := range view.Events {
		if event := &view.Events[i]; event.Kind == arcade.EventSound && event.Sound < arcade.Sounds {
			m.output.cue(event)
		}
	}
}

// volumesFor turns the sound down in quiet hours.
func volumesFor(volumes arcade.AudioSettings, music arcade.Music) arcade.AudioSettings {
	if music.Quiet {
		volumes.Volume = (volumes.Volume*volumes.QuietVolume + arcade.MaxVolume - 1) / arcade.MaxVolume
	}
	return volumes
}

// HandleEvent takes any SDL event. News of sound devices gets them reopened sooner than polling would.
func (m *Mixer) HandleEvent(event sdl.Event) {
	if news, ok := event.(*sdl.AudioDeviceEvent); ok && news.IsCapture == 0 {
		if news.Type == sdl.AUDIODEVICEADDED {
			m.mail.deviceAdded.Store(true)
		}
		m.mail.wakeWorker()
	}
}

// Warnings says what is wrong with the device or the theme's files, a line each. The slice is shared: do not change it.
func (m *Mixer) Warnings() []string { return m.mail.status.Load().english }

// Messages is Warnings for the screen. The slice is shared too.
func (m *Mixer) Messages() []text.Message { return m.mail.status.Load().messages }

// Devices lists the names that AudioSettings.Device could take. The slice is shared too.
func (m *Mixer) Devices() []string { return m.mail.status.Load().devices }

// Device is the one in use: one of Devices, "default" for the system's own choice, or empty if there is none.
func (m *Mixer) Device() string { return m.mail.status.Load().device }

// Close fades out and lets go of the device. Call it before sdl.Quit.
func (m *Mixer) Close() {
	if m.closed {
		return
	}
	m.closed = true
	m.mail.stop()
	select {
	case <-m.mail.done:
		m.output.free()
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
	case <-time.After(closeWait):
		// The worker may still be using both, so they are left to the end of the process.
	}
}
