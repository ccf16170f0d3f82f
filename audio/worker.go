package audio

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"time"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
)

const (
	// The worker looks at the device this often, and at a fade more often.
	idlePoll = time.Second
	fadePoll = 5 * time.Millisecond
	// fadeOutPolls bounds the wait for silence, since a stalled device never gets there.
	fadeOutPolls = 20
	// searchPoll is how often it looks for a better device than the open one.
	searchPoll = 4 * time.Second
)

var errDeviceLost = errors.New("the device was disconnected")

// worker does everything that may block.
type worker struct {
	output sampleMixer
	mail   *mailbox
	log    *slog.Logger

	settings *arcade.Settings
	theme    *theme
	// bank is nil until there has been a device to decode the theme for.
	bank     *bank
	device   *device
	outage   outage
	finder   finder
	searchAt time.Time
	// logged counts the faults of the theme that are in the log.
	logged       int
	loggedChoice string
	// draft is where publish works, so that it allocates nothing while all is well.
	draft status
	// player is nil while the sample mixer is detached.
	player *player
}

func newWorker(output sampleMixer, mail *mailbox, log *slog.Logger) *worker {
	return &worker{output: output, mail: mail, log: log, outage: outage{log: log}}
}

func (w *worker) run(ctx context.Context) {
	// SDL keeps the text of an error for each thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(w.mail.done)
	defer w.shutDown()
	timer := time.NewTimer(0)
	for ctx.Err() == nil {
		timer.Reset(w.step(ctx))
		select {
		case <-ctx.Done():
		case <-w.mail.wake:
		case <-timer.C:
		}
	}
}

// step brings the sound a step nearer to what is wanted, and says when to look again.
func (w *worker) step(ctx context.Context) time.Duration {
	defer w.publish()
	w.followSettings(ctx)
	w.theme.collect()
	w.keepDeviceOpen()
	if w.device == nil {
		return time.Until(w.outage.retryAt)
	}
	if w.bank == nil {
		w.bank = loadBank(ctx, w.theme)
	}
	if w.player == nil {
		w.output.attach(&w.bank.effects)
		w.player = &player{output: w.output, device: w.device, theme: w.theme, bank: w.bank}
	}
	settled := w.player.follow(ctx, w.wantedTune(), w.mail.paused.Load())
	if !settled {
		return fadePoll
	}
	return idlePoll
}

// wantedTune prefers a mode's song, but never a built-in one to the music that an operator put in the theme.
func (w *worker) wantedTune() arcade.Tune {
	both := w.mail.tunes.Load()
	song, tune := arcade.Tune(both>>8), arcade.Tune(both)
	inTheme := func(t arcade.Tune) bool { return w.theme.replaces(tunePart(t)) || w.theme.isChecking(tunePart(t)) }
	if song == arcade.NoTune || inTheme(tune) && !inTheme(song) {
		return tune
	}
	return song
}

// followSettings lets go of whatever new settings have made stale. Any reload picks up edited sound files.
func (w *worker) followSettings(ctx context.Context) {
	settings := w.mail.settings.Load()
	if settings == w.settings {
		return
	}
	w.settings = settings
	if found := folder.List(settings.Display.Theme.Dir).Sounds(); w.theme == nil || !found.Equal(w.theme.listing) {
		w.dropTheme()
		w.theme, w.logged = readTheme(ctx, found, w.mail.wakeWorker), 0
	}
	audio := settings.Audio
	if w.device != nil && (w.device.frames != bufferFrames(audio.Buffer) || w.device.chosen != audio.Device) {
		w.closeDevice()
	}
}

func (w *worker) keepDeviceOpen() {
	if w.device != nil && w.device.lost() {
		w.closeDevice()
		w.outage.failed(errDeviceLost, time.Now())
	}
	added := w.mail.deviceAdded.Swap(false)
	if w.device != nil && (added || time.Now().After(w.searchAt)) {
		w.searchAt = time.Now().Add(searchPoll)
		if w.finder.shouldReopen(w.device, added) {
			w.closeDevice()
		}
	}
	switch {
	case w.device != nil:
	case w.outage.cause == nil || !time.Now().Before(w.outage.retryAt):
		err := startDriver()
		if err == nil {
			err = w.openDevice()
		}
		if err != nil {
			w.outage.failed(err, time.Now())
		}
	case added:
		// Starting a driver announces its devices, so doing that here would never end.
		_ = w.openDevice() // The outage is known, and its next attempt stands.
	}
}

func (w *worker) openDevice() error {
	opened, err := w.finder.open(w.settings.Audio.Device, bufferFrames(w.settings.Audio.Buffer))
	if err != nil {
		return err
	}
	w.device, w.searchAt = opened, time.Now().Add(searchPoll)
	w.outage.opened(time.Now())
	return nil
}

// silence fades everything out and detaches the sample mixer.
func (w *worker) silence() {
	if w.player == nil {
		return
	}
	for range fadeOutPolls {
		silent := w.fadeOutAll()
		if silent {
			break
		}
		time.Sleep(fadePoll)
	}
	w.player.stop()
	w.player = nil
	w.output.detach()
}

func (w *worker) fadeOutAll() bool {
	w.device.lock()
	defer w.device.unlock()
	return w.output.fadeAll()
}

func (w *worker) dropTheme() {
	w.silence()
	if w.bank != nil {
		w.bank.free()
		w.bank = nil
	}
	if w.theme != nil {
		w.theme.close()
		w.theme = nil
	}
}

func (w *worker) closeDevice() {
	w.silence()
	if w.device != nil {
		w.device.close()
		w.device = nil
	}
}

func (w *worker) shutDown() {
	w.closeDevice()
	w.dropTheme()
	mix.Quit()
	sdl.AudioQuit()
}

// publish tells the frame loop how things stand, and the log what is new.
func (w *worker) publish() {
	now := &w.draft
	*now = status{devices: w.finder.appendNames(now.devices[:0])}
	if w.device == nil {
		now.warn(text.New("sound.no_device"))
	} else {
		now.device = w.device.output.name
		w.reportChoice(now)
	}
	for i, f := range w.theme.faults {
		now.warn(f.warning())
		if i >= w.logged {
			w.log.Warn(f.warning().String())
		}
	}
	w.logged = len(w.theme.faults)
	if !now.equal(w.mail.status.Load()) {
		w.mail.status.Store(new(*now))
		now.devices = nil // the frame loop has them now
	}
}

// reportChoice logs each choice of device once, however often the device is reopened.
func (w *worker) reportChoice(now *status) {
	level, line := slog.LevelInfo, ""
	switch {
	case w.device.isStandIn():
		now.warn(standInWarning(w.device))
		level, line = slog.LevelWarn, standInWarning(w.device).String()
	case now.device != defaultName:
		line = "sound goes to " + now.device
	}
	if line != "" && line != w.loggedChoice {
		w.log.Log(context.Background(), level, line)
	}
	w.loggedChoice = line
}
