package config

import (
	"strings"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

func outputsTable(o *arcade.OutputSettings) table {
	pulse := arcade.SettingRanges().MeterPulse
	help := [len(o.LEDs)]string{
		"Player 1's start lamp.", "Player 2's start lamp.", "Slot 1's coin meter.",
		"Slot 2's coin meter. It may be the same as slot 1's.", "The coin lockout, lit while coins are refused.",
	}
	var keys []key
	for output := range arcade.Output(len(o.LEDs)) {
		keys = append(keys, key{output.String(), ledName(&o.LEDs[output]), help[output]})
	}
	return table{path: "outputs", help: "Lamps, coin meters and the lockout.", keys: append(keys,
		key{"lockout_inverted", toggle(&o.LockoutInverted), "Lights the lockout while coins are taken instead."},
		key{"meter_pulse_ms", whole(&o.MeterPulseMS, pulse.Low, pulse.High),
			"How long a meter is on for each coin, and then rests."},
		key{"mame", toggle(&o.MAME), "Serves the outputs in MAME's network protocol, to this machine only."},
		key{"mame_port", whole(&o.MAMEPort, 1024, 65535), "The TCP port for that."},
	)}
}

// ledName also takes the device's path, as a shell completes it.
func ledName(target *string) field {
	const allowed = `a name in /sys/class/leds, where * stands for any text, or "" for none`
	f := prose(target, 255)
	f.allowed = allowed
	f.read = store(target, func(n *lenient.Node) (string, problems) {
		written, bad := oneLine(n, allowed)
		name := strings.TrimPrefix(written, "/sys/class/leds/")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "/"), "/brightness")
		if bad == nil && strings.Contains(name, "/") {
			return "", refuseValue(n, "is no LED device", allowed)
		}
		return name, bad
	})
	return f
}
