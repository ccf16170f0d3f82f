package showcase_test

import (
	"errors"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

type tickCounter int64

func (c *tickCounter) Observe(*arcade.View) { *c++ }

func TestEveryScreenCanBeStagedOnALockedPaidCabinet(t *testing.T) {
	settings := configtest.Settings(t, "coins.free_play = false", "cabinet.allow_exit = false",
		`cabinet.pin = "1234"`, "cabinet.players = 1")
	staged := map[arcade.Screen]bool{}
	for _, scene := range showcase.Scenes() {
		var observed tickCounter
		view, err := showcase.Stage(showcase.Request{Scene: scene, Settings: settings, Seed: 1}, &observed)
		if err != nil {
			t.Errorf("%s: %v", scene, err)
			continue
		}
		if int64(observed) != view.Tick {
			t.Errorf("%s: the observer saw %d of %d ticks", scene, observed, view.Tick)
		}
		staged[view.Screen] = true
	}
	for screen := range arcade.ScreenTournament + 1 {
		if !staged[screen] {
			t.Errorf("no scene shows the %s screen", screen)
		}
	}
}

func TestPlayIsMidGameInEveryMode(t *testing.T) {
	settings := configtest.Settings(t)
	for _, name := range settings.Cabinet.Modes {
		request := showcase.Request{Scene: "play", Settings: settings, Mode: settings.Mode(name), Seed: 1}
		view, err := showcase.Stage(request, new(tickCounter))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		station := view.Stations[0]
		if total := station.Match.Total(0); station.Mode.Name != name || total.Lines == 0 {
			t.Errorf("%s: staged %s with %d lines cleared", name, station.Mode.Name, total.Lines)
		}
	}
}

func TestUnknownSceneListsTheKnownOnes(t *testing.T) {
	_, err := showcase.Stage(showcase.Request{Scene: "tittle", Settings: configtest.Settings(t)}, new(tickCounter))
	if !errors.Is(err, showcase.ErrScene) || !strings.Contains(err.Error(), "title, demo") {
		t.Errorf("got %v", err)
	}
}
