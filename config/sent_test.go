package config

import (
	"errors"
	"os"
	"testing"
	"time"
)

// take returns the refusal, or "".
func (r *rig) take(id, toml string, age time.Duration) string {
	r.Helper()
	err := r.keeper.Take(r.Context(), Sent{ID: id, TOML: toml, Age: age})
	r.next()
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Error()
	}
	must(r, err)
	return ""
}

func (r *rig) accept(id, toml string, age time.Duration) {
	r.Helper()
	if refusal := r.take(id, toml, age); refusal != "" {
		r.Fatal(refusal)
	}
}

func TestSentSettingsOutlastAPowerCutAndAreTakenOnce(t *testing.T) {
	r := started(t, paid)
	const sent = "\ufeff[Audio]\r\nvolume = 35\r\n[modes.Sprint]\r\ncredits = 2\r\n" +
		"[attract]\r\nmessage = { en = “Hello”, de = “Hallo” }\r\n[cabinet]\r\nlanguages = [\"de\"]\r\n"
	r.accept("A", sent, 0)
	for range 2 {
		r.want(35)
		if got := r.settings.Language().Name(r.settings.Attract.Message); got != "Hallo" {
			t.Errorf("the message is %q", got)
		}
		if got := r.settings.Mode("sprint").Credits; got != 2 {
			t.Errorf("sprint costs %d", got)
		}
		r.on()
	}
	r.menu(setVolume(70))
	r.on()
	r.accept("A", sent, 0)
	r.want(70)
	r.save(paidAt("20"))
	r.on()
	r.want(20)
}

func TestSentSettingsAreAllOrNothing(t *testing.T) {
	r := started(t, paid)
	for line, cause := range map[string]string{
		"audio.music_volume = 101":              "settings:2: audio.music_volume: 101 is out of range",
		"coins.free_pley = true":                `did you mean "free_play"`,
		"cabinet.modes = ['nope']":              "unknown mode",
		"[coins":                                "settings:2",
		"cabinet.pin = '1234'":                  "lock the operator out",
		"cabinet.operator_chord = false":        "lock the operator out",
		"cabinet.exit_after_idle_seconds = 1":   "lock the operator out",
		"controls.player1.start = ['key Q']":    "lock the operator out",
		"display.monitor = 2":                   "lock the operator out",
		"display.theme = 'themes/mine'":         "only a built-in theme",
		"outputs.mame = true":                   "one machine's devices",
		"modes.marathon.goal = '30 lines'":      "this key of a mode cannot be sent",
		"modes.maraton.credits = 2":             `did you mean "marathon"`,
		"modes = ['sprint']":                    "[cabinet]",
		"gravity.mine.points = [[1, 60]]":       "a curve cannot be sent",
		"modes.classic.gravity = 'no such one'": "unknown",
	} {
		wantParts(t, r.take("A", "audio.volume = 35\n"+line, 0), cause)
	}
	wantParts(t, r.take("A", "# nothing", 0), "no key is set")
	r.want(10)
	r.on()
	r.want(10)
}

func TestSentSettingsDoNotUndoALaterChangeAtThePanel(t *testing.T) {
	r := started(t, paid)
	must(t, r.keeper.TookAll(t.Context()))
	r.menu(setVolume(70))
	r.on()
	wantParts(t, r.take("A", "audio.volume = 35\ncoins.free_play = true", time.Hour), "set to 70 at the cabinet after")
	r.want(70)
	r.accept("B", "audio.music_volume = 5\naudio.volume = 70", time.Hour)
	r.accept("C", "audio.volume = 35", 0)
	r.want(35)
}

func TestAPowerCutWhileTakingSettings(t *testing.T) {
	for volumeAtCut, want := range map[string]int{"35": 70, "10": 35} {
		r := newRig(t, paidAt(volumeAtCut))
		write(t, r.data(receiptName), contents(t, "testdata/sent-settings-v1.json"))
		r.on()
		r.menu(setVolume(70))
		r.on()
		r.accept("INTERRUPTED", "audio.volume = 35", 0)
		r.want(want)
	}
}

func TestSettingsThatCannotBeStoredAreRefused(t *testing.T) {
	r := started(t, paid)
	must(t, os.Mkdir(r.data(editsBackupName), 0o700))
	wantParts(t, r.take("A", "audio.volume = 35", 0), "cannot store them")
	must(t, os.Remove(r.data(editsBackupName)))
	r.on()
	r.want(10)
	r.accept("A", "audio.volume = 35", 0)
	r.want(35)
}

func TestALoneCabinetKeepsNoReceipt(t *testing.T) {
	r := started(t, paid)
	r.menu(setVolume(70))
	if r.off(); exists(r.data(receiptName)) {
		t.Error("it has one")
	}
}
