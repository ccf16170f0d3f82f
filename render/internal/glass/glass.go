// Package glass fits the picture to a monitor.
package glass

import (
	"math"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/canvas"
)

// TubeLines is the height that the pixel theme is drawn at, and that scanlines imitate.
const TubeLines = 240

// Mapping gives the picture square pixels on the glass. The pixel theme's are a whole number of the output's.
func Mapping(width, height int, display *arcade.DisplaySettings, style art.Style) canvas.Mapping {
	across, down := 1.0, 1.0
	if aspect := display.Aspect; aspect.Width > 0 && aspect.Height > 0 {
		narrowness := float64(width*aspect.Height) / float64(height*aspect.Width)
		if math.Abs(narrowness-1) > 0.01 {
			across, down = max(narrowness, 1), max(1/narrowness, 1)
		}
	}
	if style == art.Pixel {
		kept := 1 - float64(display.Overscan)/50
		w, h := float64(width)/across*kept, float64(height)/down*kept
		zoom := max(math.Floor(min(min(w, h), max(w, h)*3/4)/TubeLines+0.01), 1)
		across, down = across*zoom, down*zoom
	}
	if display.Rotation%180 != 0 {
		across, down = down, across
	}
	return canvas.Mapping{
		Width: width, Height: height, ScaleX: across, ScaleY: down,
		Rotation: display.Rotation, Mirror: display.Mirror,
	}
}
