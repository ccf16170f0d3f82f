package cli

import "bitfall/arcade/internal/link/line"

// addLinkedPlay lets the cabinet's battles and duels take in other cabinets.
func (v *venue) addLinkedPlay() {
	l := line.New()
	v.parts.Line, v.features = l, append(v.features, l)
}
