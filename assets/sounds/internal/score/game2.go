package score

import "slices"

// secondSong is a dance in A minor, over a bass in octaves.
func secondSong() song {
	theme := []string{
		"A4:1 r:1 A4:1 C5:2 E5:3 A5:2 G5:2 E5:2 G5:2",
		"A5:3 E5:3 C5:4 r:2 D5:2 E5:2",
		"F5:1 r:1 F5:1 E5:2 C5:3 A4:2 C5:2 F5:2 A5:2",
		"G5:3 D5:3 B4:4 r:2 C5:2 B4:2",
		"A4:1 r:1 A4:1 C5:2 E5:3 A5:2 G5:2 E5:2 G5:2",
		"C6:3 G5:3 E5:4 r:2 G5:2 E5:2",
	}
	const fourOnTheFloor, backbeat = "X...", "....X..."
	verse := section{
		chords: "Am | Am | F | G | Am | C | Dm | Esus4 E",
		melody: slices.Concat(theme, []string{
			"F5:3 A5:3 D6:2 C6:2 A5:2 F5:2 D5:2",
			"E5:8 G#5:4 r:4",
		}),
		lead:    reed,
		bass:    line{sawBass, "1-8-1-8-1-8-1-85"},
		comping: line{pluck, "..x...x...x..x.."},
		drums:   groove{kick: fourOnTheFloor, clap: backbeat, hat: "o.X.o.X.o.X.ooXo"},
		fill:    groove{kick: fourOnTheFloor, clap: backbeat, hat: "o.X.", snare: "..........x..xXx"},
		crash:   true,
	}

	again := verse
	again.chords = "Am | Am | F | G | Am | C | F G | Am"
	again.melody = slices.Concat(theme, []string{
		"A5:3 F5:3 C6:2 B5:3 G5:3 D6:2",
		"C6:2 B5:2 A5:8 r:4",
	})
	again.second, again.crash = chip, false
	again.arpeggios = line{mallet, "1432543214326543"}
	again.drums = groove{kick: fourOnTheFloor, snare: backbeat, clap: "....x...", hat: "xo.o", openHat: "..x."}
	again.fill = groove{
		kick: fourOnTheFloor, snare: "....X...XxX.....", highTom: "...........xXx..", lowTom: "..............Xx",
	}

	chorus := section{
		chords: "F | G | C G/B | Am | Dm7 | G | C | E7",
		melody: []string{
			"C6:6 A5:4 F5:2 G5:2 A5:2",
			"B5:6 G5:4 D5:2 G5:2 B5:2",
			"C6:4 E6:4 D6:4 B5:4",
			"C6:2 B5:2 A5:2 E5:6 r:4",
			"A5:6 F5:4 D5:2 E5:2 F5:2",
			"G5:6 D5:4 G5:2 A5:2 B5:2",
			"C6:3 G5:3 E5:2 G5:3 C6:3 E6:2",
			"D6:4 B5:4 G#5:4 E5:4",
		},
		lead:      blade,
		bass:      line{sawBass, "1-881-881-881-58"},
		comping:   line{brass, "x-.x-.x-..x-.x-."},
		arpeggios: line{pluck, "1234564321345642"},
		drums:     again.drums,
		fill:      groove{kick: fourOnTheFloor, snare: "....X..x.xX.X.Xx", openHat: "..x...x........."},
		crash:     true,
	}

	breakdown := section{
		chords: "Fmaj7 | Fmaj7 | Em7 | Am | Dm7 | Em7 | Fmaj7 | Gsus4 G",
		melody: []string{
			"E5:6 C5:6 A4:4",
			"A5:6 G5:2 E5:8",
			"D5:6 B4:6 G4:4",
			"E5:6 D5:2 C5:8",
			"D5:6 F5:6 A5:4",
			"E5:6 G5:6 B5:4",
			"F5:6 A5:6 C6:4",
			"D6:8 B5:4 G5:4",
		},
		lead:      bell,
		bass:      line{roundBass, "1-----1-----8-5-"},
		arpeggios: line{pluck, "1341341341341354"},
		drums:     groove{kick: "x.....x.........", clap: "........x.......", hat: "ooxo"},
		fill:      groove{kick: "x...x...X.X.X.X.", snare: "ooooooxoxxxxXxXX"},
		rise:      true,
	}

	finale := chorus
	finale.second = reed
	finale.fill = again.fill

	detour := verse
	detour.chords = "Dm | Am | Dm | Em | F | C | Dm | Esus4 E"
	detour.melody = []string{
		"D5:2 F5:2 A5:3 F5:1 D6:4 A5:4",
		"C6:3 B5:1 A5:2 E5:6 r:4",
		"F5:2 A5:2 D6:3 A5:1 F6:4 D6:4",
		"E6:3 D6:1 B5:2 G5:6 r:4",
		"A5:2 C6:2 A5:2 F5:2 C6:3 D6:1 C6:4",
		"G5:2 C6:2 G5:2 E5:2 G5:3 A5:1 G5:4",
		"F5:2 A5:2 D6:4 A5:2 F5:2 D5:4",
		"E5:4 A5:4 G#5:4 B5:4",
	}
	detour.lead = chip

	soar := chorus
	soar.chords = "C | G | Am | Em | F | C | F G | Am"
	soar.melody = []string{
		"G5:4 C6:4 E6:6 D6:2",
		"D6:6 B5:2 G5:6 r:2",
		"A5:4 C6:4 E6:6 C6:2",
		"B5:6 G5:2 E5:6 r:2",
		"F5:2 A5:2 C6:4 F6:4 C6:4",
		"E6:4 C6:2 G5:2 C6:4 E6:4",
		"F6:4 C6:4 D6:4 B5:4",
		"A5:12 r:4",
	}
	soar.lead = brass

	return song{
		tempo: 144, loudness: -18,
		sections: []section{
			verse, again, chorus, breakdown, detour, soar, again.ledBy(brass, chip), breakdown.ledBy(keys, bell), finale,
		},
		alarm: []string{
			"E6:1 E6:1 E5:1 E6:1 E6:1 E5:1 E6:1 E5:1 E6:1 E6:1 E5:1 E6:1 E6:1 E5:1 E6:1 E5:1",
			"E6:1 E6:1 E5:1 E6:1 E6:1 E5:1 E6:1 E5:1 E7:2 E6:2 E7:2 E6:2",
		},
	}
}
