package score

import "slices"

// titleSong is a fanfare in C major over a bass that falls by semitones.
// It opens on its hook, as the title page may be up for only a few bars.
func titleSong() song {
	hook := []string{
		"G4:2 C5:2 D5:2 G5:4 E5:2 D5:2 C5:2",
		"D5:6 B4:2 G4:4 r:2 G4:2",
		"F4:2 Bb4:2 C5:2 F5:4 D5:2 C5:2 Bb4:2",
		"C5:6 A4:2 F4:4 r:2 C5:2",
	}
	call := section{
		chords: "C | G/B | Bb | F/A | Ab | C/G | D7/F# | Gsus4 G",
		melody: slices.Concat(hook, []string{
			"Eb5:3 C5:3 Eb5:2 Ab5:4 G5:2 Eb5:2",
			"G5:3 E5:3 C5:2 E5:4 G5:4",
			"A5:3 F#5:3 D5:2 C5:2 D5:2 F#5:2 A5:2",
			"G5:12 r:4",
		}),
		lead:      brass,
		bass:      line{roundBass, "1-1-1-8-1-1-8-1-"},
		arpeggios: line{pluck, "1234234534564532"},
		drums:     groove{kick: "X.....x.X.......", snare: "....X.......X...", hat: "x.X.x.X.x.X.x.Xo"},
		fill:      groove{kick: "X.....x.X.......", snare: "....X.....xxX.xx", hat: "x.X.x.X.x......."},
		crash:     true,
	}

	answer := call
	answer.chords = "C | G/B | Bb | F/A | Ab | Bb | Csus4 | C"
	answer.melody = slices.Concat(hook, []string{
		"Eb5:3 C5:3 Eb5:2 Ab5:4 G5:2 Ab5:2",
		"Bb5:3 F5:3 D5:2 F5:4 Bb5:4",
		"C6:8 G5:4 F5:4",
		"E5:12 r:4",
	})
	answer.second = brass
	answer.drums.kick, answer.drums.clap = "X...X...X...X...", "....x.......x..."
	answer.fill = groove{
		kick: "X...X...X.......", snare: "....X...", highTom: "........Xx.x....", lowTom: ".............xXx",
	}

	lull := section{
		chords: "Am7 | Fmaj7 | Dm7 | Em7 | Fmaj7 | Am7 | Dm7 | Esus4 E",
		melody: []string{
			"r:2 E5:2 G5:2 A5:4 G5:2 E5:4",
			"C5:6 E5:2 A4:8",
			"r:2 D5:2 F5:2 A5:4 F5:2 D5:4",
			"B4:6 D5:2 G5:8",
			"r:2 F5:2 A5:2 C6:4 A5:2 G5:2 F5:2",
			"E5:6 G5:2 C5:8",
			"D5:4 F5:4 A5:4 C6:4",
			"A5:8 G#5:8",
		},
		lead:    bell,
		bass:    line{roundBass, "1-----1-5-----8-"},
		comping: line{keys, "x-----x-----x---"},
		drums:   groove{kick: "x.........x.....", clap: "........x.......", hat: "o.x.o.x.o.x.o.x."},
		fill:    groove{kick: "x...x...X...X...", snare: "o.o.o.ooxxxxXxXX"},
		rise:    true,
	}

	climax := section{
		chords: "F | G | Em7 | Am | Dm7 | C/E | F | Gsus4 G",
		melody: []string{
			"A5:3 A5:3 G5:2 A5:2 C6:4 A5:2",
			"B5:3 B5:3 A5:2 G5:4 D5:4",
			"G5:3 G5:3 E5:2 G5:2 B5:4 G5:2",
			"A5:3 A5:3 G5:2 E5:4 C5:4",
			"F5:3 E5:3 D5:2 A5:6 F5:2",
			"G5:3 G5:3 E5:2 C6:6 G5:2",
			"A5:3 G5:3 F5:2 C6:4 A5:4",
			"D6:8 B5:4 r:4",
		},
		lead:      blade,
		second:    brass,
		bass:      line{sawBass, "1-8-1-8-1-8-1-88"},
		comping:   line{keys, "x--x--x---x-x---"},
		arpeggios: line{pluck, "6543543243213245"},
		drums: groove{
			kick: "X...X...X...X...", snare: "....X.......X...", clap: "....x.......x...",
			hat: "xo.oxo.oxo.oxo.o", openHat: "..x.",
		},
		fill: groove{
			kick: "X...X...X...X...", snare: "....X...Xx......", highTom: "..........Xx....", lowTom: "............Xxx.",
		},
		crash: true,
	}

	parade := call
	parade.chords = "C | Em7 | F | C | Am7 | Em7 | Dm7 | G"
	parade.melody = []string{
		"E5:2 G5:2 C6:4 G5:3 E5:1 G5:4",
		"B5:6 G5:2 E5:4 r:2 G5:2",
		"A5:2 C6:2 F6:4 C6:3 A5:1 C6:4",
		"E6:6 C6:2 G5:4 r:4",
		"A5:3 C6:3 E6:2 C6:4 A5:4",
		"G5:3 B5:3 D6:2 B5:4 G5:4",
		"F5:2 A5:2 C6:2 D6:6 C6:2 A5:2",
		"B5:4 D6:4 G5:6 r:2",
	}
	parade.lead = reed

	dusk := lull
	dusk.chords = "Fmaj7 | Em7 | Dm7 | Cmaj7 | Bbmaj7 | Am7 | Dm7 | Gsus4 G"
	dusk.melody = []string{
		"r:2 C5:2 F5:2 A5:2 E6:8",
		"r:2 B4:2 E5:2 G5:2 D6:8",
		"r:2 A4:2 D5:2 F5:2 C6:6 A5:2",
		"B5:6 G5:2 E5:8",
		"r:2 D5:2 F5:2 A5:2 D6:6 A5:2",
		"C6:6 A5:2 G5:4 E5:4",
		"F5:4 A5:4 C6:4 D6:4",
		"D6:8 B5:4 r:4",
	}
	dusk.lead = keys

	return song{tempo: 128, loudness: -17.5, sections: []section{
		call, answer, lull, climax, parade, dusk, answer.ledBy(blade, brass), climax.ledBy(brass, bell),
	}}
}
