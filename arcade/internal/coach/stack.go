package coach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// cells are the four that a piece covers.
type cells = [4]engine.Point

// stack is a set of cells by column, with bit y for row y.
type stack [engine.Width]uint64

func stackOf(f *engine.Field) (s stack) {
	for y := range f.Top() {
		for row := uint16(f.Row(y)); row != 0; row &= row - 1 {
			s[engine.Width-bits.TrailingZeros16(row)] |= 1 << y
		}
	}
	return s
}

func (s *stack) add(piece cells) {
	for _, cell := range piece {
		s[cell.X] |= 1 << cell.Y
	}
}

func (s *stack) fullRows() engine.RowSet {
	return engine.RowSet(s[0] & s[1] & s[2] & s[3] & s[4] & s[5] & s[6] & s[7] & s[8] & s[9])
}

// remove takes rows out, and lets the rest fall.
func (s *stack) remove(rows engine.RowSet) {
	for left := uint64(rows); left != 0; {
		below := uint64(1)<<(bits.Len64(left)-1) - 1
		for x, column := range s {
			s[x] = column&below | column>>1&^below
		}
		left &= below
	}
}

// after is the stack once a piece has locked, and the rows that it cleared.
func (s stack) after(piece cells) (stack, engine.RowSet) {
	s.add(piece)
	cleared := s.fullRows()
	s.remove(cleared)
	return s, cleared
}

func (s *stack) height(x int) int { return bits.Len64(s[x]) }

// holes are the empty cells with anything above them.
func (s *stack) holes() (holes stack) {
	for x, column := range s {
		holes[x] = (1<<s.height(x) - 1) &^ column
	}
	return holes
}

// coveredBy is the cells that a piece turns into holes, where they are before any rows clear.
func (s stack) coveredBy(piece cells) stack {
	old := s.holes()
	s.add(piece)
	cleared := uint64(s.fullRows())
	for x := range s {
		s[x] &^= cleared
	}
	made := s.holes()
	for x := range made {
		made[x] &^= old[x] | cleared
	}
	return made
}

// overhangs reports whether anything lies above a piece, which can then not have been dropped straight in.
func (s *stack) overhangs(piece cells) bool {
	for _, cell := range piece {
		if s.height(cell.X) > cell.Y {
			return true
		}
	}
	return false
}

func (s *stack) count() (n int) {
	for _, column := range s {
		n += bits.OnesCount64(column)
	}
	return n
}

// rows is those that have any cell.
func (s *stack) rows() engine.RowSet {
	return engine.RowSet(s[0] | s[1] | s[2] | s[3] | s[4] | s[5] | s[6] | s[7] | s[8] | s[9])
}

func (s *stack) points() (all []engine.Point) {
	for x, column := range s {
		for ; column != 0; column &= column - 1 {
			all = append(all, engine.Point{X: x, Y: bits.TrailingZeros64(column)})
		}
	}
	return all
}

func countRows(rows engine.RowSet) int { return bits.OnesCount64(uint64(rows)) }

func moved(piece cells, dx, dy int) cells {
	for i := range piece {
		piece[i].X += dx
		piece[i].Y += dy
	}
	return piece
}
