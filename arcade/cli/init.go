package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bitfall/config"
)

func (a *app) initCommand() *cobra.Command {
	var preset string
	presets := strings.Join(config.Presets(), ", ")
	cmd := &cobra.Command{
		Use: "init [FILE]", Short: "Write a commented config; never overwrites", Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&preset, "preset", "", "start from a ready config, by `NAME`: "+presets)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := cmp.Or(strings.Join(args, ""), a.source.File, config.FileName)
		err := a.create(path, func(path string) error { return config.Init(path, a.source.Defaults, preset) })
		if err != nil {
			return err
		}
		fmt.Fprintf(a.out, "Wrote %s. Edit it, then run 'bitfall check'.\n", path)
		if written, err := config.Load(config.Source{File: path, Defaults: a.source.Defaults}); err == nil {
			if warning := written.MenuWarning(); warning != "" {
				fmt.Fprintf(a.out, "Note: %s.\n", warning)
			}
		}
		if preset == "" {
			fmt.Fprintf(a.out, "For a ready set-up, use --preset with one of: %s.\n", presets)
		}
		return nil
	}
	return cmd
}
