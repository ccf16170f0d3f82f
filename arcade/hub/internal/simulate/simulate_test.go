package simulate_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"

	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/simulate"
)

func options(dir string, cabinets int, connected func()) simulate.Options {
	return simulate.Options{Dir: dir, Cabinets: cabinets, Log: slog.New(slog.DiscardHandler), Connected: connected}
}

// start returns once the cabinets are connected.
func start(t *testing.T, hub *hubtest.Hub, cabinets int) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	connected, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- simulate.Run(ctx, options(hub.Dir, cabinets, func() { close(connected) })) }()
	select {
	case <-connected:
	case err := <-ended:
		t.Fatalf("it ended with %v", err)
	}
	return func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	}
}

func TestSimulatedCabinetsFillTheTablesPlayLiveAndComeBack(t *testing.T) {
	hub, ctx := hubtest.Start(t), t.Context()
	stop := start(t, hub, 1)
	hubtest.Eventually(t, "six tables", func() bool { return len(hub.Games.Tables()) == 6 })
	hubtest.Eventually(t, "a live game", func() bool { return len(hub.Live.Playing()) == 1 })
	if err := simulate.Run(ctx, options(hub.Dir, 1, nil)); !errors.Is(err, simulate.ErrRunning) {
		t.Errorf("a second simulation: %v", err)
	}
	stop()
	recent, err := hub.Games.Recent(ctx, games.Span{})
	if err != nil || len(recent) < 6 {
		t.Fatalf("%d games, %v", len(recent), err)
	}
	for _, game := range recent {
		if game.Verdict != games.Verified || !game.Simulated || game.Entered == "" || game.CabinetName != "SIMULATED 1" {
			t.Errorf("got %+v", game)
		}
	}

	start(t, hub, 2)()
	all, err := hub.Cabinets.List(ctx)
	odd := func(c cabinets.Cabinet) bool { return !c.Simulated || len(c.Notices) > 0 }
	if err != nil || len(all) != 2 || slices.ContainsFunc(all, odd) {
		t.Errorf("after a second run: %+v, %v", all, err)
	}
}

func TestSimulatingNeedsAHub(t *testing.T) {
	if err := simulate.Run(t.Context(), options(t.TempDir(), 1, nil)); !errors.Is(err, local.ErrNotRunning) {
		t.Errorf("got %v", err)
	}
}
