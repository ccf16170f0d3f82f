package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"bitfall/arcade/bot/trial"
	"bitfall/config"
)

func (a *app) botCommand() *cobra.Command {
	var game gameFlags
	var games int
	var asJSON bool
	cmd := &cobra.Command{Use: "bot", Short: "Have the top-skill bot play, and report how it did", Args: noArguments}
	game.addTo(cmd)
	cmd.Flags().IntVar(&games, "games", 1, "play `N` games, with consecutive seeds")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each game")
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		plan := trial.Plan{Mode: mode.Name, Rules: mode.Rules, Level: game.level, Games: games, Seed: game.seed}
		report, err := trial.Run(context.Background(), plan, os.Stderr)
		switch {
		case err != nil:
			return err
		case asJSON:
			return report.WriteJSON(a.out)
		default:
			return report.WriteSummary(a.out)
		}
	})
	return cmd
}
