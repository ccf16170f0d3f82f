package engine

import (
	"fmt"
	"strings"
)

// The size of a well, in cells.
const (
	Width     = 10
	MinHeight = 10
	MaxHeight = 30
	// MaxRows is the tallest well together with the hidden rows above it.
	MaxRows = MaxHeight + modernHiddenRows
)

// Row is one line of the playfield. Bits 1 to 10 are its cells, bit 10 the leftmost.
type Row uint16

const (
	// FullRow has every cell filled.
	FullRow Row = 0x7FE
	walls   Row = 0x801
	solid       = FullRow | walls
)

// ColumnBit is the bit of column x in a Row.
func ColumnBit(x int) Row { return 1 << (Width - x) }

// String draws the row in '#' and '.'.
func (r Row) String() string {
	var text [Width]byte
	for x := range text {
		text[x] = '.'
		if r&ColumnBit(x) != 0 {
			text[x] = '#'
		}
	}
	return string(text[:])
}

// ParseRows reads rows of '#' and '.' joined by '/', top row first, and returns them floor row first.
func ParseRows(text string) ([]Row, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	lines := strings.Split(text, "/")
	if len(lines) > MaxRows {
		return nil, fmt.Errorf("the board has %d rows; the most is %d", len(lines), MaxRows)
	}
	rows := make([]Row, len(lines))
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if len(line) != Width || strings.Trim(line, "#.") != "" {
			return nil, fmt.Errorf("board row %d is %q; write %d cells, each # or a dot, and join rows with /", i+1, line, Width)
		}
		for x := range Width {
			if line[x] == '#' {
				rows[len(rows)-1-i] |= ColumnBit(x)
			}
		}
	}
	return rows, nil
}

// RowSet has bit y set for each row y in the set.
type RowSet uint64

// Has reports whether row y is in the set.
func (s RowSet) Has(y int) bool { return s>>y&1 != 0 }

// Field is the settled cells of a well, as bits. It is a plain value: copy it freely.
type Field struct {
	rows    [MaxRows]Row
	ceiling int
}

// NewField returns a well with room for ceiling rows, holding the given rows from the floor up.
func NewField(ceiling int, rows ...Row) Field {
	f := Field{ceiling: ceiling}
	copy(f.rows[:ceiling], rows)
	return f
}

// Ceiling is the number of rows a piece may occupy, hidden ones included.
func (f *Field) Ceiling() int { return f.ceiling }

// Row returns the cells of row y, which must be under the ceiling.
func (f *Field) Row(y int) Row { return f.rows[y] }

// Top is the number of rows up to and including the highest filled one.
func (f *Field) Top() int {
	top := f.ceiling
	for top > 0 && f.rows[top-1] == 0 {
		top--
	}
	return top
}

// obstacles is row y with its walls. Everything under the floor or over the ceiling is solid.
func (f *Field) obstacles(y int) Row {
	if y < 0 || y >= f.ceiling {
		return solid
	}
	return f.rows[y] | walls
}

// blocked reports whether a cell is filled, or outside the well.
func (f *Field) blocked(p Point) bool {
	return p.X < 0 || p.X >= Width || f.obstacles(p.Y)&ColumnBit(p.X) != 0
}

// A box with empty edges may hang past a wall, which would make the shift negative.
// Rows are therefore tested in a wider word, with a solid margin on both sides.
const (
	margin  = boxSize
	outside = ^(uint32(solid) << margin)
)

// boxShift moves a shape's 4-bit row to column x of the wider word.
func boxShift(x int) int { return Width - (boxSize - 1) - x + margin }

func (f *Field) collides(s *Shape, x, y int) bool {
	if x < -margin || x > Width {
		return true
	}
	shift := boxShift(x)
	for i, bits := range s.rows {
		if uint32(bits)<<shift&(uint32(f.obstacles(y-i))<<margin|outside) != 0 {
			return true
		}
	}
	return false
}

// land settles a shape that lies inside the well. Cells at or above row limit are discarded.
func (f *Field) land(s *Shape, x, y, limit int) {
	for i, bits := range s.rows {
		if bits != 0 && y-i < limit {
			f.rows[y-i] |= Row(uint32(bits) << boxShift(x) >> margin)
		}
	}
}

// clear removes those full rows that a box with its top in row y touches, and lets the rest fall.
func (f *Field) clear(y int) RowSet {
	var full RowSet
	for row := min(y, f.ceiling-1); row > y-boxSize && row >= 0; row-- {
		if f.rows[row] == FullRow {
			full |= 1 << row
			copy(f.rows[row:], f.rows[row+1:])
			f.rows[MaxRows-1] = 0
		}
	}
	return full
}

// raise pushes a row in under the stack, and reports whether that pushed a cell off the top.
func (f *Field) raise(row Row) (overflow bool) {
	overflow = f.rows[f.ceiling-1] != 0
	copy(f.rows[1:f.ceiling], f.rows[:])
	f.rows[0] = row
	return overflow
}
