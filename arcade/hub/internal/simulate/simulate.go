// Package simulate runs cabinets that the bot plays. They reach the hub as real ones do, each with its own key.
package simulate

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
)

const (
	// MaxCabinets leaves real ones room at the hub's gate.
	MaxCabinets = 4000
	// liveCabinets are the first, whose games are played in real time and can be watched. Each of the others plays
	// a game all at once and then waits out its length, and so holds no match in memory.
	liveCabinets = 12
	// arriving is how many cabinets make their first connection at a time.
	arriving = 16
	lockName = "simulate.lock"
)

// ErrRunning means that the folder's simulated cabinets are taken. A second set would have the same keys.
var ErrRunning = errors.New("cabinets are being simulated on this data folder already")

// Options say what to simulate.
type Options struct {
	// Dir is the data folder of a hub that is running.
	Dir      string
	Cabinets int
	Version  string
	Log      *slog.Logger
	// Connected is called once, when every cabinet has been connected.
	Connected func()
}

// floor is what all the cabinets share.
type floor struct {
	Options
	modes []*model.Mode
	// thinking holds a token for each game that is being played all at once, and door one for each arriving cabinet.
	thinking, door chan struct{}
	connected      atomic.Int64
}

// Run returns when ctx ends, or if the cabinets cannot be admitted. They outlast a restart of the hub.
func Run(ctx context.Context, options Options) error {
	if err := run(ctx, options); ctx.Err() == nil {
		return err
	}
	return nil
}

func run(ctx context.Context, options Options) error {
	owner, err := local.Dial(ctx, options.Dir)
	if err != nil {
		return err
	}
	defer owner.Close()
	lock := flock.New(filepath.Join(options.Dir, lockName))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrRunning
	}
	defer func() { _ = lock.Close() }()
	note, err := local.Read(options.Dir)
	if err != nil {
		return err
	}
	f := &floor{Options: options, door: make(chan struct{}, arriving)}
	f.thinking = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))
	if f.modes, err = modes(); err != nil {
		return err
	}

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for number := 1; number <= options.Cabinets && take(ctx, f.door); number++ {
		// The key follows from the venue's, so that a second run has the same cabinets.
		key, c := note.Key.Derive(fmt.Sprint("simulated cabinet ", number)), f.newCabinet(number)
		enroll := roster.Enroll{Cabinet: key.CabinetID(), Name: c.status.Name, Simulated: true}
		if _, err := bus.Ask[wire.Done](ctx, owner, enroll); err != nil {
			return fmt.Errorf("admitting %s: %w", c.status.Name, err)
		}
		// One cabinet tells of a hub that is out of reach, and not a thousand.
		log := slog.New(slog.DiscardHandler)
		if number == 1 {
			log = options.Log
		}
		running.Go(func() { link.Keep(ctx, note.Membership(key), log, c.features()...) })
		running.Go(func() { c.play(ctx) })
	}
	owner.Close()
	<-ctx.Done()
	return nil
}

// take waits for room among some tokens, and reports false if ctx ends first.
func take(ctx context.Context, tokens chan<- struct{}) bool {
	select {
	case tokens <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}
