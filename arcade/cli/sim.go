package cli

import (
	"github.com/spf13/cobra"

	"bitfall/arcade/sim"
	"bitfall/config"
)

func (a *app) simCommand() *cobra.Command {
	var game gameFlags
	var script sim.Script
	cmd := &cobra.Command{
		Use: "sim", Short: "Play scripted buttons without a display, and print JSON", Args: noArguments,
	}
	game.addTo(cmd)
	cmd.Flags().StringVar(&script.Inputs, "inputs", "",
		"the buttons of each tick, as `TEXT` such as 'left*20 wait cw+down drop'")
	cmd.Flags().StringVar(&script.Queue, "queue", "", queueHelp)
	cmd.Flags().StringVar(&script.Board, "board", "", boardHelp)
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		script.Seed, script.Level = game.seed, game.level
		return sim.Run(a.out, &mode.Rules, script)
	})
	return cmd
}
