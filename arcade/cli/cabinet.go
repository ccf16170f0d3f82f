package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/arcade/host"
	"bitfall/arcade/internal/backup"
	"bitfall/arcade/internal/goruntime"
	"bitfall/arcade/internal/outputs"
	"bitfall/arcade/internal/relay"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
	"bitfall/arcade/text"
	"bitfall/config"
)

func (a *app) cabinetCommand() *cobra.Command {
	var options machineOptions
	var seed uint64
	var events string
	cmd := &cobra.Command{Use: "bitfall", Short: "A falling-block game that runs an arcade cabinet"}
	cmd.Flags().BoolVar(&options.windowed, "windowed", false, "run in a resizable window")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "deal the pieces that seed `N` gives (default: random)")
	cmd.Flags().StringVar(&events, "events", "",
		"append events as JSON lines to `FILE`, which may be a named pipe")
	cmd.RunE = func(*cobra.Command, []string) error {
		if !cmd.Flags().Changed("seed") {
			seed = rand.Uint64()
		}
		// The events are opened first: on /dev/stdout they must reach the real reader, and not the relay.
		if events != "" {
			err := a.overwrite(events, func(path string) (err error) {
				options.events, err = host.OpenEventLog(path, a.log)
				return err
			})
			if err != nil {
				return err
			}
			defer options.events.Close()
		}
		a.stopRelay = relay.Start()
		goruntime.Tune()
		for {
			if err := a.runCabinet(options, seed); !errors.Is(err, errRestored) {
				return err
			}
			backup.AwaitFree(a.source.DataDir)
		}
	}
	return cmd
}

// runCabinet opens the books and the config, and runs the cabinet on them until it is told to stop.
func (a *app) runCabinet(options machineOptions, seed uint64) error {
	ctx, stop := stopSignals()
	defer stop()
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)

	if err := a.finishRestore(); err != nil {
		return a.showStartFault(ctx, options, err)
	}
	wall := a.readClock()
	books, err := store.Open(a.source.DataDir, wall.Now, a.log)
	if errors.Is(err, store.ErrNewer) {
		return a.showStartFault(ctx, options, err)
	} else if err != nil {
		return err
	}
	defer func() {
		if err := books.Close(); err != nil {
			a.log.Error("the latest changes were not saved", "error", err)
		}
	}()
	defer wall.KeepChanges(a.log)()
	keeper, first, err := config.Keep(a.source, a.log)
	if err != nil {
		return a.showStartFault(ctx, options, err)
	}
	defer keeper.Close()
	if keeper.Recovered() {
		books.Ledger().NoteLoss(ledger.SettingsDamaged)
	}
	go func() {
		for range hangups {
			keeper.Reload()
		}
	}()

	options.configDir, options.dataDir = keeper.Dir(), a.source.DataDir
	options.begin = func(c *arcade.Cabinet) { c.Update(first) }
	options.outputs = outputs.Open(outputs.LEDDir(), a.source.DataDir, a.log)
	defer options.outputs.Close()
	stick, ctx := a.newStick(ctx)
	parts := arcade.Parts{
		Settings: first.Settings, Ledger: books.Ledger(), Keeper: keeper, Seed: seed, Log: a.log,
		Clock: wall, Stick: stick, Outputs: options.outputs,
		Warnings: []func() []text.Message{books.Warnings, options.outputs.Warnings},
	}
	defer a.openVenue(&parts, &options, books, keeper, wall.Now).Close()
	err = runMachine(ctx, options, parts)
	if err == nil && errors.Is(context.Cause(ctx), errRestored) {
		return errRestored
	}
	return err
}

// showStartFault reports why the cabinet cannot start, on screen too for the operator who has no terminal.
func (a *app) showStartFault(ctx context.Context, options machineOptions, cause error) error {
	builtIn, err := a.builtInConfig()
	if err != nil {
		return cause
	}
	fmt.Fprintln(a.errOut, "bitfall:", cause)
	lines := []string{cause.Error()}
	// The whole error quotes the file, and anyone can read the screen: the line might hold the PIN.
	if bad, ok := errors.AsType[*config.Error](cause); ok {
		lines = bad.Brief()
	}
	options.events, options.begin = nil, func(c *arcade.Cabinet) { c.ShowFault(lines...) }
	// With no display, standard error has said it all.
	_ = runMachine(ctx, options, arcade.Parts{
		Settings: builtIn.Settings, Ledger: ledger.New(time.Now), Log: slog.New(slog.DiscardHandler),
	})
	return reportedError{cause}
}
