package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"bitfall/arcade/engine"
)

// evolution is an evolution strategy with mirrored sampling. Both halves of a pair play the
// same pieces, and the mean moves towards the better half of each, by the rank of the difference.
type evolution struct {
	options
	drill  *drill
	random engine.Random
	mean   vector
}

// pair is the candidates mean+step and mean-step.
type pair struct {
	step        vector
	seed        uint64
	plus, minus float64
}

func (p *pair) gap() float64 { return math.Abs(p.plus - p.minus) }

// step runs one generation, and returns its candidates' mean fitness.
func (e *evolution) step(generation int) (fitness float64) {
	// The mean moves less and less, so that the last generations average the noise out.
	stride := 1.5 * (1 - 0.8*float64(generation)/float64(e.generations))
	pairs := make([]pair, e.pairs)
	for i := range pairs {
		pairs[i] = e.newPair()
	}
	e.playAll(pairs)
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.gap(), b.gap()) })
	ranks := float64(len(pairs) * (len(pairs) + 1) / 2)
	for rank, p := range pairs {
		e.mean = e.mean.moved(p.step, stride*float64(cmp.Compare(p.plus, p.minus)*(rank+1))/ranks)
		fitness += (p.plus + p.minus) / float64(2*len(pairs))
	}
	return fitness
}

func (e *evolution) newPair() pair {
	// floor lets a weight near zero move, and change sign.
	const floor = 20
	normal := rand.New(rand.NewPCG(e.random.Next(), 0))
	p := pair{step: make(vector, len(e.mean)), seed: e.random.Next()}
	frozen := vectorOf(e.drill.frozen())
	for i, weight := range e.mean {
		if frozen[i] == 0 {
			p.step[i] = normal.NormFloat64() * e.spread * (math.Abs(weight) + min(floor, 2+math.Abs(weight)*2))
		}
	}
	return p
}

func (e *evolution) playAll(pairs []pair) {
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wg.Go(func() {
			g := newGame(e.drill)
			for i := worker; i < len(pairs); i += workers {
				p := &pairs[i]
				p.plus = g.average(e.mean.moved(p.step, +1).weights(), p.seed, e.games)
				p.minus = g.average(e.mean.moved(p.step, -1).weights(), p.seed, e.games)
			}
		})
	}
	wg.Wait()
}

func (v vector) moved(step vector, times float64) vector {
	moved := slices.Clone(v)
	for i := range moved {
		moved[i] += times * step[i]
	}
	return moved
}
