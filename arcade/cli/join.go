package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bitfall/arcade/internal/kept"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/wire"
	"bitfall/config"
)

func (a *app) joinCommand() *cobra.Command {
	return &cobra.Command{
		Use: "join CODE", Short: "Join a venue, by a code from 'bitfall-hub invite'", Args: cobra.MinimumNArgs(1),
		// A code that was pasted from a wrapped line comes as several words.
		RunE: a.withConfig(func(c *config.Config, words []string) error {
			return a.join(strings.Join(words, ""), c.Settings.Cabinet.Name)
		}),
	}
}

func (a *app) join(code, name string) error {
	invitation, err := wire.ParseInvitation(code)
	if err != nil {
		return usageError{err}
	}
	ctx, stop := stopSignals()
	defer stop()
	saved, err := link.Join(ctx, a.source.DataDir, invitation, name)
	if err != nil {
		return fmt.Errorf("cannot join: %w", err)
	}
	if !kept.IsDataFolder(a.source.DataDir) {
		fmt.Fprintf(a.errOut, "bitfall: no cabinet has run on %s yet; if yours has, check --data-dir\n", a.source.DataDir)
	}
	fmt.Fprintf(a.out, "%q has joined the hub at %s. Its pages are at %s/\n", name, saved.Addresses[0], saved.Pages)
	return nil
}
