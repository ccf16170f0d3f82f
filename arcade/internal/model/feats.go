package model

// RollMark is how far a game got in its credit roll. It is stored with scores, so its values never change.
type RollMark uint8

// The marks, the best last.
const (
	RollMissed RollMark = iota
	RollReached
	RollCleared
)
