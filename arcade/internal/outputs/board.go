package outputs

import (
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"slices"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

const (
	// A blinking lamp is on for blinkTime and then off. A tested one goes twice as fast, for flashTime.
	blinkTime = 500 * time.Millisecond
	beatTime  = blinkTime / 2
	flashTime = 2 * time.Second
	// lookTime is how often devices are looked for, and a port that was taken is tried again.
	lookTime = time.Second
)

// A board is the outputs as they stand. It belongs to one goroutine.
type board struct {
	dir      string
	log      *slog.Logger
	now      func() time.Time
	began    time.Time
	settings model.OutputSettings
	// leds go by name, since two outputs may share one.
	leds       map[string]*led
	server     *mameServer
	serverErr  error
	meters     *meters
	flashUntil [model.Outputs]time.Time
	nextLook   time.Time

	// names and warnings are replaced, never changed, as the frame loop reads them.
	names    []string
	warnings []text.Message
}

func newBoard(ledDir, dataDir string, log *slog.Logger) *board {
	b := &board{dir: ledDir, log: log, now: time.Now, began: time.Now(), leds: map[string]*led{}}
	b.meters = openMeters(dataDir, func() time.Time { return b.now() }, log)
	return b
}

// update brings the outputs in line with the wishes, and says how soon to call it again if any is wired.
func (b *board) update(w wishes) (wait time.Duration, wired bool) {
	now := b.now()
	if w.settings != b.settings || w.wantsList || !now.Before(b.nextLook) {
		b.look(w.settings)
	}
	if !w.started {
		return 0, false
	}
	for output := range model.Outputs {
		if w.flashes[output] {
			b.flashUntil[output] = now.Add(flashTime)
		}
		if !output.IsMeter() {
			b.set(output, b.wanted(output, w, now))
		}
	}
	b.meters.owe(w.steps, b.isWired)
	wait = beatTime - now.Sub(b.began)%beatTime
	if next := b.meters.advance(b.settings.MeterPulse(), b.set); next > 0 {
		wait = min(wait, next)
	}
	b.report()
	return wait, b.settings.MAME || len(b.leds) > 0
}

func (b *board) isWired(output model.Output) bool {
	return b.settings.MAME || b.settings.LEDs[output] != ""
}

func (b *board) wanted(output model.Output, w wishes, now time.Time) bool {
	age := now.Sub(b.began)
	switch {
	case now.Before(b.flashUntil[output]):
		return age/beatTime%2 == 0
	case output == model.CoinLockout:
		return w.lockout
	default:
		lamp := w.lamps[output-model.StartLamp1]
		return lamp == model.LampOn || lamp == model.LampBlink && age/blinkTime%2 == 0
	}
}

// set reports whether the output's LED, if it has one, took the change.
func (b *board) set(output model.Output, on bool) bool {
	l := b.leds[b.settings.LEDs[output]]
	done := l == nil || l.set(on != (output == model.CoinLockout && b.settings.LockoutInverted))
	// A meter's step that failed is made again later, and a reader must not count it twice.
	if b.server != nil && (done || !on || !output.IsMeter()) {
		b.server.set(output, on)
	}
	return done
}

// look follows the settings, and the devices that come and go.
func (b *board) look(s model.OutputSettings) {
	maps.DeleteFunc(b.leds, func(name string, l *led) bool {
		unused := !slices.Contains(s.LEDs[:], name)
		if unused {
			l.set(false)
		}
		return unused
	})
	present := ledsIn(b.dir)
	for _, name := range s.LEDs {
		if name == "" {
			continue
		}
		if b.leds[name] == nil {
			b.leds[name] = &led{dir: b.dir, name: name}
		}
		b.leds[name].find(present)
	}
	if b.server != nil && (!s.MAME || s.MAMEPort != b.settings.MAMEPort) {
		b.server.close()
		b.server = nil
	}
	b.serverErr = nil
	if s.MAME && b.server == nil {
		b.server, b.serverErr = listenAsMAME(s.MAMEPort)
	}
	b.settings, b.names, b.nextLook = s, lastingNames(present), b.now().Add(lookTime)
}

// report logs each trouble once.
func (b *board) report() {
	var warnings []text.Message
	add := func(warning text.Message, cause error) {
		if !slices.ContainsFunc(b.warnings, func(old text.Message) bool { return old.String() == warning.String() }) {
			b.log.Warn(warning.String(), "error", cause)
		}
		warnings = append(warnings, warning)
	}
	for _, name := range slices.Sorted(maps.Keys(b.leds)) {
		if err := b.leds[name].err; errors.Is(err, fs.ErrNotExist) {
			add(text.New("outputs.missing", text.Word("device", name)), err)
		} else if err != nil {
			add(text.New("outputs.refused", text.Word("device", name)), err)
		}
	}
	if b.serverErr != nil {
		add(text.New("outputs.port", text.Digits("port", b.settings.MAMEPort)), b.serverErr)
	}
	b.warnings = warnings
}

func (b *board) close(w wishes) {
	if !w.started {
		return
	}
	b.look(w.settings)
	for output := range model.Outputs {
		b.set(output, output == model.CoinLockout)
	}
	b.meters.owe(w.steps, b.isWired)
	b.meters.save()
	if b.server != nil {
		b.server.close()
	}
}
