package cli

import "bitfall/arcade/internal/link/tourney"

// addTournament lets the hub call the cabinet to play a tournament's matches.
func (v *venue) addTournament() {
	desk := tourney.New(tourney.Parts{
		Dir: v.source.DataDir, Log: v.log, GameID: v.parts.Ledger.VenueID,
		Member: func() bool { return v.link.Status().Member() },
	})
	v.features, v.parts.Tournament = append(v.features, desk), desk
}
