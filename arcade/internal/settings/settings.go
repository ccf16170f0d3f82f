// Package settings holds the settings that a cabinet is running on.
package settings

import (
	"slices"

	"bitfall/arcade/internal/model"
)

// Source gives the settings of the moment, to a part that only reads them.
type Source func() *model.Settings

// Live is the settings of the moment, and the way to change them.
type Live struct {
	current *model.Settings
	// keeper may be nil.
	keeper   model.SettingsKeeper
	applied  func(*model.Settings)
	ownTheme model.Theme
}

// New returns a Live that has no settings until Apply. It calls applied after each change.
func New(keeper model.SettingsKeeper, applied func(*model.Settings)) *Live {
	return &Live{keeper: keeper, applied: applied}
}

// Current must not be changed.
func (l *Live) Current() *model.Settings { return l.current }

// OwnTheme is the last theme of the operator's own that was in use, so that the menu can go back to it.
func (l *Live) OwnTheme() model.Theme { return l.ownTheme }

// Poll returns any news from where the settings are kept.
func (l *Live) Poll() (model.SettingsUpdate, bool) {
	if l.keeper == nil {
		return model.SettingsUpdate{}, false
	}
	return l.keeper.Poll()
}

// Apply takes new settings. Games in progress keep the mode and the terms that they began with.
func (l *Live) Apply(s *model.Settings) {
	l.current = s
	if s.Display.Theme.Dir != "" {
		l.ownTheme = s.Display.Theme
	}
	l.applied(s)
}

// Edit changes a copy of the settings, applies it and has it kept.
func (l *Live) Edit(change func(*model.Settings)) {
	before, after := l.current, *l.current
	after.Modes = slices.Clone(after.Modes)
	after.Cabinet.Modes = slices.Clone(after.Cabinet.Modes)
	change(&after)
	l.Apply(&after)
	if l.keeper != nil {
		l.keeper.Keep(before, &after)
	}
}
