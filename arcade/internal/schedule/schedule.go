// Package schedule says what the time of day means: free-play hours, quiet hours, and whether to believe the clock.
package schedule

import (
	"log/slog"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hours"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Schedule looks at the clock once a second, and when the settings change.
type Schedule struct {
	ledger   *ledger.Ledger
	clock    Clock
	settings settings.Source
	log      *slog.Logger

	// These are as of the last look, which was age ticks ago and under the settings seen.
	seen        *model.Settings
	age         int
	now         time.Time
	state       ClockState
	free, quiet bool
}

// New returns a schedule that has yet to look. With a nil clock, the time cannot be set.
func New(l *ledger.Ledger, clock Clock, s settings.Source, log *slog.Logger) *Schedule {
	return &Schedule{ledger: l, clock: clock, settings: s, log: log}
}

// Tick must be called on every tick.
func (s *Schedule) Tick() {
	s.age++
	if s.age >= engine.TicksPerSecond {
		s.Look()
	}
}

// Look must be called when the settings change.
func (s *Schedule) Look() {
	was := s.state.Doubt
	s.seen, s.age, s.state = s.settings(), 0, s.check()
	s.now = s.ledger.Now()
	s.free = s.state.Doubt == NoDoubt && !s.seen.Coins.FreePlay && s.seen.Coins.FreeHours.Covers(s.now)
	s.quiet = s.seen.Audio.QuietHours.Covers(s.now)
	if s.state.Doubt == was {
		return
	}
	for _, warning := range s.Warnings() {
		s.log.Warn(warning.String(), "clock", s.now.Format(time.RFC3339))
	}
}

func (s *Schedule) check() (state ClockState) {
	newest := s.ledger.NewestRecord()
	if s.clock == nil {
		if Behind(s.ledger.Now(), newest) {
			state.Doubt = WentBack
		}
		return state
	}
	state = s.clock.Check(newest)
	// The network vouches for the clock, so it was the record's date that was wrong.
	if state.Doubt == NoDoubt && Behind(s.ledger.Now(), newest) {
		s.ledger.TrustClock()
	}
	return state
}

// Free reports whether these are the free-play hours of a cabinet that otherwise charges, by a clock beyond doubt.
func (s *Schedule) Free() bool { return s.free }

// FreeUntil returns the time of day at which they end, if that is less than a day away.
func (s *Schedule) FreeUntil() (time.Duration, bool) { return s.seen.Coins.FreeHours.End(s.now) }

// Quiet reports whether these are quiet hours. A doubtful clock is still the best guess at that.
func (s *Schedule) Quiet() bool { return s.quiet }

// State is what is known of the clock.
func (s *Schedule) State() ClockState { return s.state }

// Clock may be nil.
func (s *Schedule) Clock() Clock { return s.clock }

// SetClock corrects the clock, which must not be nil, and ends any doubt but that of an impossible date.
func (s *Schedule) SetClock(now time.Time) {
	s.clock.Set(now)
	s.ledger.TrustClock()
	s.Look()
}

// ResetClock goes back to the machine's own time.
func (s *Schedule) ResetClock() {
	s.clock.Reset()
	s.ledger.TrustClock()
	s.Look()
}

// Warnings are for the operator. A machine that keeps no time is no fault until some hours depend on it.
func (s *Schedule) Warnings() []text.Message {
	if s.state.Doubt == NoDoubt {
		return nil
	}
	switch doubt := s.state.Doubt.Message(); {
	case !s.seen.Coins.FreePlay && s.seen.Coins.FreeHours != hours.Week{}:
		return []text.Message{doubt, text.New("clock.no_free_hours")}
	case s.state.Doubt != Unset || s.seen.Audio.QuietHours != hours.Week{}:
		return []text.Message{doubt}
	default:
		return nil
	}
}
