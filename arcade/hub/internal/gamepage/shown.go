package gamepage

import (
	"encoding/json"
	"fmt"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/internal/debrief"
	"bitfall/arcade/internal/wells"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const (
	// The graph's size in its own units, as game.html has it.
	graphWidth, graphHeight = 480, 160
	// holeCell is the script's letter for a gap that a piece covers.
	holeCell = '!'
	// leadIn is how long before a mistake its replay begins, in ticks.
	leadIn = engine.TicksPerSecond
)

// shownReview is a coach.Review, ready to draw.
type shownReview struct {
	Bars []bar
	// Paces are the points of a line.
	Paces                string
	PeakHeight, PeakPace int
	Length               string
	Mistakes             []shownMistake
}

type bar struct {
	X, Y, Width, Height float32
	// Mistake counts from 1, or is 0 if the bar's stretch had none.
	Mistake int
}

type shownMistake struct {
	Reason, Time string
	// Tick is where to watch it from.
	Tick           int
	Played, Better attempt
}

// attempt is a well in JSON, and the columns that its piece takes, from 1.
type attempt struct {
	Picture     string
	First, Last int
}

func show(l *text.Language, r *coach.Review) *shownReview {
	s := &shownReview{Length: minutes(r.Ticks)}
	for _, sample := range r.Graph {
		s.PeakHeight, s.PeakPace = max(s.PeakHeight, sample.Height), max(s.PeakPace, sample.Pace)
	}
	// The graph is as tall as the well. The quickest pace stands a little under its top.
	const quickest, barShare = 0.9, 0.85
	var paces strings.Builder
	pitch := graphWidth / float32(max(len(r.Graph), 1))
	for i, sample := range r.Graph {
		x, height := float32(i)*pitch, graphHeight*min(float32(sample.Height)/float32(r.Rows), 1)
		s.Bars = append(s.Bars, bar{X: x, Y: graphHeight - height, Width: pitch * barShare, Height: height})
		pace := quickest * float32(sample.Pace) / float32(max(s.PeakPace, 1))
		fmt.Fprintf(&paces, "%.1f,%.1f ", x+pitch*barShare/2, graphHeight*(1-pace))
	}
	s.Paces = paces.String()
	for i := range r.Mistakes {
		m := &r.Mistakes[i]
		s.Bars[m.Sample].Mistake = i + 1
		s.Mistakes = append(s.Mistakes, shownMistake{
			Reason: l.Say(debrief.Reason(m), text.Number("piece", m.Piece)), Time: minutes(m.Ticks),
			Tick: max(m.Step-leadIn, 0), Played: attemptOf(m, &m.Played), Better: attemptOf(m, &m.Better),
		})
	}
	return s
}

func minutes(ticks int) string {
	seconds := ticks / engine.TicksPerSecond
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// attemptOf draws the stack faintly, up to a little over its top, with the piece on it.
func attemptOf(m *coach.Mistake, a *coach.Attempt) attempt {
	const fewestRows = 4
	well := wire.Well{Rows: fewestRows}
	for y, row := range m.Stack[:min(len(m.Stack), engine.MaxHeight+2)] {
		for x, tile := range row {
			if tile != engine.Empty {
				well.Cells[y*engine.Width+x], well.Rows = wire.FadingCell+byte(tile-1), max(well.Rows, y+1)
			}
		}
	}
	for _, hole := range a.Holes {
		wells.Put(&well.Cells, [4]engine.Point{hole, hole, hole, hole}, holeCell)
	}
	wells.Put(&well.Cells, a.Cells(), wire.FallingCell+byte(m.Kind))
	shown := attempt{First: engine.Width}
	played, better := m.Played.Cells(), m.Better.Cells()
	for i, cell := range a.Cells() {
		shown.First, shown.Last = min(shown.First, cell.X+1), max(shown.Last, cell.X+1)
		well.Rows = max(well.Rows, played[i].Y, better[i].Y)
	}
	picture, _ := json.Marshal(well) // plain data cannot fail
	shown.Picture = string(picture)
	return shown
}
