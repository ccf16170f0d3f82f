package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/render/internal/well"
)

// samples lists what to warm up, the most urgent first. Modes that look alike cost little, as they share sprites.
func samples(settings *arcade.Settings, visited bool) (all []sample) {
	offered, alone := modesNamed(settings, settings.Cabinet.Modes), settings.Cabinet.Players == 1
	if visited && len(offered) > 0 {
		for _, mode := range offered {
			all = append(all, samplePlay(arcade.ScreenPlay, mode, alone))
		}
		for cursor := range offered {
			all = append(all, sampleChoice(offered, cursor, alone))
		}
		all = append(all, sampleEnd(offered[0], alone), sampleReviews(offered[0], alone))
	}
	// The pages have the logos, which take the most memory to paint. So they go before the demos fill the atlas.
	for _, page := range settings.Attract.Pages {
		if page != arcade.ScreenDemo {
			all = append(all, func(v *arcade.View, draw func()) {
				v.Screen = page
				draw()
			})
		}
	}
	shown := offered
	if names := settings.Attract.Modes; len(names) > 0 {
		shown = modesNamed(settings, names)
	}
	for _, mode := range shown {
		all = append(all, samplePlay(arcade.ScreenDemo, mode, true))
	}
	return all
}

func modesNamed(settings *arcade.Settings, names []string) (modes []*arcade.Mode) {
	for _, name := range names {
		if mode := settings.Mode(name); mode != nil {
			modes = append(modes, mode)
		}
	}
	return modes
}

func sampleTable(l *text.Language, mode *arcade.Mode) *arcade.ScoreTable {
	row := arcade.ScoreRow{Name: "-", Value: "0"}
	return &arcade.ScoreTable{Title: l.Name(mode.Title), Rows: []arcade.ScoreRow{row, row, row, row}}
}

func sampleStation(l *text.Language, mode *arcade.Mode, seat int) arcade.Station {
	return arcade.Station{
		Stage: arcade.StagePlaying, Name: l.Say("sample.seat", text.Digits("seat", seat+1)),
		Mode: mode, Table: sampleTable(l, mode), Match: mode.SampleMatch(), Streak: 1,
		Race: arcade.Race{Known: true, Lead: 1},
	}
}

// samplePlay is a game as it begins, then in trouble, and then beside an empty seat.
func samplePlay(screen arcade.Screen, mode *arcade.Mode, alone bool) sample {
	return func(v *arcade.View, draw func()) {
		for seat := range v.Stations {
			v.Stations[seat] = sampleStation(v.Language, mode, seat)
		}
		v.Screen, v.Caption = screen, v.Language.Say("sample.demo")
		v.Solo = alone && v.Stations[0].Match.Sides() == 1
		switch v.Stations[0].Match.Setup().Format {
		case engine.Battle:
			sampleBattles(v, draw)
			return
		case engine.Ladder:
			sampleLadders(v, draw)
		default:
		}
		draw()
		if screen == arcade.ScreenPlay && v.Stations[0].Match.Sides() == 1 {
			eachAlone(v, draw)
		}
		for seat := range v.Stations {
			v.Stations[seat].Danger, v.Stations[seat].Race.Lead = true, -1
		}
		if screen == arcade.ScreenPlay && v.Stations[0].Match.Sides() == 1 {
			draw()
			eachAlone(v, draw)
			v.Stations[1].Stage = arcade.StageVacant
		}
		draw()
	}
}

// eachAlone draws each seat that has controls in the middle of the screen.
func eachAlone(v *arcade.View, draw func()) {
	for seat := range v.Settings.Cabinet.Players {
		v.Lone = arcade.Lone{Present: true, Half: arcade.Half(seat), Middle: arcade.GlideTicks}
		draw()
	}
	v.Lone = arcade.Lone{}
}

func sampleChoice(modes []*arcade.Mode, cursor int, alone bool) sample {
	return func(v *arcade.View, draw func()) {
		v.Solo = alone
		preview := modes[cursor].SampleMatch()
		for seat := range v.Stations {
			v.Stations[seat] = arcade.Station{
				Stage: arcade.StageChoosing, Mode: modes[cursor], Table: sampleTable(v.Language, modes[cursor]),
				Choice: arcade.Choice{
					Modes: modes, Cursor: cursor, Level: modes[cursor].StartLevel, Preview: preview,
				},
				Countdown: 10, Card: make([]arcade.CardRow, 1),
			}
		}
		draw()
		eachAlone(v, draw)
		v.Stations[1].Stage = arcade.StageVacant
		draw()
	}
}

// sampleReviews are the pages of a mode's results that have large letters or blocks of their own.
func sampleReviews(mode *arcade.Mode, alone bool) sample {
	return func(v *arcade.View, draw func()) {
		v.Solo = alone
		attempt := arcade.Attempt{Path: make([][4]engine.Point, 1)}
		mistake := &arcade.Mistake{
			Reason: "coach.hole", Tile: engine.Garbage, Played: attempt, Better: attempt,
			Stack: make([][engine.Width]engine.Tile, well.ShownRows(mode.SampleMatch().Game(0))),
		}
		for _, shown := range [...]*arcade.Mistake{mistake, nil} {
			for seat := range v.Stations {
				s := &v.Stations[seat]
				*s = sampleStation(v.Language, mode, seat)
				s.Stage, s.Age, s.Message = arcade.StageResults, well.Never, v.Prompt
				s.Results.Review, s.Results.OnReview = &arcade.Review{Heights: []int{0}, Paces: []int{0}, Mistake: shown}, true
			}
			draw()
		}
	}
}

// sampleEnd covers the large letters of the dialogs. Small ones take too little time to matter.
func sampleEnd(mode *arcade.Mode, alone bool) sample {
	return func(v *arcade.View, draw func()) {
		v.Solo = alone
		for _, stage := range [...]arcade.Stage{arcade.StageResults, arcade.StageNaming} {
			for seat := range v.Stations {
				s := &v.Stations[seat]
				*s = sampleStation(v.Language, mode, seat)
				s.Stage, s.Age, s.Results.Headline = stage, well.Never, "0"
				s.Banner, s.BannerKind = arcade.BannerGameOver.In(v.Language), arcade.BannerGameOver
			}
			draw()
		}
	}
}
