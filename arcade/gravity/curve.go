// Package gravity holds a named gravity curve, so that config can find one and render/plot can show it
// without either importing the other.
package gravity

import "bitfall/arcade/engine"

// Curve is a gravity curve, and the levels over which it says anything.
type Curve struct {
	Name        string
	First, Last int
	Paces       engine.Curve
}
