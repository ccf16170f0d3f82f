package coach

import (
	"math"

	"bitfall/arcade/engine"
)

// bestAfter is the value of an outcome once the next piece has been dropped straight into its best place.
func bestAfter(from *outcome, geometry *engine.Geometry, next engine.Kind, rows int) int {
	best := math.MinInt32
	for facing := range engine.Orientation(engine.Orientations) {
		shape := geometry.Shape(next, facing).Cells
		left := min(shape[0].X, shape[1].X, shape[2].X, shape[3].X)
		right := max(shape[0].X, shape[1].X, shape[2].X, shape[3].X)
		for x := -left; x+right < engine.Width; x++ {
			y := -shape[3].Y
			for _, cell := range shape {
				y = max(y, from.stack.height(x+cell.X)-cell.Y)
			}
			out := place(&from.stack, moved(shape, x, y), engine.NoSpin, rows)
			best = max(best, from.reward+out.value())
		}
	}
	return best
}
