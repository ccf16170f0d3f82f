package score

// retroSong is a brisk dance in G major, for square waves.
func retroSong() song {
	march := groove{kick: "X.......X.x.....", snare: "....x.......x...", hat: "x.x.x.x.x.x.x.xo"}
	roll := groove{kick: "X.......X.......", snare: "....x...x.xoxxXX", hat: "x.x.x.x........."}
	dance := section{
		chords: "G | G | C | G | Em | Am | D | D7",
		melody: []string{
			"D5:2 G5:1 A5:1 B5:2 G5:2 D6:3 B5:1 G5:4",
			"B5:2 A5:1 G5:1 A5:2 B5:2 D5:4 r:4",
			"E5:2 G5:1 A5:1 C6:2 G5:2 E6:3 C6:1 G5:4",
			"B5:2 D6:2 B5:2 A5:2 G5:4 r:4",
			"G5:2 B5:2 E5:3 F#5:1 G5:2 B5:2 E6:4",
			"C6:3 B5:1 A5:2 E5:2 A5:2 B5:2 C6:4",
			"A5:2 F#5:2 D5:2 F#5:2 A5:3 B5:1 A5:4",
			"C6:2 A5:2 F#5:2 E5:2 D5:4 r:4",
		},
		lead: chip, bass: line{chip, "8-.58-.58-.58-5."}, comping: line{pluck, "..x...x...x...x."},
		drums: march, fill: roll,
	}
	home := dance.withEnding("G | G | C | G | Em | Am | C D | G",
		"E6:2 C6:2 G5:2 C6:2 D6:2 A5:2 F#5:2 A5:2", "G5:2 D5:2 B5:2 G5:6 r:4")
	home.second, home.arpeggios = pluck, line{chip, "1.2.3.4.3.2.4.3."}

	stroll := section{
		chords: "Em | Bm | C | G | Am | Em | Am | Dsus4 D",
		melody: []string{
			"B4:4 E5:3 F#5:1 G5:4 E5:4",
			"F#5:6 D5:2 B4:6 r:2",
			"C5:4 E5:3 G5:1 C6:4 G5:4",
			"B5:6 G5:2 D5:6 r:2",
			"A5:3 B5:1 C6:2 A5:2 E5:4 A5:4",
			"G5:3 A5:1 B5:2 G5:2 E5:4 B4:4",
			"C5:2 E5:2 A5:2 C6:2 E6:4 C6:4",
			"D6:8 A5:2 F#5:2 D5:4",
		},
		lead: reed, bass: line{roundBass, "1--.5--.8--.5-3-"}, arpeggios: line{chip, "1234.2341234.432"},
		drums: groove{kick: "X.....x.X.......", snare: "....o.......x...", hat: "x..ox..ox..ox.xo"}, fill: roll,
	}
	fanfare := section{
		chords: "C | D | Bm | Em | C | G/B | Am7 | D",
		melody: []string{
			"G5:1 r:1 G5:1 r:1 C6:4 E6:2 D6:2 C6:4",
			"A5:1 r:1 A5:1 r:1 D6:4 F#6:2 E6:2 D6:4",
			"B5:3 D6:3 F#5:2 B5:4 D6:2 B5:2",
			"E6:6 B5:2 G5:4 r:4",
			"E5:1 G5:1 C6:2 G5:1 C6:1 E6:2 C6:4 G5:4",
			"D5:1 G5:1 B5:2 G5:1 B5:1 D6:2 B5:4 G5:4",
			"A5:2 C6:2 E6:2 C6:2 G5:2 A5:2 C6:4",
			"D6:10 r:2 A5:2 F#5:2",
		},
		lead: chip, second: chip, bass: line{chip, "8.8.5.8.8.8.5.3."}, comping: line{pluck, "x..x..x.x..x..x."},
		drums: groove{kick: "X...", snare: "....X.......X..o", hat: "xox."}, fill: roll, crash: true,
	}
	musicBox := section{
		chords: "G | Em7 | Cmaj7 | D | G | Em7 | Am7 | Dsus4 D",
		melody: []string{
			"r:2 B5:2 D6:4 B5:2 G5:2 D5:4",
			"r:2 G5:2 B5:4 E6:4 D6:4",
			"r:2 E5:2 G5:4 B5:4 G5:4",
			"A5:8 F#5:4 r:4",
			"r:2 D5:2 G5:4 B5:2 A5:2 G5:4",
			"r:2 B4:2 E5:4 G5:4 B5:4",
			"C6:4 A5:4 E5:4 G5:4",
			"A5:12 r:4",
		},
		lead: mallet, bass: line{roundBass, "1-------5-----8-"}, arpeggios: line{bell, "1...3...4...3..."},
		drums: groove{hat: "o...x...o...x.o."}, fill: roll, rise: true,
	}
	return song{
		tempo: 144, loudness: -18.5,
		sections: []section{
			dance, home, stroll, fanfare, musicBox, dance.ledBy(reed, chip), stroll.ledBy(chip, mallet),
			fanfare.ledBy(brass, chip), home.ledBy(blade, chip),
		},
		alarm: []string{"D7:1 D6:1 D6:1 D7:1 D6:1 D6:1 D7:1 D6:1 D7:1 D6:1 D6:1 D7:1 D7:2 D7:2"},
	}
}
