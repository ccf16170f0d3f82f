package cli

import "bitfall/arcade/internal/link/venuescores"

// addScores puts the venue's tables in the attract show.
func (v *venue) addScores() {
	feature := venuescores.New(func() bool { return v.link.Status().Member() })
	v.parts.VenueScores, v.features = feature, append(v.features, feature)
}
