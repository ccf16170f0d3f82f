package plan

import (
	"math/bits"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/engine"
)

const (
	lastColumn = engine.Width - 1
	// tallRoom and dangerRoom are the free rows under which a stack counts as tall, and as dangerous.
	tallRoom, dangerRoom = 12, 6
	// maxCover is the most cells over one hole that count.
	maxCover = 6
	// span is more than any height or difference of heights.
	span = 64
)

type heights [engine.Width]int32

// judge values boards, under one set of weights.
type judge struct {
	*Weights
	spins bool
	// limit is the height at which each column ends the game, or walls off the columns beyond it.
	limit heights
	// outward values a step by how much higher its outer column is, offset by span. pit is by depth.
	outward [2 * span]int32
	pit     [span]int32
	well    [engine.Width]int32
	// spun is the board that the last slot would leave.
	spun reach.Board
}

func (j *judge) prepare(w *Weights, t *Terms, headroom int) {
	j.Weights, j.spins = w, t.Spins
	for size := int32(1); size < span; size++ {
		step := [...]int32{w.Step1, w.Step2, w.Step3}[min(size, 3)-1] + max(size-3, 0)*w.StepMore
		j.outward[span-size] = step
		j.outward[span+size] = step + size*w.Rise + (size-1)*w.Cliff
		j.pit[size] = [...]int32{0, w.Pit2, w.Pit3}[min(size, 3)-1] + max(size-3, 0)*w.PitMore
	}
	j.well = [engine.Width]int32{0: w.WellLeft, 1: w.WellNearWall, lastColumn - 1: w.WellNearWall, lastColumn: w.WellRight}
	// The presses that carry an upright piece past each column.
	for x, presses := range [engine.Width]int{5, 5, 4, 3, 2, 2, 3, 4, 5, 5} {
		j.limit[x] = int32(headroom - t.Gravity.Fallen(presses))
	}
}

// board values a stack that has some rows of garbage coming.
func (j *judge) board(b *reach.Board, incoming int32) int32 {
	var h heights
	var holed uint64
	for x, column := range b {
		h[x] = int32(reach.Height(column))
		holed |= -column &^ column
	}
	if holed == 0 {
		return j.surface(b, &h) + j.danger(&h, incoming)
	}
	value := j.danger(&h, incoming)
	if j.spins {
		lines := j.slot(b, &h)
		value += [...]int32{0, j.Slot0, j.Slot1, j.Slot2}[lines+1]
		if lines == 2 {
			b = &j.spun
			for x, column := range b {
				h[x] = int32(reach.Height(column))
			}
		}
	}
	return value + j.holes(b) + j.surface(b, &h)
}

func (j *judge) danger(h *heights, incoming int32) int32 {
	peak, room := int32(0), int32(span)
	for x, height := range h {
		peak, room = max(peak, height), min(room, j.limit[x]-height)
	}
	tall, danger := max(tallRoom-room+incoming, 0), max(dangerRoom-room+incoming, 0)
	return peak*j.Peak + tall*tall*j.Tall + danger*danger*j.Danger
}

func (j *judge) holes(b *reach.Board) (value int32) {
	var rows uint64
	for x, column := range b {
		holes := -column &^ column
		if holes == 0 {
			continue
		}
		rows |= holes
		var open uint64
		if x > 1 {
			open = reach.Sky(b[x-1] | b[x-2])
		}
		if x < lastColumn-1 {
			open |= reach.Sky(b[x+1] | b[x+2])
		}
		value += count(holes)*j.Holes + count(holes&(column<<1))*j.Roofs + count(holes&open)*j.Tuckable +
			min(count(column&reach.Sky(holes)), maxCover)*j.Cover
	}
	return value + count(rows)*j.HoleRows
}

func count(cells uint64) int32 { return int32(bits.OnesCount64(cells)) }

// surface values the well, and the skyline of the other nine columns as if the well were not between them.
func (j *judge) surface(b *reach.Board, h *heights) int32 {
	well, lowest := 0, h[0]
	for x, height := range h {
		if height <= lowest {
			well, lowest = x, height
		}
	}
	var rest [lastColumn]int32
	ready := reach.Sky(b[well])
	for i := range rest {
		x := i
		if i >= well {
			x++
		}
		rest[i] = h[x]
		ready &= b[x]
	}
	value := j.well[well] + j.skyline(&rest)
	if rows := count(ready); rows >= 4 {
		value += 4*j.Ready + j.ReadyFour
	} else {
		value += rows * j.Ready
	}
	if well != 0 {
		value += j.edge(h[1] - h[0])
	}
	if well != lastColumn {
		value += j.edge(h[lastColumn-1] - h[lastColumn])
	}
	return value
}

func (j *judge) edge(dip int32) int32 {
	dip = max(dip, 0)
	return j.pit[dip%span] + dip*j.EdgeDip
}

func (j *judge) skyline(h *[lastColumn]int32) (value int32) {
	const middle = lastColumn / 2
	// steps has bit 32+d set for each step of d rows.
	var steps uint64
	var before int32
	for x := range lastColumn - 1 {
		step := h[x+1] - h[x]
		steps |= 1 << (uint32(step+32) % 64)
		outward := step
		if x < middle {
			outward = -step
		}
		value += j.outward[uint32(outward+span)%(2*span)] + j.pit[uint32(max(min(-before, step), 0))%span]
		before = step
	}
	missing := int32(^steps >> 31)
	return value + (missing>>1&1)*j.NoFlat + (missing&1+missing>>2&1)*j.NoNotch
}

// slot is the most lines that a T would clear in a place shaped for a spin double, or -1 if there is no such place.
func (j *judge) slot(b *reach.Board, h *heights) (lines int) {
	lines = -1
	for x := 1; x < lastColumn && lines < 2; x++ {
		// The T's bar lies on the lower neighbour, and under the roof of the higher.
		y, roofed := h[x+1], b[x-1]
		if h[x-1] < y {
			y, roofed = h[x-1], b[x+1]
		}
		bar := reach.Row(int(y))
		if h[x] >= y || roofed&(bar>>1|bar|bar<<1) != bar>>1|bar<<1 {
			continue
		}
		j.spun = *b
		j.spun[x-1] |= bar
		j.spun[x] |= bar | bar<<1
		j.spun[x+1] |= bar
		lines = max(lines, j.spun.Clear())
	}
	return lines
}
