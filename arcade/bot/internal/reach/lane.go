package reach

import (
	"math/bits"

	"bitfall/arcade/engine"
)

// Positions here are anchors: a piece's leftmost column and lowest row. Orientations
// that cover the same cells then have the same position, wherever their boxes are.

// lane is an orientation and a column. Each orientation has spare lanes past the wall, which
// stay empty, so a shift or a kick is one addition that needs no check.
type lane uint8

const (
	lanesEach = 16
	lanes     = engine.Orientations * lanesEach
)

func laneOf(o engine.Orientation, x int8) lane { return lane(o)*lanesEach + lane(x) }

func (l lane) orientation() engine.Orientation { return engine.Orientation(l % lanes / lanesEach) }

func (l lane) column() int8 { return int8(l % lanesEach) }

// positions is a column of anchors for each lane.
type positions [lanes]uint64

func (p *positions) at(l lane) uint64 { return p[l%lanes] }

// beside is the positions that one shift leads to a lane from.
func (p *positions) beside(l lane) uint64 { return p.at(l-1) | p.at(l+1) }

// well is the lanes between the walls, starting from one.
func (p *positions) well(first lane) *[engine.Width]uint64 {
	return (*[engine.Width]uint64)(p[first&(lanes-lanesEach|3):])
}

// laneSet has a bit for each lane.
type laneSet uint64

func (s laneSet) first() lane { return lane(bits.TrailingZeros64(uint64(s))) % lanes }
