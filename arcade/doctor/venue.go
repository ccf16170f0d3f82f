package doctor

// Venue is how a cabinet that has joined a venue stands with its hub. It is zero for a lone one.
type Venue struct {
	// Hub is the hub's address, and Pages the URL of its pages.
	Hub, Pages string
	Removed    bool
	// Unreachable is why the hub does not answer, and Unreadable why the membership cannot be read.
	Unreachable, Unreadable error
}

// examineVenue finds no fault in a hub that is away, since play does not need it.
func examineVenue(v Venue) result {
	const join = "Choose VENUE in the operator menu, or run 'bitfall join' with a code from 'bitfall-hub invite'."
	switch {
	case v.Unreadable != nil:
		return note(v.Unreadable.Error(), join)
	case v.Removed:
		return note("The hub at "+v.Hub+" has removed this cabinet.", join)
	case v.Unreachable != nil:
		return note("The hub does not answer, so games and books wait here:\n"+v.Unreachable.Error(),
			"Start the hub, and check that both are on one network.")
	}
	return ok("The hub at " + v.Hub + " answers. Its pages are at " + v.Pages)
}
