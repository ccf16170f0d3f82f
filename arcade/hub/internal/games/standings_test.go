package games

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bitfall/arcade/ledger"
)

func TestStandingsAgreeWithASortedList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s standings
	var plain []entry
	for row := range uint32(6 * blockSize) {
		// Early games are poor, so that some blocks lie wholly inside or outside a stretch.
		e := entry{major: -int64(row/4) + random.Int64N(200), minor: random.Int32N(3), at: row / 8, row: row}
		if !s.add(e) || s.add(e) {
			t.Fatalf("%v was not added exactly once", e)
		}
		if plain = append(plain, e); random.IntN(4) == 0 {
			i := random.IntN(len(plain))
			s.remove(plain[i])
			plain = slices.Delete(plain, i, i+1)
		}
	}
	slices.SortFunc(plain, compareEntries)
	for range 200 {
		first := random.Int64N(700) - 50
		in := stretch{first, first + random.Int64N(600)}
		want := slices.DeleteFunc(slices.Clone(plain), func(e entry) bool { return !in.has(int64(e.at)) })
		skip := random.IntN(len(want) + 2)
		got := slices.Collect(s.from(in, skip))
		if s.total(in) != len(want) || !slices.Equal(got, want[min(skip, len(want)):]) {
			t.Fatalf("%v after %d: %d of %d, want %d in all", in, skip, len(got), s.total(in), len(want))
		}
		e := plain[random.IntN(len(plain))]
		if got, rank := s.rank(e, in, math.MaxInt), 1+slices.Index(want, e); got != rank {
			t.Fatalf("%v has rank %d in %v, want %d", e, got, in, rank)
		}
	}
	for _, e := range plain {
		s.remove(e)
	}
	if s.Games != 0 || len(s.blocks) != 0 {
		t.Errorf("%d games are left in %d blocks", s.Games, len(s.blocks))
	}
}

func TestTheHubOrdersGamesAsACabinetDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for ranking := ledger.ByScore; ranking <= ledger.ByPlace; ranking++ {
		game := func() ledger.Game {
			return ledger.Game{
				Table: ledger.Table{Ranking: ranking}, Points: random.IntN(3) << 40, Level: random.IntN(3) * 499,
				Ticks: random.IntN(3) * 1e6, Grade: random.IntN(3), GradeTicks: random.IntN(3), Stage: random.IntN(4),
				Continues: random.IntN(3),
			}
		}
		for range 500 {
			a, b := game(), game()
			var x, y entry
			x.major, x.minor = keyOf(a)
			y.major, y.minor = keyOf(b)
			if keyA, keyB := a.SortKey(), b.SortKey(); compareEntries(x, y) != slices.Compare(keyA[:], keyB[:]) {
				t.Fatalf("%+v and %+v", a, b)
			}
		}
	}
}
