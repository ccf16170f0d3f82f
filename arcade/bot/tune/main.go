// Command tune searches for the bot's weights, and rewrites the file that holds them.
//
// It plays drills: games without ticks or buttons, looking less far ahead than the bot does,
// which makes them far cheaper. From the repository's root:
//
//	go run ./arcade/bot/tune -style stacker -generations 40
//
// A run starts from the committed weights, and on one machine the same flags give the same result.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"bitfall/arcade/engine"
)

type options struct {
	style, dir                string
	generations, pairs, games int
	spread                    float64
	seed                      uint64
}

func main() {
	var o options
	flag.StringVar(&o.style, "style", "", "spinner, rusher, racer, fighter, stacker, slider or survivor")
	flag.StringVar(&o.dir, "dir", "arcade/bot/internal/plan", "folder of the weights files")
	flag.IntVar(&o.generations, "generations", 30, "rounds of search")
	flag.IntVar(&o.pairs, "pairs", 24, "opposite pairs of candidates in a generation")
	flag.IntVar(&o.games, "games", 6, "drills for each candidate")
	flag.Float64Var(&o.spread, "spread", 0.25, "size of a trial step, as a share of each weight")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the search and its drills")
	flag.Parse()
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "tune:", err)
		os.Exit(1)
	}
}

func run(o options, log io.Writer) error {
	all := drills()
	i := slices.IndexFunc(all, func(d drill) bool { return d.name == o.style })
	if i < 0 {
		return fmt.Errorf("there is no style %q; -help lists them", o.style)
	}
	if o.generations < 1 || o.pairs < 1 || o.games < 1 || !(o.spread > 0) {
		return errors.New("-generations, -pairs, -games and -spread must be above 0")
	}
	d := &all[i]
	e := evolution{options: o, drill: d, random: engine.Random(o.seed), mean: vectorOf(d.style.Weights())}
	for generation := range o.generations {
		fmt.Fprintf(log, "generation %d: candidates average %.1f %s\n", generation+1, e.step(generation), d.unit)
		// Saved every time, so that a long run can be cut short.
		if err := save(filepath.Join(o.dir, "weights_"+d.name+".go"), d.name, e.mean); err != nil {
			return err
		}
	}
	return nil
}
