package input_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"bitfall/arcade/input"
	"bitfall/config/configtest"
)

func TestTheManualsExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/controls.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		configtest.Settings(t, example[1])
	}
}

func TestTheDefaultsThatThePanelKnowsAreTheConfigs(t *testing.T) {
	for seat, player := range configtest.Settings(t).Controls.Players {
		for _, action := range input.PlayerActions() {
			list := player.Bindings[action]
			if !list[0].IsKey() {
				t.Errorf("seat %d: %v does not begin with a key", seat, action)
			}
			want := bindings(t, input.DefaultControls(action)...)
			if got := slices.DeleteFunc(list, input.Binding.IsKey); !slices.Equal(got, want) {
				t.Errorf("seat %d: %v is %v in the config, and %v here", seat, action, got, want)
			}
		}
	}
}
