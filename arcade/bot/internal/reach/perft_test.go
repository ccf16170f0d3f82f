package reach

import (
	"os"
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/internal/alloctest"
)

// The counts are those of the Cobra move generator (github.com/Kixenon/cobra-movegen), at commit 40bea9e.

const (
	tsd    = "####....../###...####/####.#####"
	tst    = "##......../#........./#.########/#..#######/#.########"
	tucks  = "..##...##./........../#...##...#/#........#/##.#..#.##/#..#.##..#"
	cheese = ".#..#...#./##..##.##./#....#..../#.##...#.#/..#..#.#../.###.#..##/##.#####.#"
)

func tall() string {
	return "###....###/##......##/" + strings.Repeat("###..#####/####..####/", 4) +
		"###...####/##..#..###/###...####" + strings.Repeat("/####.#####", 6)
}

func fieldOf(tb testing.TB, text string) *engine.Field {
	tb.Helper()
	rows, err := engine.ParseRows(text)
	if err != nil {
		tb.Fatal(err)
	}
	field := engine.NewField(perftCeiling, rows...)
	return &field
}

func boardOf(tb testing.TB, text string) Board {
	tb.Helper()
	return BoardOf(fieldOf(tb, text))
}

func kindsOf(tb testing.TB, text string) []engine.Kind {
	tb.Helper()
	kinds, err := engine.ParseKinds(text)
	if err != nil {
		tb.Fatal(err)
	}
	return kinds
}

func TestPerft(t *testing.T) {
	for _, c := range []struct {
		board, queue string
		spins        bool
		byDepth      []uint64
	}{
		{"", "IOLJSZ", false, []uint64{17, 153, 5_266, 188_374, 3_497_187, 67_002_200}},
		{"", "TIOLJ", false, []uint64{34, 600, 5_578, 201_082, 7_451_934}},
		{"", "IIIIII", false, []uint64{17, 289, 5_069, 92_025, 1_725_571, 33_325_345}},
		{"", "TTTT", false, []uint64{34, 1_182, 42_348, 1_559_914}},
		{"", "TTTT", true, []uint64{34, 1_190, 43_166, 1_615_550}},
		{tsd, "TISZ", false, []uint64{37, 645, 11_831, 217_674}},
		{tsd, "LJOT", false, []uint64{34, 1_210, 11_419, 428_394}},
		{tsd, "TTT", true, []uint64{38, 1_423, 53_854}},
		{tst, "TISZ", false, []uint64{36, 676, 12_519, 233_669}},
		{tst, "LJOT", false, []uint64{35, 1_250, 11_999, 448_904}},
		{tst, "TTT", true, []uint64{36, 1_323, 49_880}},
		{tucks, "TISZ", false, []uint64{55, 1_583, 37_528, 810_111}},
		{tucks, "LJOT", false, []uint64{57, 2_926, 27_123, 1_176_510}},
		{tucks, "TTT", true, []uint64{56, 2_805, 130_334}},
		{cheese, "TISZ", false, []uint64{37, 688, 12_655, 237_511}},
		{cheese, "LJOT", false, []uint64{37, 1_396, 12_891, 479_585}},
		{cheese, "TTT", true, []uint64{39, 1_510, 58_746}},
		{tall(), "TISZ", false, []uint64{38, 399, 3_770, 28_402}},
		{tall(), "LJOT", false, []uint64{36, 799, 3_472, 46_796}},
		{tall(), "TTT", true, []uint64{38, 919, 14_847}},
	} {
		counter := NewCounter(0)
		counter.Spins = c.spins
		for i, want := range c.byDepth {
			if got := counter.Count(boardOf(t, c.board), kindsOf(t, c.queue[:i+1])); got != want {
				t.Errorf("%s on %q, spins %v: %d leaves, want %d", c.queue[:i+1], c.board, c.spins, got, want)
			}
		}
	}
}

func TestPlacementsOfEachPiece(t *testing.T) {
	type counts struct {
		byKind [engine.Kinds]int
		bySpin [3]int
	}
	for text, want := range map[string]counts{
		tsd:    {[...]int{17, 9, 37, 34, 35, 18, 17}, [...]int{34, 2, 2}},
		tst:    {[...]int{19, 9, 36, 35, 35, 18, 17}, [...]int{35, 0, 1}},
		tucks:  {[...]int{31, 9, 55, 57, 58, 28, 27}, [...]int{55, 1, 0}},
		cheese: {[...]int{18, 9, 37, 37, 39, 18, 18}, [...]int{36, 2, 1}},
		tall(): {[...]int{19, 9, 38, 36, 37, 19, 20}, [...]int{38, 0, 0}},
	} {
		var got counts
		board, finder := boardOf(t, text), &NewCounter(0).finder
		for i, kind := range kindsOf(t, "IOTLJSZ") {
			got.byKind[i] = finder.Count(&board, kind)
		}
		for _, p := range finder.Placements(nil, &board, engine.T, true) {
			got.bySpin[p.Spin]++
		}
		if got != want {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}

func TestModelMatchesThePublishedCounts(t *testing.T) {
	m := model{geometry: engine.NewGeometry(engine.Modern, perftHeight), spins: true}
	if got := m.perft(fieldOf(t, tsd), kindsOf(t, "TTT")); got != 53_854 {
		t.Errorf("%d leaves, want 53854", got)
	}
}

func TestCountingDoesNotAllocate(t *testing.T) {
	counter, board, queue := NewCounter(0), boardOf(t, tucks), kindsOf(t, "TIS")
	if n := alloctest.SecondRun(func() { counter.Count(board, queue) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func reportLeaves(b *testing.B, leaves uint64) {
	b.Helper()
	b.ReportMetric(float64(leaves)/1e6/b.Elapsed().Seconds(), "Mleaves/s")
}

func BenchmarkPerft(b *testing.B) {
	counter, queue := NewCounter(0), kindsOf(b, "IOLJSZ")
	b.ReportAllocs()
	var leaves uint64
	for b.Loop() {
		leaves += counter.Count(Board{}, queue)
	}
	reportLeaves(b, leaves)
}

// BenchmarkPerftModel leaves out two pieces, since the whole queue would take minutes.
func BenchmarkPerftModel(b *testing.B) {
	m, queue := model{geometry: engine.NewGeometry(engine.Modern, perftHeight)}, kindsOf(b, "IOLZ")
	b.ReportAllocs()
	var leaves uint64
	for b.Loop() {
		leaves += m.perft(fieldOf(b, ""), queue)
	}
	reportLeaves(b, leaves)
}

// BenchmarkPerftDeep checks the counts of seven pieces, which take about a minute each.
func BenchmarkPerftDeep(b *testing.B) {
	for queue, want := range map[string]uint64{
		"IOLJSZT": 2_647_076_135, "TIOLJSZ": 2_785_677_550, "ZTIOLJS": 2_741_273_038, "SZTIOLJ": 2_740_055_656,
		"JSZTIOL": 2_801_460_686, "LJSZTIO": 2_852_978_763, "OLJSZTI": 2_689_379_684,
	} {
		b.Run(queue, func(b *testing.B) {
			if os.Getenv("BITFALL_SLOW") == "" {
				b.Skip("set BITFALL_SLOW=1 to run")
			}
			for b.Loop() {
				if got := NewCounter(0).Count(Board{}, kindsOf(b, queue)); got != want {
					b.Fatalf("%d leaves, want %d", got, want)
				}
			}
			reportLeaves(b, uint64(b.N)*want)
		})
	}
}
