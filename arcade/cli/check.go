package cli

import (
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/store"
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
		c.Notes = a.newTableNotes(c.Settings)
		return c.WriteReport(a.out)
	})
	return cmd
}

// newTableNotes names the modes that have left their score table. The stored scores tell, for a mode that has some.
// Any other is compared with the built-in mode of its name, since the config may be meant for another machine.
func (a *app) newTableNotes(s *arcade.Settings) (notes []string) {
	var restarted []*arcade.Mode
	played := map[string]bool{}
	// Books that cannot be read are for doctor and audit to report.
	if books, err := store.Snapshot(a.source.DataDir, time.Now); err == nil {
		restarted = scores.New(books).Restarted(s)
		for _, table := range books.Tables() {
			played[table.Mode] = true
		}
	}
	if builtIn, err := a.builtInConfig(); err == nil {
		for i := range builtIn.Settings.Modes {
			original := &builtIn.Settings.Modes[i]
			if mode := s.Mode(original.Name); !played[mode.Name] && scores.KeyOf(mode) != scores.KeyOf(original) {
				restarted = append(restarted, mode)
			}
		}
	}
	for _, mode := range restarted {
		notes = append(notes, "mode "+mode.Name+" "+scores.RestartedNote)
	}
	return notes
}

// unusedThemeFiles tries every file of a theme's folder. A built-in theme has none.
func unusedThemeFiles(dir string) []folder.Unused {
	return append(themes.Check(dir), audio.CheckTheme(dir)...)
}
