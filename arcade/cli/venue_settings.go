package cli

import "bitfall/arcade/internal/link/remote"

// addSettings lets the operator send settings from the hub.
func (v *venue) addSettings() {
	settings := remote.New(v.keeper)
	v.features = append(v.features, settings)
	v.options.observers = append(v.options.observers, settings)
}
