package cli

import (
	"io"

	"github.com/spf13/cobra"

	"bitfall/config"
	"bitfall/render/plot"
)

func (a *app) curveCommand() *cobra.Command {
	var asJSON bool
	var picture string
	cmd := &cobra.Command{Use: "curve NAME...", Short: "Show gravity curves", Args: cobra.ArbitraryArgs}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one row per level as JSON")
	cmd.Flags().StringVar(&picture, "png", "", "plot the curves to `FILE`")
	cmd.RunE = a.withConfig(func(c *config.Config, names []string) error {
		curves, err := c.Curves(names...)
		if err != nil {
			return err
		}
		if picture != "" {
			if err := a.writeFile(picture, func(w io.Writer) error { return plot.WritePNG(w, curves) }); err != nil {
				return err
			}
		}
		switch {
		case asJSON:
			return plot.WriteJSON(a.out, curves)
		case picture == "":
			return plot.WriteText(a.out, curves)
		}
		return nil
	})
	return cmd
}
