package score

import (
	"strings"

	"bitfall/arcade"
	"bitfall/assets/sounds/internal/synth"
)

// recipe is how one effect is made and finished.
type recipe struct {
	layers func() synth.Signal
	// peak is in decibels. The more often an effect is heard, the lower it is.
	peak float64
	// room is the share of reverberation, and length is where the effect has faded out.
	room, length float64
}

func recipeFor(sound arcade.Sound) recipe {
	return [arcade.Sounds]recipe{
		arcade.SoundMove:       {move, -14, 0, 0.035},
		arcade.SoundTurn:       {turn, -12, 0, 0.075},
		arcade.SoundHold:       {hold, -10, 0.1, 0.2},
		arcade.SoundTouch:      {touch, -16, 0, 0.05},
		arcade.SoundLand:       {land, -8, 0, 0.11},
		arcade.SoundDrop:       {drop, -5, 0.08, 0.24},
		arcade.SoundClear:      {clearLines, -4, 0.25, 0.55},
		arcade.SoundFour:       {four, -2, 0.3, 1.15},
		arcade.SoundSpin:       {spin, -4, 0.25, 0.55},
		arcade.SoundCombo:      {combo, -6, 0.15, 0.55},
		arcade.SoundPerfect:    {perfect, -3, 0.4, 1.5},
		arcade.SoundLevelUp:    {levelUp, -6, 0.25, 0.8},
		arcade.SoundGradeUp:    {gradeUp, -5, 0.3, 0.95},
		arcade.SoundGarbage:    {garbage, -6, 0.1, 0.36},
		arcade.SoundDanger:     {danger, -11, 0.12, 0.48},
		arcade.SoundCount:      {count, -10, 0.12, 0.24},
		arcade.SoundGo:         {start, -5, 0.25, 0.65},
		arcade.SoundGameOver:   {gameOver, -4, 0.3, 1.9},
		arcade.SoundWin:        {win, -3, 0.3, 1.6},
		arcade.SoundRecord:     {record, -3, 0.35, 1.7},
		arcade.SoundChallenger: {challenger, -3, 0.25, 1.2},
		arcade.SoundCoin:       {coin, -4, 0.2, 0.65},
		arcade.SoundMenuMove:   {menuMove, -12, 0, 0.07},
		arcade.SoundMenuSelect: {menuSelect, -7, 0.15, 0.3},
		arcade.SoundMenuBack:   {menuBack, -12, 0.1, 0.2},
		arcade.SoundRefuse:     {refuse, -13, 0, 0.22},
	}[sound]
}

// Effect renders one effect. It is mono, because the mixer pans it.
func Effect(sound arcade.Sound) synth.Signal {
	r := recipeFor(sound)
	n := synth.Samples(r.length)
	dry := r.layers().Pad(n)[:n]
	wet := synth.Reverb(dry, 1.1)[0].Gain(r.room)
	return synth.Mix(dry, wet).HighPass(45).FadeOut(r.length / 4).Normalise(r.peak)
}

// run plays notes one after another, a gap apart. With no gap they are a chord.
func run(play instrument, notes string, gap, held float64) synth.Signal {
	var layers []synth.Signal
	for i, note := range strings.Fields(notes) {
		layers = append(layers, play(hertz(note), held).After(gap*float64(i)))
	}
	return synth.Mix(layers...)
}

func stab(play instrument, notes string, held float64) synth.Signal {
	return run(play, notes, 0, held).Normalise(0)
}

func move() synth.Signal {
	return synth.Mix(
		synth.FM(0.035, synth.Fall(1050, hertz("G5"), 0.003), 2, synth.Fall(0.8, 0, 0.005)).Strike(),
		burst(synth.Flat(2400), 1.5, 0.008, 1).Gain(0.3),
	)
}

func turn() synth.Signal {
	return synth.Mix(
		synth.FM(0.075, synth.Fall(hertz("D5"), hertz("D6"), 0.014), 1, synth.Fall(1.2, 0.2, 0.02)).Strike(),
		burst(synth.Sweep(1500, 4500, 0.04), 2, 0.05, 2).Gain(0.35),
	)
}

func hold() synth.Signal {
	return synth.Mix(
		run(pluck, "A5 D5", 0.05, 0.01),
		burst(synth.Sweep(4000, 700, 0.12), 2.5, 0.18, 3).Gain(0.7),
	)
}

func touch() synth.Signal {
	return synth.Mix(thump(420, hertz("C4"), 0.05), burst(synth.Flat(900), 1, 0.014, 4).Gain(0.3))
}

func land() synth.Signal {
	return synth.Mix(
		thump(330, hertz("D3"), 0.11),
		burst(synth.Flat(620), 4, 0.06, 5).Gain(0.5),
		burst(synth.Flat(2800), 1.5, 0.015, 6).Gain(0.5),
	)
}

func drop() synth.Signal {
	return synth.Mix(
		thump(280, hertz("C2"), 0.24).Drive(2.5).Gain(0.8),
		burst(synth.Fall(4500, 420, 0.022), 1.1, 0.17, 7).Gain(0.9),
		synth.FM(0.06, synth.Fall(1300, 260, 0.012), 1.41, synth.Flat(1.2)).Strike().Gain(0.4),
	)
}

func clearLines() synth.Signal {
	return synth.Mix(
		run(bell, "G5 C6 E6", 0.035, 0.05).Gain(0.6),
		burst(synth.Sweep(1500, 9000, 0.2), 1.6, 0.36, 8).Gain(0.55),
		thump(300, hertz("C3"), 0.14).Gain(0.5),
	)
}

func four() synth.Signal {
	return synth.Mix(
		thump(240, hertz("C2"), 0.5).Drive(2.5).Gain(0.6),
		stab(brass, "C4 G4 C5", 0.06).Gain(0.6),
		stab(brass, "C4 G4 D5 E5 G5", 0.36).After(0.13).Gain(0.9),
		run(bell, "C5 G5 C6 E6 G6 C7", 0.045, 0.25).Gain(0.3),
		burst(synth.Sweep(700, 9000, 0.35), 1.2, 0.6, 9).Gain(0.4),
		metal(1, 4000, 10).After(0.13).Gain(0.3),
	)
}

func spin() synth.Signal {
	whirl := synth.Sweep(hertz("A3"), hertz("A5"), 0.14)
	return synth.Mix(
		synth.FM(0.4, whirl, 0.035, synth.Flat(5)).Strike(),
		synth.Saw(0.3, whirl, 0.5).BandPass(synth.Sweep(600, 5000, 0.16), 3).Strike(),
		run(bell, "E6 A6", 0.06, 0.02).After(0.11).Gain(0.45),
	)
}

// combo has no high overtones, because the mixer raises it by more than two octaves.
func combo() synth.Signal {
	return synth.Mix(mallet(hertz("C5"), 0.45), chip(hertz("C5"), 0.09).Gain(-0.3)).
		LowPass(synth.Flat(3000), synth.Smooth).LowPass(synth.Flat(3000), synth.Smooth)
}

func perfect() synth.Signal {
	return synth.Mix(
		run(bell, "C5 D5 E5 G5 A5 C6 D6 E6 G6 A6 C7", 0.04, 0.2).Gain(0.4),
		swell(0.44, 1200, 8000, 11).Gain(0.25),
		stab(pad, "C4 G4 E5 A5 D6", 0.7).After(0.3).Gain(0.6),
		run(bell, "G6 C7 E7 C7", 0.11, 0.3).After(0.55).Gain(0.25),
		metal(1, 6000, 12).After(0.42).Gain(0.2),
	)
}

func levelUp() synth.Signal {
	return synth.Mix(
		run(chip, "G4 D5 G5 A5", 0.06, 0.04).Gain(0.5),
		stab(chip, "G5 D6", 0.2).After(0.24).Gain(0.65),
		bell(hertz("D7"), 0.15).After(0.24).Gain(0.25),
		swell(0.25, 800, 6000, 13).Gain(0.2),
	)
}

func gradeUp() synth.Signal {
	return synth.Mix(
		stab(brass, "D4 A4 D5", 0.07).Gain(0.7),
		stab(brass, "E4 A4 E5", 0.07).After(0.12).Gain(0.7),
		stab(brass, "A4 E5 A5", 0.32).After(0.24),
		synth.FM(0.7, synth.Flat(hertz("A6")), 1.41, synth.Fall(1.6, 0.2, 0.12)).Strike().After(0.24).Gain(0.4),
	)
}

func garbage() synth.Signal {
	return synth.Mix(
		synth.FM(0.34, synth.Sweep(70, 135, 0.2), 2.76, synth.Fall(7, 2, 0.1)).Strike(),
		burst(synth.Sweep(250, 1100, 0.2), 1.5, 0.32, 14).Gain(0.7),
		thump(190, 75, 0.15).Gain(0.6),
		thump(240, 95, 0.15).After(0.075).Gain(0.5),
	).Drive(1.5)
}

// danger is a tritone, on purpose outside every key.
func danger() synth.Signal {
	return synth.Mix(run(chip, "A5 Eb5 A5 Eb5", 0.095, 0.06), run(brass, "A3 A3", 0.19, 0.08).Gain(0.6))
}

func count() synth.Signal {
	return synth.Mix(chip(hertz("G4"), 0.11), mallet(hertz("G5"), 0.12).Gain(0.5))
}

func start() synth.Signal {
	return synth.Mix(
		stab(chip, "C5 G5 C6", 0.3),
		stab(brass, "C4 E5", 0.3).Gain(0.5),
		thump(220, hertz("C2"), 0.22).Gain(0.5),
		metal(0.5, 5000, 15).Gain(0.25),
	)
}

func gameOver() synth.Signal {
	return synth.Mix(
		thump(200, 50, 0.6).Drive(2.5).Gain(0.6),
		burst(synth.Sweep(5000, 160, 0.9), 1, 1.4, 16).Gain(0.55),
		run(reed, "A5 E5 D5 C5 G4", 0.14, 0.1).Gain(0.4),
		stab(keys, "A2 E3 C4 A4", 0.9).After(0.72).Gain(0.9),
		synth.Saw(1, synth.Sweep(440, 55, 0.8), 0.5).LowPass(synth.Sweep(2500, 200, 0.8), 2).Strike().Gain(0.3),
	)
}

func win() synth.Signal {
	return synth.Mix(
		run(brass, "G4 A4 C5", 0.09, 0.05).Gain(0.7),
		stab(brass, "A3 C5 E5", 0.13).After(0.27).Gain(0.8),
		stab(brass, "G3 G4 D5", 0.13).After(0.45).Gain(0.8),
		stab(brass, "C3 G4 C5 E5 G5", 0.55).After(0.63),
		run(bell, "C6 E6 G6 C7", 0.06, 0.25).After(0.63).Gain(0.2),
		snare(17).Gain(0.3),
		kick(18).After(0.63).Gain(0.4),
		metal(0.95, 3500, 19).After(0.63).Gain(0.25),
	)
}

func record() synth.Signal {
	return synth.Mix(
		run(bell, "E5 A5 G5 C6 A5 D6 C6 E6", 0.075, 0.02).Gain(0.5),
		run(pluck, "A3 C4 D4 G4", 0.15, 0.12).Gain(0.5),
		stab(brass, "C4 G4 E5 C6", 0.55).After(0.6).Gain(0.8),
		run(bell, "G6 C7 G6 C7 G6 C7", 0.075, 0.15).After(0.6).Gain(0.22),
		metal(1, 5000, 20).After(0.6).Gain(0.2),
	)
}

func challenger() synth.Signal {
	hit := func(notes string, held float64) synth.Signal {
		return synth.Mix(stab(blade, notes, held), tom(82)(21).Gain(0.5), snare(22).Gain(0.3))
	}
	return synth.Mix(
		hit("E3 A3 E4", 0.09),
		hit("G3 C4 G4", 0.09).After(0.17),
		hit("A3 E4 A4", 0.45).After(0.34),
		synth.FM(0.8, synth.Sweep(hertz("A5"), hertz("A6"), 0.3), 0.01, synth.Flat(6)).Strike().After(0.34).Gain(0.4),
		metal(0.85, 3000, 23).After(0.34).Gain(0.3),
	)
}

func coin() synth.Signal {
	clink := func(hz float64) synth.Signal {
		return synth.FM(0.1, synth.Flat(hz), 1.47, synth.Fall(1.4, 0.3, 0.02)).Strike()
	}
	return synth.Mix(
		clink(3100).Gain(0.5),
		clink(3700).After(0.04).Gain(0.3),
		run(chip, "C5 G5 D6", 0.045, 0.025).Gain(0.4),
		stab(bell, "C6 G6", 0.2).After(0.135),
	)
}

func menuMove() synth.Signal {
	return synth.Mix(mallet(hertz("E5"), 0.02), burst(synth.Flat(3500), 2, 0.008, 24).Gain(0.25))
}

func menuSelect() synth.Signal {
	return synth.Mix(run(pluck, "G5 C6", 0.055, 0.06), run(mallet, "C5 E6", 0.055, 0.15).Gain(0.5))
}

func menuBack() synth.Signal { return run(mallet, "D5 G4", 0.06, 0.08) }

func refuse() synth.Signal {
	buzz := func() synth.Signal { return stab(chip, "D3 Eb3 A3", 0.05) }
	return synth.Mix(buzz(), buzz().After(0.11))
}
