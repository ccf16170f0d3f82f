package engine

import "cmp"

// Revision numbers the corrections to the rule sets, from 1. The zero value stands for the latest.
// An earlier one is only for playing what was recorded under it.
type Revision uint8

const (
	// FirstRevision is the rules as first released.
	FirstRevision Revision = 1 + iota
	// secondRevision limits a piece's life, puts Classic's height delay before a clear, keeps diagonals from
	// dropping in Master, and decides a round in which both sides reach the goal.
	secondRevision
)

// LatestRevision is the revision that the zero value stands for.
func LatestRevision() Revision { return secondRevision }

// revision is the one in force, never zero.
func (r *Rules) revision() Revision { return cmp.Or(r.Revision, LatestRevision()) }
