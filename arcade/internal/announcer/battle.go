package announcer

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// battle is what an announcer remembers of one.
type battle struct {
	// ended marks the players whose end has been announced.
	ended [engine.MaxSides]bool
	// latest happened at the cabinet's tick latestAt.
	latest   model.KnockOut
	latestAt int64
}

func (a *Announcer) inBattle() bool { return a.Match.Setup().Format == engine.Battle }

// followBattle announces the countdown, each knock-out, and each player's end.
func (a *Announcer) followBattle(speakers Speakers) {
	m := a.Match
	play := func(side engine.Side, sound model.Sound) {
		if speakers != Muted {
			speaker{a.Out, a.pan(side, speakers)}.play(sound)
		}
	}
	if left := engine.ReadyTicks - m.Steps(); left >= 0 && left%countTicks == countTicks-1 {
		play(0, model.SoundCount)
	} else if left == -1 {
		play(0, model.SoundGo)
	}
	for side := range m.Sides() {
		if game := m.Game(side); game.Report().Signals.Has(engine.Ended) && game.Phase() == engine.ToppedOut {
			by := m.KnockedOutBy(side)
			a.battle.latest, a.battle.latestAt = model.KnockOut{Happened: true, Of: side, By: by}, a.Out.Tick()
			if by != engine.Nobody && by < a.Seating.Players() && m.Place(by) == 0 {
				play(by, model.SoundGradeUp)
			}
		}
	}
	for side := range a.Seating.Players() {
		if m.Place(side) == 0 || a.battle.ended[side] {
			continue
		}
		if m.Winner() == side {
			play(side, model.SoundWin)
		} else {
			play(side, model.SoundGameOver)
		}
		a.EndFor(side)
	}
}

// ShowBattle fills in the View's Battle, if the match is one.
func (a *Announcer) ShowBattle(v *model.View) {
	if !a.inBattle() {
		return
	}
	m, b := a.Match, &v.Battle
	b.Match, b.Running, b.Latest = m, a.Demo, a.battle.latest
	b.Latest.Age = int(a.Out.Tick() - a.battle.latestAt)
	for side := range m.Sides() {
		b.Wells[side] = model.BattleWell{
			Name: a.name(v.Language, side), Rival: a.rival(v.Language, side),
			Place: m.Place(side), KnockOuts: m.KnockOuts(side), Danger: a.danger[side],
		}
	}
	for side := range a.Seating.Players() {
		w := &b.Wells[side]
		w.Seated, w.Half = true, a.Seating.HalfOf(side)
		if target := m.Target(side); w.Place == 0 && target != engine.Nobody {
			b.Running, b.Wells[target].Targeted[w.Half] = true, true
		}
	}
}
