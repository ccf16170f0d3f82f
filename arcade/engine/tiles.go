package engine

// Tile says which texture a settled cell shows. No rule reads it.
type Tile uint8

const (
	// Empty is a cell with nothing in it.
	Empty Tile = 0
	// Garbage is a cell that no piece left behind.
	Garbage Tile = Kinds + 1
)

// Tile is the texture that a piece of this kind leaves behind.
func (k Kind) Tile() Tile { return Tile(k) + 1 }

// tiles lies beside the Field. It keeps cleared rows until the clear delay ends, so that they can be shown going.
type tiles [MaxRows][Width]Tile

func (t *tiles) setGarbage(y int, row Row) {
	for x := range Width {
		t[y][x] = Empty
		if row&ColumnBit(x) != 0 {
			t[y][x] = Garbage
		}
	}
}

func (t *tiles) collapse(cleared RowSet) { dropRows(t[:], cleared) }

func (t *tiles) raise(row Row, ceiling int) {
	copy(t[1:ceiling], t[:])
	t.setGarbage(0, row)
}
