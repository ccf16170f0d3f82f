package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/arcade/internal/relay"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/config"
)

func (a *app) replayCommand() *cobra.Command {
	var options machineOptions
	var verify, review, asJSON bool
	cmd := &cobra.Command{Use: "replay FILE", Short: "Show a replay, check it, or review it", Args: cobra.ExactArgs(1)}
	cmd.Flags().BoolVar(&verify, "verify", false, "play it without a display, and name the first tick that differs")
	cmd.Flags().BoolVar(&review, "review", false, "print the placements that cost most, each beside a better one")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the review as JSON")
	cmd.Flags().BoolVar(&options.windowed, "windowed", false, "show it in a resizable window")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if asJSON && !review {
			return usageErrorf("--json is for the review; add --review")
		}
		path := args[0]
		recorded, err := readReplay(path)
		if err != nil {
			return err
		}
		if !verify && !review {
			return a.showReplay(options, recorded)
		}
		// A replay that plays differently would be reviewed for a game that nobody played.
		if err := recorded.Verify(); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if review {
			return reviewReplay(a.out, recorded, asJSON)
		}
		fmt.Fprintf(a.out, "%s: all %d ticks of this %s game match\n", path, recorded.Length(), recorded.Info.Mode)
		return nil
	}
	return cmd
}

func readReplay(path string) (*replay.Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; 'bitfall audit --replay ID' exports a stored game", err)
	}
	recorded, err := replay.Decode(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recorded, nil
}

func (a *app) showReplay(options machineOptions, recorded *replay.Replay) error {
	c, err := config.Load(a.source)
	if err != nil {
		return err
	}
	a.stopRelay = relay.Start()
	ctx, stop := stopSignals()
	defer stop()
	options.configDir, options.begin = filepath.Dir(c.Path), func(c *arcade.Cabinet) { c.ShowReplay(recorded) }
	return runMachine(ctx, options, arcade.Parts{Settings: c.Settings, Ledger: ledger.New(time.Now), Log: a.log})
}
