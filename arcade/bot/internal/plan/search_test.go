package plan

import (
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

func boardOf(t *testing.T, text string) reach.Board {
	t.Helper()
	rows, err := engine.ParseRows(text)
	if err != nil {
		t.Fatal(err)
	}
	field := engine.NewField(engine.MaxRows, rows...)
	return reach.BoardOf(&field)
}

func TestFeatures(t *testing.T) {
	const (
		holed = "##......../##..#...../#...#...../#.#.#####./#.#######."
		slot  = "####....../###...####/####.#####"
	)
	for _, c := range []struct {
		board   string
		weights Weights
		want    int32
	}{
		{holed, Weights{Holes: 1}, 3},
		{holed, Weights{Roofs: 1}, 1},
		{holed, Weights{HoleRows: 1}, 3},
		{holed, Weights{RoofRows: 1}, 1},
		{holed, Weights{Cover: 1}, 2},
		{holed, Weights{Tuckable: 1}, 1},
		{holed, Weights{Step1: 1}, 1},
		{holed, Weights{Step3: 1}, 2},
		{holed, Weights{WellRight: 1}, 1},
		{holed, Weights{Peak: 1}, 5},
		{"###.#####./###.#####./#########.", Weights{Pit2: 1, Ready: 10, Shaft: 100}, 211},
		{".########./.########./#########.", Weights{EdgeDip: 1, NoNotch: 10}, 22},
		{"....######/.#########", Weights{WellLeft: 1, Rise: 10, NoNotch: 100}, 101},
		{slot, Weights{Slot2: 1, Holes: 10}, 1},
		{"####....../###...###./####.#####", Weights{Slot1: 1, Holes: 10}, 11},
		{"####.#..../###...####/####.#####", Weights{Slot0: 1, Slot1: 1, Slot2: 1}, 0},
	} {
		var j judge
		j.prepare(&c.weights, &Terms{Spins: true}, 20)
		if board := boardOf(t, c.board); j.board(&board, 0) != c.want {
			t.Errorf("%s under %+v is worth %d, want %d", c.board, c.weights, j.board(&board, 0), c.want)
		}
	}
}

func TestGarbageOnItsWayIsADanger(t *testing.T) {
	var j judge
	j.prepare(&Weights{Danger: -1}, &Terms{}, 10)
	board := boardOf(t, "#########./#########.")
	if calm, pressed := j.board(&board, 0), j.board(&board, 5); calm != 0 || pressed != -9 {
		t.Errorf("worth %d, and %d with five rows coming; want 0 and -9", calm, pressed)
	}
}

func TestAWallThatPiecesWillSoonNotReachIsADanger(t *testing.T) {
	twoTicksARow := reach.Gravity{PerPress: 24}
	for _, c := range []struct {
		name, row string
		rows      int
		coming    reach.Gravity
		want      int32
	}{
		{"a low stack", ".#########/", 8, twoTicksARow, 0},
		{"a well at the far wall", ".#########/", 9, twoTicksARow, -9},
		{"a well at the near wall", "#########./", 9, twoTicksARow, 0},
		{"a taller one", "#########./", 11, twoTicksARow, -22},
		{"no gravity", ".#########/", 18, reach.Gravity{}, 0},
	} {
		var j judge
		j.prepare(&Weights{Stranded: -4}, &Terms{Coming: c.coming}, 20)
		if board := boardOf(t, strings.TrimSuffix(strings.Repeat(c.row, c.rows), "/")); j.board(&board, 0) != c.want {
			t.Errorf("%s is worth %d, want %d", c.name, j.board(&board, 0), c.want)
		}
	}
}

func TestBeamKeepsTheBestOfEachPosition(t *testing.T) {
	const width, positions = 20, 100
	random := engine.Random(1)
	var b beam
	b.reset(width)
	best := make([]int32, positions)
	for range 500 {
		i := random.Below(positions)
		n := node{Position: Position{Board: reach.Board{uint64(i) << 40}}, value: int32(random.Below(1 << 20))}
		if best[i] = max(best[i], n.value); b.wants(n.value) {
			b.offer(&n)
		}
	}
	b.sort()
	slices.Sort(best)
	for rank := range width {
		if got, want := b.at(rank).value, best[positions-1-rank]; got != want {
			t.Fatalf("rank %d is worth %d, want %d", rank, got, want)
		}
	}
}

func begin(t *testing.T, board, queue string, terms Terms) (*Search, []Move) {
	t.Helper()
	var err error
	if terms.Queue, err = engine.ParseKinds(queue); err != nil {
		t.Fatal(err)
	}
	s, weights := &Search{}, Weights{Roofs: -100, Step1: -1, Step2: -3, Step3: -9, Clear1: -50, Clear4: 500, Time: -4}
	s.Finder.Prepare(engine.NewGeometry(engine.Modern, 20), 40)
	terms.PressTicks, terms.Odds = 1, Odds{1, 1, 1, 1, 1, 1, 1}
	s.Prepare(&terms, &weights)
	from := Position{Board: boardOf(t, board), Held: NoPiece}
	var moves []Move
	for _, at := range s.Finder.Placements(nil, &from.Board, terms.Queue[0], false) {
		moves = append(moves, s.Estimate(at, false))
	}
	s.Begin(&from, moves, Effort{Width: 30, Guesses: 5})
	return s, moves
}

func TestSlicingChangesNothing(t *testing.T) {
	whole, _ := begin(t, "##..#...../###.#####.", "SZLT", Terms{Hold: true})
	sliced, _ := begin(t, "##..#...../###.#####.", "SZLT", Terms{Hold: true})
	want, got, slices := whole.Think(1<<30), 0, 0
	for ; !sliced.Done(); slices++ {
		got += sliced.Think(100)
	}
	if got != want || sliced.Best() != whole.Best() || slices < 10 {
		t.Errorf("move %d after %d nodes in %d slices, want move %d after %d", sliced.Best(), got, slices, whole.Best(), want)
	}
}

func TestTakesASmallClearOnlyToFinish(t *testing.T) {
	const board = "#########./#########./#########./#########."
	for linesLeft, want := range map[int]int{0: 0, 1: 1} {
		s, moves := begin(t, board, "S", Terms{LinesLeft: linesLeft})
		s.Think(1 << 30)
		p := Position{Board: boardOf(t, board)}
		if lines := s.Play(&p, &moves[s.Best()]).Lines; lines != want {
			t.Errorf("cleared %d lines with %d left, want %d", lines, linesLeft, want)
		}
	}
}

func TestOddsFollowTheRandomizer(t *testing.T) {
	var tally Tally
	for _, kind := range []engine.Kind{engine.I, engine.J, engine.L, engine.O, engine.S} {
		tally.Note(kind)
	}
	for method, want := range map[engine.Randomizer]Odds{
		engine.DealUniform: {10, 10, 10, 10, 10, 10, 10}, engine.DealBag: {0, 0, 0, 0, 0, 10, 10},
		engine.DealHistory: {10, 1, 1, 1, 1, 10, 10}, engine.DealClassic: {10, 10, 10, 10, 2, 10, 10},
	} {
		if got := tally.Odds(method); got != want {
			t.Errorf("randomizer %d: %v, want %v", method, got, want)
		}
	}
}
