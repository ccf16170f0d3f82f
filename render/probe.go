package render

import (
	"log/slog"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/assets/themes"
)

// Report is what a machine offers for the picture.
type Report struct {
	// Driver is SDL's video driver, and Renderer what the cabinet would draw with.
	Driver, Renderer string
	Accelerated      bool
	Displays         []Monitor
	// Warnings name the parts of the theme that cannot be used.
	Warnings []string
}

// Monitor is one display. A RefreshRate of 0 is unknown.
type Monitor struct {
	Name                       string
	Width, Height, RefreshRate int
}

// Probe finds out what Open would use, without showing a window. The theme is checked even if there is no display.
func Probe(settings arcade.DisplaySettings) (Report, error) {
	var report Report
	for _, unused := range themes.Check(settings.Theme.Dir) {
		report.Warnings = append(report.Warnings, unused.String())
	}
	quiet := slog.New(slog.DiscardHandler)
	w := &Window{picture: newPicture(false, quiet), log: quiet, windowed: true, hidden: true}
	defer w.Close()
	if err := w.start(settings); err != nil {
		return report, err
	}
	report.Driver, report.Renderer = w.driver, w.rendererName
	report.Accelerated = !w.software && !emulated(w.rendererName)
	count, err := sdl.GetNumVideoDisplays()
	for i := range count {
		name, _ := sdl.GetDisplayName(i) // A display need not have one.
		mode, err := sdl.GetDesktopDisplayMode(i)
		if err != nil {
			return report, err
		}
		report.Displays = append(report.Displays, Monitor{name, int(mode.W), int(mode.H), int(mode.RefreshRate)})
	}
	return report, err
}
