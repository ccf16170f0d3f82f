package operator

import (
	"slices"
	"strings"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// markingsPage lets the operator say what each player's controls look like.
func markingsPage(e editor, panel *input.Panel) *menu.Page {
	return &menu.Page{Title: text.New("markings.title"), Entries: func() (entries []menu.Entry) {
		players := e.Current().Cabinet.Players
		for seat := range players {
			entries = append(entries, menu.Entry{
				Key: text.New(model.Seat(seat).Name()).String(), Label: playerTitle(seat),
				Run: menu.Opens(func() *menu.Page { return seatMarkingsPage(e, panel, seat) }),
			})
		}
		if players == 1 {
			return entries
		}
		return append(entries, menu.Action("markings.copy", "markings.copy_help", func() menu.Outcome {
			e.Edit(func(s *model.Settings) {
				first, second := &s.Controls.Players[0], &s.Controls.Players[1]
				second.Markings, second.StickName = first.Markings, first.StickName
			})
			return menu.Outcome{Report: text.New("menu.done")}
		}))
	}}
}

func playerTitle(seat int) text.Message {
	return text.New("markings.player", text.Digits("seat", seat+1))
}

func seatMarkingsPage(e editor, panel *input.Panel, seat int) *menu.Page {
	player := func(s *model.Settings) *input.Player { return &s.Controls.Players[seat] }
	// The names from the config stay among the choices, so that scrolling past one does not lose it.
	first := *player(e.Current())
	told := func(action input.Action) text.Message {
		if name := panel.ControlName(seat, action); !name.IsZero() {
			return text.New("markings.told", text.Phrase("control", name))
		}
		return text.New("markings.unbound")
	}
	return &menu.Page{Title: playerTitle(seat), Entries: func() []menu.Entry {
		stick := nameEntry(e, []string{"", input.PlainStick, first.StickName}, func(s *model.Settings) *string {
			return &player(s).StickName
		})
		stick.Label, stick.Help = text.New("markings.stick"), told(input.Left)
		entries := []menu.Entry{stick}
		for _, action := range input.PlayButtons() {
			marking := func(s *model.Settings) *input.Marking { return &player(s).Markings[action] }
			names := append([]string{"", first.Markings[action].Name}, strings.Split(buttonLetters, "")...)
			color := colorEntry(e, func(s *model.Settings) *input.Color { return &marking(s).Color })
			name := nameEntry(e, names, func(s *model.Settings) *string { return &marking(s).Name })
			about := text.Phrase("action", action.Name())
			color.Key, color.Label, color.Help = action.String()+"_color", text.New("markings.color", about), told(action)
			name.Key, name.Label, name.Help = action.String()+"_name", text.New("markings.name", about), told(action)
			entries = append(entries, color, name)
		}
		return entries
	}}
}

// buttonLetters are the names that a button can be given from the panel.
const buttonLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ123456789"

func colorEntry(e editor, field func(*model.Settings) *input.Color) menu.Entry {
	var names []text.Message
	for _, id := range [input.Colors]text.ID{
		"markings.unset", "color.red", "color.orange", "color.yellow", "color.green", "color.blue", "color.purple",
		"color.pink", "color.white", "color.black",
	} {
		names = append(names, text.New(id))
	}
	return e.oneOf("", "", names, int(*field(e.Current())), func(s *model.Settings, i int) { *field(s) = input.Color(i) })
}

// nameEntry goes round some names, taking each once.
func nameEntry(e editor, choices []string, field func(*model.Settings) *string) menu.Entry {
	var names []string
	for _, name := range choices {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	current := *field(e.Current())
	value := text.Verbatim(strings.ToUpper(current))
	switch current {
	case "":
		value = text.New("markings.unset")
	case input.PlainStick:
		value = text.New("stick.plain")
	}
	return e.entry("", "", value, func(s *model.Settings, step int) {
		*field(s) = names[controls.Wrap(slices.Index(names, current)+step, len(names))]
	})
}
