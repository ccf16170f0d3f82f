// Package plot shows gravity curves: as a table with a terminal chart, as JSON, and as a picture. It needs no display.
package plot

import (
	"encoding/json"
	"io"
	"math"
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/gravity"
)

// Curve is a gravity curve, and the levels over which it says anything.
type Curve = gravity.Curve

// rowsPerFrame is the speed at a level, which players call G.
func rowsPerFrame(c Curve, level int) float64 {
	speed := c.Paces.At(level).Speed
	return float64(speed.Rows) / float64(speed.Ticks)
}

func framesPerRow(c Curve, level int) float64 {
	speed := c.Paces.At(level).Speed
	return float64(speed.Ticks) / float64(speed.Rows)
}

type jsonRow struct {
	Curve        string  `json:"curve,omitempty"`
	Level        int     `json:"level"`
	FramesPerRow float64 `json:"frames_per_row"`
	G            float64 `json:"g"`
	LockDelay    *int    `json:"lock_delay_frames,omitempty"`
	EntryDelay   *int    `json:"entry_delay_frames,omitempty"`
}

// WriteJSON prints an array with one row for each level. If there are several curves, each row names its own.
func WriteJSON(w io.Writer, curves []Curve) error {
	rows := []jsonRow{}
	for _, c := range curves {
		for level := c.First; level <= c.Last; level++ {
			pace := c.Paces.At(level)
			row := jsonRow{
				Level: level, FramesPerRow: framesPerRow(c, level), G: rowsPerFrame(c, level),
				LockDelay: ownDelay(pace.LockDelay), EntryDelay: ownDelay(pace.EntryDelay),
			}
			if len(curves) > 1 {
				row.Curve = c.Name
			}
			rows = append(rows, row)
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}

// ownDelay is nil where the curve leaves the delay to the mode.
func ownDelay(delay int) *int {
	if delay == engine.RulesDelay {
		return nil
	}
	return &delay
}

// extent is the part of the plane that some curves cover. Levels run from first up to, but not including, end.
type extent struct {
	first, end       int
	slowest, fastest float64
	// logLevels keeps a short curve readable beside one that is far longer.
	logLevels bool
}

func extentOf(curves []Curve) extent {
	e := extent{first: engine.MaxLevel, slowest: engine.MaxRowsPerTick}
	for _, c := range curves {
		e.first, e.end = min(e.first, c.First), max(e.end, c.Last+1)
		for level := c.First; level <= c.Last; level++ {
			e.slowest, e.fastest = min(e.slowest, rowsPerFrame(c, level)), max(e.fastest, rowsPerFrame(c, level))
		}
	}
	// A little more shows that the last speed holds. A flat curve still needs some room both ways.
	e.end = max(e.end+(e.end-e.first)/20, e.first+10)
	e.slowest = min(e.slowest, e.fastest/10)
	e.logLevels = e.end > 100 && slices.ContainsFunc(curves, func(c Curve) bool {
		return c.Last > c.First && c.Last < e.end/5
	})
	return e
}

// across places the start of a level, from 0 at the left to 1 at the right.
func (e extent) across(level int) float64 {
	if e.logLevels {
		return math.Log(float64(level+1)/float64(e.first+1)) / math.Log(float64(e.end+1)/float64(e.first+1))
	}
	return float64(level-e.first) / float64(e.end-e.first)
}

// labelledLevels picks about ten round levels.
func (e extent) labelledLevels() (levels []int) {
	if e.logLevels {
		return slices.DeleteFunc([]int{0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 999}, func(level int) bool {
			return level < e.first || level >= e.end
		})
	}
	steps := []int{1, 2, 5, 10, 20, 50, 100}
	step := steps[slices.IndexFunc(steps, func(step int) bool { return e.end-e.first <= 12*step })]
	for level := (e.first + step - 1) / step * step; level < e.end; level += step {
		levels = append(levels, level)
	}
	return levels
}

// height places a speed on the log scale, from 0 for the slowest to 1 for the fastest.
func (e extent) height(g float64) float64 {
	return math.Log(g/e.slowest) / math.Log(e.fastest/e.slowest)
}
