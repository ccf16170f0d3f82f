package config

import (
	"bytes"
	"log/slog"
	"sync"
	"time"

	"bitfall/arcade"
)

const (
	// quietTime is how long a file must rest before it is read. One that looks half written gets doubtTime more.
	quietTime = 100 * time.Millisecond
	doubtTime = time.Second
	// roundTime is how often stamps are compared, and a failed save is tried again.
	roundTime = 2 * time.Second
	// closeTime is the longest that a stuck disk may hold up the exit.
	closeTime = 700 * time.Millisecond
)

// Keeper keeps a running cabinet's settings in step with its file, and stores the menu's edits.
// It is an arcade.SettingsKeeper. All its disk work is on a goroutine of its own.
type Keeper struct {
	dir            string
	recovered      bool
	edited, reload chan struct{}
	jobs           chan func(*worker)
	stop           func()
	stopped        chan struct{}

	// mu is never held across disk work.
	mu sync.Mutex
	// waiting holds each change from Keep until an update includes it.
	waiting []change
	update  arcade.SettingsUpdate
	fresh   bool
}

type change struct{ before, after *arcade.Settings }

// Keep loads the settings and starts to keep them. If the file is broken, the first update has its last good
// copy and says so. With no such copy, the error is an *Error.
func Keep(source Source, log *slog.Logger) (*Keeper, arcade.SettingsUpdate, error) {
	w := newWatch(log)
	w.follow(source.candidates()) // before the first read, so that no save falls between the two
	state, err := powerOn(source, log)
	if err != nil {
		w.close()
		return nil, arcade.SettingsUpdate{}, err
	}
	stopping := make(chan struct{})
	k := &Keeper{
		edited: make(chan struct{}, 1), reload: make(chan struct{}, 1), jobs: make(chan func(*worker)),
		stop: sync.OnceFunc(func() { close(stopping) }), stopped: make(chan struct{}),
	}
	if state.path != "" {
		k.dir = state.config.dir
	}
	k.recovered = state.edits.damaged || state.edits.priceHeld && !state.edits.untouchable()
	if state.own != nil {
		log.Info(state.own.notes()[0], "file", state.path)
	}
	first := state.update(true)
	go (&worker{keeper: k, state: state, watch: w}).run(stopping)
	return k, first, nil
}

// Dir is the folder of the config that the cabinet started with, or "" if it started with none.
func (k *Keeper) Dir() string { return k.dir }

// Recovered reports whether the menu's settings or the price had to be recovered at power-on. The files are then
// mended, so it is for the caller to put that on record.
func (k *Keeper) Recovered() bool { return k.recovered }

// Keep stores the differences between two settings.
func (k *Keeper) Keep(before, after *arcade.Settings) {
	k.mu.Lock()
	k.waiting = append(k.waiting, change{before, after})
	k.mu.Unlock()
	signal(k.edited)
}

// Poll returns the newest update, once. It holds one back until it includes every earlier call of Keep.
func (k *Keeper) Poll() (arcade.SettingsUpdate, bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.fresh || len(k.waiting) > 0 {
		return arcade.SettingsUpdate{}, false
	}
	k.fresh = false
	return k.update, true
}

// Reload asks for the file to be read again, changed or not.
func (k *Keeper) Reload() { signal(k.reload) }

// Close saves any edits that are waiting, and stops.
func (k *Keeper) Close() {
	k.stop()
	select {
	case <-k.stopped:
	case <-time.After(closeTime):
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// worker is the Keeper's goroutine.
type worker struct {
	keeper *Keeper
	state  *running
	watch  *watch
	// settle fires when the file has rested. doubted says that it has had its extra time.
	settle  *time.Timer
	doubted bool
}

func (w *worker) run(stopping <-chan struct{}) {
	defer w.watch.close()
	defer close(w.keeper.stopped)
	rounds := time.NewTicker(roundTime)
	defer rounds.Stop()
	w.settle = time.NewTimer(quietTime)
	w.settle.Stop()
	w.save()
	for {
		select {
		case <-stopping:
			w.takeEdits()
			return
		case <-w.keeper.edited:
			w.takeEdits()
		case job := <-w.keeper.jobs:
			w.takeEdits()
			job(w)
		case <-w.keeper.reload:
			w.readFile(true)
		case <-w.settle.C:
			w.readFile(false)
		case event := <-w.watch.events:
			if w.watch.concerns(event) {
				w.touched()
			}
		case err := <-w.watch.errors:
			w.state.log.Debug("changes to the config may have been missed", "error", err)
			w.touched()
		case <-rounds.C:
			if w.watch.changed() || w.messagesChanged() {
				w.touched()
			}
			w.save()
		}
	}
}

// messagesChanged waits while the config is broken, since the running settings stand until it is mended.
func (w *worker) messagesChanged() bool {
	return w.state.broken == nil && messageStamps(w.state.path) != w.state.config.messageStamps
}

func (w *worker) touched() {
	w.doubted = false
	w.settle.Reset(quietTime)
}

func (w *worker) readFile(asked bool) {
	s := w.state
	w.watch.follow(s.source.candidates())
	if s.path == "" {
		s.path = s.source.find()
	}
	if s.takeOwnChanges() {
		s.save()
		w.publish(true, 0)
	}
	text, err := readFile(s.path)
	switch {
	case !asked && err == nil && s.broken == nil && bytes.Equal(text, s.good) && !w.messagesChanged():
	case !asked && !w.doubted && looksUnfinished(text, s.good):
		w.doubted = true
		w.settle.Reset(doubtTime)
	default:
		w.publish(s.reload(text, err), 0)
		w.save()
	}
}

// looksUnfinished reports whether a text may be a save that is still going on. It may parse, and yet lack the prices.
func looksUnfinished(text, good []byte) bool {
	return len(text) < len(good) && (bytes.HasPrefix(good, text) || len(text) < len(good)*9/10)
}

func (w *worker) takeEdits() {
	w.keeper.mu.Lock()
	changes := w.keeper.waiting
	w.keeper.mu.Unlock()
	surprising := false
	for _, c := range changes {
		surprising = w.state.edit(c.before, c.after)
	}
	w.state.save()
	w.publish(surprising, len(changes))
}

func (w *worker) save() {
	if w.state.save() {
		w.publish(false, 0)
	}
}

// publish replaces any update that has not been polled, without losing its settings.
func (w *worker) publish(withSettings bool, changesTaken int) {
	k := w.keeper
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting = k.waiting[changesTaken:]
	k.update = w.state.update(withSettings || k.fresh && k.update.Settings != nil)
	k.fresh = true
}
