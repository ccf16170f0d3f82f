package text

import (
	"maps"
	"slices"
)

// EnglishIDs lists every message.
func EnglishIDs() []ID { return slices.Sorted(maps.Keys(English().messages)) }
