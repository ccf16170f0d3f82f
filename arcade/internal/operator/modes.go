package operator

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/forecast"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

func modesPage(e editor, books *ledger.Ledger) *menu.Page {
	d := difficulties{editor: e, ledger: books, forecasts: map[ledger.Table]*forecast.Forecast{}}
	return &menu.Page{Title: text.New("modes.title"), Entries: func() (entries []menu.Entry) {
		s := e.Current()
		for _, mode := range s.Modes {
			entries = append(entries, menu.Entry{
				Key: mode.Name, Label: capitals(s, mode.Title), Help: text.Verbatim(s.Language().Name(mode.Description)),
				Value: menu.OnOff(slices.Contains(s.Cabinet.Modes, mode.Name)),
				Run:   menu.Opens(func() *menu.Page { return modePage(e, d, mode.Name, s.Language().Name(mode.Title)) }),
			})
		}
		return entries
	}}
}

// modePage finds its mode by name each time, because the config may be reloaded while it is open.
func modePage(e editor, d difficulties, name, title string) *menu.Page {
	return &menu.Page{
		Title: text.Verbatim(title),
		Entries: func() []menu.Entry {
			if e.Current().Mode(name) == nil {
				return nil
			}
			return []menu.Entry{offerEntry(e, name), curveEntry(e, name), d.entry(name), curveEditorEntry(e, name)}
		},
		Decorate: func(_ *text.Language, m *model.Menu) {
			if mode := e.Current().Mode(name); mode != nil {
				plot(mode, m)
			}
		},
	}
}

func plot(mode *model.Mode, m *model.Menu) {
	m.Figure, m.Curve = model.FigureCurve, mode.Rules.Gravity
	m.Plot.From, m.Plot.To = levelsReached(mode)
}

// levelsReached is the lowest and highest levels at which a mode is played. If they rise without end, to is 0.
func levelsReached(mode *model.Mode) (from, to int) {
	rules := &mode.Rules
	byLines, byTime := rules.LinesPerLevel > 0, rules.TicksPerLevel > 0
	// The last line or tick of a goal ends the game, so it raises no level.
	switch goal := rules.Goal; {
	case goal.Kind == engine.GoalLevel:
		to = goal.Amount
	case rules.System == engine.Master:
		to = engine.MaxLevel
	case !byLines && !byTime:
		to = max(mode.MaxLevel, 1)
	case goal.Kind == engine.GoalLines && !byTime:
		to = mode.MaxLevel + (goal.Amount-1)/rules.LinesPerLevel
	case goal.Kind == engine.GoalTicks && !byLines:
		to = mode.MaxLevel + (goal.Amount-1)/rules.TicksPerLevel
	}
	return mode.MinLevel, min(to, engine.MaxLevel)
}

func offerEntry(e editor, name string) menu.Entry {
	offered := e.Current().Cabinet.Modes
	at := slices.Index(offered, name)
	entry := e.entry("modes.on_offer", "modes.on_offer_help", menu.OnOff(at >= 0), func(s *model.Settings, _ int) {
		if at >= 0 {
			s.Cabinet.Modes = slices.Delete(s.Cabinet.Modes, at, at+1)
		} else {
			s.Cabinet.Modes = slices.Insert(s.Cabinet.Modes, placeOnMenu(s, name), name)
		}
	})
	if at >= 0 && len(offered) == 1 {
		entry.Help, entry.Adjust = text.New("modes.only_one"), nil
	}
	return entry
}

// placeOnMenu is before the first mode on offer that is defined after this one.
func placeOnMenu(s *model.Settings, name string) int {
	defined := func(name string) int {
		return slices.IndexFunc(s.Modes, func(m model.Mode) bool { return m.Name == name })
	}
	for place, other := range s.Cabinet.Modes {
		if defined(other) > defined(name) {
			return place
		}
	}
	return len(s.Cabinet.Modes)
}

func curveEntry(e editor, name string) menu.Entry {
	var names []text.Message
	current := 0
	for i, curve := range e.Current().Curves {
		names = append(names, capitals(e.Current(), curve.Name))
		if curve.Name == e.Current().Mode(name).Curve {
			current = i
		}
	}
	if len(e.Current().Mode(name).Points) > 0 {
		// One stray press would throw the operator's work away.
		return menu.Entry{Label: text.New("modes.gravity"), Value: names[current], Help: text.New("curve.undo_first")}
	}
	return e.oneOf("modes.gravity", "modes.gravity_help", names, current, func(s *model.Settings, chosen int) {
		mode := s.Mode(name)
		mode.Curve = s.Curves[chosen].Name
		mode.SetGravity(s.Curves)
	})
}
