package announcer

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

const (
	// countTicks is the beat of the countdown, and goTicks how long GO stays up.
	countTicks = engine.ReadyTicks / 3
	goTicks    = 24
)

// Show fills in a station with one side's well. The table may be nil.
func (a *Announcer) Show(side engine.Side, table *model.ScoreTable, s *model.Station) {
	s.Mode, s.Table = a.Mode, table
	s.Match, s.Side, s.Stepped, s.Danger = a.Match, side, a.Stepped(), a.danger[side]
	s.Hint = a.hinters.hint(a.Match, side)
	model.SetBanner(s, Banner(a.Match, side))
	s.Rival = a.rival(s.Language, side)
	if s.Rival.RollCall {
		model.SetBanner(s, model.NoBanner)
	}
	if s.Rival.Character != model.NoCharacter || a.Guests[side] != "" || a.Match.Game(side).Handicap() > 0 {
		s.Name = a.name(s.Language, side)
	}
	if s.BannerKind.Counts() && a.Match.Round() == 1 && side < a.Seating.Players() && a.Match.Game(side).Handicap() > 0 {
		s.Message = s.Language.Say("handicap.notice")
	}
}

// ShowAlone shows a match that has the screen to itself, with a name for each half.
func (a *Announcer) ShowAlone(table *model.ScoreTable, names [model.Seats]string, v *model.View) {
	shown := a.Match.Sides()
	if a.inBattle() {
		shown = a.Seating.Players()
	}
	v.Solo = shown == 1
	for side := range shown {
		half := a.Seating.HalfOf(side)
		s := &v.Stations[half]
		s.Stage, s.Name, s.Age = model.StagePlaying, names[half], a.Match.Steps()
		a.Show(side, table, s)
	}
	a.ShowBattle(v)
	for side := range a.Seating.Players() {
		v.Battle.Wells[side].Name = v.Stations[a.Seating.HalfOf(side)].Name
	}
}

// Music is what suits one side's game: its mode's tune, and one by how fast its pieces fall.
func (a *Announcer) Music(side engine.Side) model.Music {
	const briskTicksPerRow, franticTicksPerRow = 16, 3
	music := model.Music{Tune: model.TuneGame1, Song: a.Mode.Music, Urgent: a.danger[side]}
	switch speed := a.Match.Game(side).Pace().Speed; {
	case speed.Ticks <= franticTicksPerRow*speed.Rows:
		music.Tune = model.TuneGame3
	case speed.Ticks <= briskTicksPerRow*speed.Rows || a.Match.Setup().Rules.Versus != nil:
		music.Tune = model.TuneGame2
	}
	return music
}

// Count is the banner of a countdown that has so many ticks left.
func Count(left int) model.BannerKind {
	return [...]model.BannerKind{model.BannerOne, model.BannerTwo, model.BannerThree}[min(left/countTicks, 2)]
}

// OnBeat reports whether a countdown with so many ticks left has just come to a new number.
func OnBeat(left int) bool { return left%countTicks == countTicks-1 }

// Locked reports whether a side's piece locked in this very tick.
func (a *Announcer) Locked(side engine.Side) bool {
	return a.steppedAt == a.Out.Tick() && a.Match.Game(side).Report().Signals.Has(engine.Locked)
}

// Banner is what lies over one side's well just now.
func Banner(m *engine.Match, side engine.Side) model.BannerKind {
	game := m.Game(side)
	left, _ := game.Delay()
	switch {
	case m.Setup().Format == engine.Battle && m.Place(side) > 1:
		return model.BannerGameOver
	case m.Over() || m.Interval() > 0:
		return verdict(m, side)
	case game.Phase() == engine.Ready:
		return Count(left)
	case game.Stats().Ticks < goTicks && game.Stats().Pieces == 0:
		return model.BannerGo
	default:
		return model.NoBanner
	}
}

func verdict(m *engine.Match, side engine.Side) model.BannerKind {
	switch {
	case m.Game(side).Phase() == engine.Barred:
		return model.BannerTimeUp
	case m.Sides() == 1 && !m.Completed():
		return model.BannerGameOver
	case m.Sides() == 1 && m.Setup().Rules.Goal.Kind == engine.GoalTicks:
		return model.BannerTimeUp
	case m.Completed() && side == 0:
		return model.BannerComplete
	case m.Winner() == engine.Nobody:
		return model.BannerDraw
	case m.Winner() == side:
		return model.BannerWin
	default:
		return model.BannerLose
	}
}
