package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bitfall/arcade/internal/link"
)

func (a *app) leaveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "leave", Short: "Leave the venue, keeping this cabinet's books and scores", Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return a.leave() },
	}
}

func (a *app) leave() error {
	ctx, stop := stopSignals()
	defer stop()
	told, err := link.Leave(ctx, a.source.DataDir)
	switch {
	case errors.Is(err, link.ErrLone):
		fmt.Fprintf(a.out, "The cabinet of %s has not joined a venue.\n", a.source.DataDir)
	case err != nil:
		return fmt.Errorf("cannot leave: %w", err)
	case told:
		fmt.Fprintln(a.out, "This cabinet has left its venue.")
	default:
		fmt.Fprintln(a.out, "This cabinet has left its venue. The hub is out of reach, so remove it there too.")
	}
	return nil
}
