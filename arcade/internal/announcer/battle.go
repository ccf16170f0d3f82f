package announcer

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/text"
)

// battle is what an announcer remembers of one.
type battle struct {
	// placed marks the players who have heard their result, and ended those whose end has been announced.
	placed, ended [engine.MaxSides]bool
	// outAt is the cabinet's tick at which each side was knocked out.
	outAt [engine.MaxSides]int64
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
			a.battle.outAt[side] = a.Out.Tick()
			if by != engine.Nobody && by < a.Seating.Players() && m.Place(by) == 0 {
				play(by, model.SoundGradeUp)
			}
		}
	}
	for side := range a.Seating.Players() {
		if m.Place(side) == 0 || a.battle.placed[side] || a.battle.ended[side] {
			continue
		}
		a.battle.placed[side] = true
		if m.Winner() == side {
			play(side, model.SoundWin)
		} else {
			play(side, model.SoundGameOver)
		}
		if !a.Provisional {
			a.EndFor(side)
		}
	}
}

// Credit adds to a side's results who knocked it out of a battle, if anyone did.
func (a *Announcer) Credit(l *text.Language, side engine.Side, r *model.Results) {
	const mostRows = 12
	if by := a.Match.KnockedOutBy(side); a.inBattle() && by != engine.Nobody {
		r.Rows = slices.Insert(r.Rows, 0, model.Item{Label: l.Say("battle.knocked_out_by"), Value: a.name(l, by)})
		r.Rows = r.Rows[:min(len(r.Rows), mostRows)]
	}
}

// ShowBattle fills in the View's Battle, if the match is one.
func (a *Announcer) ShowBattle(v *model.View) {
	if !a.inBattle() {
		return
	}
	m, b := a.Match, &v.Battle
	b.Match, b.Running = m, a.Demo
	for side := range m.Sides() {
		b.Wells[side] = model.BattleWell{
			Name: a.name(v.Language, side), Rival: a.rival(v.Language, side),
			Guest: a.Guests[side] != "", Place: m.Place(side), KnockOuts: m.KnockOuts(side), Danger: a.danger[side],
			KnockedOutBy: m.KnockedOutBy(side), OutAge: int(a.Out.Tick() - a.battle.outAt[side]),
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
