package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/config"
)

const (
	queueHelp = "the first pieces, as `LETTERS` such as TISZ"
	boardHelp = "the first `ROWS`, as # and . joined by /, top row first"
)

// gameFlags choose a game for sim and bot.
type gameFlags struct {
	cmd   *cobra.Command
	mode  string
	level int
	seed  uint64
}

func (g *gameFlags) addTo(cmd *cobra.Command) {
	g.cmd = cmd
	cmd.Flags().StringVar(&g.mode, "mode", "", "the `MODE` to play (default: the first on the menu)")
	cmd.Flags().IntVar(&g.level, "level", 0, "start at level `N` (default: the mode's)")
	cmd.Flags().Uint64Var(&g.seed, "seed", 1, "deal the pieces that seed `N` gives")
}

// resolve finds the mode, and takes the level from it if no flag gave one.
func (g *gameFlags) resolve(c *config.Config) (*arcade.Mode, error) {
	mode, err := c.Mode(cmp.Or(g.mode, c.Settings.Cabinet.Modes[0]))
	switch {
	case err != nil:
	case !g.cmd.Flags().Changed("level"):
		g.level = mode.StartLevel
	case g.level < 0 || g.level > engine.MaxLevel:
		err = usageErrorf("--level is %d; choose one from 0 to %d", g.level, engine.MaxLevel)
	}
	return mode, err
}
