package cli

import (
	"github.com/spf13/cobra"

	"bitfall/assets/themes"
	"bitfall/assets/themes/folder"
	"bitfall/audio"
	"bitfall/config"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "check", Short: "Validate the config, and show where each value comes from", Args: noArguments,
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the values in effect as JSON")
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		c.UnusedThemeFiles = unusedThemeFiles(c.Settings.Display.Theme.Dir)
		if asJSON {
			return c.WriteJSON(a.out)
		}
		return c.WriteReport(a.out)
	})
	return cmd
}

// unusedThemeFiles tries every file of a theme's folder. A built-in theme has none.
func unusedThemeFiles(dir string) []folder.Unused {
	return append(themes.Check(dir), audio.CheckTheme(dir)...)
}
