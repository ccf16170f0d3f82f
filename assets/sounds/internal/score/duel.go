package score

// duelSong is a fight in D minor, whose phrases answer each other like blows.
func duelSong() song {
	stamp := groove{kick: "X..x..X.X..x....", snare: "....X.......X...", hat: "x.x.", lowTom: "..............x."}
	clatter := groove{kick: "X..x..X.........", snare: "....X...Xx......", highTom: "..........Xx....",
		lowTom: "............XxXX"}
	taunt := section{
		chords: "Dm | Dm | Bb | C | Dm | Dm | Gm | A",
		melody: []string{
			"D5:2 r:1 D5:1 F5:2 D5:2 A5:3 G5:1 F5:2 r:2",
			"r:4 A4:2 C5:2 D5:2 F5:2 D5:4",
			"D5:2 r:1 D5:1 F5:2 D5:2 Bb5:3 A5:1 F5:2 r:2",
			"r:4 G5:2 E5:2 C5:2 E5:2 G5:4",
			"A5:2 r:1 A5:1 D6:2 A5:2 F6:3 E6:1 D6:2 r:2",
			"r:4 F5:2 A5:2 D6:2 C6:2 A5:4",
			"Bb5:3 G5:3 D5:2 G5:2 Bb5:2 D6:4",
			"C#6:4 A5:2 E5:2 A5:4 r:4",
		},
		lead: brass, bass: line{sawBass, "1-.1.1-.1-.1.8-."}, comping: line{chip, "x..x..x........."},
		drums: stamp, fill: clatter, crash: true,
	}
	retort := taunt.withEnding("Dm | Dm | Bb | C | Dm | Dm | Bb A | Dm",
		"F6:2 D6:2 Bb5:4 E6:2 C#6:2 A5:4", "D6:2 r:1 D6:1 D6:6 r:6").ledBy(blade, brass)
	retort.arpeggios = line{pluck, "1.41.41.2.52.53."}

	circling := section{
		chords: "Gm | Dm | Gm | Dm | Bb | F | Asus4 | A",
		melody: []string{
			"G5:6 Bb5:2 D6:2 Bb5:2 G5:4",
			"F5:6 A5:2 D5:6 r:2",
			"D6:6 Bb5:2 G5:2 A5:2 Bb5:4",
			"A5:10 r:2 F5:2 A5:2",
			"Bb5:3 D6:3 F6:6 D6:2 Bb5:2",
			"A5:3 C6:3 F6:6 C6:2 A5:2",
			"E6:4 D6:4 A5:4 D6:4",
			"C#6:12 r:4",
		},
		lead: reed, bass: line{roundBass, "1--.1-8.1--.5-8."}, arpeggios: line{mallet, "1.3.1.4.1.3.5.4."},
		drums: groove{kick: "X.....x...x.....", snare: "........X.......", hat: "xoox", highTom: "..x...........x."},
		fill:  clatter, rise: true,
	}
	clash := section{
		chords: "Bb | C | Dm | F | Gm | C | Dm | A",
		melody: []string{
			"F5:2 Bb5:2 D6:4 F6:3 D6:3 Bb5:2",
			"G5:2 C6:2 E6:4 G6:3 E6:3 C6:2",
			"F6:6 E6:2 D6:4 A5:4",
			"C6:6 A5:2 F5:4 r:4",
			"G5:1 Bb5:1 D6:2 G5:1 Bb5:1 D6:2 G6:4 D6:4",
			"G5:1 C6:1 E6:2 G5:1 C6:1 E6:2 G6:4 E6:4",
			"F6:3 D6:3 A5:2 D6:4 F6:4",
			"E6:8 C#6:4 A5:4",
		},
		lead: blade, second: brass, bass: line{sawBass, "1181118111811158"}, comping: line{brass, "x-.x-.x-..x-x-x-"},
		drums: groove{kick: "X...", snare: "....X..o....X.oo", clap: "....x...", hat: "Xxxx", openHat: "..x....."},
		fill:  clatter, crash: true,
	}
	standOff := section{
		chords: "Dm | Dm | Dm7 | Dm7 | Bbmaj7 | Bbmaj7 | Asus4 | A",
		melody: []string{
			"D5:3 A5:5 r:8", "r:6 F5:2 E5:2 D5:6", "D5:3 C6:5 r:8", "r:6 A5:2 G5:2 F5:6",
			"D5:3 D6:5 r:8", "r:6 Bb5:2 A5:2 F5:6", "E5:4 A5:4 D6:4 E6:4", "E6:2 r:2 E6:2 r:2 C#6:2 r:2 A5:4",
		},
		lead: bell, bass: line{sawBass, "1.1.....1.1....."}, fill: clatter, rise: true,
		drums: groove{kick: "X.x.....X.x.....", lowTom: "......x.......xx", hat: "..o."},
	}
	return song{
		tempo: 150, loudness: -17.5,
		sections: []section{
			taunt, retort, circling, clash, standOff, taunt.ledBy(chip, brass), circling.ledBy(brass, keys),
			standOff.ledBy(reed, bell), clash.ledBy(brass, blade), retort.ledBy(blade, chip),
		},
		alarm: []string{"A6:1 A5:1 A6:1 A6:1 A5:1 A6:1 A6:1 A5:1 A6:1 A5:1 A5:1 A6:1 A6:2 A6:2"},
	}
}
