package render

import (
	"image/png"
	"io"
	"log/slog"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/showcase"
)

// Screenshot plays up to a scene, and writes its picture as a PNG. Faults in the theme go to the log.
// Records that are made up are named as such, on the picture and in the log.
func Screenshot(out io.Writer, request showcase.Request, width, height int, log *slog.Logger) error {
	screen, err := newOffscreen(width, height)
	if err != nil {
		return err
	}
	defer screen.Close()
	view, samples, err := showcase.StageWithSamples(request, screen)
	if err != nil {
		return err
	}
	if err := screen.Draw(view); err != nil {
		return err
	}
	for _, warning := range screen.Warnings() {
		log.Warn(warning)
	}
	picture, err := screen.Capture()
	if err != nil {
		return err
	}
	if view.Screen == arcade.ScreenScores && len(view.Scores.Rows) == 0 {
		log.Warn("this mode has no score under its present rules; 'bitfall audit' lists every table",
			"mode", view.Scores.Title)
	}
	if samples != showcase.NoSamples {
		log.Warn("the picture shows made-up records, and is marked so", "mark", samples)
		if err := stamp(picture, strings.ToUpper(samples.String())); err != nil {
			return err
		}
	}
	return png.Encode(out, picture)
}
