package cli

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/store"
	"bitfall/config"
)

// venue joins a cabinet to its hub's features.
//
// A cabinet can join while it runs, so a lone one makes them all too. Making one must therefore cost next to nothing:
// no goroutine, socket or large buffer until it is first served, and no work in a frame unless the link's Status says
// that the cabinet is a member.
type venue struct {
	*app
	link   *link.Link
	parts  *arcade.Parts
	books  *store.Store
	keeper *config.Keeper
	// now is the books' clock, for any goroutine.
	now func() time.Time
	// options takes any observer of the frames.
	options  *machineOptions
	features []link.Feature
}

// openVenue fills in the parts that reach the hub. Close the link before the books.
func (a *app) openVenue(
	parts *arcade.Parts, options *machineOptions, books *store.Store, keeper *config.Keeper, now func() time.Time,
) *link.Link {
	v := &venue{app: a, link: link.Open(a.source.DataDir, a.log), parts: parts, books: books, keeper: keeper}
	v.options, v.now = options, now
	v.addFeatures()
	v.link.Start(v.features...)
	return v.link
}

// addFeatures has a line for each feature, whose method is in a file venue_NAME.go.
func (v *venue) addFeatures() {
	v.addCamera()
	v.addPhones()
	v.addOutbox()
	v.addLinkedPlay()
	v.addSettings()
	v.addTournament()
	v.addScores()
	v.addJoining()
}
