package arcade

import "bitfall/arcade/engine"

// speaker chooses the sounds of one well.
type speaker struct {
	cabinet *Cabinet
	pan     Pan
}

func (s speaker) play(sound Sound) { s.cabinet.emit(Event{Kind: EventSound, Sound: sound, Pan: s.pan}) }

func (s speaker) report(r *engine.Report) {
	for _, cue := range [...]struct {
		signal engine.Signal
		sound  Sound
	}{
		{engine.Shifted, SoundMove},
		{engine.Turned, SoundTurn},
		{engine.Swapped, SoundHold},
		{engine.LevelRose, SoundLevelUp},
		{engine.GradeRose, SoundGradeUp},
		{engine.GarbageRose, SoundGarbage},
	} {
		if r.Signals.Has(cue.signal) {
			s.play(cue.sound)
		}
	}
	switch {
	case r.Signals.Has(engine.HardDropped):
		s.play(SoundDrop)
	case r.Signals.Has(engine.Locked):
		s.play(SoundLand)
	case r.Signals.Has(engine.Landed):
		s.play(SoundTouch)
	}
	s.lock(&r.Lock)
}

func (s speaker) lock(lock *engine.Lock) {
	if lock.Spin != engine.NoSpin {
		s.play(SoundSpin)
	}
	switch {
	case lock.Perfect:
		s.play(SoundPerfect)
	case lock.Lines == 4:
		s.play(SoundFour)
	case lock.Lines > 0:
		s.play(SoundClear)
	}
	if lock.Combo > 0 {
		s.cabinet.emit(Event{Kind: EventSound, Sound: SoundCombo, Pitch: lock.Combo - 1, Pan: s.pan})
	}
}

// progress sounds the countdown and the result, once for the whole match.
func (s speaker) progress(m *engine.Match) {
	game := m.Game(0)
	left, _ := game.Delay()
	switch {
	case m.Over() || m.Interval() == engine.IntervalTicks:
		duelWon := m.Setup().Format == engine.Duel && m.Winner() != engine.Nobody
		if m.Completed() || m.Winner() == 0 || duelWon {
			s.play(SoundWin)
		} else {
			s.play(SoundGameOver)
		}
	case m.Interval() > 0:
	case game.Phase() == engine.Ready && left%countTicks == countTicks-1:
		s.play(SoundCount)
	case game.Stats().Ticks == 1:
		s.play(SoundGo)
	}
}

// tuneFor picks the game tune by how fast the pieces fall.
func tuneFor(g *engine.Game) Tune {
	const briskTicksPerRow, franticTicksPerRow = 16, 3
	switch speed := g.Pace().Speed; {
	case speed.Ticks <= franticTicksPerRow*speed.Rows:
		return TuneGame3
	case speed.Ticks <= briskTicksPerRow*speed.Rows || g.Rules().Versus != nil:
		return TuneGame2
	default:
		return TuneGame1
	}
}
