// Package reach finds every place where a piece can come to rest, a column of positions at a time.
//
// A column is one word with the floor in its highest bit, so that the carry of
// an addition runs downward: one add drops a piece through any number of rows.
package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Board is the settled cells, by column.
type Board [engine.Width]uint64

// Row is the bit of row y in a column.
func Row(y int) uint64 { return 1 << 63 >> (uint(y) & 63) }

// Height is the number of rows up to and including a column's highest bit.
func Height(column uint64) int { return 64 - bits.TrailingZeros64(column) }

// Sky is the cells of a column that have nothing above them.
func Sky(column uint64) uint64 { return (column - 1) &^ column }

// under is all rows below row y.
func under(y int) uint64 { return ^(^uint64(0) >> max(y, 0)) }

// lowered moves a column's contents down by some rows, or up if that is negative.
// What wraps round lands far above any ceiling.
func lowered(column uint64, rows int8) uint64 { return bits.RotateLeft64(column, int(rows)) }

// fall spreads positions down through the free ones below them.
func fall(from, free uint64) uint64 { return free&^(free+from) | from }

// resting is the free positions with no free one below.
func resting(free uint64) uint64 { return free &^ (free >> 1) }

// BoardOf turns the engine's rows into columns.
func BoardOf(f *engine.Field) (b Board) {
	for y := range f.Top() {
		for x := range b {
			if f.Row(y)&engine.ColumnBit(x) != 0 {
				b[x] |= Row(y)
			}
		}
	}
	return b
}

// Top is the height of the highest column.
func (b *Board) Top() int {
	return Height(b[0] | b[1] | b[2] | b[3] | b[4] | b[5] | b[6] | b[7] | b[8] | b[9])
}

// Clear removes the full rows and counts them.
func (b *Board) Clear() (lines int) {
	full := b[0] & b[1] & b[2] & b[3] & b[4] & b[5] & b[6] & b[7] & b[8] & b[9]
	for ; full != 0; full &= full - 1 {
		above := Sky(full)
		below := ^above << 1
		for x, column := range b {
			b[x] = column&below | column&above<<1
		}
		lines++
	}
	return lines
}
