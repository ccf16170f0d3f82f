package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"bitfall/arcade/hub/internal/simulate"
)

func (a *app) simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "simulate", Short: "Join cabinets that the bot plays to the running hub", Args: noArguments,
		Long: "Join cabinets that the bot plays to the hub that runs on the data folder, until Ctrl-C.\n" +
			"Their games and coins are marked as simulated, and stay on that hub.",
	}
	cabinets := cmd.Flags().Int("cabinets", 3, fmt.Sprintf("simulate `N` cabinets, from 1 to %d", simulate.MaxCabinets))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkSimulated("--cabinets", *cabinets, 1); err != nil {
			return err
		}
		return a.simulate(cmd.Context(), *cabinets)
	}
	return cmd
}

func checkSimulated(flag string, cabinets, least int) error {
	if cabinets < least || cabinets > simulate.MaxCabinets {
		return usageErrorf("%s is %d; use %d to %d", flag, cabinets, least, simulate.MaxCabinets)
	}
	return nil
}

func (a *app) simulate(ctx context.Context, cabinets int) error {
	return simulate.Run(ctx, simulate.Options{
		Dir: a.dir, Cabinets: cabinets, Version: a.version, Log: a.log,
		Connected: func() { fmt.Fprintf(a.out, "Simulated cabinets playing: %d. Ctrl-C stops them.\n", cabinets) },
	})
}
