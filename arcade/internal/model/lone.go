package model

// SoloLayout is where a lone player's well stands, on a cabinet with two seats.
type SoloLayout uint8

// The layouts.
const (
	SoloCentre SoloLayout = iota
	// SoloHalf keeps the player on the seat's own half of a landscape screen.
	SoloHalf
)

// GlideTicks is how long a well takes between the middle of the screen and its own half.
const GlideTicks = 20

// Lone places a player who has the cabinet alone, or who had and is still making room.
type Lone struct {
	// Present is false if there is no such player.
	Present bool
	Half    Half
	// Middle runs from 0, on the player's own half, to GlideTicks. There the other station is out of view.
	Middle int
}

// Centred reports whether the player has the whole screen.
func (l Lone) Centred() bool { return l.Present && l.Middle == GlideTicks }
