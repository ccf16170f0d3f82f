package text

// Ordinal names a rank in a top ten, counted from 1. The message takes it as its Count.
func Ordinal(rank int) ID {
	return [...]ID{"place.first", "place.second", "place.third", "place.later"}[min(max(rank, 1), 4)-1]
}
