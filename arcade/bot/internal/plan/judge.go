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
	Weights
	spins bool
	// hurried is set where a piece can land and lock before it gets to a wall.
	hurried bool
	// limit is the height at which the stack is in the way of entering pieces.
	limit int32
	// outward values a step by how much higher its outer column is, and pit a column by how much lower it is
	// than both neighbours. Negative indices wrap round.
	outward, pit [256]int32
	well         [engine.Width]int32
	wallWays     wallWays
	// spun is the board that the last slot would leave.
	spun reach.Board
}

func (j *judge) prepare(w *Weights, t *Terms, headroom int) {
	// Most pieces take about four presses.
	j.spins, j.limit = t.Spins, int32(headroom-t.Coming.Fallen(4))
	j.hurried = t.Coming.PerPress > 0
	j.wallWays.prepare(t.Coming, headroom)
	if *w == j.Weights {
		return
	}
	j.Weights = *w
	for size := int32(1); size < span; size++ {
		step := [...]int32{w.Step1, w.Step2, w.Step3}[min(size, 3)-1] + max(size-3, 0)*w.StepMore
		j.outward[uint8(-size)] = step
		j.outward[size] = step + size*w.Rise + (size-1)*w.Cliff
		j.pit[size] = [...]int32{0, w.Pit2, w.Pit3}[min(size, 3)-1] + max(size-3, 0)*w.PitMore
	}
	j.well = [engine.Width]int32{0: w.WellLeft, 1: w.WellNearWall, lastColumn - 1: w.WellNearWall, lastColumn: w.WellRight}
}

// board values a stack that has some rows of garbage coming.
func (j *judge) board(b *reach.Board, incoming int32) (value int32) {
	var h heights
	holed := h.measure(b)
	value = j.danger(&h, incoming)
	if j.hurried {
		value += j.walls(&h)
	}
	if holed != 0 && j.spins {
		lines := j.slot(b, &h, holed)
		value += [...]int32{0, j.Slot0, j.Slot1, j.Slot2}[lines+1]
		if lines == 2 {
			b = &j.spun
			holed = h.measure(b)
		}
	}
	return value + j.holes(b, holed) + j.surface(b, &h)
}

// columnSet has bit x set for each column x in the set.
type columnSet uint32

func (s columnSet) first() int { return bits.TrailingZeros32(uint32(s)) }

// measure reads a board's heights, and returns the columns that have holes.
func (h *heights) measure(b *reach.Board) (holed columnSet) {
	for x := lastColumn; x >= 0; x-- {
		h[x] = int32(reach.Height(b[x]))
		holes := holesIn(b[x])
		holed = holed<<1 | columnSet((holes|-holes)>>63)
	}
	return holed
}

func holesIn(column uint64) uint64 { return -column &^ column }

func (j *judge) danger(h *heights, incoming int32) int32 {
	// An outer column is in no piece's way, so it may stand higher.
	const wallSlack = 2
	peak := max(h[0]-wallSlack, h[1], h[2], h[3], h[4], h[5], h[6], h[7], h[8], h[9]-wallSlack)
	cells := h[0] + h[1] + h[2] + h[3] + h[4] + h[5] + h[6] + h[7] + h[8] + h[9]
	room := j.limit - incoming
	tall := max((tallRoom-room)*engine.Width+cells, 0)
	danger := max(dangerRoom-room+peak, 0)
	return peak*j.Peak + tall*tall*j.Tall/(engine.Width*engine.Width) + danger*danger*j.Danger
}

func (j *judge) holes(b *reach.Board, holed columnSet) (value int32) {
	var rows, roofRows uint64
	for ; holed != 0; holed &= holed - 1 {
		x := holed.first()
		column, holes := b[x], holesIn(b[x])
		roofed := holes & (column << 1)
		rows, roofRows = rows|holes, roofRows|roofed
		var open uint64
		if x > 1 {
			open = reach.Sky(b[x-1] | b[x-2])
		}
		if x < lastColumn-1 {
			open |= reach.Sky(b[x+1] | b[x+2])
		}
		value += count(holes)*j.Holes + count(roofed)*j.Roofs + count(holes&open)*j.Tuckable +
			min(count(column&reach.Sky(holes)), maxCover)*j.Cover
	}
	return value + count(rows)*j.HoleRows + count(roofRows)*j.RoofRows
}

func count(cells uint64) int32 { return int32(bits.OnesCount64(cells)) }

// well is the lowest column, and the rightmost of equals.
func (h *heights) well() int {
	const low = 15
	return low - int(low&min(h[0]<<4|low, h[1]<<4|(low-1), h[2]<<4|(low-2), h[3]<<4|(low-3), h[4]<<4|(low-4),
		h[5]<<4|(low-5), h[6]<<4|(low-6), h[7]<<4|(low-7), h[8]<<4|(low-8), h[9]<<4|(low-9)))
}

// surface values the well, and the skyline of the other nine columns as if the well were not between them.
func (j *judge) surface(b *reach.Board, h *heights) int32 {
	well := h.well()
	var rest [lastColumn]int32
	ready := reach.Sky(b[well])
	for i := range rest {
		x := i + int(uint(well-1-i)>>63) // i, or i+1 from the well on
		rest[i] = h[x]
		ready &= b[x]
	}
	rows := min(count(ready), 4)
	value := j.well[well] + j.skyline(&rest) + rows*j.Ready + rows/4*j.ReadyFour
	if well != 0 {
		value += j.edge(h[1] - h[0])
	}
	if well != lastColumn {
		value += j.edge(h[lastColumn-1] - h[lastColumn])
	}
	// Beside the well, height over the ready rows stops other pieces from clearing lines there.
	beside := min(rest[max(well-1, 0)], rest[min(well, lastColumn-1)])
	return value + max(beside-h[well]-rows, 0)*j.Shaft
}

func (j *judge) edge(dip int32) int32 {
	dip = max(dip, 0)
	return j.pit[uint8(dip)] + dip*j.EdgeDip
}

func (j *judge) skyline(h *[lastColumn]int32) int32 {
	a, b, c, d := uint8(h[0]-h[1]), uint8(h[1]-h[2]), uint8(h[2]-h[3]), uint8(h[3]-h[4])
	e, f, g, i := uint8(h[5]-h[4]), uint8(h[6]-h[5]), uint8(h[7]-h[6]), uint8(h[8]-h[7])
	value := j.outward[a] + j.outward[b] + j.outward[c] + j.outward[d] +
		j.outward[e] + j.outward[f] + j.outward[g] + j.outward[i]
	for x := 1; x < lastColumn-1; x++ {
		value += j.pit[uint8(min(h[x-1], h[x+1])-h[x])]
	}
	// Steps up and down are as seen from the left.
	left, right := stepBit(-a)|stepBit(-b)|stepBit(-c)|stepBit(-d), stepBit(e)|stepBit(f)|stepBit(g)|stepBit(i)
	missing := ^(left | right)
	return value + int32(missing&1)*j.NoFlat + int32(missing>>1&1+missing>>63)*j.NoNotch
}

// stepBit is bit 0 for no step, bit 1 for a row up and bit 63 for a row down.
func stepBit(step uint8) uint64 { return 1 << (step % 64) }

// slot is the most lines that a T would clear in a place shaped for a spin double, or -1 if there is no such place.
func (j *judge) slot(b *reach.Board, h *heights, holed columnSet) (lines int) {
	lines = -1
	for ; holed != 0; holed &= holed - 1 {
		// One end of the T's bar goes in a hole of one cell, and the other lies on the column two away.
		roofed := holed.first()
		notches := b[roofed] << 1 & (b[roofed] >> 1) &^ b[roofed]
		for _, open := range [...]int{roofed - 2, roofed + 2} {
			if open < 0 || open > lastColumn {
				continue
			}
			bar, x := reach.Row(int(h[open])), (open+roofed)/2
			if notches&bar == 0 || h[x] >= h[open] {
				continue
			}
			j.spun = *b
			j.spun[roofed] |= bar
			j.spun[x] |= bar | bar<<1
			j.spun[open] |= bar
			lines = max(lines, j.spun.Clear())
			if lines == 2 {
				return lines
			}
		}
	}
	return lines
}
