// Package audio plays the cabinet's effects and music through SDL_mixer.
//
// Three threads share the work. The frame loop only leaves messages. A worker opens the device,
// loads files and changes tunes. SDL's audio thread mixes, in C.
package audio

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
)

// closeWait is how long Close waits for a sound driver that has hung.
const closeWait = 600 * time.Millisecond

// Mixer is the cabinet's sound. There can be one at a time. Call its methods on SDL's main thread.
type Mixer struct {
	desk     desk
	mail     *mailbox
	settings *arcade.Settings
	music    arcade.Music
	closed   bool
}

// mailbox is all that the frame loop and the worker share.
type mailbox struct {
	settings    atomic.Pointer[arcade.Settings]
	tune        atomic.Uint32
	paused      atomic.Bool
	deviceAdded atomic.Bool
	warnings    atomic.Pointer[[]string]

	wake       chan struct{}
	stop, done chan struct{}
}

func (m *mailbox) ring() {
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

// Open returns at once, and sound begins as soon as a device can be opened. Until then the mixer is silent.
func Open(settings *arcade.Settings, log *slog.Logger) *Mixer {
	mail := &mailbox{wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{})}
	mail.settings.Store(settings)
	mail.warnings.Store(new([]string))
	m := &Mixer{desk: newDesk(), mail: mail, settings: settings}
	m.desk.setLevels(settings.Audio, false)
	claimSubsystem()
	go newWorker(m.desk, mail, log).run()
	return m
}

// Observe plays a tick's effects, and follows its music and settings. It neither blocks nor allocates.
func (m *Mixer) Observe(view *arcade.View) {
	if m.closed {
		return
	}
	if view.Settings != m.settings || view.Music != m.music {
		m.settings, m.music = view.Settings, view.Music
		m.desk.setLevels(m.settings.Audio, m.music.Urgent)
		m.mail.settings.Store(m.settings)
		m.mail.paused.Store(m.music.Paused)
		m.mail.tune.Store(uint32(m.music.Tune))
		m.mail.ring()
	}
	for i := range view.Events {
		if event := &view.Events[i]; event.Kind == arcade.EventSound && event.Sound < arcade.Sounds {
			m.desk.cue(event)
		}
	}
}

// HandleEvent takes any SDL event. News of sound devices gets them reopened sooner than polling would.
func (m *Mixer) HandleEvent(event sdl.Event) {
	if news, ok := event.(*sdl.AudioDeviceEvent); ok && news.IsCapture == 0 {
		if news.Type == sdl.AUDIODEVICEADDED {
			m.mail.deviceAdded.Store(true)
		}
		m.mail.ring()
	}
}

// Warnings says what is wrong with the device or the theme's files, a line each. The slice is shared: do not change it.
func (m *Mixer) Warnings() []string { return *m.mail.warnings.Load() }

// Close fades out and lets go of the device. Call it before sdl.Quit.
func (m *Mixer) Close() {
	if m.closed {
		return
	}
	m.closed = true
	close(m.mail.stop)
	select {
	case <-m.mail.done:
		m.desk.free()
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
	case <-time.After(closeWait):
		// The worker may still be using both, so they are left to the end of the process.
	}
}
