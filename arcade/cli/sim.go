package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bitfall/arcade/engine"
	"bitfall/arcade/sim"
	"bitfall/config"
)

func (a *app) simCommand() *cobra.Command {
	var game gameFlags
	var script sim.Script
	var handling string
	cmd := &cobra.Command{
		Use: "sim", Short: "Play scripted buttons without a display, and print JSON", Args: noArguments,
	}
	game.addTo(cmd)
	cmd.Flags().StringVar(&script.Inputs, "inputs", "",
		"the buttons of each tick, as `TEXT` such as 'left*20 wait cw+down drop'")
	cmd.Flags().StringVar(&script.Queue, "queue", "", queueHelp)
	cmd.Flags().StringVar(&script.Board, "board", "", boardHelp)
	cmd.Flags().StringVar(&handling, "handling", engine.NormalHandling.String(),
		"the player's `HANDLING` under Modern rules: normal, fast or instant")
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		mode, err := game.resolve(c)
		if err != nil {
			return err
		}
		if script.Handling, err = handlingNamed(handling); err != nil {
			return err
		}
		if script.Handling != engine.NormalHandling && !mode.Rules.OffersHandling() {
			fmt.Fprintf(a.errOut, "--handling has no effect in %s; only Modern rules offer it\n", mode.Name)
		}
		script.Seed, script.Level = game.seed, game.level
		return sim.Run(a.out, &mode.Rules, script)
	})
	return cmd
}

func handlingNamed(name string) (engine.Handling, error) {
	for handling := range engine.Handlings {
		if strings.EqualFold(name, handling.String()) {
			return handling, nil
		}
	}
	return 0, usageErrorf("--handling is %q; choose normal, fast or instant", name)
}
