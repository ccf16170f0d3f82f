// Package trial has the bot play many games without a display, and reports how they went.
package trial

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"bitfall/arcade/engine"
)

// maxGames is the most games in one trial.
const maxGames = 1_000_000

// ErrGames is a Plan with too few games or too many.
var ErrGames = errors.New("bad number of games")

// Plan is a trial to run.
type Plan struct {
	// Mode is the name to report. A built-in mode's name also picks its target.
	Mode string
	// Rules must be valid.
	Rules engine.Rules
	Level int
	// Games are played with the seeds Seed, Seed+1, and so on.
	Games int
	Seed  uint64
}

// Report is the games of a trial, in the order of their seeds.
type Report struct {
	plan  Plan
	games []result
	// opponent is nil unless the games were against a program.
	opponent *Opponent
}

// Run has the top skill play on every core. The report is the same however many there are.
// If progress is a terminal, a bar is drawn on it meanwhile.
func Run(ctx context.Context, plan Plan, progress io.Writer) (*Report, error) {
	return run(ctx, plan, progress, func(ctx context.Context, seed uint64) (result, error) {
		return play(ctx, &plan, seed), nil
	})
}

// run stops at the first game that cannot be played.
func run(
	ctx context.Context, plan Plan, progress io.Writer, play func(ctx context.Context, seed uint64) (result, error),
) (*Report, error) {
	if plan.Games < 1 || plan.Games > maxGames {
		return nil, fmt.Errorf("%w: %d; ask for 1 to %d", ErrGames, plan.Games, maxGames)
	}
	r := &Report{plan: plan, games: make([]result, plan.Games)}
	advance, finish := showProgress(progress, plan.Mode, plan.Games)
	defer finish()
	playing, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	inParallel(playing, plan.Games, func(i int) {
		var err error
		if r.games[i], err = play(playing, plan.Seed+uint64(i)); err != nil {
			fail(err)
		}
		advance()
	})
	if err := ctx.Err(); err != nil {
		return nil, fmt.Errorf("the trial was stopped: %w", err)
	}
	if err := context.Cause(playing); err != nil {
		return nil, err
	}
	return r, nil
}

// inParallel calls do for 0 to n-1, on every core, until the context ends.
func inParallel(ctx context.Context, n int, do func(i int)) {
	var wg sync.WaitGroup
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), n) {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				do(i)
			}
		})
	}
	wg.Wait()
}
