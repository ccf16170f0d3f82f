package score

import "slices"

// firstSong is an easy, swung groove in D minor.
func firstSong() song {
	theme := []string{
		"A4:2 D5:3 E5:1 F5:2 r:2 A5:3 F5:1 E5:2",
		"D5:4 r:2 C5:2 A4:4 r:2 C5:2",
		"D5:2 F5:3 G5:1 A5:2 r:2 F5:3 D5:1 F5:2",
		"E5:6 G5:2 C5:4 r:4",
		"A4:2 D5:3 E5:1 F5:2 r:2 A5:3 F5:1 E5:2",
		"F5:4 r:2 G5:2 A5:4 C6:4",
	}
	verse := section{
		chords: "Dm7 | Dm7 | Bbmaj7 | C | Dm7 | F | Gm7 | Am7",
		melody: slices.Concat(theme, []string{
			"Bb5:3 A5:1 G5:2 D5:4 F5:2 G5:2 F5:2",
			"E5:10 r:6",
		}),
		lead:    keys,
		bass:    line{roundBass, "1--1..8.1-.5-.8."},
		comping: line{keys, "..x-...x--..x-.."},
		drums:   groove{kick: "X......x..X.....", clap: "....X.......X...", hat: "x.xox.xox.xox.xo"},
		fill: groove{
			kick: "X......x..X.....", clap: "....X.......X...", hat: "x.xox.xox.......", snare: ".........o.o.oxo",
		},
	}

	again := verse
	again.chords = "Dm7 | Dm7 | Bbmaj7 | C | Dm7 | F | Gm7 A7 | Dm7"
	again.melody = slices.Concat(theme, []string{
		"Bb5:3 A5:1 G5:4 E5:3 G5:1 C#5:4",
		"D5:10 r:6",
	})
	again.lead = reed
	again.arpeggios = line{mallet, "1.3.24.3.5.4.23."}
	again.drums.snare, again.drums.openHat = "....x..o.o..x...", "..............x."
	again.fill = groove{
		kick: "X......x..X.....", snare: "....X..o.ox.....", highTom: "...........xX...", lowTom: ".............xX.",
	}

	chorus := section{
		chords: "Bbmaj7 | C | Am7 | Dm7 | Gm7 | C | Fmaj7 | Asus4 A7",
		melody: []string{
			"F5:6 A5:6 D6:4",
			"C6:6 G5:6 E5:4",
			"E5:6 G5:6 C6:4",
			"A5:6 F5:6 D5:4",
			"D5:6 F5:6 Bb5:4",
			"G5:4 E5:2 G5:4 A5:2 Bb5:2 G5:2",
			"A5:8 r:2 G5:2 F5:2 E5:2",
			"D5:8 C#5:4 E5:4",
		},
		lead:      reed,
		second:    keys,
		bass:      line{roundBass, "1-.18-1.1-.13-5-"},
		comping:   line{keys, "x--x--x---x--x--"},
		arpeggios: line{pluck, "1234543212345432"},
		drums: groove{
			kick: "X...X...X...X...", snare: "....x..o....x...", clap: "....X.......X...",
			hat: "xo.oxo.oxo.oxo.o", openHat: "..x.",
		},
		fill:  groove{kick: "X...X...X.......", snare: "....X..o.oxoX...", hat: "xo.oxo.o........"},
		crash: true,
	}

	// The B natural of G major turns the key Dorian for a while.
	interlude := section{
		chords: "Dm7 | G | Dm7 | G | Bbmaj7 | Am7 | Gm7 | Asus4 A7",
		melody: []string{
			"r:4 A5:1 r:1 A5:2 F5:2 A5:2 C6:2 A5:2",
			"B5:3 G5:3 D5:4 r:6",
			"r:4 F5:1 r:1 F5:2 D5:2 F5:2 A5:2 F5:2",
			"G5:3 D5:3 B4:4 r:6",
			"r:4 D5:2 F5:2 A5:3 F5:3 D5:2",
			"r:4 C5:2 E5:2 G5:3 E5:3 C5:2",
			"r:4 Bb4:2 D5:2 F5:3 G5:3 Bb5:2",
			"A5:8 G5:2 E5:2 C#5:2 r:2",
		},
		lead:    bell,
		bass:    line{roundBass, "1-----.1..5-8-5."},
		comping: line{keys, "x-------..x-----"},
		drums:   groove{kick: "x.........x.....", snare: "............o...", hat: "o.x.o.xoo.x.o.xo"},
		fill:    groove{kick: "x.......x.......", snare: "......o.x.ooxo..", hat: "o.x.o.x........."},
	}

	saunter := verse
	saunter.chords = "Gm7 | Dm7 | Gm7 | Am7 | Bbmaj7 | F | Gm7 | Asus4 A7"
	saunter.melody = []string{
		"r:2 D5:2 G5:3 A5:1 Bb5:4 G5:2 D5:2",
		"F5:6 D5:2 A4:4 r:4",
		"r:2 Bb4:2 D5:3 F5:1 G5:4 Bb5:2 D6:2",
		"C6:6 A5:2 E5:4 r:4",
		"D6:3 C6:1 Bb5:2 A5:2 F5:4 D5:2 F5:2",
		"A5:3 G5:1 F5:2 C5:6 r:2 F5:2",
		"G5:2 Bb5:2 D6:3 C6:1 Bb5:4 G5:4",
		"A5:8 E5:4 r:4",
	}
	saunter.lead = mallet

	lift := chorus
	lift.chords = "F | C | Dm7 | Bbmaj7 | F | C | Gm7 | A7"
	lift.melody = []string{
		"C6:4 A5:2 F5:4 A5:2 C6:4",
		"E6:6 C6:2 G5:6 r:2",
		"D6:4 A5:2 F5:4 A5:2 D6:4",
		"F6:6 D6:2 Bb5:6 r:2",
		"A5:3 C6:3 F6:4 C6:2 A5:4",
		"G5:3 C6:3 E6:4 C6:2 G5:4",
		"Bb5:4 D6:4 G5:4 Bb5:4",
		"A5:6 G5:2 E5:4 C#5:4",
	}
	lift.lead = brass

	return song{
		tempo: 120, swing: 0.2, loudness: -19,
		sections: []section{
			verse, again, chorus, interlude, saunter, lift, again.ledBy(bell, keys), chorus.ledBy(brass, reed),
		},
		alarm: []string{
			"A6:1 A5:1 A5:1 A6:1 A5:1 A5:1 A6:1 A5:1 A6:1 A5:1 A5:1 A6:1 A5:1 A5:1 A6:1 A5:1",
			"A6:1 A5:1 A5:1 A6:1 A5:1 A5:1 A6:1 A5:1 A6:2 A6:2 A6:2 A6:2",
		},
	}
}
