package engine

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

func TestRandomIsSplitMix64(t *testing.T) {
	var r Random
	expect(t, "the sequence from 0", [2]uint64{r.Next(), r.Next()}, [2]uint64{0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4})
}

// chances deals many pieces, and returns how often each kind follows each other.
func chances(method Randomizer) (next [Kinds][Kinds]float64) {
	d := newDealer(method, 1, nil)
	var totals [Kinds]float64
	previous := d.deal()
	for range 200_000 {
		kind := d.deal()
		next[previous][kind]++
		totals[previous]++
		previous = kind
	}
	for from := range next {
		for to := range next[from] {
			next[from][to] /= totals[from]
		}
	}
	return next
}

func TestUniformPiecesAreIndependent(t *testing.T) {
	for from, row := range chances(DealUniform) {
		for to, chance := range row {
			near(t, fmt.Sprint(Kind(to), " after ", Kind(from)), chance, 1.0/Kinds, 0.008)
		}
	}
}

func TestEveryBagHoldsAllSevenInAnyOrder(t *testing.T) {
	d, orders := newDealer(DealBag, 1, nil), map[[Kinds]Kind]bool{}
	for range 100_000 {
		var bag [Kinds]Kind
		for i := range bag {
			bag[i] = d.deal()
		}
		orders[bag] = true
		if slices.Sort(bag[:]); bag != [Kinds]Kind{I, J, L, O, S, T, Z} {
			t.Fatalf("a bag held %v", bag)
		}
	}
	expect(t, "orders seen", len(orders), 7*6*5*4*3*2)
}

func TestClassicRegister(t *testing.T) {
	r, values := registerStart, []shiftRegister{}
	for len(values) == 0 || r != registerStart {
		r.step()
		values = append(values, r)
	}
	expect(t, "first values", [4]shiftRegister(values), [4]shiftRegister{0x44C4, 0x2262, 0x1131, 0x0898})
	expect(t, "period", len(values), 32767)
}

func TestClassicRerollsOnceFromTheNextValue(t *testing.T) {
	for _, c := range []struct {
		counter    uint8
		previousID int
		want       Kind
	}{
		{0, 0, Z},  // (0x89 + 1) & 7 is 2
		{0, 8, L},  // Z again, so the next value decides: (0x44 & 7 + 8) mod 7 is 5
		{5, 0, S},  // (0x89 + 6) & 7 is 7, which is no piece: (4 + 0) mod 7 is 4
		{5, 18, J}, // (4 + 18) mod 7 is 1
	} {
		d := dealer{method: DealClassic, register: registerStart, timed: true, counter: c.counter, previousID: c.previousID}
		expect(t, fmt.Sprintf("piece for %+v", c), d.deal(), c.want)
	}
}

func TestClassicChances(t *testing.T) {
	order, got := []Kind{T, J, Z, O, S, L, I}, chances(DealClassic)
	for i, row := range [Kinds][Kinds]float64{
		{2, 10, 12, 10, 10, 10, 10},
		{12, 2, 10, 10, 10, 10, 10},
		{10, 12, 2, 10, 10, 10, 10},
		{10, 10, 10, 4, 10, 10, 10},
		{10, 10, 10, 10, 4, 10, 10},
		{12, 10, 10, 10, 10, 2, 10},
		{10, 10, 10, 10, 12, 10, 2},
	} {
		for j, want := range row {
			near(t, fmt.Sprint(order[j], " after ", order[i], ", out of 64"), 64*got[order[i]][order[j]], want, 0.6)
		}
	}
}

func TestClassicPiecesFollowThePlayersTiming(t *testing.T) {
	seen := map[Kind]bool{}
	for pause := range 60 {
		s := begin(t, rulesFor(Classic, withHardDrop), 0, "", "")
		s.hold(0, pause)
		s.until(Entered, Drop)
		s.tap(0, Drop)
		seen[s.Previews()[0]] = true
	}
	if len(seen) < 5 {
		t.Errorf("one seed at 60 timings dealt only %v", seen)
	}
}

func TestHistoryDrawsFourTimesAtMost(t *testing.T) {
	openers := map[Kind]bool{}
	for seed := range uint64(200) {
		d := newDealer(DealHistory, seed, nil)
		history := []Kind{Z, Z, Z, d.deal()}
		openers[history[3]] = true
		draws := d.random
		for range 100 {
			var want Kind
			for range 4 {
				if want = Kind(draws.Below(Kinds)); !slices.Contains(history, want) {
					break
				}
			}
			expect(t, "piece", d.deal(), want)
			history = append(history[1:], want)
		}
	}
	expect(t, "first pieces", fmt.Sprint(openers), "map[I:true J:true L:true T:true]")
}
