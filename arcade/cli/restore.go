package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade/internal/backup"
	"bitfall/arcade/internal/usb"
	"bitfall/arcade/store"
)

// restartDelay lets the operator read that the stick can be pulled.
const restartDelay = 3 * time.Second

// errRestored ends a run of the cabinet, so that the next begins with the restore that its menu has staged.
var errRestored = errors.New("a restore is staged")

func (a *app) restoreCommand() *cobra.Command {
	var settingsOnly bool
	cmd := &cobra.Command{
		Use: "restore FILE", Short: "Make this cabinet the one in a backup, after saving it", Args: cobra.ExactArgs(1),
	}
	cmd.Flags().BoolVar(&settingsOnly, "settings-only", false, "keep this cabinet's own credits, books and scores")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scope, what := backup.Everything, "the books, scores and settings"
		if settingsOnly {
			scope, what = backup.SettingsOnly, "the settings"
		}
		file, err := backup.Open(args[0])
		if err != nil {
			return fmt.Errorf("cannot restore %s, and nothing was changed: %w", args[0], err)
		}
		defer file.Close()
		saved, err := file.Restore(a.source, scope, a.readClock().Now())
		if err != nil {
			return fmt.Errorf("cannot restore %s: %w", args[0], err)
		}
		fmt.Fprintf(a.out, "Restored %s of %q, as of %s, into %s.\nWhat they replaced is saved in %s.\n",
			what, file.Cabinet, file.Made.Format("2006-01-02 15:04"), a.source.DataDir, saved)
		return nil
	}
	return cmd
}

// finishRestore lets no command see a data folder that is half restored. A cabinet that has staged one is still whole.
func (a *app) finishRestore() error {
	saved, err := backup.Finish(a.source, a.readClock().Now())
	if saved != "" {
		a.log.Info("a backup has been restored", "replaced", saved)
	}
	if errors.Is(err, backup.ErrInUse) {
		return nil
	}
	return err
}

// newStick returns the menu's USB stick, and a context that also ends once that has staged a restore.
func (a *app) newStick(ctx context.Context) (*usb.Stick, context.Context) {
	ctx, end := context.WithCancelCause(ctx)
	return usb.New(usb.Parts{
		Source: a.source, Find: usb.Find, Log: a.log,
		Books:   func(w io.Writer) error { return a.audit(w, store.CSV) },
		Restart: func() { time.AfterFunc(restartDelay, func() { end(errRestored) }) },
	}), ctx
}
