package operator

import (
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

func picturePage(e editor) *menu.Page {
	ranges := model.SettingRanges()
	return &menu.Page{Title: text.New("picture.title"), Entries: func() []menu.Entry {
		return []menu.Entry{
			themeEntry(e),
			e.number("picture.rotation", "picture.rotation_help", ranges.Rotation, menu.Number,
				func(s *model.Settings) *int { return &s.Display.Rotation }),
			e.toggle("picture.mirror", "picture.mirror_help", func(s *model.Settings) *bool { return &s.Display.Mirror }),
			e.toggle("picture.cocktail", "picture.cocktail_help", func(s *model.Settings) *bool { return &s.Display.Cocktail }),
			e.number("picture.overscan", "picture.overscan_help", ranges.Overscan, percent,
				func(s *model.Settings) *int { return &s.Display.Overscan }),
			soloLayoutEntry(e),
			e.toggle("picture.grid", "picture.grid_help", func(s *model.Settings) *bool { return &s.Display.Grid }),
			e.toggle("picture.scanlines", "picture.scanlines_help",
				func(s *model.Settings) *bool { return &s.Display.Scanlines }),
			e.toggle("picture.reduced_motion", "picture.reduced_motion_help",
				func(s *model.Settings) *bool { return &s.Display.ReducedMotion }),
			cabinetNameEntry(e),
		}
	}}
}

func cabinetNameEntry(e editor) menu.Entry {
	const length = 12
	name := e.Current().Cabinet.Name
	return menu.Link("picture.name", "picture.name_help", func() *menu.Page {
		return lettersPage("picture.name", name, length, func(spelled string) {
			e.Edit(func(s *model.Settings) { s.Cabinet.Name = spelled })
		})
	}).Showing(text.Verbatim(name))
}

func soloLayoutEntry(e editor) menu.Entry {
	names := []text.Message{
		model.SoloCentre: text.New("picture.solo_center"), model.SoloHalf: text.New("picture.solo_half"),
	}
	return e.oneOf("picture.solo_layout", "picture.solo_layout_help", names, int(e.Current().Cabinet.SoloLayout),
		func(s *model.Settings, chosen int) { s.Cabinet.SoloLayout = model.SoloLayout(chosen) })
}

// themeEntry offers the built-in themes, and the last one of the operator's own that the cabinet has used.
func themeEntry(e editor) menu.Entry {
	var themes []model.Theme
	for _, name := range model.BuiltInThemes() {
		themes = append(themes, model.Theme{Name: name})
	}
	if own := e.OwnTheme(); own.Dir != "" {
		themes = append(themes, own)
	}
	var names []text.Message
	for _, theme := range themes {
		names = append(names, capitals(e.Current(), theme.Name))
	}
	return e.oneOf("picture.theme", "picture.theme_help", names, max(slices.Index(themes, e.Current().Display.Theme), 0),
		func(s *model.Settings, chosen int) { s.Display.Theme = themes[chosen] })
}
