package plan

import "bitfall/arcade/bot/internal/reach"

// wallMargin is the rows to spare, on the way to a wall, under which that way counts as closing.
const wallMargin = 5

// wallWays is how high each column may stand for an upright I to pass it with wallMargin to spare.
// Columns 1 to 4 lead to the left wall, and 5 to 8 to the right.
type wallWays heights

func (w *wallWays) prepare(gravity reach.Gravity, headroom int) {
	// An I is turned upright in column 5, and then takes a press for each column.
	const upright = 5
	for x := 1; x < lastColumn; x++ {
		w[x] = int32(headroom - wallMargin - gravity.Fallen(1+max(upright-x, x-upright)))
	}
}

// walls values the risk that pieces no longer get to a wall before they land. Rows that lack
// a cell there could then never be cleared.
func (j *judge) walls(h *heights) int32 {
	w := &j.wallWays
	left := max(h[1]-w[1], h[2]-w[2], h[3]-w[3], h[4]-w[4], 0)
	right := max(h[8]-w[8], h[7]-w[7], h[6]-w[6], h[5]-w[5], 0)
	stranded := left*max(max(h[1], h[2], h[3])-h[0], 0) + right*max(max(h[8], h[7], h[6])-h[9], 0)
	return ((left*left+right*right)*j.Closing + stranded*j.Stranded) / 4
}
