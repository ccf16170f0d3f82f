package announcer

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// speaker chooses the sounds of one well.
type speaker struct {
	out *model.Outbox
	pan model.Pan
}

func (s speaker) play(sound model.Sound) {
	s.out.Emit(model.Event{Kind: model.EventSound, Sound: sound, Pan: s.pan})
}

func (s speaker) report(r *engine.Report) {
	for _, cue := range [...]struct {
		signal engine.Signal
		sound  model.Sound
	}{
		{engine.Shifted, model.SoundMove},
		{engine.Turned, model.SoundTurn},
		{engine.Swapped, model.SoundHold},
		{engine.LevelRose, model.SoundLevelUp},
		{engine.GradeRose | engine.MedalWon, model.SoundGradeUp},
		{engine.GarbageRose, model.SoundGarbage},
	} {
		if r.Signals.Has(cue.signal) {
			s.play(cue.sound)
		}
	}
	switch {
	case r.Signals.Has(engine.HardDropped):
		s.play(model.SoundDrop)
	case r.Signals.Has(engine.Locked):
		s.play(model.SoundLand)
	case r.Signals.Has(engine.Landed):
		s.play(model.SoundTouch)
	}
	s.lock(&r.Lock)
}

func (s speaker) lock(lock *engine.Lock) {
	if lock.Spin != engine.NoSpin {
		s.play(model.SoundSpin)
	}
	switch {
	case lock.Perfect:
		s.play(model.SoundPerfect)
	case lock.Lines == 4:
		s.play(model.SoundFour)
	case lock.Lines > 0:
		s.play(model.SoundClear)
	}
	if lock.Combo > 0 {
		s.out.Emit(model.Event{Kind: model.EventSound, Sound: model.SoundCombo, Pitch: lock.Combo - 1, Pan: s.pan})
	}
}

// progress sounds the countdown and the result, once for the whole match.
func (s speaker) progress(m *engine.Match, players engine.Side, wasStopped bool) {
	game := m.Game(0)
	left, _ := game.Delay()
	switch {
	case m.Over() || m.Interval() > 0 && !wasStopped:
		duelWon := players > 1 && m.Winner() != engine.Nobody
		if m.Completed() || m.Winner() == 0 || duelWon {
			s.play(model.SoundWin)
		} else {
			s.play(model.SoundGameOver)
		}
	case m.Interval() > 0:
	case game.Roll().Begun:
		// The roll began in this tick if none of it has elapsed.
		if game.Elapsed() == game.Stats().Ticks {
			s.play(model.SoundWin)
		}
	case game.Phase() == engine.Ready && OnBeat(left):
		s.play(model.SoundCount)
	case game.Stats().Ticks == 1:
		s.play(model.SoundGo)
	}
}
