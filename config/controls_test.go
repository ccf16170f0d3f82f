package config

import "testing"

func TestCheckSaysWhenNoJoystickOpensTheMenu(t *testing.T) {
	for text, want := range map[string]string{
		"cabinet.allow_exit = false":                             "set a pin under [cabinet]",
		"cabinet.operator_chord = false":                         "set operator_chord = true",
		"controls = {player1.ccw = [], player2.ccw = []}":        "only a keyboard opens the operator menu (key F2)",
		"cabinet.operator_chord = false\ncontrols.operator = []": "no joystick or key is bound",
	} {
		wantParts(t, report(t, parsed(t, text)), "no way in", want)
	}
	for _, text := range []string{
		"", "cabinet = {allow_exit = false, pin = '1234'}", "cabinet.allow_exit = false\ncontrols.operator = 'button 11'",
	} {
		if warning := parsed(t, text).MenuWarning(); warning != "" {
			t.Errorf("%q gives %q", text, warning)
		}
	}
}
