package showcase

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

const sampleBackup = "BITFALL-2026-03-14-2130"

func hardwareScenes() []scene {
	wired := func(s *arcade.Settings) {
		if s.Outputs.LEDs == [model.Outputs]string{} {
			copy(s.Outputs.LEDs[:], sampleLEDs{}.LEDs())
		}
	}
	return []scene{
		menuAt("usb", nil, "usb.title"),
		menuAt("usbsaved", nil, "usb.title", "usb.save"),
		menuAt("usbbackups", nil, "usb.title", "usb.restore"),
		menuAt("usbrestore", nil, "usb.title", "usb.restore", sampleBackup),
		menuAt("outputs", wired, "outputs.title"),
		menuAt("leds", wired, "outputs.title", "meter2"),
		menuAt("outputtest", wired, "outputs.title", "outputs.test"),
	}
}

// sampleStick lets the stick's pages be shown. It has two backups, and writes nothing.
type sampleStick struct{ state model.StickState }

func (s *sampleStick) State() model.StickState { return s.state }
func (*sampleStick) Restore(string, bool)      {}

func (s *sampleStick) Save(string, time.Time) {
	s.state = model.StickState{Report: text.New("usb.saved", text.Word("file", sampleBackup))}
}

func (s *sampleStick) List() {
	s.state = model.StickState{
		Report: text.New("usb.choose"), Backups: []string{sampleBackup + ".bitfall", "BITFALL-2026-02-28-1805.bitfall"},
	}
}

// sampleLEDs lets the outputs' pages be shown.
type sampleLEDs struct{}

func (sampleLEDs) LEDs() []string     { return []string{"input*::numlock", "input*::capslock", "meter"} }
func (sampleLEDs) Flash(model.Output) {}
