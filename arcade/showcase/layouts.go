package showcase

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// layoutScenes are the moments in which wells move, hide or change hands.
func layoutScenes() []scene {
	cocktail := func(s *arcade.Settings) { s.Cabinet.Players, s.Display.Cocktail = arcade.Seats, true }
	return []scene{
		{"joining", arcade.ScreenPlay, false, twoSeats, (*visitor).join},
		{"countin", arcade.ScreenPlay, false, nil, (*visitor).resume},
		{"sections", arcade.ScreenPlay, false, offerAll, (*visitor).passSections},
		{"challenge", arcade.ScreenPlay, true, twoSeats, (*visitor).challenge},
		{"duelpause", arcade.ScreenPause, true, twoSeats, (*visitor).pauseDuel},
		{"forfeit", arcade.ScreenGameOver, true, twoSeats, (*visitor).forfeit},
		{"champion", arcade.ScreenGameOver, true, twoSeats, (*visitor).stayOn},
		{"cocktail", arcade.ScreenPlay, false, cocktail, (*visitor).playSideBySide},
	}
}

func offerAll(s *arcade.Settings) {
	s.Cabinet.Modes = nil
	for _, mode := range s.Modes {
		s.Cabinet.Modes = append(s.Cabinet.Modes, mode.Name)
	}
}

// sitDown pays for a seat, and takes it.
func (v *visitor) sitDown(seat int) {
	v.pay()
	v.press(seat, input.Start)
}

// join stops while the newcomer waits for the lone player's piece to lock.
func (v *visitor) join() {
	v.playAlone()
	v.hands[0] = nil
	v.sitDown(1)
}

func (v *visitor) resume() {
	v.pause()
	v.press(0, input.Start)
	v.wait(second)
}

// passSections plays the first mode with Master rules, unless the visitor's has them.
func (v *visitor) passSections() {
	const sections = 2
	for i, modes := 0, v.view.Settings.Modes; i < len(modes) && v.mode.Rules.System != engine.Master; i++ {
		v.mode = &modes[i]
	}
	v.playAlone()
	s := &v.view.Stations[0]
	for t := 0; t < patienceTicks && s.Stage == arcade.StagePlaying && s.Figures.SplitNow < sections; t++ {
		v.wait(1)
	}
	v.wait(5 * second)
}

func (v *visitor) challenge() {
	v.playAlone()
	v.sitDown(1)
	v.wait(second / 2)
}

func (v *visitor) pauseDuel() {
	v.playDuel()
	v.pressCabinet(input.Pause)
	v.press(1, input.Down)
}

func (v *visitor) forfeit() {
	v.pauseDuel()
	v.press(1, input.Start)
	v.wait(3 * second)
}

func (v *visitor) stayOn() {
	v.forfeit()
	v.press(0, input.Start)
	v.press(1, input.Start)
	v.wait(second)
}
