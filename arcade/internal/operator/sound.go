package operator

import (
	"cmp"
	"slices"
	"strings"

	"bitfall/arcade/internal/attract"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// volumeStep is the least change that can be heard.
const volumeStep = 5

// SoundDevices tells where sound can go. Neither method may block.
type SoundDevices interface {
	Devices() []string
	// Device is the one in use, which may be the system's default or, if there is none, empty.
	Device() string
}

func soundPage(e editor, devices SoundDevices) *menu.Page {
	volumes := model.SettingRanges().Volume
	volumes.Step = volumeStep
	volume := func(label, help text.ID, field func(*model.Settings) *int) menu.Entry {
		return e.number(label, help, volumes, percent, field)
	}
	entries := func() []menu.Entry {
		entries := []menu.Entry{
			volume("volume.master", "volume.master_help", func(s *model.Settings) *int { return &s.Audio.Volume }),
			volume("volume.music", "volume.share_help", func(s *model.Settings) *int { return &s.Audio.Music }),
			volume("volume.effects", "volume.share_help", func(s *model.Settings) *int { return &s.Audio.Effects }),
			attractSoundEntry(e),
			quietHoursEntry(e),
		}
		if devices != nil {
			entries = append(entries, soundDeviceEntry(e, devices.Devices(), devices.Device()))
		}
		return entries
	}
	return &menu.Page{Title: text.New("volume.title"), Music: model.Music{Tune: model.TuneTitle}, Entries: entries}
}

// soundDeviceEntry counts the devices and leaves naming to the help, as their names are too long for a value.
func soundDeviceEntry(e editor, devices []string, inUse string) menu.Entry {
	settings, names := []string{model.AutoSoundDevice}, []text.Message{text.New("sound.menu.automatic")}
	for i, device := range devices {
		settings = append(settings, device)
		names = append(names, text.New("sound.menu.numbered", text.Count(i+1), text.Number("all", len(devices))))
	}
	chosen := cmp.Or(e.Current().Audio.Device, model.AutoSoundDevice)
	current := slices.IndexFunc(settings, func(device string) bool { return strings.EqualFold(device, chosen) })
	help := text.New("sound.menu.in_use", text.Word("device", inUse))
	switch {
	case inUse == "":
		help = text.New("sound.no_device")
	case current > 0 && inUse != settings[current]:
		help = text.New("sound.menu.waiting", text.Word("device", chosen))
	case inUse == "default":
		help = text.New("sound.menu.in_use", text.Phrase("device", text.New("sound.default_device")))
	}
	if current < 0 {
		current, settings, names = len(settings), append(settings, chosen), append(names, text.New("sound.menu.other"))
	}
	entry := e.oneOf("sound.menu.device", "", names, current,
		func(s *model.Settings, chosen int) { s.Audio.Device = settings[chosen] })
	entry.Help = help
	return entry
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
