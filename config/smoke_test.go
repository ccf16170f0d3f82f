package config_test

import (
	"testing"

	"bitfall/config/configtest"
)

func TestBuiltInModesArePlayable(t *testing.T) {
	for _, m := range configtest.Settings(t, string(configtest.Defaults(t))).Modes {
		if err := m.Rules.Validate(); err != nil {
			t.Errorf("%s: %v", m.Name, err)
		}
	}
}
