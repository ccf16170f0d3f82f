package outbox

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// Reporter makes a cabinet's Status from what its frame loop leaves with it.
type Reporter struct {
	// Version is the program's.
	Version string

	settings atomic.Pointer[model.Settings]
	mutex    sync.Mutex
	warnings []text.Message

	// The rest belongs to the caller of Status.
	status       *wire.Status
	fromSettings *model.Settings
	fromWarnings []text.Message
}

// Observe is called on every tick.
func (r *Reporter) Observe(v *model.View) { r.settings.Store(v.Settings) }

// NoteWarnings never waits: if it would have to, the next call will do. It allocates only for more than ever before.
func (r *Reporter) NoteWarnings(warnings []text.Message) {
	if r.mutex.TryLock() {
		r.warnings = append(r.warnings[:0], warnings...)
		r.mutex.Unlock()
	}
}

// Status is for Options.
func (r *Reporter) Status() *wire.Status {
	settings := r.settings.Load()
	r.mutex.Lock()
	warnings := append([]text.Message(nil), r.warnings...)
	r.mutex.Unlock()
	if settings == r.fromSettings && reflect.DeepEqual(warnings, r.fromWarnings) || settings == nil {
		return r.status
	}
	r.status, r.fromSettings, r.fromWarnings = StatusOf(settings, r.Version), settings, warnings
	for _, warning := range warnings {
		r.status.Warnings = append(r.status.Warnings, wire.WarningOf(warning))
	}
	return r.status
}

// StatusOf is that of a cabinet with no warnings.
func StatusOf(s *model.Settings, version string) *wire.Status {
	status := &wire.Status{Name: s.Cabinet.Name, Version: version, Seats: s.Cabinet.Players}
	for _, name := range s.Cabinet.Modes {
		status.Modes = append(status.Modes, modeOf(s.Mode(name), false))
	}
	for i := range s.Modes {
		if !slices.Contains(s.Cabinet.Modes, s.Modes[i].Name) {
			status.Modes = append(status.Modes, modeOf(&s.Modes[i], true))
		}
	}
	return status
}

func modeOf(m *model.Mode, offMenu bool) wire.Mode {
	versus := m.Rules.Versus
	return wire.Mode{
		Name: m.Name, Title: m.Title, Titles: m.TitleIn, Rules: scores.KeyOf(m).Rules, Ranking: m.Ranking, Daily: m.Daily,
		Versus: versus != nil, Battle: versus != nil && versus.Wells > 0, OffMenu: offMenu,
		StartLevel: m.StartLevel, MinLevel: m.MinLevel, MaxLevel: m.MaxLevel,
	}
}
