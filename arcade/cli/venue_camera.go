package cli

import "bitfall/arcade/internal/link/camera"

// addCamera shows the cabinet's games on the hub's pages.
func (v *venue) addCamera() {
	c := camera.New()
	v.features, v.options.observers = append(v.features, c), append(v.options.observers, c)
}
