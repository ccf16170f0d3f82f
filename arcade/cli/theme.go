package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/audio"
	"bitfall/render"
)

func (a *app) themeCommand() *cobra.Command {
	builtIn := strings.Join(arcade.BuiltInThemes(), ", ")
	cmd := &cobra.Command{
		Use: "theme NAME DIR", Short: "Export a built-in theme (" + builtIn + ") as the start of your own",
		Args: cobra.ExactArgs(2),
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name, dir := strings.ToLower(args[0]), args[1]
		if !slices.Contains(arcade.BuiltInThemes(), name) {
			return usageErrorf("there is no built-in theme %q; choose one of %s", args[0], builtIn)
		}
		if err := a.create(dir, func(dir string) error { return exportTheme(name, dir) }); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "Wrote %s. To use it, set theme = %q under [display].\n", dir, dir)
		return nil
	}
	return cmd
}

func exportTheme(name, dir string) error {
	if err := render.ExportTheme(name, dir); err != nil {
		return err
	}
	return audio.Export(dir)
}
