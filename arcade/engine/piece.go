package engine

import (
	"fmt"
	"strings"
	"unicode"
)

// Kind is one of the seven pieces.
type Kind uint8

// The seven pieces.
const (
	I Kind = iota
	J
	L
	O
	S
	T
	Z
)

// Kinds is how many pieces there are.
const Kinds = 7

const kindLetters = "IJLOSTZ"

// String is the piece's letter.
func (k Kind) String() string { return kindLetters[k : k+1] }

// ParseKinds reads piece letters, such as "TISZ", in either case.
func ParseKinds(text string) ([]Kind, error) {
	var kinds []Kind
	for _, letter := range strings.TrimSpace(text) {
		i := strings.IndexRune(kindLetters, unicode.ToUpper(letter))
		if i < 0 {
			return nil, fmt.Errorf("%q is not a piece; use the letters %s", letter, kindLetters)
		}
		kinds = append(kinds, Kind(i))
	}
	return kinds, nil
}

// Orientation counts clockwise quarter turns from the way a piece enters.
type Orientation uint8

// Orientations is how many ways a piece can face.
const Orientations = 4

// Turn is a quarter turn one way or the other.
type Turn uint8

// The two turns.
const (
	Clockwise Turn = iota
	CounterClockwise
)

// Turned is the orientation after one turn.
func (o Orientation) Turned(t Turn) Orientation {
	if t == Clockwise {
		return (o + 1) % Orientations
	}
	return (o + Orientations - 1) % Orientations
}

// Point is a cell of the well, or an offset between two.
type Point struct{ X, Y int }

// Piece is a piece in the well. X and Y locate the top-left cell of its box.
type Piece struct {
	Kind        Kind
	Orientation Orientation
	X, Y        int8
}

// Moved is the piece dx columns to the right and dy rows higher.
func (p Piece) Moved(dx, dy int) Piece {
	p.X += int8(dx)
	p.Y += int8(dy)
	return p
}

const boxSize = 4

// Shape is a piece in one orientation.
type Shape struct {
	// Cells are offsets from the box's top-left cell, left to right and top row first.
	Cells [4]Point
	// rows are top row first, with bit 3 the leftmost cell.
	rows [boxSize]uint8
}

// parseShapes turns a picture of four orientations, side by side, into bitmaps.
func parseShapes(picture string) (shapes [Orientations]Shape) {
	var found [Orientations]int
	for i, line := range strings.Fields(picture) {
		orientation, row := i%Orientations, i/Orientations
		shape := &shapes[orientation]
		for column, mark := range line {
			if mark == '#' {
				shape.rows[row] |= 1 << (boxSize - 1 - column)
				shape.Cells[found[orientation]] = Point{column, -row}
				found[orientation]++
			}
		}
	}
	return shapes
}
