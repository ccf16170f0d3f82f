package arcade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// toggle is an entry for a switch in the settings.
func toggle(c *Cabinet, label, help string, field func(*Settings) *bool) entry {
	return entry{Item: Item{Label: label, Value: onOff(*field(c.settings))}, help: help, adjust: func(int) {
		c.edit(func(s *Settings) { *field(s) = !*field(s) })
	}}
}

// scale is the values that a number may take in the menu.
type scale struct {
	low, high, step int
	unit            string
}

// next goes round at the ends, since one of the two buttons must reach every value.
func (s scale) next(value, direction int) int {
	switch {
	case direction > 0 && value >= s.high:
		return s.low
	case direction < 0 && value <= s.low:
		return s.high
	default:
		return min(max(value+direction*s.step, s.low), s.high)
	}
}

func number(c *Cabinet, label, help string, values scale, field func(*Settings) *int) entry {
	return entry{Item: Item{Label: label, Value: strconv.Itoa(*field(c.settings)) + values.unit}, help: help, adjust: func(step int) {
		c.edit(func(s *Settings) { *field(s) = values.next(*field(s), step) })
	}}
}

// oneOf is an entry for a choice among names. set takes the index of the new one.
func oneOf(c *Cabinet, label, help string, names []string, current int, set func(s *Settings, chosen int)) entry {
	return entry{Item: Item{Label: label, Value: strings.ToUpper(names[current])}, help: help, adjust: func(step int) {
		c.edit(func(s *Settings) { set(s, wrap(current+step, len(names))) })
	}}
}

func pricePage() *menuPage {
	return &menuPage{title: "PRICE", entries: func(c *Cabinet) []entry {
		return []entry{
			toggle(c, "FREE PLAY", "Games cost nothing. Coins are still counted.", func(s *Settings) *bool { return &s.Coins.FreePlay }),
			number(c, "COINS PER CREDIT", "A game costs one credit for each player.", scale{1, MaxCoinsPerCredit, 1, ""},
				func(s *Settings) *int { return &s.Coins.CoinsPerCredit }),
			toggle(c, "CONTINUE", "A lost game can go on for a credit. Its score ranks below the others.",
				func(s *Settings) *bool { return &s.Coins.Continue }),
		}
	}}
}

func soundPage() *menuPage {
	volume := scale{0, MaxVolume, 5, "%"}
	return &menuPage{title: "SOUND", music: Music{Tune: TuneTitle}, entries: func(c *Cabinet) []entry {
		return []entry{
			number(c, "VOLUME", "Everything.", volume, func(s *Settings) *int { return &s.Audio.Volume }),
			number(c, "MUSIC", "As a share of the volume.", volume, func(s *Settings) *int { return &s.Audio.Music }),
			number(c, "EFFECTS", "As a share of the volume.", volume, func(s *Settings) *int { return &s.Audio.Effects }),
			oneOf(c, "ATTRACT SOUND", fmt.Sprintf("Occasional is one round of the show in %d.", soundedCycle),
				[]string{AttractSilent: "off", AttractOccasional: "occasional", AttractAlways: "on"}, int(c.settings.Attract.Sound),
				func(s *Settings, chosen int) { s.Attract.Sound = AttractSound(chosen) }),
		}
	}}
}

func picturePage() *menuPage {
	return &menuPage{title: "PICTURE", entries: func(c *Cabinet) []entry {
		return []entry{
			themeEntry(c),
			number(c, "ROTATION", "Degrees clockwise, for a monitor on its side.", scale{0, 270, 90, ""},
				func(s *Settings) *int { return &s.Display.Rotation }),
			toggle(c, "MIRROR", "For a monitor seen in a mirror.", func(s *Settings) *bool { return &s.Display.Mirror }),
			number(c, "OVERSCAN", "A margin at each edge, for a tube that crops the picture.", scale{0, MaxOverscan, 1, "%"},
				func(s *Settings) *int { return &s.Display.Overscan }),
			toggle(c, "GRID", "Faint lines in the well.", func(s *Settings) *bool { return &s.Display.Grid }),
			toggle(c, "SCANLINES", "Dark lines, like a tube's.", func(s *Settings) *bool { return &s.Display.Scanlines }),
			toggle(c, "REDUCED MOTION", "Calmer effects.", func(s *Settings) *bool { return &s.Display.ReducedMotion }),
		}
	}}
}

// themeEntry offers the built-in themes, and the last one of the operator's own that the cabinet has worn.
func themeEntry(c *Cabinet) entry {
	var themes []Theme
	names := BuiltInThemes()
	for _, name := range names {
		themes = append(themes, Theme{Name: name})
	}
	if own := c.ownTheme; own.Dir != "" {
		themes, names = append(themes, own), append(names, own.Name)
	}
	return oneOf(c, "THEME", "The look of every screen.", names, max(slices.Index(themes, c.settings.Display.Theme), 0),
		func(s *Settings, chosen int) { s.Display.Theme = themes[chosen] })
}

func modesPage() *menuPage {
	return &menuPage{title: "MODES", entries: func(c *Cabinet) []entry {
		var entries []entry
		for _, mode := range c.settings.Modes {
			e := link(c, strings.ToUpper(mode.Title), mode.Description, func() *menuPage { return modePage(mode.Name, mode.Title) })
			entries = append(entries, e.showing(onOff(slices.Contains(c.settings.Cabinet.Modes, mode.Name))))
		}
		return entries
	}}
}

// modePage finds its mode by name each time, because the config may be reloaded while it is open.
func modePage(name, title string) *menuPage {
	return &menuPage{
		title: title,
		entries: func(c *Cabinet) []entry {
			if c.settings.Mode(name) == nil {
				return nil
			}
			return []entry{offerEntry(c, name), curveEntry(c, name)}
		},
		decorate: func(c *Cabinet, m *Menu) {
			if mode := c.settings.Mode(name); mode != nil {
				m.Figure, m.Curve = FigureCurve, mode.Rules.Gravity
			}
		},
	}
}

func offerEntry(c *Cabinet, name string) entry {
	offered := c.settings.Cabinet.Modes
	at := slices.Index(offered, name)
	e := entry{Item: Item{Label: "ON OFFER", Value: onOff(at >= 0)}, help: "Whether players can choose this mode."}
	if at >= 0 && len(offered) == 1 {
		e.help = "This is the only mode on offer, so it stays on."
		return e
	}
	e.adjust = func(int) {
		c.edit(func(s *Settings) {
			if at >= 0 {
				s.Cabinet.Modes = slices.Delete(s.Cabinet.Modes, at, at+1)
				return
			}
			// It goes before the first mode on offer that is defined after it.
			defined := func(name string) int { return slices.IndexFunc(s.Modes, func(m Mode) bool { return m.Name == name }) }
			place := slices.IndexFunc(offered, func(other string) bool { return defined(other) > defined(name) })
			if place < 0 {
				place = len(offered)
			}
			s.Cabinet.Modes = slices.Insert(s.Cabinet.Modes, place, name)
		})
	}
	return e
}

func curveEntry(c *Cabinet, name string) entry {
	var names []string
	for _, curve := range c.settings.Curves {
		names = append(names, curve.Name)
	}
	current := max(slices.Index(names, c.settings.Mode(name).Curve), 0)
	return oneOf(c, "GRAVITY", "Each curve has its own score table. The old table returns with the old curve.", names, current,
		func(s *Settings, chosen int) {
			mode := s.Mode(name)
			mode.Curve, mode.Rules.Gravity = s.Curves[chosen].Name, s.Curves[chosen].Paces
		})
}

func controlsPage() *menuPage {
	return &menuPage{title: "CONTROLS", entries: func(c *Cabinet) []entry {
		return []entry{
			wizardEntry(c),
			inputTestEntry(c),
			action("SWAP SIDES", "Exchange the two players' joysticks.", func(o *operator) {
				o.outcome = "No joystick can change sides: none is plugged in, or the config pins them."
				if c.panel.SwapSides() {
					o.outcome = "The joysticks have changed sides."
				}
			}),
			toggle(c, "RUMBLE", "Shake gamepads on clears and at game over.", func(s *Settings) *bool { return &s.Controls.Rumble }),
		}
	}}
}
