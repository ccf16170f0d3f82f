package audio

import (
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"time"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
)

const (
	// The worker looks at the device this often, and at a fade more often.
	idlePoll = time.Second
	fadePoll = 5 * time.Millisecond
	// hushPolls bounds the wait for silence, since a stalled device never gets there.
	hushPolls = 20
)

const noDeviceWarning = "No sound device. Check the speakers or the monitor; sound returns by itself."

var errDeviceLost = errors.New("the device was disconnected")

// worker does everything that may block.
type worker struct {
	desk desk
	mail *mailbox
	log  *slog.Logger

	settings *arcade.Settings
	theme    *theme
	// bank is nil until there has been a device to decode the theme for.
	bank   *bank
	device *device
	outage outage
	// player is nil while the desk is detached.
	player *player
}

func newWorker(desk desk, mail *mailbox, log *slog.Logger) *worker {
	return &worker{desk: desk, mail: mail, log: log, outage: outage{log: log}}
}

func (w *worker) run() {
	// SDL keeps the text of an error for each thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(w.mail.done)
	defer w.shutDown()
	timer := time.NewTimer(0)
	for !w.stopping() {
		timer.Reset(w.step())
		select {
		case <-w.mail.stop:
		case <-w.mail.wake:
		case <-timer.C:
		}
	}
}

func (w *worker) stopping() bool {
	select {
	case <-w.mail.stop:
		return true
	default:
		return false
	}
}

// step brings the sound a step nearer to what is wanted, and says when to look again.
func (w *worker) step() time.Duration {
	defer w.publishWarnings()
	w.followSettings()
	w.keepDeviceOpen()
	if w.device == nil {
		return time.Until(w.outage.retryAt)
	}
	if w.bank == nil {
		w.bank = loadBank(w.theme, w.stopping)
	}
	if w.player == nil {
		w.desk.attach(&w.bank.effects)
		w.player = &player{desk: w.desk, device: w.device, theme: w.theme, bank: w.bank}
	}
	if settled := w.player.follow(arcade.Tune(w.mail.tune.Load()), w.mail.paused.Load()); !settled {
		return fadePoll
	}
	return idlePoll
}

// followSettings lets go of whatever new settings have made stale. Any reload picks up edited sound files.
func (w *worker) followSettings() {
	settings := w.mail.settings.Load()
	if settings == w.settings {
		return
	}
	w.settings = settings
	if found := listTheme(settings.Display.Theme.Dir); w.theme == nil || !found.equal(w.theme.listing) {
		w.dropBank()
		w.theme = readTheme(found, w.log)
	}
	if w.device != nil && w.device.frames != bufferFrames(settings.Audio.Buffer) {
		w.closeDevice()
	}
}

func (w *worker) keepDeviceOpen() {
	if w.device != nil && w.device.lost() {
		w.closeDevice()
		w.outage.failed(errDeviceLost, time.Now())
	}
	added := w.mail.deviceAdded.Swap(false)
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

func (w *worker) openDevice() (err error) {
	if w.device, err = openDevice(bufferFrames(w.settings.Audio.Buffer)); err == nil {
		w.outage.opened(time.Now())
	}
	return err
}

// silence fades everything out and detaches the desk.
func (w *worker) silence() {
	if w.player == nil {
		return
	}
	for polls := 0; polls < hushPolls && !w.hushed(); polls++ {
		time.Sleep(fadePoll)
	}
	w.player.stop()
	w.player = nil
	w.desk.detach()
}

func (w *worker) hushed() bool {
	w.device.lock()
	defer w.device.unlock()
	return w.desk.fadeAll()
}

func (w *worker) dropBank() {
	w.silence()
	if w.bank != nil {
		w.bank.free()
		w.bank = nil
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
	w.dropBank()
	mix.Quit()
	sdl.AudioQuit()
}

func (w *worker) publishWarnings() {
	warnings := w.theme.warnings
	if w.outage.cause != nil {
		warnings = append([]string{noDeviceWarning}, warnings...)
	}
	if !slices.Equal(warnings, *w.mail.warnings.Load()) {
		published := slices.Clone(warnings)
		w.mail.warnings.Store(&published)
	}
}
