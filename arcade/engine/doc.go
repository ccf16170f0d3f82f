// Package engine plays one falling-block game, or one match of up to eight, a tick at a time.
//
// It is integer-only and seeded, and a tick allocates nothing: the same rules,
// seed and buttons give the same game on every machine.
//
// x runs from 0 to 9, left to right. y is 0 on the floor and grows upward.
// A piece's position is the top-left cell of its box.
package engine
