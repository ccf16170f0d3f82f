package score

// dashSong is a race in F major, over a fast broken beat.
func dashSong() song {
	running := groove{kick: "X.........X.....", snare: "....X..o....X..o", hat: "xoxoxoxo"}
	stumble := groove{kick: "X.....x...X.....", snare: "....X..ox.xoXxXx", hat: "xoxoxoxo........"}
	offTheLine := section{
		chords: "F | Am7 | Bbmaj7 | C | F | Am7 | Gm7 | Csus4 C",
		melody: []string{
			"C5:1 F5:1 A5:1 C6:3 A5:2 C6:2 D6:2 C6:4",
			"E6:3 C6:3 A5:4 r:2 G5:2 A5:2",
			"D5:1 F5:1 A5:1 D6:3 A5:2 F5:2 G5:2 A5:4",
			"G5:3 E5:3 C5:4 r:6",
			"C5:1 F5:1 A5:1 C6:3 A5:2 F6:3 C6:3 A5:2",
			"G5:3 A5:3 C6:4 r:2 E6:2 C6:2",
			"D6:2 Bb5:2 G5:2 F5:2 G5:2 Bb5:2 D6:4",
			"C6:12 r:4",
		},
		lead: brass, bass: line{sawBass, "1-.1-.8-1-.1-.5-"}, comping: line{keys, "x-.x-.x-..x-.x-."},
		drums: running, fill: stumble, crash: true,
	}
	secondLap := offTheLine.withEnding("F | Am7 | Bbmaj7 | C | F | Am7 | Bb C | F",
		"F6:2 D6:2 Bb5:2 D6:2 E6:2 C6:2 G5:2 E6:2", "F6:8 C6:2 A5:2 r:4").ledBy(blade, keys)
	secondLap.arpeggios = line{pluck, "1425364125361425"}

	bend := section{
		chords: "Dm7 | Am7 | Bbmaj7 | F | Gm7 | Dm7 | Bb | C",
		melody: []string{
			"A5:2 r:1 A5:2 r:1 F5:2 D5:2 F5:2 A5:4",
			"G5:2 r:1 G5:2 r:1 E5:2 C5:6 r:2",
			"F5:2 r:1 F5:2 r:1 D5:2 Bb4:2 D5:2 F5:4",
			"A5:6 C6:6 r:4",
			"Bb5:2 r:1 Bb5:2 r:1 G5:2 D5:2 G5:2 Bb5:4",
			"A5:2 r:1 C6:2 r:1 D6:2 F6:6 r:2",
			"D6:4 Bb5:4 F5:4 Bb5:4",
			"C6:4 G5:4 E6:8",
		},
		lead: reed, bass: line{roundBass, "1--1--8-1--1-5-8"}, arpeggios: line{mallet, "4.3.4.5.4.3.2.3."},
		drums: groove{kick: "X.....x...X.....", clap: "....X.......X...", hat: "x.xo"}, fill: stumble, rise: true,
	}
	straight := section{
		chords: "Bb | C | Am7 | Dm | Gm7 | C | F | F7",
		melody: []string{
			"F6:6 D6:4 Bb5:2 D6:2 F6:2",
			"E6:6 C6:4 G5:2 C6:2 E6:2",
			"E6:3 C6:3 A5:2 C6:3 E6:3 G6:2",
			"F6:6 D6:2 A5:6 r:2",
			"G5:2 Bb5:2 D6:2 F6:6 D6:4",
			"E6:4 D6:2 C6:2 G5:4 C6:4",
			"A5:3 C6:3 F6:10",
			"Eb6:4 C6:4 A5:4 r:4",
		},
		lead: blade, second: brass, bass: line{sawBass, "1-181-181-181-58"}, comping: line{keys, "x--x--x-x--x--x-"},
		arpeggios: line{pluck, "1234561234565432"}, crash: true, fill: stumble,
		drums: groove{kick: "X.x.......X.....", snare: "....X..o.o..X...", hat: "Xoxo", openHat: "......x........."},
	}
	breather := section{
		chords: "Fmaj7 | Fmaj7 | Dm7 | Dm7 | Bbmaj7 | Am7 | Gm7 | Csus4 C",
		melody: []string{
			"A5:8 C6:4 E6:4", "C6:12 r:4", "F5:8 A5:4 C6:4", "A5:12 r:4",
			"D5:4 F5:4 A5:8", "E5:4 G5:4 C6:8", "F5:4 Bb5:4 D6:8", "G5:8 E5:4 r:4",
		},
		lead: bell, bass: line{roundBass, "1-----------5-8-"}, arpeggios: line{keys, "1..3..4.2..4..5."},
		drums: groove{kick: "X...............", snare: "........x.......", hat: "xoxo"}, fill: stumble, rise: true,
	}
	return song{
		tempo: 160, loudness: -17.5,
		sections: []section{
			offTheLine, secondLap, bend, straight, breather, offTheLine.ledBy(chip, keys), bend.ledBy(brass, mallet),
			breather.ledBy(reed, bell), straight.ledBy(brass, chip), secondLap.ledBy(blade, brass),
		},
		alarm: []string{"C7:1 C6:1 C7:1 C6:1 C6:1 C7:1 C6:1 C6:1 C7:1 C6:1 C7:1 C6:1 C7:2 C7:2"},
	}
}
