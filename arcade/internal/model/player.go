package model

// SignIn is a seat's dealings with players' phones. It is zero on a lone cabinet.
type SignIn struct {
	// Player is the name of whoever is signed in.
	Player string
	// Code signs the seat in. It is on offer only on select, to a seat that has no Player.
	Code *QR
	// Waiting says that a phone has read the Code, and that the timer stands still for it.
	Waiting bool
}
