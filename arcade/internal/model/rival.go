package model

import "bitfall/arcade/engine"

// Character is one of the CPU's faces.
type Character uint8

// The characters, in the order of the ladder.
const (
	NoCharacter Character = iota
	Pip
	Delve
	Jolt
	Twirl
	Vigil
)

// Mood is the look on a Character's face.
type Mood uint8

// The moods.
const (
	MoodCalm Mood = iota
	MoodAttacking
	MoodHit
	MoodWorried
	MoodWon
	MoodLost
	// Moods is how many there are.
	Moods
)

// Rival is who plays a well for the CPU. The zero Rival is nobody.
type Rival struct {
	Character Character
	// Twin marks the second of a Character in one battle, which wears other colours.
	Twin bool
	Mood Mood
	// Title and Speech are said at an entrance or an ending, which began SpeechAge ticks ago. Otherwise they are empty.
	Title, Speech string
	SpeechAge     int
	// RollCall shows the whole ladder, beaten.
	RollCall bool
}

// Battle is every well of a battle. Those that a seat plays are among the Stations too.
type Battle struct {
	// Match is nil unless a battle is on show. Running says that its attacks are still flying.
	Match   *engine.Match
	Running bool
	// Wells are by side.
	Wells [engine.MaxSides]BattleWell
}

// BattleWell is one side of a Battle.
type BattleWell struct {
	Name  string
	Rival Rival
	// Guest says that a person at another cabinet plays the well.
	Guest bool
	// Seated says that a seat of this cabinet plays the well, in Half. Any other is drawn small.
	Seated bool
	Half   Half
	// Place is 0 until the side has one.
	Place, KnockOuts int
	// KnockedOutBy gets the credit for the well's end, OutAge ticks ago. It is Nobody if no one does.
	KnockedOutBy engine.Side
	OutAge       int
	Danger       bool
	// Targeted says, for each half, that its player's next attack comes here.
	Targeted [Seats]bool
}
