package operator

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

func controlsPage(e editor, panel *input.Panel, inputTest menu.Entry) *menu.Page {
	swap := func() menu.Outcome {
		if swapped := panel.SwapSides(); swapped {
			return menu.Outcome{Report: text.New("controls.swapped")}
		}
		return menu.Outcome{Report: text.New("controls.not_swapped")}
	}
	return &menu.Page{Title: text.New("controls.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			wizardEntry(e.Live, panel),
			inputTest,
			menu.Action("controls.swap", "controls.swap_help", swap),
			menu.Link("markings.title", "markings.help", func() *menu.Page { return markingsPage(e, panel) }),
			e.toggle("controls.rumble", "controls.rumble_help", func(s *model.Settings) *bool { return &s.Controls.Rumble }),
		}
	}}
}
