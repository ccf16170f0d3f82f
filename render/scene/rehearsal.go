package scene

import (
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
)

// rehearsal walks through what play can show, one cue a frame, drawing nothing.
// The canvas paints the sprites in the background, so that none is first painted in mid-game.
type rehearsal struct {
	settings *arcade.Settings
	// visited is set once the cabinet has left its attract show. A visitor's sprites wait until then.
	visited bool
	cues    []func()
	// running is set during a cue, which draws view with effects.
	running bool
	view    arcade.View
	effects Effects
}

// Rehearsing reports whether sprites are still being painted ahead of need.
func (s *Scene) Rehearsing() bool { return len(s.rehearsal.cues) > 0 || s.canvas.Baking() }

func (s *Scene) rehearse() {
	r, shown := &s.rehearsal, s.view
	if visited := r.visited || !shown.Screen.Attract(); r.settings != shown.Settings || visited != r.visited {
		r.settings, r.visited, r.cues = shown.Settings, visited, s.script(shown.Settings, visited)
		return
	}
	if len(r.cues) == 0 {
		return
	}
	r.view = arcade.View{Settings: shown.Settings, Prompt: shown.Prompt, Credits: shown.Credits, Notice: shown.Notice, Screen: arcade.ScreenPlay}
	s.view, s.effects, r.running = &r.view, &r.effects, true
	s.canvas.Rehearse(r.cues[0])
	r.cues, r.running = r.cues[1:], false
}

// script lists the cues, the most urgent first. Modes that look alike cost little, as their sprites are shared.
func (s *Scene) script(settings *arcade.Settings, visited bool) (cues []func()) {
	offered, alone := modesNamed(settings, settings.Cabinet.Modes), settings.Cabinet.Players == 1
	if visited {
		for _, mode := range offered {
			solo := alone && mode.Rules.Versus == nil
			cues = append(cues, func() { s.rehearsePlay(arcade.ScreenPlay, mode, solo) })
		}
		for cursor := range offered {
			cues = append(cues, func() { s.rehearseChoice(offered, cursor, alone) })
		}
		cues = append(cues, func() { s.rehearseEnd(offered, alone) })
	}
	shown := offered
	if names := settings.Attract.Modes; len(names) > 0 {
		shown = modesNamed(settings, names)
	}
	for _, mode := range shown {
		cues = append(cues, func() { s.rehearsePlay(arcade.ScreenDemo, mode, mode.Rules.Versus == nil) })
	}
	for _, page := range settings.Attract.Pages {
		if page != arcade.ScreenDemo {
			cues = append(cues, func() {
				s.view.Screen = page
				s.drawScreen()
			})
		}
	}
	return cues
}

func modesNamed(settings *arcade.Settings, names []string) (modes []*arcade.Mode) {
	for _, name := range names {
		if mode := settings.Mode(name); mode != nil {
			modes = append(modes, mode)
		}
	}
	return modes
}

func sampleTable(mode *arcade.Mode) *arcade.ScoreTable {
	row := arcade.ScoreRow{Name: "-", Value: "0"}
	return &arcade.ScoreTable{Title: mode.Title, Rows: []arcade.ScoreRow{row, row, row, row}}
}

func sampleStation(mode *arcade.Mode, seat int) arcade.Station {
	setup := engine.Setup{Rules: mode.Rules, Level: mode.StartLevel}
	if mode.Rules.Versus != nil {
		setup.Format = engine.Ladder
	}
	return arcade.Station{
		Stage: arcade.StagePlaying, Name: [...]string{"1P", "2P"}[seat],
		Mode: mode, Table: sampleTable(mode), Match: engine.NewMatch(setup), Streak: 1,
	}
}

// rehearsePlay draws a game as it begins, then in danger beside an empty seat.
func (s *Scene) rehearsePlay(screen arcade.Screen, mode *arcade.Mode, solo bool) {
	v := s.view
	v.Screen, v.Solo, v.Caption = screen, solo, "DEMO"
	v.Stations = [...]arcade.Station{sampleStation(mode, 0), sampleStation(mode, 1)}
	s.drawScreen()
	v.Age, v.Stations[0].Danger = 1, true
	if screen == arcade.ScreenPlay {
		v.Stations[1].Stage = arcade.StageVacant
	}
	s.drawScreen()
}

func (s *Scene) rehearseChoice(modes []*arcade.Mode, cursor int, alone bool) {
	s.view.Solo = alone
	for seat := range s.view.Stations {
		s.view.Stations[seat] = arcade.Station{
			Stage: arcade.StageChoosing, Mode: modes[cursor], Table: sampleTable(modes[cursor]), Countdown: 10,
			Choice: arcade.Choice{Modes: modes, Cursor: cursor},
		}
	}
	s.drawScreen()
}

// rehearseEnd covers the large letters of the dialogs. Small ones take too little time to matter.
func (s *Scene) rehearseEnd(modes []*arcade.Mode, alone bool) {
	if len(modes) == 0 {
		return
	}
	s.view.Solo = alone
	for _, stage := range [...]arcade.Stage{arcade.StageResults, arcade.StageNaming} {
		for seat := range s.view.Stations {
			station := sampleStation(modes[0], seat)
			station.Stage, station.Age, station.Banner, station.Results.Headline = stage, never, "GAME OVER", "0"
			s.view.Stations[seat] = station
		}
		s.drawScreen()
	}
}

// rehearseWell asks for everything that a well can come to show.
func (s *Scene) rehearseWell(w well) {
	for tile := engine.Tile(1); tile <= engine.Garbage; tile++ {
		for state := range art.BlockState(art.BlockStates) {
			s.block(tile, state, w.block)
		}
	}
	for _, life := range [...]float32{0, 0.15, 0.3, 0.45} {
		s.twinkle(0, 0, w.block, s.colors.Highlight, life)
	}
	for _, banner := range [...]string{"1", "GO!", "READY", "WIN", "DRAW", "COMPLETE", "TIME UP"} {
		s.drawBanner(&w, banner, false)
	}
	for _, banner := range [...]string{"GAME OVER", "LOSE", "DRAW"} {
		s.drawBanner(&w, banner, true)
	}
	if _, _, graded := w.game.Grade(); graded {
		s.write("SGM", 0, 0, s.display(s.sizes.huge, s.colors.Highlight), 1)
	}
	w.effects = &wellEffects{}
	for _, feat := range [...]engine.Lock{
		{Lines: 4, BackToBack: true, Combo: 1, Points: 1}, {Lines: 4, Combo: 10, Perfect: true, Sent: 1}, {Spin: engine.MiniSpin},
		{Lines: 1, Spin: engine.FullSpin}, {Lines: 2, Spin: engine.FullSpin}, {Lines: 3, Spin: engine.FullSpin},
	} {
		w.effects.feat.Lock = feat
		s.drawCallouts(&w)
	}
}

// rehearseTiles asks for every piece at a size that shows any.
func (s *Scene) rehearseTiles(size int) {
	for tile := engine.Tile(1); s.rehearsal.running && tile <= engine.Garbage; tile++ {
		s.block(tile, art.Live, size)
	}
}

// rehearseFigures asks for every digit in an ink that shows any.
func (s *Scene) rehearseFigures(text string, ink art.Ink) {
	if s.rehearsal.running && strings.ContainsAny(text, "0123456789") {
		s.write("0123456789,", 0, 0, ink, 1)
	}
}

// rehearseGrowth asks for the smaller sizes that a figure takes as it gets longer.
func (s *Scene) rehearseGrowth(value string, b box, ink art.Ink) {
	if !s.rehearsal.running {
		return
	}
	for _, longer := range [...]string{"0", "00", ",000", "0,000", "00,000"} {
		// Times and fractions gain two digits at most.
		if len(longer) <= 2 || !strings.ContainsAny(value, ":/.") {
			s.drawValue(s.join(value, longer), b, ink)
		}
	}
}
