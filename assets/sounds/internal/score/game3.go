package score

import "slices"

// thirdSong is a chase in E minor, over a galloping bass and a broken beat.
func thirdSong() song {
	theme := []string{
		"E5:2 B5:2 r:1 B5:2 A5:1 G5:2 A5:2 B5:2 E5:2",
		"G5:3 F#5:3 E5:2 B4:4 D5:2 E5:2",
		"E5:2 C6:2 r:1 C6:2 B5:1 G5:2 E5:2 G5:2 C6:2",
		"A5:4 G5:2 F#5:2 D5:4 F#5:2 D5:2",
		"E5:2 B5:2 r:1 B5:2 A5:1 G5:2 A5:2 B5:2 E5:2",
		"D6:3 B5:3 G5:2 D6:4 E6:2 D6:2",
	}
	tumble := groove{
		kick: "X.x.....X...X...", snare: "....XxXx........", highTom: "........XxXx....", lowTom: "............XxXx",
	}
	verse := section{
		chords: "Em | Em | C | D | Em | G | Am | B",
		melody: slices.Concat(theme, []string{
			"C6:2 B5:1 A5:1 E5:2 A5:2 C6:2 B5:1 A5:1 E5:2 C5:2",
			"B4:2 D#5:2 F#5:2 B5:6 r:4",
		}),
		lead:    blade,
		bass:    line{sawBass, "1-111-111-118-58"},
		comping: line{brass, "x-....x-....x-.."},
		drums:   groove{kick: "X.x.......Xx....X.x....x..X.....", snare: "....X..o.o..X..o", hat: "XoxoXoxo"},
		fill:    groove{kick: "X.x.......X.....", snare: "....X..o.x.xX.Xx", hat: "XoxoXoxo........"},
		crash:   true,
	}

	again := verse
	again.chords = "Em | Em | C | D | Em | G | C D | Em"
	again.melody = slices.Concat(theme, []string{
		"E6:2 D6:1 C6:1 G5:2 C6:2 D6:2 C6:1 B5:1 A5:2 F#5:2",
		"E5:2 G5:2 B5:2 E6:6 r:4",
	})
	again.second, again.fill = chip, tumble
	again.arpeggios = line{pluck, "4321432154326543"}

	climb := section{
		chords: "Am | Em | Am | Em | C | D | Bsus4 | B7",
		melody: []string{
			"A4:1 C5:1 E5:1 A5:3 E5:2 A5:2 B5:2 C6:4",
			"B5:3 G5:3 E5:6 r:4",
			"A4:1 C5:1 E5:1 A5:3 E5:2 C6:2 D6:2 E6:4",
			"E6:3 B5:3 G5:6 r:4",
			"C5:1 E5:1 G5:1 C6:3 G5:2 E5:2 G5:2 C6:4",
			"D5:1 F#5:1 A5:1 D6:3 A5:2 F#5:2 A5:2 D6:4",
			"E6:6 B5:6 F#5:4",
			"D#6:8 B5:2 A5:2 F#5:2 D#5:2",
		},
		lead:      reed,
		bass:      line{sawBass, "1181181181181185"},
		arpeggios: line{chip, "1.4.2.5.3.6.2.5."},
		drums:     groove{kick: "X..x..X...X.....", snare: "....X.......X.o.", hat: "x.x.", lowTom: "..............xx"},
		fill:      groove{kick: "X...", snare: "x.x.x.xxxxXxXXXX"},
		rise:      true,
	}

	chorus := section{
		chords: "Cmaj7 | D | Bm7 | Em | Am7 | D | G C | B7",
		melody: []string{
			"E5:4 G5:2 B5:6 A5:2 G5:2",
			"A5:6 F#5:2 D5:4 A5:4",
			"F#5:4 A5:2 D6:6 B5:2 A5:2",
			"B5:6 G5:2 E5:4 r:2 B5:2",
			"C6:4 A5:2 E6:6 D6:2 C6:2",
			"D6:6 A5:2 F#5:4 A5:4",
			"B5:3 D6:3 B5:2 C6:3 E6:3 C6:2",
			"B5:8 A5:2 F#5:2 D#5:4",
		},
		lead:      blade,
		bass:      line{sawBass, "1188118811881858"},
		comping:   line{brass, "x-.x-.x-x-.x-.x-"},
		arpeggios: line{pluck, "1234563456423123"},
		drums:     groove{kick: "X...", snare: "....X.......X..o", clap: "....x...", hat: "Xx.x", openHat: "..X."},
		fill:      tumble,
		crash:     true,
	}

	halfTime := section{
		chords: "Em | Cmaj7 | Am7 | Bm7 | Em | Cmaj7 | Am7 | Bsus4 B",
		melody: []string{
			"B4:3 E5:3 G5:4 r:2 F#5:2 G5:2",
			"E5:12 r:4",
			"A4:3 C5:3 E5:4 r:2 D5:2 E5:2",
			"F#5:12 r:4",
			"B4:3 E5:3 G5:4 r:2 A5:2 B5:2",
			"G5:12 r:4",
			"C5:3 E5:3 A5:4 r:2 B5:2 C6:2",
			"B5:16",
		},
		lead:      brass,
		bass:      line{sawBass, "1--1--1---1-8-1-"},
		arpeggios: line{mallet, "4561456245634565"},
		drums:     groove{kick: "X..x..x.........", snare: "........X.......", hat: "xoox"},
		fill:      climb.fill,
		rise:      true,
	}

	finale := chorus
	finale.second = brass

	alley := verse
	alley.chords = "Am | Am | Em | Em | C | G | Am | B"
	alley.melody = []string{
		"A5:1 r:1 A5:1 r:1 C6:2 A5:2 E6:3 C6:1 A5:4",
		"E5:2 A5:2 B5:2 C6:2 E6:4 r:4",
		"G5:1 r:1 G5:1 r:1 B5:2 G5:2 E6:3 B5:1 G5:4",
		"B4:2 E5:2 F#5:2 G5:2 B5:4 r:4",
		"C6:3 G5:3 E5:2 G5:3 C6:3 E6:2",
		"D6:3 B5:3 G5:2 B5:3 D6:3 G6:2",
		"E6:2 C6:2 A5:2 C6:2 E6:2 C6:2 A5:4",
		"F#5:2 B5:2 D#6:2 F#6:6 r:4",
	}
	alley.lead = chip

	rooftops := chorus
	rooftops.chords = "G | D | Em | Bm | C | G | Am | B7"
	rooftops.melody = []string{
		"D6:6 B5:2 G5:4 B5:4",
		"A5:6 D6:6 F#6:4",
		"G6:6 E6:2 B5:4 E6:4",
		"D6:6 B5:2 F#5:6 r:2",
		"G5:4 C6:4 E6:4 G6:4",
		"G6:4 D6:4 B5:4 D6:4",
		"E6:3 C6:3 A5:2 C6:4 E6:4",
		"D#6:6 B5:2 F#5:4 A5:4",
	}
	rooftops.lead = brass

	return song{
		tempo: 160, loudness: -17.5,
		sections: []section{
			verse, again, climb, chorus, halfTime, alley, rooftops, again.ledBy(brass, chip), climb.ledBy(blade, chip), finale,
		},
		alarm: []string{
			"B6:1 B5:1 B6:1 B5:1 B5:1 B6:1 B5:1 B5:1 B6:1 B5:1 B6:1 B5:1 B5:1 B6:1 B5:1 B5:1",
			"B6:1 B5:1 B6:1 B5:1 B5:1 B6:1 B5:1 B5:1 B6:1 B6:1 B6:2 B6:1 B6:1 B6:2",
		},
	}
}
