package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// sampleLadders draws an opponent in the half beside each seat. Its well asks for every face.
func sampleLadders(v *arcade.View, draw func()) {
	if v.Screen != arcade.ScreenPlay {
		return
	}
	for seat := range v.Settings.Cabinet.Players {
		v.Stations[1-seat].Rival.Character = arcade.Pip
		draw()
		v.Stations[1-seat].Rival = arcade.Rival{}
	}
}

// sampleBattles draws each shape that a battle can have: each seat alone, one beside a newcomer, and two together.
func sampleBattles(v *arcade.View, draw func()) {
	stations, seats := v.Stations, 1
	if v.Screen == arcade.ScreenPlay {
		seats = v.Settings.Cabinet.Players
	}
	show := func(halves ...arcade.Half) {
		v.Battle = sampleBattle(stations[0].Match, halves)
		draw()
		for i := range v.Stations {
			v.Stations[i].Danger = true
		}
		draw()
		v.Stations = stations
	}
	for seat := range seats {
		v.Stations[1-seat].Stage = arcade.StageVacant
		show(arcade.Half(seat))
	}
	if seats > 1 {
		show(0)
		show(0, 1)
	}
}

func sampleBattle(match *engine.Match, halves []arcade.Half) arcade.Battle {
	b := arcade.Battle{Match: match}
	for side := range b.Wells {
		w := &b.Wells[side]
		w.Name, w.KnockedOutBy = "-", engine.Nobody
		if side < len(halves) {
			w.Seated, w.Half = true, halves[side]
		} else {
			w.Rival.Character = arcade.Pip
		}
	}
	return b
}
