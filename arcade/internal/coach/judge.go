package coach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// This file judges how a stack looks: it counts only what any player can see to be wrong. The bot alone would not do.
// It is tuned to win, and would fault a beginner for clearing a single line.
const (
	// freshHolePoints is about what the rest come to for one covered cell.
	freshHolePoints = 170
	// A hole costs for its cell, for its roof, and for the row that it keeps from clearing.
	holePoints, roofPoints, holedRowPoints = 35, 65, 60
	// burialPoints is for each cell over a column's highest hole, up to deepestBurial.
	burialPoints, deepestBurial = 9, 5
	// cellPoints is for each row of each column's height, and so makes a cleared line worth ten times as much.
	cellPoints = 2
	// dangerPoints is for the square of the rows by which the stack has less room than safeRoom.
	dangerPoints, safeRoom = 4, 8
	// A step between columns costs more as it grows. A pit is a second place that only an I fits.
	stepPoints, cliffPoints, pitPoints = 4, 7, 35
	// fourPoints and spinPoints reward a four-line clear, and each line of a T-spin.
	fourPoints, spinPoints = 50, 30
)

// flaws is what is wrong with a stack, in points.
type flaws struct{ holes, burial, height, roughness int }

func (f flaws) total() int { return f.holes + f.burial + f.height + f.roughness }

// flawsOf judges a stack in a well of so many rows.
func flawsOf(s *stack, rows int) (f flaws) {
	var heights [engine.Width]int
	var holedRows uint64
	peak, well := 0, 0
	for x, column := range s {
		height := bits.Len64(column)
		heights[x] = height
		f.height += cellPoints * height
		if holes := (1<<height - 1) &^ column; holes != 0 {
			holedRows |= holes
			f.holes += holePoints*bits.OnesCount64(holes) + roofPoints*bits.OnesCount64(holes&(column>>1))
			f.burial += burialPoints * min(height-bits.Len64(holes), deepestBurial)
		}
		// A column by a wall is in no piece's way.
		if x == 0 || x == engine.Width-1 {
			height -= 2
		}
		peak = max(peak, height)
		if heights[x] <= heights[well] {
			well = x
		}
	}
	danger := max(peak+safeRoom-rows, 0)
	f.holes += holedRowPoints * bits.OnesCount64(holedRows)
	f.height += dangerPoints * danger * danger
	// The lowest column is left out, since keeping one open is good play.
	copy(heights[well:], heights[well+1:])
	f.roughness = roughness(heights[:engine.Width-1])
	return f
}

func roughness(heights []int) (points int) {
	const wall, pitDepth = engine.MaxRows, 3
	for x, height := range heights {
		left, right := wall, wall
		if x > 0 {
			left = heights[x-1]
			step := max(left-height, height-left)
			points += stepPoints*step + cliffPoints*max(step-1, 0)
		}
		if x+1 < len(heights) {
			right = heights[x+1]
		}
		if min(left, right)-height >= pitDepth {
			points += pitPoints
		}
	}
	return points
}

// outcome is what a placement leads to.
type outcome struct {
	stack   stack
	cleared engine.RowSet
	flaws   flaws
	reward  int
}

func (o *outcome) value() int { return o.reward - o.flaws.total() }

func place(before *stack, piece cells, spin engine.Spin, rows int) (o outcome) {
	o.stack, o.cleared = before.after(piece)
	o.flaws = flawsOf(&o.stack, rows)
	if lines := countRows(o.cleared); lines == 4 {
		o.reward = fourPoints
	} else if spin == engine.FullSpin {
		o.reward = spinPoints * lines
	}
	return o
}
