// Package station draws what one seat sees: an invitation, the select screen, a game, or a dialog after it.
package station

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

type box = ui.Box

// Seat is what it takes to draw one station.
type Seat struct {
	*arcade.Station
	Effects *well.Effects
	// Prompt invites a player, and Watermark lies on the back of the well.
	Prompt, Watermark string
	// largestBlock limits the side of a cell, unless it is 0.
	largestBlock int
}

// Vacant reports whether nobody sits here.
func (s Seat) Vacant() bool { return s.Stage == arcade.StageVacant }

// Draw fills a seat's share of the screen. The pen is that seat's.
func (s Seat) Draw(p ui.Pen, area box) {
	switch {
	case s.Gathering.Mode != nil:
		drawCalling(p, s.Station, area)
	case s.Stage == arcade.StageChoosing:
		drawChoice(p, s.Station, area)
	case s.Vacant() || s.Match == nil:
		s.drawInvitation(p, area)
	default:
		s.drawGame(p, area)
	}
}
