package score

// summitSong is a long climb in A minor, over a steady pulse that gathers instruments as it goes.
func summitSong() song {
	gather := groove{kick: "X...", snare: "........x.x.xxXX", hat: "..x."}
	foothills := section{
		chords: "Am | Am | Fmaj7 | Fmaj7 | Dm7 | Dm7 | Em7 | Em7",
		melody: []string{
			"E5:6 A5:6 B5:4",
			"C6:12 r:4",
			"E5:6 A5:6 C6:4",
			"E6:12 r:4",
			"D6:6 A5:6 F5:4",
			"C6:8 A5:4 r:4",
			"B5:6 G5:6 E5:4",
			"D5:12 r:4",
		},
		lead: bell, bass: line{roundBass, "..1-..1-..1-..8-"}, arpeggios: line{pluck, "1341341341341345"},
		drums: groove{kick: "X...", hat: "..o."}, fill: gather,
	}
	path := section{
		chords: "Am | G | F | G | Am | C | Dm | Em",
		melody: []string{
			"A5:3 A5:3 E5:2 A5:3 B5:3 C6:2",
			"B5:3 G5:3 D5:6 r:2 G5:2",
			"A5:3 A5:3 F5:2 C5:3 F5:3 A5:2",
			"G5:10 r:2 A5:2 B5:2",
			"C6:3 C6:3 A5:2 E6:3 D6:3 C6:2",
			"G5:3 C6:3 E6:6 r:2 C6:2",
			"D6:3 A5:3 F5:2 D5:3 F5:3 A5:2",
			"B5:12 r:4",
		},
		lead: reed, bass: line{sawBass, ".111.111.111.181"}, arpeggios: line{pluck, "1341341341341345"},
		drums: groove{kick: "X...", clap: "....x...", hat: "oo.o", openHat: "..x."}, fill: gather, rise: true,
	}
	peak := section{
		chords: "F | C | G | Am | F | C/E | Dm7 | G",
		melody: []string{
			"C6:4 A5:2 C6:4 F6:4 E6:2",
			"E6:6 C6:2 G5:6 r:2",
			"B5:4 G5:2 B5:4 D6:4 C6:2",
			"C6:6 A5:2 E5:6 r:2",
			"F5:2 A5:2 C6:2 F6:6 E6:2 C6:2",
			"E6:4 D6:2 C6:4 G5:4 C6:2",
			"D6:6 C6:2 A5:4 F5:4",
			"G5:4 B5:4 D6:8",
		},
		lead: blade, second: brass, bass: line{sawBass, ".18-.18-.18-.158"}, comping: line{brass, "x--x--x-..x--x--"},
		arpeggios: line{pluck, "1345613456134565"}, crash: true, fill: gather,
		drums: groove{kick: "X...", snare: "....x...", clap: "....X...", hat: "xo.o", openHat: "..X."},
	}
	ledge := section{
		chords: "Dm7 | Am7 | Dm7 | Am7 | Fmaj7 | G | Esus4 | Em",
		melody: []string{
			"r:4 F5:2 A5:2 D6:4 C6:4",
			"A5:6 G5:2 E5:8",
			"r:4 D5:2 F5:2 A5:4 C6:4",
			"E6:6 C6:2 A5:8",
			"A5:4 C6:4 E6:4 C6:4",
			"D6:4 B5:4 G5:4 B5:4",
			"A5:8 B5:8",
			"E6:12 r:4",
		},
		lead: keys, bass: line{roundBass, "1---------1-8---"}, arpeggios: line{mallet, "1.4.3.5.1.4.3.6."},
		drums: groove{kick: "x.........x.....", hat: "o.o.x.o."}, fill: gather, rise: true,
	}
	higher := foothills.ledBy(brass, bell)
	higher.bass, higher.drums, higher.crash = path.bass, path.drums, true
	return song{
		tempo: 128, loudness: -18,
		sections: []section{
			foothills, path, peak, ledge, higher, path.ledBy(blade, chip), ledge.ledBy(bell, keys), peak.ledBy(brass, blade),
		},
		alarm: []string{"E7:1 E6:1 E6:1 E7:1 E6:1 E6:1 E7:1 E6:1 E6:1 E7:1 E6:1 E6:1 E7:1 E6:1 E7:2"},
	}
}
