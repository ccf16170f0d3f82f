package model

import "bitfall/arcade/engine"

// EventKind says what happened, and so which fields of an Event are set.
type EventKind uint8

// The kinds of event.
const (
	// EventScreen has Screen.
	EventScreen EventKind = iota
	// EventCoin has Slot and Credits.
	EventCoin
	// EventService is a service credit. It has Credits.
	EventService
	// EventStart has Seat, Mode and Demo.
	EventStart
	// EventLock has Seat, Cells and Demo.
	EventLock
	// EventClear has Seat, Lines and Demo.
	EventClear
	// EventGameOver has Seat, Score and Demo; an ID unless nobody played it; and in a match, a Place.
	EventGameOver
	// EventLamp is a start lamp changing. It has Seat and Lamp.
	EventLamp
	// EventMeter is a step of a slot's coin meter. It has Slot, and the meter's lifetime Count.
	EventMeter
	// EventLockout is the coin lockout changing. It has On.
	EventLockout
	// EventSound has Sound, Pitch and Pan.
	EventSound
	// EventNamed is initials being entered. It has Seat, ID, Name, Rank and TodayRank.
	EventNamed
)

// Event is one thing that happened in a tick.
type Event struct {
	Kind   EventKind
	Screen Screen
	// Seat counts from 0, and Slot from 1.
	Seat, Slot   int
	Credits      int
	Count        int64
	Mode         string
	Demo         bool
	Cells        [4]engine.Point
	Lines, Score int
	Lamp         Lamp
	On           bool
	Sound        Sound
	// Pitch is how many steps SoundCombo is raised, from 0, without limit.
	Pitch int
	Pan   Pan
	// ID is the game's in the books.
	ID int64
	// Place counts from 1, the winner's. A rank is 0 outside the top ten.
	Place, Rank, TodayRank int
	Name                   string
}

// Lamp is the state of a start button's lamp.
type Lamp uint8

// A lamp blinks while Start would begin a game, and is on while its seat is in use.
const (
	LampOff Lamp = iota
	LampBlink
	LampOn
)

// Pan is the side that a sound comes from.
type Pan uint8

// The sides.
const (
	PanCentre Pan = iota
	PanLeft
	PanRight
)
