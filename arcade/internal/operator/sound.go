package operator

import (
	"bitfall/arcade/internal/attract"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// volumeStep is the least change that can be heard.
const volumeStep = 5

func soundPage(e editor) *menu.Page {
	volumes := model.SettingRanges().Volume
	volumes.Step = volumeStep
	volume := func(label, help text.ID, field func(*model.Settings) *int) menu.Entry {
		return e.number(label, help, volumes, percent, field)
	}
	entries := func() []menu.Entry {
		return []menu.Entry{
			volume("volume.master", "volume.master_help", func(s *model.Settings) *int { return &s.Audio.Volume }),
			volume("volume.music", "volume.share_help", func(s *model.Settings) *int { return &s.Audio.Music }),
			volume("volume.effects", "volume.share_help", func(s *model.Settings) *int { return &s.Audio.Effects }),
			attractSoundEntry(e),
		}
	}
	return &menu.Page{Title: text.New("volume.title"), Music: model.Music{Tune: model.TuneTitle}, Entries: entries}
}

func attractSoundEntry(e editor) menu.Entry {
	names := []text.Message{
		model.AttractSilent: menu.OnOff(false), model.AttractOccasional: text.New("volume.occasional"),
		model.AttractAlways: menu.OnOff(true),
	}
	entry := e.oneOf("volume.attract", "", names, int(e.Current().Attract.Sound),
		func(s *model.Settings, chosen int) { s.Attract.Sound = model.AttractSound(chosen) })
	entry.Help = text.New("volume.attract_help", text.Count(attract.SoundedCycle))
	return entry
}
