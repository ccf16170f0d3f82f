package showcase

import (
	"cmp"
	"slices"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
)

// featScenes are moments that take minutes to earn. Each bends its mode, so that the moment comes in seconds.
func featScenes() []scene {
	feat := func(name string, screen arcade.Screen, bend func(*arcade.Mode), act func(*visitor)) scene {
		return scene{name: name, screen: screen, prepare: bent(bend), act: func(v *visitor) {
			v.mode = v.view.Settings.Mode(v.mode.Name)
			v.choose(0)
			v.begin(0)
			v.hands[0] = bot.New(bot.Top, v.seed)
			act(v)
		}}
	}
	return []scene{
		feat("roll", arcade.ScreenPlay, nearRoll, func(v *visitor) {
			v.until(func(g *engine.Game) bool { return g.Roll().Ticks > 11*second && g.Phase() == engine.Falling })
		}),
		feat("reveal", arcade.ScreenGameOver, nearRoll, func(v *visitor) {
			v.until(func(g *engine.Game) bool { return g.Roll().Ticks > 8*second })
			v.hands[0] = nil
			v.until((*engine.Game).Over)
			v.wait(second / 4)
		}),
		feat("barrier", arcade.ScreenGameOver, nearBarrier, func(v *visitor) {
			v.until((*engine.Game).Over)
			v.wait(second / 2)
		}),
		feat("medals", arcade.ScreenPlay, nearMedals, func(v *visitor) {
			v.until(func(g *engine.Game) bool { return g.Stats().Clears[3] == 2 })
			v.wait(second / 2)
		}),
		feat("rising", arcade.ScreenPlay, func(m *arcade.Mode) { m.Rules.RisingPieces = 6 }, func(v *visitor) {
			v.until(func(g *engine.Game) bool {
				left, _ := g.Rising()
				return g.Stats().Pieces > 15 && left == 1 && g.Phase() == engine.Falling
			})
		}),
	}
}

// modeForFeat is the mode that shows one of those scenes best, and nil for any other scene.
func modeForFeat(scene string, s *arcade.Settings) *arcade.Mode {
	return s.Mode(map[string]string{
		"roll": "master2", "reveal": "master2", "barrier": "inferno", "medals": "inferno", "rising": "master",
	}[scene])
}

// bent changes a copy of the mode on show, unless it is for versus.
func bent(bend func(*arcade.Mode)) func(*arcade.Settings) {
	return func(s *arcade.Settings) {
		s.Modes = slices.Clone(s.Modes)
		if mode := s.Mode(s.Attract.Modes[0]); mode.Rules.Versus == nil {
			bend(mode)
		}
	}
}

func startAt(m *arcade.Mode, level int) {
	m.StartLevel, m.MinLevel, m.MaxLevel, m.DemoLevel = level, level, level, level
}

// levelsShort is about ten pieces and a clear, under rules that count both.
const levelsShort = 12

func nearRoll(m *arcade.Mode) {
	r := &m.Rules
	r.RollTicks = cmp.Or(r.RollTicks, 60*second)
	if r.System == engine.Master && r.Goal.Kind == engine.GoalLevel {
		startAt(m, max(r.Goal.Amount-levelsShort, 0))
	} else {
		r.Goal = engine.Goal{Kind: engine.GoalLines, Amount: 4}
	}
}

func nearBarrier(m *arcade.Mode) {
	level := m.StartLevel + 1
	if len(m.Rules.Barriers) > 0 {
		level = m.Rules.Barriers[0].Level
	}
	m.Rules.Barriers = []engine.Barrier{{Level: level, Ticks: 5 * second}}
	m.Rules.TicksPerLevel = 10 * second
	if m.Rules.System == engine.Master {
		startAt(m, max(level-3*levelsShort, 0))
	}
}

func nearMedals(m *arcade.Mode) {
	m.Rules.Medals = &engine.Medals{Fours: [...]int{1, 2, 3}, SectionTicks: 41 * second}
}

// until plays on to a moment of the first seat's game, or to its end.
func (v *visitor) until(come func(*engine.Game) bool) {
	for range patienceTicks {
		if s := &v.view.Stations[0]; s.Match != nil && (come(s.Match.Game(s.Side)) || s.Match.Over()) {
			return
		}
		v.wait(1)
	}
}
