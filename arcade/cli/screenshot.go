package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"bitfall/arcade/showcase"
	"bitfall/arcade/store"
	"bitfall/config"
	"bitfall/render"
)

func (a *app) screenshotCommand() *cobra.Command {
	var request showcase.Request
	var mode, size, out string
	cmd := &cobra.Command{Use: "screenshot", Short: "Draw a screen to a PNG file, without a display", Args: noArguments}
	cmd.Long = cmd.Short + ".\n\nScores and books come from the data folder, which is only read. " +
		"If it has none,\nthey are samples, and the picture is marked so."
	cmd.Flags().StringVar(&request.Scene, "screen", "play", "the screen's `NAME`: "+strings.Join(showcase.Scenes(), ", "))
	cmd.Flags().StringVar(&size, "size", "1920x1080", "the picture's size, as `WxH`")
	cmd.Flags().StringVar(&out, "out", "screenshot.png", "write the picture to `FILE`")
	cmd.Flags().StringVar(&mode, "mode", "", "the `MODE` on show (default: the first on the menu)")
	cmd.Flags().Uint64Var(&request.Seed, "seed", 1, "show the game that seed `N` gives")
	cmd.RunE = a.withConfig(func(c *config.Config, _ []string) error {
		width, height, err := parseSize(size)
		if err != nil {
			return err
		}
		request.Settings = c.Settings
		if mode != "" {
			if request.Mode, err = c.Mode(mode); err != nil {
				return err
			}
		}
		if request.Ledger, err = store.Snapshot(a.source.DataDir, a.readClock().Now); err != nil {
			a.log.Warn("the cabinet's own scores and books cannot be shown", "error", err)
		}
		return a.writeFile(out, func(w io.Writer) error { return render.Screenshot(w, request, width, height, a.log) })
	})
	return cmd
}

func parseSize(size string) (width, height int, err error) {
	_, err = fmt.Sscanf(strings.ToLower(size)+"\n", "%dx%d\n", &width, &height)
	if err != nil || min(width, height) < render.MinSide || max(width, height) > render.MaxSide {
		return 0, 0, usageErrorf("--size is %q; write it as 1920x1080, with sides from %d to %d",
			size, render.MinSide, render.MaxSide)
	}
	return width, height, nil
}
