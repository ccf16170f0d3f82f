package operator

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/text"
)

// security is the page that locks the cabinet. It refuses any change that would leave no known way back in.
type security struct {
	editor
	in  *input.Frame
	out *model.Outbox
	// hasSwitch says that the test switch opened this menu, and so is within the operator's reach.
	hasSwitch bool
}

// playersMayConfigure reports whether players' controls may lead to the settings at all.
// In a locked cabinet they may only lead to the PIN.
func playersMayConfigure(c *model.CabinetSettings) bool { return c.AllowExit || c.PIN != "" }

func chordWorks(c *model.CabinetSettings) bool { return c.OperatorChord && playersMayConfigure(c) }

// openToPlayers warns of a paid cabinet whose players can change its price or stop it.
func openToPlayers(s *model.Settings) text.Message {
	switch c := &s.Cabinet; {
	case s.Coins.FreePlay || !c.AllowExit:
		return text.Message{}
	case c.OperatorChord && c.PIN == "":
		return text.New("security.menu_is_open")
	default:
		return text.New("security.exit_is_open")
	}
}

func (s security) entry() menu.Entry {
	state := text.ID("security.open")
	if !s.Current().Cabinet.AllowExit {
		state = "security.locked"
	}
	return menu.Link("security.title", "security.help", s.page).Showing(text.New(state))
}

func (s security) page() *menu.Page {
	return &menu.Page{Title: text.New("security.title"), Entries: func() []menu.Entry {
		now := s.Current().Cabinet
		entries := []menu.Entry{
			menu.Action("security.pin", "security.pin_help", s.askForPIN).Showing(menu.OnOff(now.PIN != "")),
			s.guarded("security.exit_lock", "security.exit_lock_help", "security.needs_pin",
				func(c *model.CabinetSettings) { c.AllowExit = !c.AllowExit }).Showing(menu.OnOff(!now.AllowExit)),
			s.guarded("security.chord", "security.chord_help", "security.needs_switch",
				func(c *model.CabinetSettings) { c.OperatorChord = !c.OperatorChord }).Showing(menu.OnOff(now.OperatorChord)),
		}
		if now.PIN == "" {
			return entries
		}
		return append(entries, s.guarded("security.remove_pin", "", "security.needs_exit",
			func(c *model.CabinetSettings) { c.PIN = "" }))
	}}
}

// guarded is an entry for a change, which gives a reason instead if the change would shut the operator out.
func (s security) guarded(label, help, reason text.ID, change func(*model.CabinetSettings)) menu.Entry {
	return menu.Action(label, help, func() menu.Outcome {
		after := s.Current().Cabinet
		change(&after)
		if !s.hasSwitch && !chordWorks(&after) {
			s.out.Sound(model.SoundRefuse)
			return menu.Outcome{Report: text.New(reason), Sounded: true}
		}
		s.Edit(func(settings *model.Settings) { settings.Cabinet = after })
		return menu.Outcome{}
	})
}

func (s security) askForPIN() menu.Outcome {
	return menu.Outcome{Leave: func(back screen.Route) screen.State {
		save := func(pin string) { s.Edit(func(settings *model.Settings) { settings.Cabinet.PIN = pin }) }
		return &newPIN{pad: newDigitPad(s.in, s.out), save: save, back: back, help: "security.choose_help"}
	}}
}
