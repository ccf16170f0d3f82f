package arcade_test

import (
	"log/slog"
	"testing"

	"bitfall/arcade"
	"bitfall/config/configtest"
)

type twoSoundDevices struct{}

func (twoSoundDevices) Devices() []string { return []string{"Analog", "HDMI 0"} }
func (twoSoundDevices) Device() string    { return "Analog" }

func TestTheOperatorChoosesASoundDevice(t *testing.T) {
	r := newRig(t)
	r.cabinet = arcade.New(arcade.Parts{
		Settings: configtest.Settings(t, `audio.device = "unplugged"`), Ledger: r.ledger, Keeper: r.keeper,
		Log: slog.New(slog.DiscardHandler), Sound: twoSoundDevices{},
	})
	r.wait(1)
	r.tap(keyTest)
	r.menu("SOUND", "DEVICE")
	shown := func() string { return r.view.Menu.Items[r.view.Menu.Cursor].Value }
	if shown() != "OTHER" {
		t.Errorf("a device that is gone shows as %q", shown())
	}
	for _, want := range [][2]string{
		{"auto", "AUTOMATIC"}, {"Analog", "1 OF 2"}, {"HDMI 0", "2 OF 2"}, {"auto", "AUTOMATIC"},
	} {
		r.tap(r.p1.right)
		if got := r.view.Settings.Audio.Device; got != want[0] || shown() != want[1] {
			t.Errorf("the device is %q, shown as %q; want %q", got, shown(), want)
		}
	}
	r.tap(r.p1.left)
	if r.keeper.kept.Audio.Device != "HDMI 0" {
		t.Errorf("%q was kept", r.keeper.kept.Audio.Device)
	}
}
