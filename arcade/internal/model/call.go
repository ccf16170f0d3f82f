package model

// Call is a tournament's match, before and between its games and once it is won.
type Call struct {
	// Title is the tournament's, Round its part, and Terms what is played, such as "SPRINT · BEST OF 3".
	Title, Round, Terms string
	// Players are in the order of the seats. Only the first Count are there.
	Players [Seats]CalledPlayer
	Count   int
	// WinsNeeded is 0 in a qualifier.
	WinsNeeded int
	// Message is for both, such as that a tie is played again.
	Message string
}

// CalledPlayer is one side of a Call.
type CalledPlayer struct {
	Name string
	Wins int
	// Figure is the last game's, and Note says more, such as which try is next.
	Figure, Note string
	// Status is what the player should do, or has done. If Asked, it is to press Start. If Lit, it is good news.
	Status     string
	Asked, Lit bool
	// Handling is on offer to left and right, unless it is empty.
	Handling string
}

// Series is the games that a player has won, of those that are Needed. It is zero outside a tournament.
type Series struct{ Wins, Needed int }
