package render

import (
	"os"
	"strconv"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/render/internal/kms"
)

// socketInterval is how often the kernel is asked which sockets have a monitor.
const socketInterval = 500 * time.Millisecond

// link is a window's hold on its monitor, which may be absent for a time.
type link struct {
	supervisor kms.Supervisor
	// sockets is nil on a desktop, whose server looks after them. console is nil, too, away from a virtual terminal.
	sockets *kms.Watch
	console *kms.Console
	// flips is nil unless the driver is KMSDRM.
	flips *flips
}

// Waiting reports whether the window has no monitor to show its picture on.
func (w *Window) Waiting() bool {
	return w.link.supervisor.Waiting() || w.link.flips != nil && len(w.link.sockets.Connected()) == 0
}

// takeConsole prepares for SDL's video to be stopped and started, if there is no desktop to run on.
func (w *Window) takeConsole() {
	if !consoleLikely() {
		return
	}
	w.watchSockets()
	if w.hidden || os.Getenv("SDL_INPUT_LINUX_KEEP_KBD") != "" {
		return
	}
	if w.link.console = kms.OpenConsole(); w.link.console != nil {
		if err := w.link.console.Mute(); err != nil {
			w.log.Warn("cannot mute the console's keyboard", "cause", err)
		}
	}
}

func (w *Window) watchSockets() {
	if w.link.sockets == nil {
		w.link.sockets = kms.NewWatch(os.DirFS(kms.SysFolder), socketInterval)
		w.link.supervisor = kms.NewSupervisor(w.link.sockets.Connected())
	}
}

func (w *Window) releaseConsole() {
	if w.link.sockets != nil {
		w.link.sockets.Close()
	}
	if w.link.console != nil {
		w.link.console.Close()
	}
	w.link = link{}
}

// connect starts SDL's video afresh, and opens the window. If it fails, video is left stopped.
func (w *Window) connect() (err error) {
	w.disconnect()
	for _, card := range w.cardsToTry() {
		sdl.SetHint("SDL_KMSDRM_DEVICE_INDEX", card)
		if w.driver, err = startVideo(); err != nil {
			continue
		}
		if isKMSDRM(w.driver) {
			w.watchSockets()
			w.link.flips = followFlips()
		} else {
			w.releaseConsole()
		}
		if err = w.reopen(); err == nil {
			break
		}
		w.disconnect()
	}
	w.link.supervisor.Opened(err == nil)
	return err
}

// cardsToTry are the numbers of the cards that have a monitor, or else "", which leaves the choice to SDL.
// In SDL 2.26, a card with no monitor cancels one with a monitor that was looked at before it.
func (w *Window) cardsToTry() (cards []string) {
	if w.link.sockets != nil {
		for _, card := range kms.Cards(w.link.sockets.Connected()) {
			if kms.Free(card) {
				cards = append(cards, strconv.Itoa(card))
			}
		}
	}
	if len(cards) == 0 {
		return []string{""}
	}
	return cards
}

func (w *Window) disconnect() {
	w.dropWindow()
	if w.driver != "" {
		releaseKeys()
		stopVideo()
	}
	if w.link.flips != nil {
		w.link.flips.close()
	}
	w.driver, w.vsync, w.link.flips = "", false, nil
}

// listen keeps the console's keyboards read while there is no window, as one of them may be the coin switch.
func (w *Window) listen() {
	if w.link.sockets == nil {
		return
	}
	if err := startKeyboardOnly(); err != nil {
		w.log.Warn("keyboards are not read until there is a monitor", "cause", err)
		return
	}
	w.driver = keyboardOnly
}

func (w *Window) beginWaiting(cause error) {
	w.log.Warn("waiting for a monitor", "error", cause)
	w.disconnect()
	w.listen()
}

// tendLink opens or closes the display as monitors come and go. Its error means that nothing more can be done.
func (w *Window) tendLink() error {
	switch w.link.next() {
	case kms.CarryOn:
	case kms.Restart:
		w.reconnect()
	case kms.Suspend:
		w.beginWaiting(w.link.flips.fault())
	case kms.GiveUp:
		return w.link.flips.fault()
	}
	return nil
}

func (l *link) next() kms.Action {
	if l.sockets == nil {
		return l.supervisor.NextOnDesktop()
	}
	return l.supervisor.Next(l.sockets.Connected())
}

func (w *Window) reconnect() {
	waited := w.link.supervisor.Waiting()
	switch err := w.connect(); {
	case err == nil && waited:
		w.log.Info("found a monitor")
	case err == nil:
		w.log.Info("opened the display again")
	case waited:
		w.listen()
	default:
		w.beginWaiting(err)
	}
}
