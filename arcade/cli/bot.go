package cli

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"bitfall/arcade/bot/trial"
	"bitfall/config"
)

func (a *app) botCommand() *cobra.Command {
	var game gameFlags
	var games int
	var asJSON bool
	var opponent trial.Opponent
	cmd := &cobra.Command{Use: "bot", Short: "Have the top-skill bot play, and report how it did", Args: noArguments}
	game.addTo(cmd)
	cmd.Flags().IntVar(&games, "games", 1, "play `N` games, with consecutive seeds")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each game")
	cmd.Flags().StringVar(&opponent.Command, "against", "", "play versus against a Tetris Bot Protocol `COMMAND`")
	cmd.Flags().IntVar(&opponent.CPU, "against-cpu", 10, "give that program `N` times the bot's CPU time")
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		if cmd.Flags().Changed("against") && game.mode == "" {
			game.mode = "versus"
		}
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		plan := trial.Plan{Mode: mode.Name, Rules: mode.Rules, Level: game.level, Games: games, Seed: game.seed}
		report, err := runTrial(cmd, plan, opponent)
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

func runTrial(cmd *cobra.Command, plan trial.Plan, opponent trial.Opponent) (*trial.Report, error) {
	const maxCPU = 1000
	against := cmd.Flags().Changed("against")
	switch {
	case !against && cmd.Flags().Changed("against-cpu"):
		return nil, usageErrorf("--against-cpu needs --against")
	case !against:
		return trial.Run(context.Background(), plan, os.Stderr)
	case strings.TrimSpace(opponent.Command) == "":
		return nil, usageErrorf("--against needs a command")
	case opponent.CPU < 1 || opponent.CPU > maxCPU:
		return nil, usageErrorf("--against-cpu is %d; choose from 1 to %d", opponent.CPU, maxCPU)
	}
	// The opponent has a process group of its own, which the terminal's signals do not reach.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return trial.RunAgainst(ctx, plan, opponent, os.Stderr)
}
