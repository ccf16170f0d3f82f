// Package sdlversion tells which library stands behind SDL2's interface.
package sdlversion

import "github.com/veandco/go-sdl2/sdl"

// IsCompat reports whether it is sdl2-compat, a layer over SDL3, whose patch numbers start at 50.
func IsCompat() bool {
	var version sdl.Version
	sdl.GetVersion(&version)
	return version.Patch >= 50
}
